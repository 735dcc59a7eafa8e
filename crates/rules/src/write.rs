//! Writes rules as a rule file.

use serde_json::{Value, json};
use stackwell_engine::Rules;
use stackwell_engine::keys::Type;
use stackwell_engine::spec::{Dotted, Drawn};
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table};

use crate::RuleFile;

/// A list that is longer than this on one line is wrapped.
const LINE_WIDTH: usize = 90;

/// A file that stands alone and loads as these rules. It has every key that is set, except that an entry of
/// a list leaves out its defaults.
pub fn to_toml(rules: &Rules) -> String {
    let mut spec = rules.spec().clone();
    for piece in &mut spec.pieces {
        let facings = piece.facings.iter_mut().flatten().map(|text| (Drawn::Facings, text));
        for (drawn, text) in facings.chain(piece.shape.as_mut().map(|text| (Drawn::Shape, text))) {
            // Rules from a replay may have spaces that they ignore, and that a file would take for gaps.
            if let [Dotted::Redrawn(_)] = drawn.dotted(&[&*text])[..] {
                text.retain(|mark| mark != ' ');
            }
        }
    }
    let table = item(Type::root(), &json!(spec)).into_table().unwrap_or_default();
    DocumentMut::from(table).to_string()
}

/// A short, commented file to begin a new game from, which plays as `parent` until it is changed.
pub fn starter_file(name: &str, parent: &RuleFile) -> String {
    let [name, extends] = [name, parent.id()].map(toml_edit::Value::from);
    let well = &parent.rules().spec().well;
    format!(
        include_str!("starter.toml.in"),
        name = name,
        extends = extends,
        width = well.width,
        height = well.height
    )
}

/// A value as it stands under its key: tables as sections, and anything else inline.
pub(crate) fn item(kind: &Type, value: &Value) -> Item {
    match (kind, value) {
        (Type::Table(_) | Type::Mechanism(_) | Type::Map { .. }, Value::Object(entries)) => {
            let mut table = Table::new();
            table.set_implicit(true);
            for (name, each) in entries.iter().filter(|(_, each)| !each.is_null()) {
                let own = match kind {
                    Type::Map { item, .. } => Some(&**item),
                    _ => kind.keys_of(value).iter().find(|key| key.name == *name).map(|key| &key.kind),
                };
                let mut inner = own.map_or_else(|| inline(each).into(), |kind| item(kind, each));
                // An optional table that is there, with nothing in it, still needs its heading.
                let is_optional =
                    kind.keys_of(value).iter().any(|key| key.name == *name && key.is_optional());
                inner.as_table_mut().into_iter().for_each(|inner| inner.set_implicit(!is_optional));
                table.insert(name, inner);
            }
            table.into()
        }
        (Type::List { item: own, .. }, Value::Array(items))
            if matches!(**own, Type::Table(_)) && !items.is_empty() =>
        {
            let tables = items.iter().filter_map(|each| item(own, &brief(own, each)).into_table().ok());
            tables.collect::<ArrayOfTables>().into()
        }
        _ => wrapped(inline(&brief(kind, value))).into(),
    }
}

pub(crate) fn brief(kind: &Type, value: &Value) -> Value {
    let mut value = value.clone();
    kind.drop_defaults(&mut value);
    value
}

pub(crate) fn inline(value: &Value) -> toml_edit::Value {
    match value {
        Value::Null => crate::merge::UNSET.into(),
        Value::Bool(on) => (*on).into(),
        Value::Number(number) => {
            number.as_i64().map_or_else(|| number.as_f64().unwrap_or_default().into(), Into::into)
        }
        Value::String(text) => text.into(),
        Value::Array(items) => items.iter().map(inline).collect::<Array>().into(),
        Value::Object(entries) => {
            entries.iter().map(|(name, each)| (name, inline(each))).collect::<InlineTable>().into()
        }
    }
}

fn wrapped(mut value: toml_edit::Value) -> toml_edit::Value {
    if value.to_string().len() > LINE_WIDTH
        && let Some(list) = value.as_array_mut()
    {
        let mut column = LINE_WIDTH;
        for each in list.iter_mut() {
            let width = each.to_string().trim().len() + ", ".len();
            let breaks = column + width > LINE_WIDTH;
            column = if breaks { width } else { column + width };
            each.decor_mut().set_prefix(if breaks { "\n  " } else { " " });
        }
        list.set_trailing_comma(true);
        list.set_trailing("\n");
    }
    value
}

//! Writes a change of the rules into the TOML that gave them, touching as little as it can.

use serde_json::Value;
use stackwell_engine::keys::Type;
use toml_edit::{ArrayOfTables, Item, Table, TableLike};

use super::pieces;
use super::slot::{defaults, dotted};
use crate::{spelling, write};

/// Three values of one part of the rules. Null is unset or absent.
#[derive(Clone, Copy)]
pub(super) struct Change<'a> {
    /// As it would be if the file left it out.
    pub inherited: &'a Value,
    /// As the TOML has it.
    pub before: &'a Value,
    /// As it is to be.
    pub after: &'a Value,
}

/// Patches a table, a map or a mechanism whose kind stays the same.
pub(super) fn table(table: &mut dyn TableLike, kind: &Type, change: Change) {
    let keys: Vec<(&String, &Type)> = match kind {
        Type::Map { item, .. } => {
            let before = change.before.as_object().into_iter().flatten();
            let gone = before.filter(|(name, _)| change.after.get(name).is_none());
            let after = change.after.as_object().into_iter().flatten();
            after.chain(gone).map(|(name, _)| (name, &**item)).collect()
        }
        _ => kind.keys_of(change.after).iter().map(|key| (&key.name, &key.kind)).collect(),
    };
    for (name, kind) in keys {
        let [inherited, before, after] = [change.inherited, change.before, change.after].map(|it| &it[name]);
        if before == after {
            continue;
        }
        let (name, own) = (spelt(table, name), Change { inherited, before, after });
        if after == inherited {
            table.remove(&name);
        } else if !pieces::patch(table, &name, kind, own) {
            key(table, &name, kind, own);
        }
    }
}

/// Patches one key of a table where it stands, or else writes it afresh.
pub(super) fn key(table: &mut dyn TableLike, name: &str, kind: &Type, change: Change) {
    if !table.get_mut(name).is_some_and(|item| in_place(item, kind, change)) {
        put(table, name, written(kind, change.inherited, change.after));
    }
}

/// A key as the file spells it.
pub(super) fn spelt(table: &dyn TableLike, name: &str) -> String {
    let mut keys = table.iter().map(|(key, _)| key);
    let is_it = |key: &&str| spelling::same(key, name) || spelling::same(&key.replace(' ', ""), name);
    if table.contains_key(name) { name } else { keys.find(is_it).unwrap_or(name) }.to_owned()
}

/// Sets a key where it stands, with the spaces and the comment round it.
pub(super) fn put(table: &mut dyn TableLike, name: &str, new: Item) {
    let name = spelt(table, name);
    match (table.get_mut(&name), new) {
        (Some(Item::Value(old)), new) => {
            if let Ok(new) = new.into_value() {
                replace(old, new);
            }
        }
        (Some(Item::Table(old)), Item::Table(mut new)) => {
            *new.decor_mut() = old.decor().clone();
            new.set_position(old.position());
            new.set_dotted(old.is_dotted() && !new.is_empty());
            *old = new;
        }
        (_, new) => {
            // A heading's key has no spaces round it.
            table.remove(&name);
            table.insert(&name, new);
        }
    }
}

fn replace(old: &mut toml_edit::Value, mut new: toml_edit::Value) {
    *new.decor_mut() = old.decor().clone();
    *old = new;
}

/// What a table's keys are laid over: what it inherits, unless that is nothing or another mechanism.
fn base(kind: &Type, inherited: &Value, value: &Value) -> Value {
    match kind {
        _ if merges(kind, inherited, value) => inherited.clone(),
        Type::Map { .. } => Value::Null,
        _ => defaults(kind.keys_of(value)),
    }
}

/// Whether the keys of `over` would be laid over `under`, and not replace it.
fn merges(kind: &Type, under: &Value, over: &Value) -> bool {
    under.is_object()
        && over.is_object()
        && match kind {
            Type::Mechanism(_) => under["kind"] == over["kind"],
            _ => matches!(kind, Type::Table(_) | Type::Map { .. }),
        }
}

/// Patches an item where it stands, and returns whether that could be done without writing it afresh.
fn in_place(item: &mut Item, kind: &Type, Change { inherited, before, after }: Change) -> bool {
    let form = kind.form_of(after);
    match (item, form, before, after) {
        (Item::ArrayOfTables(tables), Type::List { item, .. }, Value::Array(before), Value::Array(after))
            if !after.is_empty() =>
        {
            entries(tables, item, before, after);
        }
        (
            Item::Value(toml_edit::Value::Array(list)),
            Type::List { item, .. },
            Value::Array(before),
            Value::Array(after),
        ) if before.len() == after.len() => {
            for ((old, _), new) in list.iter_mut().zip(before).zip(after).filter(|((_, was), is)| was != is) {
                replace(old, write::inline(&write::brief(item, new)));
            }
        }
        (item, ..) => {
            let Some(keys) = item.as_table_like_mut().filter(|_| merges(form, before, after)) else {
                return false;
            };
            table(keys, form, Change { inherited: &base(kind, inherited, after), before, after });
            return !keys.is_empty();
        }
    }
    true
}

/// Patches a list of tables. An entry keeps its text if it is unchanged, or else has its name or its place.
fn entries(tables: &mut ArrayOfTables, kind: &Type, before: &[Value], after: &[Value]) {
    let mut sources: Vec<Option<usize>> = vec![None; after.len()];
    let likenesses: [&dyn Fn(usize, usize) -> bool; 3] = [
        &|old, new| before[old] == after[new],
        &|old, new| before[old]["name"] == after[new]["name"],
        &|old, new| old == new,
    ];
    for alike in likenesses {
        for new in 0..after.len() {
            let free = (0..before.len()).find(|&old| alike(old, new) && !sources.contains(&Some(old)));
            sources[new] = sources[new].or(free);
        }
    }
    let old: Vec<Table> = std::mem::take(tables).into_iter().collect();
    let mut positions = old.iter().map(Table::position);
    for (after, source) in after.iter().zip(sources) {
        let inherited = &base(kind, &Value::Null, after);
        let kept = source.and_then(|at| Some((old.get(at)?.clone(), &before[at])));
        let (mut entry, before) = kept.unwrap_or((Table::new(), inherited));
        table(&mut entry, kind, Change { inherited, before, after });
        entry.set_position(positions.next().flatten());
        follow_heading(&mut entry);
        tables.push(entry);
    }
}

/// Makes the tables within an entry come straight after it, wherever it has moved to.
fn follow_heading(entry: &mut Table) {
    for (_, item) in entry.iter_mut() {
        let inner: Vec<_> = match item {
            Item::Table(table) => vec![table],
            Item::ArrayOfTables(tables) => tables.iter_mut().collect(),
            _ => Vec::new(),
        };
        for table in inner {
            table.set_position(None);
            follow_heading(table);
        }
    }
}

/// The shortest TOML that turns what is inherited into `value`.
fn written(kind: &Type, inherited: &Value, value: &Value) -> Item {
    match (kind, value) {
        (Type::Table(_) | Type::Mechanism(_) | Type::Map { .. }, Value::Object(_)) => {
            let (mut keys, base) = (Table::new(), &base(kind, inherited, value));
            if matches!(kind, Type::Mechanism(_)) && !merges(kind, inherited, value) {
                keys.insert("kind", write::inline(&value["kind"]).into());
            }
            table(&mut keys, kind, Change { inherited: base, before: base, after: value });
            keys.set_implicit(!keys.is_empty());
            // A condition reads best on one line.
            let is_condition = matches!(kind, Type::Map { item, .. } if matches!(**item, Type::Forms { .. }));
            if is_condition { toml_edit::value(keys.into_inline_table()) } else { keys.into() }
        }
        (Type::Patch, Value::Object(keys)) => toml_edit::value(dotted(keys)),
        (Type::List { item, .. }, Value::Array(items))
            if matches!(**item, Type::Table(_)) && !items.is_empty() =>
        {
            let mut tables = ArrayOfTables::new();
            entries(&mut tables, item, &[], items);
            tables.into()
        }
        // A drawing's closing quotes get a line of their own.
        (_, Value::String(text)) if text.contains('\n') => toml_edit::value(format!("{text}\n")),
        _ => write::item(kind, value),
    }
}

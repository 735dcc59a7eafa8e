//! How one value of the rules is named, shown and stepped, whatever its key.

use serde_json::{Value as Json, json};
use stackwell_engine::{
    keys::Type,
    spec::{Colour, Ratio},
};
use stackwell_play::ACTIONS;
use stackwell_rules::{Document, Slot};
use stackwell_scene::{Row, Value};
use stackwell_sound::{EffectSet, Song};

use super::conditions;
use crate::ui::Change;

pub(super) const UNSET: &str = "Not set";
/// The widest range that gets a slider.
const SLIDER_SPAN: i64 = 255;
/// A longer list is summed up by its length.
const SHORT_TEXT: usize = 24;

/// One of the values that a key offers.
#[derive(Clone)]
pub(super) struct Offer {
    pub(super) label: String,
    pub(super) help: String,
    pub(super) value: Json,
}

impl Offer {
    pub(super) fn new(label: impl Into<String>, help: &str, value: impl Into<Json>) -> Self {
        Self { label: label.into(), help: plain(help), value: value.into() }
    }
}

/// A key or a word of a rule file, as a label.
pub(super) fn label(word: &str) -> String {
    let mut letters = word.chars().map(|it| if it == '_' || it == '-' { ' ' } else { it });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Help or a fault, without the marks that set off a file's words.
pub(super) fn plain(text: &str) -> String {
    text.replace(['`'], "")
}

/// Whether a key's value is edited on a page of its own.
pub(super) fn is_page(slot: Slot) -> bool {
    use Type::{Forms, List, Map, Mechanism, Table};
    matches!(slot.kind, List { .. } | Map { .. } | Table(_) | Mechanism(_) | Forms { .. })
}

/// Whether a value of this type is short and regular enough to be typed.
pub(super) fn is_typed(kind: &Type) -> bool {
    match kind {
        Type::List { item, .. } => is_typed(item) || matches!(**item, Type::Word(_)),
        Type::Whole { .. }
        | Type::Ratio { .. }
        | Type::Colour
        | Type::Text { .. }
        | Type::Forms { .. }
        | Type::Patch => true,
        _ => false,
    }
}

/// A value in a few words.
pub(super) fn summary(slot: Slot) -> String {
    let count = |count: usize| match count {
        0 => "None".into(),
        1 => "1 entry".into(),
        _ => format!("{count} entries"),
    };
    match (slot.form(), slot.value) {
        (_, Json::Null) => UNSET.into(),
        (_, Json::Bool(on)) => if *on { "On" } else { "Off" }.into(),
        (Type::Word(_) | Type::Colour, Json::String(word)) => label(word),
        (Type::Mechanism(_), value) => label(value["kind"].as_str().unwrap_or_default()),
        (Type::List { item, .. }, Json::Array(items)) => match slot.written().replace('"', "") {
            text if is_typed(slot.kind) && !items.is_empty() && text.len() <= SHORT_TEXT => {
                text[1..text.len() - 1].into()
            }
            _ if matches!(**item, Type::Table(_)) && !items.is_empty() => items.len().to_string(),
            _ => count(items.len()),
        },
        (Type::Patch, _) => Some(slot.written()).filter(|keys| !keys.is_empty()).unwrap_or(count(0)),
        (Type::Map { .. }, Json::Object(entries))
            if conditions::is_by_counter(slot) && entries.len() == 1 =>
        {
            let entry = |(name, bound): (String, Slot)| format!("{} {}", label(&name), summary(bound));
            slot.children().into_iter().map(entry).collect()
        }
        (Type::Map { .. }, Json::Object(entries)) => count(entries.len()),
        (Type::Table(_), _) if matches!(slot.kind, Type::Forms { .. }) => {
            slot.written().trim_matches(['{', '}', ' ']).replace('_', " ")
        }
        (Type::Table(_), _) => String::new(),
        _ => slot.written(),
    }
}

/// The values that a key allows, if its row does not make them plain.
pub(super) fn range(slot: Slot) -> Option<String> {
    Some(match slot.form() {
        Type::Whole { min, max } if *max >= u32::MAX.into() => format!("{min} or more"),
        Type::Whole { min, max } => format!("{min} to {max}"),
        Type::Ratio { min, max } => format!("{min} to {max}; fractions too"),
        Type::Patch => "Keys separated by commas, such as sight.previews = 0".into(),
        Type::Colour => "A name, or #rrggbb".into(),
        Type::Text { max_chars } => format!("Up to {max_chars} characters"),
        Type::List { min, max, .. } if min != max => format!("{min} to {max} entries"),
        _ => return None,
    })
}

/// Whether the key at `path` holds the name of a counter.
pub(super) fn names_a_counter(path: &[String]) -> bool {
    matches!(path, [first, .., key] if first == "progress" && (key == "of" || key == "per"))
}

/// The values that Left and Right go through, for a key that has such a set.
pub(super) fn offers(document: &Document, path: &[String], slot: Slot) -> Vec<Offer> {
    let rules = document.root().value;
    let named = |name: &str| Offer::new(name, "", name);
    let keys: Vec<_> = path.iter().map(String::as_str).collect();
    let offers: Vec<_> = match (slot.kind, &keys[..]) {
        (Type::Switch, _) => vec![Offer::new("Off", "", false), Offer::new("On", "", true)],
        (Type::Word(words), _) => {
            words.iter().map(|it| Offer::new(label(&it.name), &it.help, &*it.name)).collect()
        }
        (Type::Colour, _) => {
            Colour::NAMED.iter().map(|(name, _)| Offer::new(label(name), "", *name)).collect()
        }
        // These keys hold the name of a kick table or a piece, so those names are offered.
        (Type::Text { .. }, ["piece", _, "kicks"]) => rules["rotation"]["kicks"]
            .as_object()
            .into_iter()
            .flatten()
            .map(|(name, _)| named(name))
            .collect(),
        (Type::Text { .. }, _) if names_a_counter(path) => conditions::counters(document),
        (Type::Text { .. }, ["look", "guide", "held", _] | ["look", "guide", "steps", _, "keys", _]) => {
            ACTIONS.iter().map(|action| named(action.name)).collect()
        }
        (Type::Text { .. }, ["randomizer", ..] | ["start", "hold"] | ["progress", .., "piece", _]) => {
            rules["piece"]
                .as_array()
                .into_iter()
                .flatten()
                .filter_map(|it| it["name"].as_str())
                .map(named)
                .collect()
        }
        (Type::Text { .. }, ["look", "songs", _]) => Song::ids().into_iter().map(named).collect(),
        (Type::Text { .. }, ["look", "effects"]) => {
            EffectSet::ALL.iter().map(|set| named(set.id())).collect()
        }
        _ => Vec::new(),
    };
    let unset = (slot.is_optional() && !offers.is_empty()).then(|| Offer::new(UNSET, "", Json::Null));
    unset.into_iter().chain(offers).collect()
}

/// The mechanisms or the forms that a page can take, and the place of the one that it has.
pub(super) fn variants(slot: Slot) -> Option<(Vec<Offer>, usize)> {
    match slot.kind {
        Type::Mechanism(variants) => Some((
            variants.iter().map(|it| Offer::new(label(&it.name), &it.help, slot.switched(it))).collect(),
            variants.iter().position(|it| slot.value["kind"] == *it.name)?,
        )),
        Type::Forms { name, forms } => Some((
            forms.iter().map(|form| in_form(slot, name, form)).collect(),
            forms.iter().position(|form| std::ptr::eq(form, slot.form()))?,
        )),
        _ => None,
    }
}

/// A value in another form: as it is or was inherited if either has that form, or else with its first figure.
fn in_form(slot: Slot, name: &str, form: &Type) -> Offer {
    let (label, help) = match (name, form) {
        ("curve", Type::List { .. }) => ("One for each level", "From the first level on. The last repeats."),
        ("curve", Type::Table(_)) => ("A sum of terms", "Steps, growth and other terms, added up."),
        ("bound", Type::List { .. }) => ("One of these pieces", "Only for the reading Piece."),
        ("bound", Type::Table(_)) => ("Between limits", "A minimum, a maximum, or both."),
        ("bound", _) => ("At least", "The counter reads this or more."),
        ("kick", Type::List { .. }) => ("Always", "An offset that is always tried."),
        ("kick", _) => ("If landed", "An offset that is tried only if the piece had landed."),
        (_, Type::List { .. }) => ("A list", ""),
        (_, Type::Table(_)) => ("A table", ""),
        _ => ("One value", "It is always the same."),
    };
    let mut known = [Some(slot.value), slot.inherited].into_iter().flatten();
    let value = known.find(|it| !it.is_null() && std::ptr::eq(slot.kind.form_of(it), form)).cloned();
    let value = value.unwrap_or_else(|| {
        let mut value = Slot::plainest(form);
        let first = slot.children().first().map(|(_, first)| first.value);
        let first_place = match &mut value {
            Json::Array(items) => items.first_mut(),
            Json::Object(keys) => keys.values_mut().next(),
            _ => None,
        };
        let alike = |place: &Json| {
            let mut parts = [Some(slot.value), first].into_iter().flatten();
            parts.find(|it| (it.is_array(), it.is_number()) == (place.is_array(), place.is_number())).cloned()
        };
        match first_place.and_then(|place| alike(place).map(|part| *place = part)) {
            Some(()) => value,
            None => alike(&value).filter(|it| !it.is_object()).unwrap_or(value),
        }
    });
    // A number that is carried over may be out of range in the new form.
    let mut tried = slot;
    tried.value = &value;
    Offer::new(label, help, slot.read(&tried.written()).unwrap_or_else(|_| Slot::plainest(form)))
}

/// A key's value as its row shows it.
pub(super) fn shown(slot: Slot, has_offers: bool) -> Value {
    match (slot.form(), slot.value) {
        (Type::Switch, Json::Bool(on)) if !slot.is_optional() => Value::Switch(*on),
        (&Type::Whole { min, max }, value) if max - min <= SLIDER_SPAN && !slot.is_optional() => {
            Row::number("", value.as_i64().unwrap_or(min), min, max).value
        }
        (Type::Whole { .. } | Type::Ratio { .. }, _) => Value::Choice(summary(slot)),
        _ if has_offers => Value::Choice(summary(slot)),
        _ => Value::Action(summary(slot)),
    }
}

/// What Left, Right or a slider makes of it. An optional number is unset just below its range.
pub(super) fn stepped(slot: Slot, offers: &[Offer], change: Change) -> Option<Json> {
    let down = change == Change::Step(-1);
    match *slot.form() {
        Type::Whole { min, .. } | Type::Ratio { min, .. }
            if slot.is_optional() && down && *slot.value == min =>
        {
            Some(Json::Null)
        }
        Type::Whole { .. } | Type::Ratio { .. } if slot.value.is_null() => {
            (!down).then(|| Slot::plainest(slot.kind))
        }
        Type::Whole { min, max } => Some(change.number(slot.value.as_i64()?, min, max).into()),
        Type::Ratio { min, max } => {
            // A place moves by half cells, a factor by tenths, and a rate by ones.
            let parts = [2, 10, 1][(min.signum() + 1) as usize];
            let now = f64::from(slot.written().parse::<Ratio>().ok()?) * parts as f64;
            let from = if down { (now - 1e-6).ceil() } else { (now + 1e-6).floor() };
            Some(json!(Ratio::new(change.number(from as i64, min * parts, max * parts), parts as u64)?))
        }
        _ => {
            let place = offers.iter().position(|offer| offer.value == *slot.value);
            Some(offers.get(place.map_or(0, |place| change.cycle(place, offers.len())))?.value.clone())
        }
    }
}

/// A message of the check, as a sentence.
pub(super) fn sentence(message: &str) -> String {
    let message = plain(message);
    let mut letters = message.trim_end_matches('.').chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

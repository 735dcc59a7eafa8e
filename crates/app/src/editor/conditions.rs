//! What conditions can read, and the way that one is summed up.

use serde_json::{Value as Json, json};
use stackwell_engine::{keys::Type, spec::Reading};
use stackwell_rules::{Document, Slot};

use super::values::{self, Offer};

/// Whether `slot` is a map by the names of counters: a condition, or a trigger's `every`.
pub(super) fn is_by_counter(slot: Slot) -> bool {
    let has_bounds = |item: &Type| matches!(item, Type::Forms { name, .. } if name == "bound");
    matches!(slot.kind, Type::Map { item, .. } if has_bounds(item) || slot.key.is_some_and(|key| key.name == "every"))
}

/// The file's own counters and then those of every game, each with its name as its value.
pub(super) fn counters(document: &Document) -> Vec<Offer> {
    let own = document.root().value["progress"]["counter"].as_array().into_iter().flatten();
    let own = own.filter_map(|counter| counter["name"].as_str()).filter(|name| !name.is_empty());
    let own = own.map(|name| (name, "A counter of this game's own."));
    let all = own.chain(Reading::ALL.map(|reading| (reading.name(), reading.help())));
    all.map(|(name, help)| Offer::new(values::label(name), help, name)).collect()
}

/// What the counter of this name counts.
pub(super) fn help(name: &str) -> Option<&'static str> {
    Reading::ALL.into_iter().find(|reading| reading.name() == name).map(Reading::help)
}

/// The counters that can be added to `map`, each with the map as it would then be. `entry` is what it would get.
pub(super) fn additions(document: &Document, map: Slot, entry: Option<Json>) -> Vec<Offer> {
    let takes_pieces = map.key.is_none_or(|key| key.name != "every");
    let first_piece = &document.root().value["piece"][0]["name"];
    let addition = |offer: Offer| {
        // A file's names are read in lower case and with no spaces.
        let name = offer.value.as_str()?.replace(' ', "").to_lowercase();
        let is_piece = name == Reading::Piece.name();
        if map.value.get(&name).is_some() || is_piece && !takes_pieces {
            return None;
        }
        let mut value = map.value.clone();
        value[&name] = if is_piece { json!([first_piece]) } else { entry.clone().unwrap_or(json!(1)) };
        Some(Offer { value, ..offer })
    };
    counters(document).into_iter().filter_map(addition).collect()
}

//! Writes a change of the pieces as `[piece.NAME]` tables, which leave the other inherited pieces unsaid.

use serde_json::Value;
use stackwell_engine::keys::Type;
use toml_edit::{Item, TableLike};

use super::patch::{self, Change};
use crate::spelling;

/// The keys that draw a piece, and its pivot. A table that has one of the former inherits none of the four.
const DRAWING: [&str; 4] = ["shape", "cells", "facings", "pivot"];

/// Patches the key `name` of `file`, if that is the pieces and such tables can say the change. Returns whether it did.
pub(super) fn patch(file: &mut dyn TableLike, name: &str, kind: &Type, change: Change) -> bool {
    let mut keys = Type::root().keys_of(&Value::Null).iter();
    let is_pieces = keys.any(|key| key.name == "piece" && std::ptr::eq(&key.kind, kind));
    let Type::List { item, max, .. } = kind else { return false };
    if !is_pieces || !can_say(file.get(name), change) {
        return false;
    }
    let [mut inherited, mut before, after] = [change.inherited, change.before, change.after].map(by_name);
    for (piece, now) in after.as_object().into_iter().flatten() {
        let is_redrawn = DRAWING.iter().any(|&key| before[piece][key] != now[key]);
        if !is_redrawn || inherited.get(piece).is_none() || before.get(piece).is_none() {
            continue;
        }
        if let Some(tables) = file.get_mut(name).and_then(Item::as_table_like_mut) {
            forget_drawing(tables, piece);
        }
        let is_own = DRAWING[..3].iter().any(|&key| inherited[piece][key] != now[key]);
        for key in DRAWING {
            if is_own {
                inherited[piece][key] = Value::Null;
            }
            before[piece][key] = inherited[piece][key].clone();
        }
    }
    let map = Type::Map { item: item.clone(), max: *max };
    patch::key(file, name, &map, Change { inherited: &inherited, before: &before, after: &after });
    true
}

fn pieces(list: &Value) -> impl Iterator<Item = (&str, &Value)> {
    list.as_array().into_iter().flatten().map(|piece| (piece["name"].as_str().unwrap_or_default(), piece))
}

fn by_name(list: &Value) -> Value {
    pieces(list).map(|(name, piece)| (name, piece.clone())).collect()
}

/// Whether the file, which has `written` for its pieces, can say the change by their names. It cannot put them in
/// another order, and a set that is mostly new is plainer as a list.
fn can_say(written: Option<&Item>, change: Change) -> bool {
    let [inherited, before, after] = [change.inherited, change.before, change.after]
        .map(|list| pieces(list).map(|(name, _)| name).collect::<Vec<_>>());
    let [kept, kept_since] = [&inherited, &before]
        .map(|names| names.iter().copied().filter(|name| after.contains(name)).collect::<Vec<_>>());
    let is_in_order = after.starts_with(&kept) && after.starts_with(&kept_since);
    let is_distinct = |names: &[&str]| {
        let is_alone = |name: &&str| names.iter().filter(|other| spelling::same(other, name)).count() == 1;
        names.iter().all(|name| !name.is_empty() && is_alone(name))
    };
    let gone = inherited.iter().filter(|name| !after.contains(name));
    let all: Vec<_> = after.iter().chain(gone).copied().collect();
    let is_drawn = |(_, piece): (&str, &Value)| DRAWING[..3].iter().any(|&key| !piece[key].is_null());
    // Each table must still go by its piece's name, and none may have removed a piece that is now back.
    let is_in_step = |(key, item): (&str, &Item)| match item.is_table_like() {
        true => before.iter().any(|name| spelling::same(name, key)),
        false => !after.iter().any(|name| spelling::same(name, key)),
    };
    kept.len() * 2 > inherited.len()
        && is_in_order
        && is_distinct(&all)
        && pieces(change.after).all(is_drawn)
        && written.is_none_or(|item| item.as_table_like().is_some_and(|tables| tables.iter().all(is_in_step)))
}

/// Takes the keys of a piece's drawing out of its table, and the table out if they were all that it had.
fn forget_drawing(tables: &mut dyn TableLike, piece: &str) {
    let piece = patch::spelt(tables, piece);
    let Some(table) = tables.get_mut(&piece).and_then(Item::as_table_like_mut) else { return };
    for key in DRAWING {
        table.remove(&patch::spelt(table, key));
    }
    if table.is_empty() {
        tables.remove(&piece);
    }
}

//! Leaves out what does not affect play and cannot be read, so that it never stops a game from opening.
//!
//! # Keys that do not affect play
//!
//! These keys never make a replay, a position or a link unreadable. One that is unknown is passed over. One
//! whose value is of the wrong type, out of range or an unknown word takes its default, and a list in the
//! rules keeps the entries that can be read.
//!
//! | where | keys |
//! | --- | --- |
//! | the header | `engine`, all of `about`, and any unknown key of the header or of a setup itself |
//! | the top of the rules | `name`, `description`, `family`, `players`, and any unknown key that holds text or a list of text, such as `author` |
//! | any table of the rules | `look`, with all that is under it, and any unknown key that is `null` |
//! | a piece | `colour` and `tile` |
//! | `progress` | `highest_start`, `start_step`, `start_boost`, and a stage's `name` |
//! | the result | any unknown key |
//!
//! A later release must put each new key that does not affect play in one of those places, and no key that
//! does. So any other unknown key or word, in `rules`, `handling`, `start` or `contest`, is refused as
//! needing a newer Stackwell.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};
use serde_json::{Value, json};
use stackwell_engine::Rules;
use stackwell_engine::keys::Type;
use stackwell_engine::spec::RuleSpec;
use stackwell_rules::{NoFiles, RuleFile};

const LOOK: &str = "look";
/// The keys outside `look` that do not affect play, as JSON pointers in which `0` stands for any entry.
const COSMETIC: [&str; 11] = [
    "/name",
    "/description",
    "/author",
    "/family",
    "/players",
    "/piece/0/colour",
    "/piece/0/tile",
    "/progress/highest_start",
    "/progress/start_step",
    "/progress/start_boost",
    "/progress/stage/0/name",
];
/// No list of pieces, stages or cosmetic values can be longer, and each entry costs a check.
const MAX_ENTRIES: usize = 64;

/// Removes from `rules` each key that does not affect play and that this release cannot take.
pub(super) fn drop_unreadable(rules: &mut Value) {
    drop_under(Type::root(), rules, "");
}

fn drop_under(kind: &Type, value: &mut Value, place: &str) {
    let keys = kind.keys_of(value);
    match (kind.form_of(value), value) {
        (Type::List { item, .. }, Value::Array(items)) => {
            let place = format!("{place}/0");
            items.iter_mut().take(MAX_ENTRIES).for_each(|each| drop_under(item, each, &place));
        }
        (Type::Map { item, .. }, Value::Object(items)) => {
            let place = format!("{place}/0");
            items.values_mut().for_each(|each| drop_under(item, each, &place));
        }
        (_, Value::Object(table)) => table.retain(|name, each| {
            let Some(key) = keys.iter().find(|key| key.name == *name) else {
                let is_credit = place.is_empty() && is_text(each);
                return !(place == "/look" || name == LOOK || each.is_null() || is_credit);
            };
            let inner = format!("{place}/{name}");
            if place == "/look" || COSMETIC.contains(&inner.as_str()) {
                return salvage(place, name, each);
            }
            drop_under(&key.kind, each, &inner);
            name != LOOK || each.is_object()
        }),
        _ => {}
    }
}

fn is_text(value: &Value) -> bool {
    value.is_string() || value.as_array().is_some_and(|items| items.iter().all(Value::is_string))
}

/// Cuts a list down to the entries that can be read. Returns whether the key can then be kept.
fn salvage(place: &str, name: &str, value: &mut Value) -> bool {
    let passes = |value: Value| {
        let mut rules =
            json!({ "piece": [{ "name": "o", "shape": "#" }], "progress": { "stage": [{}] }, LOOK: {} });
        rules.pointer_mut(place).map(|table| table[name] = value).is_some()
            && RuleSpec::deserialize(rules).is_ok_and(|spec| Rules::check(spec).is_ok())
    };
    if passes(value.clone()) {
        return true;
    }
    let Value::Array(items) = value else { return false };
    for item in std::mem::take(items).into_iter().take(MAX_ENTRIES) {
        items.push(item);
        if !passes(json!(items)) {
            items.pop();
        }
    }
    !items.is_empty()
}

/// Reads a rule file that came in a link. Unlike an author's own file, it has no slips to point out.
pub(crate) fn shared_rule_file(path: &str, bytes: &[u8]) -> Result<RuleFile, stackwell_rules::Error> {
    let parse = |bytes: &[u8]| RuleFile::parse(path, bytes, &NoFiles);
    parse(bytes).or_else(|error| {
        let readable = str::from_utf8(bytes).ok().and_then(readable_rule_file);
        readable.and_then(|text| parse(text.as_bytes()).ok()).ok_or(error)
    })
}

/// A rule file after [`drop_unreadable`] on its keys and on those that its options set. Its comments are lost.
fn readable_rule_file(text: &str) -> Option<String> {
    fn drop_in_options(value: &mut Value) {
        for (name, each) in value.as_object_mut().into_iter().flatten() {
            if name == "set" { drop_unreadable(each) } else { drop_in_options(each) }
        }
    }
    let mut entries: serde_json::Map<String, Value> = toml::from_str(text).ok()?;
    entries.get_mut("option").into_iter().for_each(drop_in_options);
    let (mut file, rules): (serde_json::Map<_, _>, _) =
        entries.into_iter().partition(|(name, _)| name.trim().eq_ignore_ascii_case("extends"));
    let mut rules = Value::Object(rules);
    drop_unreadable(&mut rules);
    file.append(rules.as_object_mut()?);
    toml::to_string(&file).ok()
}

/// Reads a field that only describes a game. Each part of it that cannot be read takes its default.
pub(crate) fn lenient<'de, D: Deserializer<'de>, T: DeserializeOwned + Default>(
    reader: D,
) -> Result<T, D::Error> {
    let mut value = Value::deserialize(reader)?;
    Ok(T::deserialize(&value).unwrap_or_else(|_| {
        keep_readable(&mut value, &|value| T::deserialize(value).is_ok());
        T::deserialize(value).unwrap_or_default()
    }))
}

/// Keeps the keys that `reads` accepts when each stands alone. Returns whether `value` can then be read.
fn keep_readable(value: &mut Value, reads: &dyn Fn(Value) -> bool) -> bool {
    if reads(value.clone()) {
        return true;
    }
    let Some(table) = value.as_object_mut().filter(|_| reads(json!({}))) else { return false };
    table.retain(|name, each| keep_readable(each, &|each| reads(json!({ name: each }))));
    true
}

#[cfg(test)]
mod tests {
    use stackwell_rules::Choices;

    use super::*;

    const PLAIN: &str = "extends = 'tap'\nwith = { death = true }\nname = 'Later'\nwell.width = 8\nlook.curtain = true\n\
        option.blind.set.sight.previews = 0\n";

    #[test]
    fn a_shared_rule_file_opens_without_the_cosmetic_keys_of_a_later_release() {
        let later = "thanks = 'Ada'\nlook.glow = 3\nlook.ghost = 'shimmer'\noption.blind.set.look.fog = true";
        let [plain, later] = ["", later].map(|keys| {
            let file = shared_rule_file("shared.toml", format!("{PLAIN}{keys}").as_bytes()).unwrap();
            file.resolve(&Choices::default().with_option("blind", "on")).unwrap()
        });
        assert_eq!(later, plain);
    }

    #[test]
    fn a_shared_rule_file_with_an_unknown_key_of_play_is_refused_at_its_line() {
        let error =
            shared_rule_file("shared.toml", format!("{PLAIN}timing.warp = 2").as_bytes()).unwrap_err();
        assert!(error.to_string().starts_with("shared.toml:7: unknown key `warp`"), "{error}");
    }
}

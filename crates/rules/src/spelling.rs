//! Matches names as people type them, and guesses at those that do not match.

use crate::characters;

/// No name is near this long, so the rest of a huge one need not be looked at.
const MAX_NAME_BYTES: usize = 1024;

/// Drops what does not tell names apart: case, spaces, `-` against `_`, and American spelling.
fn folded(name: &str) -> String {
    let name = name.trim();
    let name = name[..name.floor_char_boundary(MAX_NAME_BYTES)].to_lowercase().replace(['-', ' '], "_");
    name.replace("color", "colour").replace("center", "centre")
}

pub(crate) fn same(one: &str, other: &str) -> bool {
    one == other || !begin_differently(one, other) && folded(one) == folded(other)
}

/// A quick test that settles nearly every comparison. Folding changes only the case of a name's first four letters.
fn begin_differently(one: &str, other: &str) -> bool {
    let pairs = one.trim_start().bytes().zip(other.trim_start().bytes()).take(4);
    let mut plain = pairs.take_while(|(one, other)| one.is_ascii() && other.is_ascii());
    plain.any(|(one, other)| one.is_ascii_alphabetic() && !one.eq_ignore_ascii_case(&other))
}

/// The nearest of `names`, if it is near enough to be a slip.
pub(crate) fn nearest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed: String = folded(typed).chars().take(64).collect();
    let likeness = |name: &str| {
        let name = folded(name);
        let slips = strsim::damerau_levenshtein(&typed, &name);
        let starts_alike = typed.len() >= 3 && name.starts_with(&typed);
        (slips <= (name.len() / 3).max(1) || starts_alike).then_some(slips)
    };
    let near = names.into_iter().filter_map(|name| Some((likeness(name)?, name)));
    near.min_by_key(|&(slips, _)| slips).map(|(_, name)| name)
}

/// What to say after naming something unknown: a guess, or else everything that is known.
pub(crate) fn advice<'a>(typed: &str, names: impl IntoIterator<Item = &'a str> + Clone) -> String {
    let all: Vec<_> = names.clone().into_iter().collect();
    let mut foreign =
        typed.chars().take(MAX_NAME_BYTES).filter(|&it| !all.iter().any(|name| name.contains(it)));
    let odd = foreign.find_map(characters::described).map(|it| format!("it has {it}; "));
    odd.unwrap_or_default()
        + &match nearest(typed, names) {
            Some(guess) => format!("did you mean `{guess}`?"),
            None if all.is_empty() => "there are none".to_owned(),
            None => format!("use one of {}", all.join(", ")),
        }
}

pub(crate) fn switch(word: &str) -> Option<bool> {
    match folded(word).as_str() {
        "true" | "on" | "yes" | "1" => Some(true),
        "false" | "off" | "no" | "0" => Some(false),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_test_agrees_with_folding() {
        let names = [
            "",
            " ",
            "color",
            "Colour ",
            "center",
            "CENTRE",
            "a-b",
            "A b",
            " a_b",
            "a",
            "a ",
            "kick",
            "\u{212a}ick",
            "\u{a0}kick",
            "été",
            "ÉTÉ",
            "ete",
            "a-color",
            "a_colour",
            "20g",
            "20G",
        ];
        for (one, other) in names.iter().flat_map(|one| names.map(|other| (*one, other))) {
            assert_eq!(same(one, other), folded(one) == folded(other), "{one:?} and {other:?}");
        }
    }
}

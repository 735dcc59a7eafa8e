//! What to tell a player whose typed code is not on offer. The rules' own error lists every code, for a shell.

use stackwell_rules::{Choice as Member, RuleOption};

/// A known code that differs in no more letters than this is probably the one that was meant.
const SLIPS: usize = 2;

/// The message for the first word of `typed` that means nothing to `option`, if there is one.
pub(super) fn unknown(option: &RuleOption, members: &[Member], typed: &str) -> Option<String> {
    let codes = || members.iter().flat_map(|member| &member.codes);
    let is_known =
        |word: &str| codes().any(|code| code.eq_ignore_ascii_case(word)) || option.normalise(word).is_ok();
    let word = typed.split([',', '+', ';', ' ']).find(|word| !word.is_empty() && !is_known(word))?;
    let slips = |code: &&String| {
        let differ = code.chars().zip(word.chars()).filter(|(one, other)| !one.eq_ignore_ascii_case(other));
        differ.count() + code.len().abs_diff(word.len())
    };
    Some(match codes().min_by_key(slips).filter(|code| slips(code) <= SLIPS) {
        Some(guess) => format!("There is no code {word} here. Did you mean {guess}?"),
        None => format!("There is no code {word} here. Each switch above shows its code."),
    })
}

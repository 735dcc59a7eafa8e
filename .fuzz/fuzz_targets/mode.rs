//! A mode file, and after a divider a value for each of its parameters.
#![no_main]

use std::sync::LazyLock;

use stackwell_engine::Setup;
use stackwell_fuzz::{assert_harmless, parts, play_alone};
use stackwell_rules::{Choices, Mode, RuleFile};

static GAMES: LazyLock<[RuleFile; 6]> = LazyLock::new(|| {
    ["modern", "nes", "tgm3", "cascade", "pairs", "swap"].map(|name| RuleFile::preset(name).unwrap())
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut parts = parts(input);
    let mode = match Mode::parse("own.toml", parts.next().unwrap_or_default()) {
        Ok(mode) => mode,
        Err(error) => return assert_harmless(&format!("{error}{}", error.report())),
    };
    assert_harmless(&format!("{}{}{}{}", mode.label, mode.help, mode.group, mode.author));
    let mut choices = Choices::default().with_mode_file(mode.clone());
    for (parameter, value) in mode.parameters.iter().zip(parts) {
        choices = choices.with_option(&Mode::key(&parameter.name), &String::from_utf8_lossy(value));
    }
    let game = &GAMES[input.len() % GAMES.len()];
    let tidy = game.tidied(&choices);
    assert_harmless(&tidy.mode_title().expect("a player's mode has a title"));
    match game.resolve(&choices) {
        Ok(rules) => {
            assert_eq!(game.resolve(&tidy).expect("tidying changes no rule").spec(), rules.spec());
            play_alone(Setup::plain(rules, 1));
        }
        Err(error) => assert_harmless(&format!("{error}{}", error.report())),
    }
});

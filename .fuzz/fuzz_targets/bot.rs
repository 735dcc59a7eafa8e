//! The bot protocol, and weights. The first byte says what the rest is: `<` what an outside bot says to us, `w`
//! a weights file, and anything else what a game says to our bot.
#![no_main]

use std::{io::Cursor, sync::LazyLock, time::Duration};

use stackwell_bot::{Aim, Bot, Skill, Weights};
use stackwell_engine::{Game, Rules, Setup};
use stackwell_fuzz::assert_harmless;
use stackwell_rules::RuleFile;
use stackwell_tbp::{OutsideBot, Thinking};

static RULES: LazyLock<Rules> = LazyLock::new(|| RuleFile::preset("modern").unwrap().rules().clone());
static BOT: LazyLock<Bot> = LazyLock::new(|| Bot::new(&RULES, Aim::Versus));

fn serve(input: &[u8]) {
    let mut output = Vec::new();
    let input = Cursor::new(input.to_vec());
    stackwell_tbp::serve(&BOT, &RULES, Thinking::Nodes(4000), input, &mut output, assert_harmless).unwrap();
    for line in str::from_utf8(&output).unwrap().lines() {
        assert!(serde_json::from_str::<serde_json::Value>(line).unwrap()["type"].is_string());
    }
}

/// The outside bot is `cat`.
fn host(output: &[u8]) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, output).unwrap();
    let command = format!("cat '{}'", file.path().display());
    let mut outside = match OutsideBot::launch(&command, &RULES, Duration::ZERO, Skill::default()) {
        Ok(outside) => outside,
        Err(forfeit) => return assert_harmless(&forfeit.to_string()),
    };
    let (_, forfeit) = stackwell_tbp::solo(&mut outside, &Setup::plain(RULES.clone(), 1), 4);
    assert_harmless(&forfeit.map_or(outside.name().to_owned(), |it| it.to_string()));
}

fn weigh(file: &[u8]) {
    let weights = match Weights::from_json(file) {
        Ok(weights) => weights,
        Err(why) => return assert_harmless(&why.to_string()),
    };
    assert_eq!(Weights::from_json(weights.to_json().as_bytes()).expect("what we write can be read"), weights);
    let setup = Setup::plain(RULES.clone(), 1);
    let (mut player, mut game) =
        (BOT.clone().with_weights(weights).player(Skill::default()), Game::new(&setup));
    for _ in 0..4 {
        let held = player.play(&game.view(&setup), 100);
        game.step(&setup, held, &mut |_| {});
    }
}

/// As any Rust program does, since we write to bots that have gone.
fn ignore_broken_pipes() {
    // SAFETY: no handler is installed.
    unsafe { libc::signal(libc::SIGPIPE, libc::SIG_IGN) };
}

libfuzzer_sys::fuzz_target!(init: ignore_broken_pipes(), |input: &[u8]| match input {
    [b'<', rest @ ..] => host(rest),
    [b'w', rest @ ..] => weigh(rest),
    _ => serve(input),
});

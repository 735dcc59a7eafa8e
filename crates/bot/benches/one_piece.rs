//! The 10 × 10 one-piece benchmark: mean lines, with published weights and with our own.
//!
//! `cargo bench -p stackwell-bot -- GAMES` sets the number of games, and `-- fit` prints a further fitting.

use std::error::Error;
use std::time::Instant;

use rayon::prelude::*;
use stackwell_bot::{Aim, Bot, Weights};
use stackwell_rules::{NoFiles, RuleFile};

/// Fitting draws its seeds from this one, at random, so these games are not those it has seen.
const FITTING_SEED: u32 = 1;

fn main() -> Result<(), Box<dyn Error>> {
    let file = RuleFile::parse("small.toml", b"extends = 'lj65-center'\nwell.height = 10", &NoFiles)?;
    let bot = |json: &str| {
        Weights::from_json(json.as_bytes())
            .map(|weights| Bot::new(file.rules(), Aim::Solo).with_weights(weights))
    };
    let (published, fitted) = (bot(include_str!("dt-10.json"))?, bot(include_str!("fitted.json"))?);
    if std::env::args().any(|argument| argument == "fit") {
        print!("{}", fitted.one_piece_weights(30, FITTING_SEED).to_json());
        return Ok(());
    }
    let games = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(500_u32).max(1);
    for (name, bot) in [("DT-10 (published)", published), ("Stackwell", fitted)] {
        let began = Instant::now();
        let lines: u64 = (0..games).into_par_iter().map(|seed| bot.one_piece_game(seed)).sum();
        let (mean, margin) = (lines / u64::from(games), 200.0 / f64::from(games).sqrt());
        println!(
            "{name:<18} {mean:>6} lines a game, ±{margin:.1}%, over {games} games in {:.1?}",
            began.elapsed()
        );
    }
    Ok(())
}

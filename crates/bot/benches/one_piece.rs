//! The 10 × 10 one-piece benchmark, with the DT-10 weights of Gabillon, Ghavamzadeh and Scherrer (2013).

use std::error::Error;
use std::time::Instant;

use rayon::prelude::*;
use stackwell_bot::{Aim, Bot, Weights};
use stackwell_rules::{NoFiles, RuleFile};

fn main() -> Result<(), Box<dyn Error>> {
    let file = RuleFile::parse("small.toml", b"extends = 'lj65-center'\nwell.height = 10", &NoFiles)?;
    let bot =
        Bot::new(file.rules(), Aim::Solo).with_weights(Weights::from_json(include_bytes!("dt-10.json"))?);
    for (name, candidates, games) in [("weighted sum alone", 1, 1000_u32), ("looking at the odds", 3, 100)] {
        let began = Instant::now();
        let lines: u64 = (0..games).into_par_iter().map(|seed| bot.one_piece_game(seed, candidates)).sum();
        // Game lengths are close to exponential, so their deviation is their mean.
        let (mean, margin) = (lines / u64::from(games), 200.0 / f64::from(games).sqrt());
        println!(
            "{name:<20} {mean:>6} lines a game ±{margin:.0}%, over {games} games in {:.1?}",
            began.elapsed()
        );
    }
    Ok(())
}

//! What `stackwell bot` and `stackwell duel` share: the seeds of their games, and their replays.

use std::path::{Path, PathBuf};

use clap::{Args, value_parser};
use stackwell_engine::PieceSet;
use stackwell_records::{About, Replay};

use crate::output::{Force, Output, check_not_folder};
use crate::picks::{self, Picks, SET_HELP};
use crate::{Outcome, play, replay};

#[derive(Args)]
pub struct Seeds {
    /// The first game's seed [default: 1, or that of the piece set]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    #[arg(long, value_name = "DIGITS", help = SET_HELP)]
    pub set: Option<PieceSet>,
}

impl Seeds {
    pub fn first(&self) -> u32 {
        self.seed.or(self.set.map(PieceSet::seed)).unwrap_or(1)
    }
}

#[derive(Args)]
pub struct Games {
    /// How many games to play, each with the next seed
    #[arg(long = "games", value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=1_000_000))]
    pub count: u32,
    /// Save the game as a replay, for `stackwell replay`. Of several games, each has its seed added to the name
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    #[command(flatten)]
    replacing: Force,
    /// Print the results as JSON
    #[arg(long)]
    pub json: bool,
}

impl Games {
    pub fn seeds(&self, first: u32) -> impl Iterator<Item = u32> + use<> {
        (0..self.count).map(move |game| first.wrapping_add(game))
    }

    /// Refuses, before any game is played, a place where one of the replays cannot go.
    pub fn check_outputs(&self, first: u32) -> Result<(), String> {
        self.record.as_deref().map(|path| check_not_folder(path, Replay::EXTENSION)).transpose()?;
        let mut outputs = self.seeds(first).map_while(|seed| self.output(seed));
        // They share a folder and an extension, so the later ones can only fail by being taken.
        let first = outputs.next();
        first.into_iter().chain(outputs.filter(Output::is_taken)).try_for_each(|it| replay::check_output(&it))
    }

    /// Saves a game if that was asked for, and returns where.
    pub fn save(&self, seed: u32, replay: &Replay) -> Result<Option<PathBuf>, String> {
        self.output(seed).map(|output| output.write(&replay.to_bytes()).map(|()| output.path)).transpose()
    }

    fn output(&self, seed: u32) -> Option<Output> {
        let path = self.record.as_deref()?;
        let path = if self.count > 1 { with_seed(path, seed) } else { path.into() };
        Some(replay::output(path, &self.replacing))
    }
}

/// `duel.swr` becomes `duel-7.swr`.
fn with_seed(path: &Path, seed: u32) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{seed}."));
    name.push(path.extension().unwrap_or(Replay::EXTENSION.as_ref()));
    path.with_file_name(name)
}

/// The game's name, options and date, for the replay of a bot's game that begins now.
pub fn about(rules: &str, picks: &Picks) -> Outcome<About> {
    let file = picks::load(rules)?;
    Ok(About::new(file.id(), file.tidied(&picks.choices()?), play::now()))
}

//! A player's replays, scores and positions in a [`Store`].
//!
//! A replay has a file of its own, and a leaderboard is only added to. So no failure, and no other copy of the
//! program, can lose a game.

mod backlog;
mod journal;
mod mistakes;
mod player;
mod positions;
mod progress;
mod replays;
mod scores;

use std::cell::RefCell;
use std::fmt::Display;
use std::io;
use std::rc::Rc;

use serde::de::DeserializeOwned;

use backlog::Job;
pub use journal::{Journal, Unfinished};
pub(crate) use mistakes::MISTAKES;
pub use mistakes::{MAX_MISTAKES, Mistake, MistakeMoves};
pub use progress::Progress;
pub(crate) use progress::{JOURNEY, LESSONS};
pub(crate) use {journal::UNFINISHED, positions::POSITIONS, replays::REPLAYS, scores::SCORES};

use crate::versioned::{self, Unread};
use crate::{BoardKey, Replay, Score, Store, text};

/// A failure to read or save, worded for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct StoreError(String);

impl StoreError {
    pub(crate) fn new(store: &dyn Store, verb: &str, path: &str, cause: impl Display) -> Self {
        Self(text::printable(&format!("cannot {verb} {}: {cause}", store.locate(path))))
    }
}

/// A game that has been saved.
#[derive(Clone, Debug)]
pub struct Saved {
    /// The name that [`Archive::replay`] opens.
    pub replay: String,
    /// Its leaderboard and its score there. A match has none.
    pub score: Option<(BoardKey, Score)>,
}

impl Saved {
    pub fn new(replay: String, score: Option<(BoardKey, Score)>) -> Self {
        Self { replay, score }
    }
}

/// Everything that is kept of a player's games. A clone is the same archive.
#[derive(Clone)]
pub struct Archive {
    pub(crate) store: Rc<dyn Store>,
    backlog: Rc<RefCell<Vec<backlog::Entry>>>,
}

impl Archive {
    pub fn new(store: Rc<dyn Store>) -> Self {
        Self { store, backlog: Rc::default() }
    }

    /// Saves a game's replay and, if it was played alone, its score. Saving it again changes nothing.
    pub fn save(&self, replay: &Replay) -> Result<Saved, StoreError> {
        let name = self.save_replay(replay)?;
        let figures = replay.summary().and_then(|summary| summary.players.first());
        let Some(figures) = figures.filter(|_| replay.start().is_solo()) else {
            return Ok(Saved { replay: name, score: None });
        };
        let score = Score::new(&name, replay, figures.clone());
        let key = self.describe_board(replay)?;
        self.append(key, &score.to_line())?;
        Ok(Saved { replay: name, score: Some((key, score)) })
    }

    /// Puts the player's name on a saved game's score and replay.
    pub fn rename(&self, saved: &mut Saved, name: &str) -> Result<(), StoreError> {
        let name = text::tidy_name(name);
        if let Some((key, score)) = saved.score.as_mut().filter(|(_, score)| score.name != name) {
            let mut renamed = score.clone();
            renamed.name.clone_from(&name);
            self.append(*key, &renamed.to_line())?;
            *score = renamed;
        }
        self.attempt(Job::Edit { replay: saved.replay.clone(), field: "names", value: vec![name].into() })
    }

    fn stems(&self, folder: &str, extension: &str) -> Result<Vec<String>, StoreError> {
        let names = self.store.list(folder).map_err(|error| self.error("read", folder, error))?;
        let stem = |name: &String| Some(name.strip_suffix(extension)?.strip_suffix('.')?.to_owned());
        Ok(names.iter().filter_map(stem).collect())
    }

    pub(crate) fn read(&self, path: &str) -> Result<Option<Vec<u8>>, StoreError> {
        self.store.read(path).map_err(|error| self.error("read", path, error))
    }

    fn parse<T, E: Display>(&self, path: &str, parse: fn(&[u8]) -> Result<T, E>) -> Result<T, StoreError> {
        let bytes = self.read(path)?.ok_or_else(|| self.error("read", path, "there is no such file"))?;
        parse(&bytes).map_err(|error| self.error("read", path, error))
    }

    /// Whether the file's bytes are on their way, which reading it begins. Only in a browser can they be.
    pub(crate) fn is_fetching(&self, path: &str) -> bool {
        self.store.read(path).is_err_and(|error| error.kind() == io::ErrorKind::WouldBlock)
    }

    pub(crate) fn write(&self, path: &str, bytes: &[u8]) -> Result<(), StoreError> {
        self.store.write(path, bytes).map_err(|error| self.error("save", path, error))
    }

    /// What a versioned file holds, before it is written over. One from a newer Stackwell is an error, and
    /// so is left alone. A damaged one is set aside, as its player may yet mend it.
    fn read_to_replace<T: DeserializeOwned>(&self, path: &str) -> Result<Option<T>, StoreError> {
        let Some(bytes) = self.store.read(path).transpose() else { return Ok(None) };
        match bytes.map(|bytes| versioned::read(&bytes)) {
            Ok(Ok(old)) => Ok(Some(old)),
            Ok(Err(newer @ Unread::Newer(_))) => {
                Err(self.error("change", path, format_args!("{newer}, so it is left alone")))
            }
            _ => self.store.set_aside(path).map(|_| None).map_err(|error| self.error("save", path, error)),
        }
    }

    fn remove(&self, path: &str) -> Result<(), StoreError> {
        self.store.remove(path).map_err(|error| self.error("remove", path, error))
    }

    pub(crate) fn error(&self, verb: &str, path: &str, cause: impl Display) -> StoreError {
        StoreError::new(&*self.store, verb, path, cause)
    }
}

//! A player's replays, scores and positions in a [`Store`].
//!
//! Nothing that holds an earlier game is ever rewritten: a replay has a file of its own, and a leaderboard is
//! only added to. So no failure, and no other copy of the program, can lose one.

mod journal;

use std::fmt::Display;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

pub use journal::{Journal, Unfinished};

use crate::{BoardInfo, BoardKey, Damage, Leaderboard, Lineup, Position, Replay, Score, Store, text};

const REPLAYS: &str = "replays";
const SCORES: &str = "scores";
const POSITIONS: &str = "positions";
const PLAYER: &str = "player.json";
const PLAYER_VERSION: u32 = 1;

/// A failure to read or save, worded for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct StoreError(String);

impl StoreError {
    fn new(store: &dyn Store, verb: &str, path: &str, cause: impl Display) -> Self {
        Self(text::printable(&format!("cannot {verb} {}: {cause}", store.locate(path))))
    }
}

/// A game that has been saved.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Saved {
    /// The name that [`Archive::replay`] opens.
    pub replay: String,
    /// Its leaderboard and its score there. A match has none.
    pub score: Option<(BoardKey, Score)>,
}

#[derive(Serialize, Deserialize)]
struct Player {
    version: u32,
    name: String,
}

impl Player {
    fn read(bytes: &[u8]) -> Option<Self> {
        serde_json::from_str(&text::decoded(bytes)).ok().filter(|it: &Self| it.version == PLAYER_VERSION)
    }
}

/// Everything that is kept of a player's games. A clone is the same archive.
#[derive(Clone)]
pub struct Archive {
    store: Rc<dyn Store>,
}

fn replay_path(folder: &str, name: &str) -> String {
    format!("{folder}/{}.{}", name.replace(['/', '\\'], "_"), Replay::EXTENSION)
}

fn board_path(key: BoardKey, extension: &str) -> String {
    format!("{SCORES}/{key}.{extension}")
}

/// Readable where the name allows, and distinct for any two names on any file system.
fn position_path(name: &str) -> String {
    let plain: String = name.chars().filter(char::is_ascii_alphanumeric).take(24).collect();
    format!("{POSITIONS}/{}-{:08x}.json", plain.to_lowercase(), crc32fast::hash(name.as_bytes()))
}

impl Archive {
    pub fn new(store: Rc<dyn Store>) -> Self {
        Self { store }
    }

    /// Saves a game's replay and, if it was played alone, its score. Saving it again changes nothing.
    pub fn save(&self, replay: &Replay) -> Result<Saved, StoreError> {
        let name = self.save_replay(replay)?;
        let figures = replay.summary().and_then(|summary| summary.players.first());
        let (Lineup::Solo(_), Some(figures)) = (replay.lineup(), figures) else {
            return Ok(Saved { replay: name, score: None });
        };
        let (info, score) = (BoardInfo::of(replay), Score::new(&name, replay, figures.clone()));
        if self.stored_info(info.key).as_ref() != Some(&info) {
            let is_readable = |old: &[u8]| BoardInfo::read(info.key, old).is_some();
            self.replace(&board_path(info.key, "json"), &info.to_bytes(), is_readable)?;
        }
        self.add_score(info.key, &score)?;
        Ok(Saved { replay: name, score: Some((info.key, score)) })
    }

    /// Saves a replay with no score, and returns its name.
    pub fn save_replay(&self, replay: &Replay) -> Result<String, StoreError> {
        let name = replay.id();
        self.write(&replay_path(REPLAYS, &name), &replay.to_bytes())?;
        Ok(name)
    }

    /// Puts the player's name on a saved game's score and replay, and remembers it for the next game.
    pub fn rename(&self, saved: &mut Saved, name: &str) -> Result<(), StoreError> {
        let name = text::tidy_name(name);
        if let Some((key, score)) = saved.score.as_mut().filter(|(_, score)| score.name != name) {
            let mut renamed = score.clone();
            renamed.name.clone_from(&name);
            self.add_score(*key, &renamed)?;
            *score = renamed;
        }
        if self.last_name() != name {
            let player = serde_json::to_vec(&Player { version: PLAYER_VERSION, name: name.clone() });
            self.replace(PLAYER, &player.unwrap_or_default(), |old| Player::read(old).is_some())?;
        }
        match self.replay(&saved.replay)? {
            (mut replay, None) if replay.about.name(0) != name => {
                let names = &mut replay.about.names;
                names.splice(..names.len().min(1), [name]);
                self.write(&replay_path(REPLAYS, &saved.replay), &replay.to_bytes())
            }
            _ => Ok(()),
        }
    }

    /// The name last given to [`Archive::rename`], or nothing.
    pub fn last_name(&self) -> String {
        let bytes = self.read(PLAYER).ok().flatten().unwrap_or_default();
        Player::read(&bytes).map_or(String::new(), |player| text::tidy_name(&player.name))
    }

    /// The names of all replays, newest first. Each begins with its date, as `20261225-063000`.
    pub fn replays(&self) -> Result<Vec<String>, StoreError> {
        Ok(self.stems(REPLAYS, Replay::EXTENSION)?.into_iter().rev().collect())
    }

    /// As much of a saved replay as can be read.
    pub fn replay(&self, name: &str) -> Result<(Replay, Option<Damage>), StoreError> {
        self.read_replay(&replay_path(REPLAYS, name))
    }

    /// Where a saved replay's file is.
    pub fn locate_replay(&self, name: &str) -> String {
        self.store.locate(&replay_path(REPLAYS, name))
    }

    /// Where a leaderboard's file is.
    pub fn locate_board(&self, key: BoardKey) -> String {
        self.store.locate(&board_path(key, "jsonl"))
    }

    /// Every leaderboard, by title, class and level.
    pub fn boards(&self) -> Result<Vec<BoardInfo>, StoreError> {
        let keys = self.stems(SCORES, "jsonl")?.into_iter().filter_map(|stem| BoardKey::parse(&stem));
        let mut boards: Vec<BoardInfo> = keys.map(|key| self.info(key)).collect();
        boards.sort_by_cached_key(|it| (it.title.to_lowercase(), it.key.rules, it.key.class, it.key.level));
        Ok(boards)
    }

    /// One leaderboard, which is empty if no such game has been saved.
    pub fn leaderboard(&self, key: BoardKey) -> Result<Leaderboard, StoreError> {
        let (scores, unreadable) = self.scores(key)?;
        Ok(Leaderboard::new(self.info(key), scores, unreadable))
    }

    /// Saves a position, in place of any with the same name.
    pub fn save_position(&self, position: &Position) -> Result<(), StoreError> {
        self.replace(&position_path(&position.name), &position.to_bytes(), |old| Position::read(old).is_ok())
    }

    /// Every readable position by name, and what is wrong with the others.
    pub fn positions(&self) -> (Vec<Position>, Vec<StoreError>) {
        let (mut positions, mut errors) = (Vec::new(), Vec::new());
        for stem in self.stems(POSITIONS, "json").map_err(|error| errors.push(error)).unwrap_or_default() {
            let path = format!("{POSITIONS}/{stem}.json");
            match self.parse(&path, Position::read) {
                Ok(position) => positions.push(position),
                Err(error) => errors.push(error),
            }
        }
        positions.sort_by_cached_key(|position| position.name.to_lowercase());
        (positions, errors)
    }

    pub fn remove_position(&self, name: &str) -> Result<(), StoreError> {
        self.remove(&position_path(name))
    }

    fn scores(&self, key: BoardKey) -> Result<(Vec<Score>, usize), StoreError> {
        Ok(Leaderboard::read_scores(&self.read(&board_path(key, "jsonl"))?.unwrap_or_default()))
    }

    fn add_score(&self, key: BoardKey, score: &Score) -> Result<(), StoreError> {
        let path = board_path(key, "jsonl");
        self.store.append(&path, &score.to_line()).map_err(|error| self.error("save", &path, error))
    }

    fn stored_info(&self, key: BoardKey) -> Option<BoardInfo> {
        BoardInfo::read(key, &self.read(&board_path(key, "json")).ok()??)
    }

    /// A lost description is made again from one of the board's latest replays.
    fn info(&self, key: BoardKey) -> BoardInfo {
        let from_replays = || {
            let (scores, _) = self.scores(key).ok()?;
            let (replay, _) =
                scores.iter().rev().take(8).find_map(|score| self.replay(&score.replay).ok())?;
            Some(BoardInfo { key, ..BoardInfo::of(&replay) })
        };
        self.stored_info(key).or_else(from_replays).unwrap_or_else(|| BoardInfo::unknown(key))
    }

    fn read_replay(&self, path: &str) -> Result<(Replay, Option<Damage>), StoreError> {
        self.parse(path, Replay::read)
    }

    fn parse<T, E: Display>(&self, path: &str, parse: fn(&[u8]) -> Result<T, E>) -> Result<T, StoreError> {
        let bytes = self.read(path)?.ok_or_else(|| self.error("read", path, "there is no such file"))?;
        parse(&bytes).map_err(|error| self.error("read", path, error))
    }

    fn stems(&self, folder: &str, extension: &str) -> Result<Vec<String>, StoreError> {
        let names = self.store.list(folder).map_err(|error| self.error("read", folder, error))?;
        Ok(names
            .iter()
            .filter_map(|name| Some(name.strip_suffix(extension)?.strip_suffix('.')?.to_owned()))
            .collect())
    }

    fn read(&self, path: &str) -> Result<Option<Vec<u8>>, StoreError> {
        self.store.read(path).map_err(|error| self.error("read", path, error))
    }

    fn write(&self, path: &str, bytes: &[u8]) -> Result<(), StoreError> {
        self.store.write(path, bytes).map_err(|error| self.error("save", path, error))
    }

    /// Writes a file, after setting aside any that is there and cannot be read: its player may yet mend it.
    fn replace(
        &self,
        path: &str,
        bytes: &[u8],
        is_readable: impl Fn(&[u8]) -> bool,
    ) -> Result<(), StoreError> {
        let is_in_the_way = self.read(path).map_or(true, |old| old.is_some_and(|old| !is_readable(&old)));
        if is_in_the_way {
            self.store.set_aside(path).map_err(|error| self.error("save", path, error))?;
        }
        self.write(path, bytes)
    }

    fn remove(&self, path: &str) -> Result<(), StoreError> {
        self.store.remove(path).map_err(|error| self.error("remove", path, error))
    }

    fn error(&self, verb: &str, path: &str, cause: impl Display) -> StoreError {
        StoreError::new(&*self.store, verb, path, cause)
    }
}

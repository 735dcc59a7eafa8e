//! One change to one file, and what it does to a file that another tab has changed first.

use serde::{Deserialize, Serialize};

use super::is_replay;

pub const SETTINGS: &str = "settings.toml";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Change {
    pub path: String,
    pub edit: Edit,
    /// The file as its tab saw it beforehand.
    seen: Option<Checksum>,
    /// The file itself, for the settings only, which are merged key by key.
    pub before: Vec<u8>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Edit {
    Write(Vec<u8>),
    Append(Vec<u8>),
    /// If it `waits`, a write ahead of it may hold what the file holds, and has to be safe first.
    Remove {
        waits: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Checksum {
    length: usize,
    crc: u32,
}

impl Checksum {
    fn of(bytes: &[u8]) -> Self {
        Self { length: bytes.len(), crc: crc32fast::hash(bytes) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    /// This tab's app.
    Own,
    /// The first release's `localStorage`.
    Migrated,
    /// A tab that has ended, which may or may not have carried the change out.
    Inherited,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Changed,
    Unchanged,
    /// The write would undo another tab's, so the two have to be merged.
    Clash,
}

pub fn is_leaderboard(path: &str) -> bool {
    path.ends_with(".jsonl")
}

/// Whether two versions of the file can both be kept. Of any other file, the later one is kept.
pub fn can_merge(path: &str) -> bool {
    is_leaderboard(path)
        || [SETTINGS, "journey.json", "lessons.json"].contains(&path)
        || ["positions/", "rules/", "modes/"].iter().any(|folder| path.starts_with(folder))
}

impl Change {
    pub fn new(path: &str, edit: Edit, file: Option<&[u8]>) -> Self {
        let before = file.filter(|_| path == SETTINGS).unwrap_or_default().to_vec();
        Self { path: path.into(), edit, seen: file.map(Checksum::of), before }
    }

    pub fn bytes(&self) -> &[u8] {
        match &self.edit {
            Edit::Write(bytes) | Edit::Append(bytes) => bytes,
            Edit::Remove { .. } => &[],
        }
    }

    /// What has been added to the end of `file` since it was seen. `None` if it has changed in another way.
    fn added<'a>(&self, file: &'a [u8]) -> Option<&'a [u8]> {
        let Some(seen) = self.seen else { return Some(file) };
        let (start, rest) = file.split_at_checked(seen.length)?;
        (Checksum::of(start) == seen).then_some(rest)
    }

    /// Makes the change to `file`. Making it a second time does nothing more.
    pub fn apply(&self, file: &mut Option<Vec<u8>>, origin: Origin) -> Outcome {
        let path = &*self.path;
        let added = self.added(file.as_deref().unwrap_or_default());
        // A replay's name comes from its game, so two tabs never mean different games by one name.
        let is_as_seen = is_replay(path) || added.is_some_and(<[u8]>::is_empty);
        let is_outdated = origin == Origin::Inherited && !is_as_seen;
        match (&self.edit, file.as_deref()) {
            (Edit::Remove { .. }, _) if is_outdated => return Outcome::Unchanged,
            (Edit::Remove { .. }, _) => *file = None,
            (Edit::Write(bytes), Some(found)) if found == bytes => return Outcome::Unchanged,
            (Edit::Write(bytes), Some(_)) if !is_as_seen => match added {
                Some(scores) if is_leaderboard(path) && self.seen.is_some() => {
                    *file = Some([bytes, scores].concat());
                }
                _ if can_merge(path) => return Outcome::Clash,
                _ if is_outdated => return Outcome::Unchanged,
                _ => *file = Some(bytes.clone()),
            },
            (Edit::Write(bytes), _) => *file = Some(bytes.clone()),
            (Edit::Append(bytes), found) => {
                // A score can go anywhere in its file, but a game's buttons follow only those before them.
                let recent = added.or(found.filter(|_| is_leaderboard(path)));
                let is_there = recent.is_some_and(|recent| memchr::memmem::find(recent, bytes).is_some());
                if is_there || is_outdated && added.is_none() && !is_leaderboard(path) {
                    return Outcome::Unchanged;
                }
                file.get_or_insert_default().extend(bytes);
            }
        }
        Outcome::Changed
    }
}

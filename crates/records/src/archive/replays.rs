//! The saved replays.

use serde_json::Value;

use super::backlog::Job;
use super::{Archive, StoreError};
use crate::replay::with_about;
use crate::{Damage, Replay, text};

pub(crate) const REPLAYS: &str = "replays";

pub(super) fn replay_path(folder: &str, name: &str) -> String {
    format!("{folder}/{}.{}", name.replace(['/', '\\'], "_"), Replay::EXTENSION)
}

impl Archive {
    /// Saves a replay with no score, and returns its name.
    pub fn save_replay(&self, replay: &Replay) -> Result<String, StoreError> {
        let name = replay.id();
        self.write(&replay_path(REPLAYS, &name), &replay.to_bytes())?;
        Ok(name)
    }

    /// The names of all replays, newest first. Each begins with its date, as `20261225-063000`.
    pub fn replays(&self) -> Result<Vec<String>, StoreError> {
        Ok(self.stems(REPLAYS, Replay::EXTENSION)?.into_iter().rev().collect())
    }

    pub fn has_replay(&self, name: &str) -> bool {
        self.store.exists(&replay_path(REPLAYS, name))
    }

    /// Begins to fetch a replay, and says whether [`Archive::replay`] has to wait for
    /// [news](crate::Store::revision) of it. Only in a browser does it.
    pub fn is_fetching_replay(&self, name: &str) -> bool {
        self.is_fetching(&replay_path(REPLAYS, name))
    }

    /// As much of a saved replay as can be read.
    pub fn replay(&self, name: &str) -> Result<(Replay, Option<Damage>), StoreError> {
        self.parse(&replay_path(REPLAYS, name), Replay::read)
    }

    /// A saved replay's file, readable or not, fit to be given to others.
    pub fn replay_file(&self, name: &str) -> Result<Vec<u8>, StoreError> {
        let shared =
            |file: &[u8]| Ok::<_, StoreError>(with_about(file, &[]).unwrap_or_else(|| file.to_vec()));
        self.parse(&replay_path(REPLAYS, name), shared)
    }

    /// Where a saved replay's file is.
    pub fn locate_replay(&self, name: &str) -> String {
        self.store.locate(&replay_path(REPLAYS, name))
    }

    /// Gives a replay a label to be listed by. Its file keeps its name, by which its score finds it.
    pub fn label_replay(&self, name: &str, label: &str) -> Result<(), StoreError> {
        let value = text::tidy_name(label).into();
        self.attempt(Job::Edit { replay: name.to_owned(), field: "label", value })
    }

    /// Deletes a replay, and leaves any score of it.
    pub fn remove_replay(&self, name: &str) -> Result<(), StoreError> {
        self.remove(&replay_path(REPLAYS, name))
    }

    /// Sets one field of a replay's `about`. A replay that is gone or has no header is passed over.
    pub(super) fn write_about(&self, name: &str, field: &str, value: &Value) -> Result<(), StoreError> {
        let path = replay_path(REPLAYS, name);
        let Some(old) = self.read(&path)? else { return Ok(()) };
        let new = with_about(&old, &[(field, value.clone())]).filter(|new| *new != old);
        new.map_or(Ok(()), |new| self.write(&path, &new))
    }
}

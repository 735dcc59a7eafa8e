//! What is remembered of the player: the last name given, and the lessons passed.

use serde::{Deserialize, Serialize};

use super::{Archive, StoreError};
use crate::text;
use crate::versioned::{self, VERSION};

const PLAYER: &str = "player.json";
pub(crate) const LESSONS: &str = "lessons.json";

#[derive(Serialize, Deserialize)]
struct LastName {
    version: u32,
    name: String,
}

#[derive(Serialize, Deserialize)]
struct Lessons {
    version: u32,
    passed: Vec<String>,
}

impl Archive {
    /// The name last given to [`Archive::remember_name`], or nothing.
    pub fn last_name(&self) -> String {
        self.parse(PLAYER, versioned::read).map_or(String::new(), |it: LastName| text::tidy_name(&it.name))
    }

    /// Keeps the name that the next games are saved under.
    pub fn remember_name(&self, name: &str) -> Result<(), StoreError> {
        let name = text::tidy_name(name);
        if self.read_to_replace(PLAYER)?.is_some_and(|old: LastName| old.name == name) {
            return Ok(());
        }
        self.write(PLAYER, &serde_json::to_vec(&LastName { version: VERSION, name }).unwrap_or_default())
    }

    /// The ids of the lessons that the player has passed.
    pub fn passed_lessons(&self) -> Result<Vec<String>, StoreError> {
        if !self.store.exists(LESSONS) {
            return Ok(Vec::new());
        }
        self.parse(LESSONS, versioned::read).map(|it: Lessons| it.passed)
    }

    /// Adds passed lessons to what the file holds now, since another copy of the program may have written it.
    /// Returns whether any was new.
    pub fn pass_lessons(&self, ids: &[String]) -> Result<bool, StoreError> {
        let mut passed = self.read_to_replace(LESSONS)?.map_or(Vec::new(), |old: Lessons| old.passed);
        let new: Vec<_> = ids.iter().filter(|id| !passed.contains(id)).cloned().collect();
        if new.is_empty() {
            return Ok(false);
        }
        passed.extend(new);
        let file = serde_json::to_vec(&Lessons { version: VERSION, passed }).unwrap_or_default();
        self.write(LESSONS, &file).map(|()| true)
    }

    /// Adds the lessons of another `lessons.json`. `None` if that cannot be read.
    pub(crate) fn merge_lessons(&self, file: &[u8]) -> Option<Result<bool, StoreError>> {
        Some(self.pass_lessons(&versioned::read::<Lessons>(file).ok()?.passed))
    }
}

//! What is remembered of the player: the last name given.

use serde::{Deserialize, Serialize};

use super::{Archive, StoreError};
use crate::text;
use crate::versioned::{self, VERSION};

const PLAYER: &str = "player.json";

#[derive(Serialize, Deserialize)]
struct LastName {
    version: u32,
    name: String,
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
}

//! Saved practice positions. Every release reads version 1.

use serde::{Deserialize, Serialize};
use stackwell_engine::Setup;
use stackwell_rules::Choices;

use crate::stored_setup::{MAX_JSON_BYTES, StoredSetup, lenient};
use crate::versioned::{self, VERSION};
use crate::{origin, text};

/// A start to drill, with its whole rules and its seed.
#[derive(Clone, Debug)]
pub struct Position {
    pub name: String,
    /// The preset or rule file that it was made in, and what was picked for it.
    pub preset: String,
    pub choices: Choices,
    /// Its start has the board, the queue and the held piece.
    pub setup: Setup,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    /// The version of the format, which is 1.
    version: u32,
    /// The player's name for it.
    #[serde(default, deserialize_with = "lenient")]
    name: String,
    /// The preset or rule file that it was made in.
    #[serde(default, deserialize_with = "lenient")]
    preset: String,
    /// The `mode` and `options` that were picked.
    #[serde(default, deserialize_with = "lenient")]
    choices: Choices,
    /// A [setup](#a-setup), whose `start` has the board, the queue and the held piece.
    setup: StoredSetup,
}

impl Position {
    /// How a position file's name ends.
    pub const EXTENSION: &str = "json";

    pub fn new(name: &str, preset: &str, choices: Choices, setup: Setup) -> Self {
        Self { name: text::tidy_name(name), preset: origin::name(preset), choices, setup }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let Self { name, preset, choices, setup } = self.clone();
        let stored = Stored { version: VERSION, name, preset, choices, setup: StoredSetup::of(&setup) };
        serde_json::to_vec(&stored).unwrap_or_default()
    }

    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        if bytes.len() > MAX_JSON_BYTES {
            return Err(format!("it is too large for a position: the limit is {} MB", MAX_JSON_BYTES >> 20));
        }
        let stored: Stored = versioned::read(bytes).map_err(|why| why.to_string())?;
        let setup = stored.setup.check();
        let setup = setup
            .map_err(|why| format!("its game cannot be set up, and may need a newer Stackwell: {why}"))?;
        Ok(Self::new(&stored.name, &stored.preset, stored.choices, setup))
    }
}

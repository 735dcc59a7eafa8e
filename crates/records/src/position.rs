//! Saved practice positions. Every release reads version 1.

use serde::{Deserialize, Serialize};
use stackwell_engine::Setup;
use stackwell_rules::Choices;

use crate::stored_setup::{MAX_JSON_BYTES, StoredSetup, from_json};
use crate::text;

const VERSION: u32 = 1;

/// A start to drill, with its whole rules and its seed.
#[derive(Clone, Debug)]
#[non_exhaustive]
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
    version: u32,
    name: String,
    preset: String,
    choices: Choices,
    setup: StoredSetup,
}

#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

impl Position {
    pub fn new(name: &str, preset: &str, choices: Choices, setup: Setup) -> Self {
        Self { name: text::tidy_name(name), preset: preset.to_owned(), choices, setup }
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let Self { name, preset, choices, setup } = self.clone();
        let stored = Stored { version: VERSION, name, preset, choices, setup: StoredSetup::of(&setup) };
        serde_json::to_vec(&stored).unwrap_or_default()
    }

    pub(crate) fn read(bytes: &[u8]) -> Result<Self, String> {
        if bytes.len() > MAX_JSON_BYTES {
            return Err(format!("it is too large for a position: the limit is {} MB", MAX_JSON_BYTES >> 20));
        }
        let json = text::decoded(bytes);
        let Versioned { version } = from_json(json.as_bytes())?;
        if version != VERSION {
            let advice = if version > VERSION { "needs a newer Stackwell" } else { "no Stackwell writes" };
            return Err(format!("it is in version {version} of the format, which {advice}"));
        }
        let stored: Stored = from_json(json.as_bytes())?;
        Ok(Self::new(&stored.name, &stored.preset, stored.choices, stored.setup.check()?))
    }
}

//! A setup in the JSON of replays and positions.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use stackwell_engine::spec::RuleSpec;
use stackwell_engine::{Handling, Rules, Setup, Start};

/// The most JSON that is read for one position, or for the header of a replay.
pub(crate) const MAX_JSON_BYTES: usize = 4 << 20;
/// Each `{}` can become a table of hundreds of bytes before the rules are checked.
const MAX_OBJECTS: usize = 50_000;

/// Parses JSON that holds setups.
pub(crate) fn from_json<T: DeserializeOwned>(json: &[u8]) -> Result<T, String> {
    if json.iter().filter(|&&byte| byte == b'{').count() > MAX_OBJECTS {
        return Err(format!("it has too many objects: the limit is {MAX_OBJECTS}"));
    }
    serde_json::from_slice(json).map_err(|error| error.to_string())
}

/// A [`Setup`] as replays and positions store it.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredSetup {
    seed: u32,
    handling: Handling,
    start: Start,
    rules: RuleSpec,
}

impl StoredSetup {
    pub fn of(setup: &Setup) -> Self {
        let (rules, start) = (setup.rules().spec().clone(), setup.start().clone());
        Self { seed: setup.seed(), handling: *setup.handling(), start, rules }
    }

    pub fn check(self) -> Result<Setup, String> {
        let rules =
            Rules::check(self.rules).map_err(|faults| format!("its rules cannot be played: {faults}"))?;
        Setup::new(rules, self.handling, self.seed, self.start).map_err(|error| error.to_string())
    }
}

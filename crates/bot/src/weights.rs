//! The weights that make a style of play, and their file.
//!
//! A weights file is JSON with a `version`. Every release reads the files of those before it.

use serde::{Deserialize, Serialize};

use crate::features::Linear;
use crate::model::Model;
use crate::network::Network;
use crate::pace::Pace;
use crate::tactician::Tactician;

const VERSION: u32 = 1;
/// No weight needs to be larger, and sums of these stay finite.
const LARGEST: f32 = 1e4;

/// What the bot values, as [`Bot::tune`](crate::Bot::tune) fits it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weights {
    pub(crate) version: u32,
    /// The weights for pieces that can be steered in the air.
    pub(crate) airborne: Linear,
    /// The weights for pieces that reach the stack first, and are steered along it.
    pub(crate) grounded: Linear,
    /// Where any network suits the rules, the one for the nearest speed takes the place of the linear weights.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) networks: Vec<Network>,
    /// Where it suits the rules and the speed, and no network does, this takes their place.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) tactician: Option<Tactician>,
}

/// Why a weights file cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WeightsError {
    /// The text is not JSON, or has the wrong keys. This says what is wrong, and on which line.
    #[error("these are not a bot's weights: {0}")]
    Unreadable(String),
    /// The file is of a version that this release does not know.
    #[error("these weights are of version {0}, and this Stackwell reads version {VERSION}")]
    Version(u32),
    /// A weight is too large.
    #[error("a weight is out of range: keep each between -{LARGEST} and {LARGEST}")]
    Range,
}

impl Weights {
    /// Reads the JSON of a weights file.
    pub fn from_json(bytes: &[u8]) -> Result<Self, WeightsError> {
        #[derive(Deserialize)]
        struct Header {
            version: u32,
        }
        // An unknown key is quoted, and may hold anything.
        let unreadable = |error: serde_json::Error| {
            WeightsError::Unreadable(error.to_string().replace(char::is_control, " "))
        };
        let Header { version } = serde_json::from_slice(bytes).map_err(unreadable)?;
        if version != VERSION {
            return Err(WeightsError::Version(version));
        }
        let mut weights: Self = serde_json::from_slice(bytes).map_err(unreadable)?;
        let in_range = |linear: &mut Linear| linear.each_mut().all(|weight| weight.abs() <= LARGEST);
        let sound = in_range(&mut weights.airborne) && in_range(&mut weights.grounded);
        sound.then_some(weights).ok_or(WeightsError::Range)
    }

    pub(crate) fn network_for(&self, model: &Model, pace: &Pace) -> Option<&Network> {
        let gap = |Network { course, .. }: &Network| {
            (course.stages[course.nearest(pace.rows_a_tap())].rows_a_tap - pace.rows_a_tap()).abs()
        };
        let suited = self.networks.iter().filter(|network| network.is_for(model.fingerprint, model.width));
        suited.min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }

    /// The text of a weights file.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).unwrap_or_default() + "\n"
    }
}

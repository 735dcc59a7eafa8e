//! Styles of play, and the weights that make them.
//!
//! A weights file is JSON with a `version`. Every release reads the files of those before it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use stackwell_engine::Spin;
use stackwell_engine::spec::{ClearGravity, Ranking, SpinTest};

use crate::built_in;
use crate::features::Linear;
use crate::goal::is_fed;
use crate::model::{DIFFICULT_LINES, Model};
use crate::network::Network;
use crate::pace::Pace;
use crate::tactician::Tactician;

const VERSION: u32 = 1;
/// No weight needs to be larger, and sums of these stay finite.
const LARGEST: f32 = 1e4;

/// Whether there is an opponent to send rows to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Aim {
    /// Do well by the rules' own ranking.
    Solo,
    /// Outlast an opponent, by attacking and digging.
    Versus,
}

/// A way to play, which follows from the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Style {
    /// Keep the stack low and clean.
    Survive,
    /// Keep a well open, and clear four lines at once.
    Fours,
    /// Clear lines with one piece after another.
    Combos,
    /// The same, with the chains that falling pieces make.
    Chains,
    /// Spin into slots, and keep back-to-back.
    Spins,
    /// Send rows, and dig out those received.
    Attack,
}

impl Style {
    pub(crate) fn of(model: &Model, aim: Aim) -> Self {
        let spec = model.rules.spec();
        let shapes = || model.kinds.iter().flat_map(|kind| &kind.shapes);
        let is_joined = |cells: &[(u8, u8)]| {
            let touches = |a: &(u8, u8)| cells.iter().any(|b| a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1);
            cells.len() == 1 || cells.iter().all(touches)
        };
        // Building for big clears needs room, and pieces that can be stacked without holes.
        let can_build = model.open_width() >= 7
            && model.room >= 14
            && !model.must_clear
            && shapes().all(|shape| shape.cells.len() <= 4 && is_joined(&shape.cells));
        let has_bar = shapes().any(|shape| shape.columns.len() == 1 && shape.height >= DIFFICULT_LINES);
        let has_spins = model
            .kinds
            .iter()
            .any(|kind| matches!(kind.spin, SpinTest::Corners | SpinTest::CornersOrImmobile));
        let worth = |lines, spin, run| model.worth(lines, spin, run, false, false);
        let rate = |lines, spin, run| worth(lines, spin, run).points / f32::from(lines);
        let (single, four) = (rate(1, Spin::None, 0), rate(DIFFICULT_LINES, Spin::None, 0));
        let attacks = worth(DIFFICULT_LINES, Spin::None, 0).attack > 0;
        match aim {
            _ if !can_build => Self::Survive,
            Aim::Versus if has_spins && worth(2, Spin::Full, 0).attack > worth(2, Spin::None, 0).attack => {
                Self::Attack
            }
            Aim::Versus if attacks && has_bar => Self::Fours,
            Aim::Versus => Self::Survive,
            _ if !matches!(spec.progress.ranking, Ranking::Score | Ranking::Grade) => Self::Survive,
            _ if is_fed(spec) => Self::Survive,
            _ if has_spins && rate(2, Spin::Full, 0) > four => Self::Spins,
            _ if rate(1, Spin::None, 6) > four => match spec.clearing.gravity {
                ClearGravity::Cascade | ClearGravity::Blocks => Self::Chains,
                _ => Self::Combos,
            },
            _ if has_bar && (four > 1.25 * single || spec.progress.ranking == Ranking::Grade) => Self::Fours,
            _ => Self::Survive,
        }
    }

    pub(crate) fn weights_for(self, model: &Model, aim: Aim) -> Arc<Weights> {
        let mut weights = built_in::weights(self);
        // Networks are trained for solo play, and do not value attack.
        weights.networks.retain(|network| aim == Aim::Solo && network.is_for(model.fingerprint, model.width));
        Arc::new(weights)
    }
}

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

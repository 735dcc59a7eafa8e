//! Styles of play. The rules and the aim decide which the bot uses, and each has its own built-in weights.

use std::sync::Arc;

use serde::Deserialize;
use stackwell_engine::Spin;
use stackwell_engine::spec::{ClearGravity, Ranking, SpinTest};

use crate::built_in;
use crate::goal::is_fed;
use crate::model::{DIFFICULT_LINES, Model};
use crate::weights::Weights;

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

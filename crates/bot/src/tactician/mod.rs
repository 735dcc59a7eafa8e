//! A small network for the styles that live on set-ups: combos, chains and attack.
//!
//! It sees what a stack's outline leaves out: overhangs, wells of any width, the run, the hold and garbage. Its
//! values are what is to come of its [`Prize`], beyond one unit for each line cleared.

mod facts;
mod layers;
mod teach;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use stackwell_engine::spec::ClearGravity;
use stackwell_engine::{Kind, Spin};

use self::facts::{SPEEDS, Situation};
use self::layers::{Layers, Numbers};
use crate::model::{Lock, Model, State, checksum};
use crate::network::Heads;
use crate::pace::Pace;
use crate::style::Style;

/// Taps that must fit in the lock delay, for a piece to be slid over a high stack.
const TAPS_TO_SLIDE: i32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Prize {
    Points,
    Attack,
}

impl Prize {
    pub fn of(style: Style) -> Option<Self> {
        match style {
            Style::Combos | Style::Chains => Some(Self::Points),
            Style::Attack => Some(Self::Attack),
            _ => None,
        }
    }

    #[inline(always)]
    fn reward(self, lock: &Lock) -> f32 {
        let won = match self {
            Self::Points => lock.worth.points + chain_bonus(lock.links),
            Self::Attack => lock.worth.attack.into(),
        };
        won - f32::from(lock.lines)
    }

    /// The value of losing.
    #[inline(always)]
    fn loss(self) -> f32 {
        match self {
            Self::Points => -60.0,
            Self::Attack => -40.0,
        }
    }
}

/// A chain's later links count 1, 2, 3… more than they score. Where a chain pays as a run of pieces does, the bot
/// would otherwise seldom build one, though that is the game's point.
#[inline(always)]
fn chain_bonus(links: u8) -> f32 {
    f32::from(links) * f32::from(links.saturating_sub(1)) / 2.0
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tactician {
    /// The [`outline`] of the rules that it learnt.
    suits: u32,
    prize: Prize,
    /// The classes of speed that it learnt at, a bit each.
    speeds: u8,
    numbers: Numbers,
}

/// A tactician at one speed.
#[derive(Clone)]
pub(crate) struct Tactics {
    layers: Arc<Layers>,
    prize: Prize,
    speed: usize,
}

/// A checksum of what a tactician's learning depends on: the well, the pieces, the hold, what falls and how
/// combos pay. Kicks and the exact prizes matter less, since the search knows them. It is the same in every release.
fn outline(model: &Model, prize: Prize) -> u32 {
    let spec = model.rules.spec();
    let cascades = matches!(spec.clearing.gravity, ClearGravity::Cascade | ClearGravity::Blocks);
    let mut numbers = vec![model.width as u32, model.visible];
    numbers.extend([spec.controls.hold, cascades, spec.clearing.splits, model.is_plain()].map(u32::from));
    for kind in &model.kinds {
        let least = kind.shapes.iter().map(|shape| &shape.columns).min();
        numbers.extend(least.into_iter().flatten().map(|&cells| cells as u32));
    }
    numbers.push(model.combo_counts_lines.into());
    if prize == Prize::Attack {
        let clears = [(4, Spin::None, 0), (2, Spin::Full, 0), (1, Spin::None, 4), (1, Spin::None, 8)];
        numbers.extend(
            clears.map(|(lines, spin, run)| u32::from(model.worth(lines, spin, run, false, false).attack)),
        );
    }
    checksum(numbers)
}

/// How far pieces fall on the way to a wall, in classes. `None` if they lock too soon to be slid there.
fn speed_of(model: &Model, pace: &Pace) -> Option<usize> {
    let speed = [1, 3, 7].partition_point(|&rows| rows < pace.rows_to_wall(model.width));
    let slides = pace.lock_delay.is_some_and(|frames| frames >= TAPS_TO_SLIDE * pace.tap);
    (speed == 0 || slides).then_some(speed.min(SPEEDS - 1))
}

impl Tactician {
    pub fn suits(&self, model: &Model) -> bool {
        self.suits == outline(model, self.prize) && self.numbers.0.fits(model.width)
    }

    /// `None` for rules or a speed that it has not learnt.
    pub fn at(&self, model: &Model, pace: Option<&Pace>) -> Option<Tactics> {
        let speed = pace.map_or(Some(0), |pace| speed_of(model, pace))?;
        let tactics = || Tactics { layers: self.numbers.0.clone(), prize: self.prize, speed };
        (self.speeds >> speed & 1 == 1 && self.suits(model)).then(tactics)
    }
}

impl Tactics {
    #[inline(always)]
    pub fn loss(&self) -> f32 {
        self.prize.loss()
    }

    #[inline(always)]
    pub fn reward(&self, lock: &Lock) -> f32 {
        self.prize.reward(lock)
    }

    /// A state's value, for each piece that might come next.
    #[inline(always)]
    pub fn values(&self, state: &State, hold: Option<Kind>) -> Heads {
        self.layers.values(&Situation { state, hold, speed: self.speed })
    }
}

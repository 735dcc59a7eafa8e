use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Ratio, entry};

/// A number that may change as the game goes on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
#[schemars(title = "curve")]
#[non_exhaustive]
pub enum Curve {
    /// Always the same.
    Fixed(u32),
    /// One entry a level, from the first. The last repeats.
    Levels(#[schemars(length(min = 1, max = 1000))] Vec<u32>),
    /// A sum of terms.
    Sum(Box<Terms>),
}

table! {
    /// The terms of a [`Curve`], which are added up and then held between `min` and `max`.
    Terms {
        /// A constant.
        base: u32 = 0,
        /// Multiplies `base` once for each level past the first, rounding down each time.
        #[schemars(range(min = 0, max = 100))]
        times: Option<Ratio> = None,
        /// Steps, as `[level, value]` in rising order: each holds from its speed level on.
        #[schemars(length(max = 200))]
        from_level: Vec<[u32; 2]> = Vec::new(),
        /// Steps, as `[row, value]`, by the row of the last locked piece's origin.
        #[schemars(length(max = 64))]
        from_row: Vec<[u32; 2]> = Vec::new(),
        /// Added for each line being cleared.
        per_line: u32 = 0,
        /// Added for each whole row a frame of gravity.
        per_g: u32 = 0,
        /// Divided by gravity's whole rows a frame (at least 1).
        over_g: u32 = 0,
        /// The least that the sum can be.
        min: u32 = 0,
        /// The most that the sum can be.
        max: Option<u32> = None,
    }
}

/// The state of a game, as far as a curve can depend on it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Moment {
    pub level: u32,
    pub first_level: u32,
    pub row: u32,
    pub lines: u32,
    pub whole_g: u32,
}

/// Growth is followed this far, which bounds the work however high the level.
const MAX_GROWTH_STEPS: u32 = 2000;

impl Curve {
    #[inline]
    pub(crate) fn at(&self, moment: &Moment) -> u32 {
        match self {
            Self::Fixed(figure) => *figure,
            Self::Levels(figures) => entry(figures, moment.level.saturating_sub(moment.first_level)),
            Self::Sum(terms) => terms.at(moment),
        }
    }

    /// Whether it depends on where the last piece locked, or on what that cleared.
    pub(crate) fn reads_last_piece(&self) -> bool {
        matches!(self, Self::Sum(terms) if !terms.from_row.is_empty() || terms.per_line > 0)
    }

    pub(crate) fn reads_gravity(&self) -> bool {
        matches!(self, Self::Sum(terms) if terms.per_g > 0 || terms.over_g > 0)
    }
}

impl Terms {
    #[inline]
    fn at(&self, moment: &Moment) -> u32 {
        let terms = [
            self.times.map_or(self.base, |times| {
                self.grown_base(times, moment.level.saturating_sub(moment.first_level))
            }),
            step_at(&self.from_level, moment.level),
            step_at(&self.from_row, moment.row),
            self.per_line.saturating_mul(moment.lines),
            self.per_g.saturating_mul(moment.whole_g),
            if moment.whole_g > 1 { self.over_g / moment.whole_g } else { self.over_g },
        ];
        terms.into_iter().fold(0, u32::saturating_add).min(self.max.unwrap_or(u32::MAX)).max(self.min)
    }

    #[inline(never)]
    fn grown_base(&self, times: Ratio, levels: u32) -> u32 {
        let mut figure = self.base;
        for _ in 0..levels.min(MAX_GROWTH_STEPS) {
            let next = times.of(figure.into()).try_into().unwrap_or(u32::MAX);
            if next == figure {
                break;
            }
            figure = next;
        }
        figure
    }
}

/// The figure of the last step that starts at or before `position`; 0 before the first.
pub(crate) fn step_at(steps: &[[u32; 2]], position: u32) -> u32 {
    steps.iter().rev().find(|[from, _]| *from <= position).map_or(0, |[_, figure]| *figure)
}

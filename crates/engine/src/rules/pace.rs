//! How fast a game runs at each level that it can reach, worked out without playing it.

use std::collections::BTreeSet;

use super::check::curves;
use crate::spec::{Curve, Fall, Levels, Moment, RuleSpec, SoftDrop};

/// Levels past the first over which a curve's growth is followed.
const LEVELS_OF_GROWTH: u32 = 100;

/// So many rows in so many frames.
#[derive(Clone, Copy)]
pub(super) struct Speed {
    rows: u64,
    frames: u64,
}

impl Speed {
    pub fn falls_a_row_in(self, frames: u32) -> bool {
        self.frames > 0 && self.rows.saturating_mul(frames.into()) >= self.frames
    }

    pub fn whole_rows(self) -> u64 {
        self.rows.checked_div(self.frames).unwrap_or(0)
    }
}

/// The level at which a game starts unless told otherwise.
pub(super) fn start_level(spec: &RuleSpec) -> u32 {
    let (level, boost) = (spec.progress.first_level, spec.progress.start_boost);
    spec.progress.level_at_start(if level < boost { boost + level % 10 } else { level }, 0)
}

/// The highest level at which a piece can be played.
fn top_level(spec: &RuleSpec) -> u32 {
    let (progress, stages) = (&spec.progress, &spec.progress.stages);
    let start = start_level(spec).max(progress.highest_start);
    let lines = stages.iter().try_fold(0_u32, |sum, stage| Some(sum.saturating_add(stage.lines?)));
    let by_rise = match progress.levels {
        Levels::Fixed {} => start,
        Levels::Pieces { last, .. } => last,
        Levels::Lines { every } => {
            start.saturating_add(lines.map_or(u32::MAX, |it| (it - 1) / u32::from(every)))
        }
        Levels::Table { .. } => progress.level_at_start(start, lines.map_or(u32::MAX, |it| it - 1)),
        Levels::LinesOrTime { .. } | Levels::Blocks { .. } => u32::MAX,
        Levels::DecimalLines {} => start.saturating_add(lines.map_or(u32::MAX, |it| (it - 1) / 10)),
    };
    let by_goal = stages.last().and_then(|stage| stage.level).map_or(u32::MAX, |goal| goal.saturating_sub(1));
    by_rise.min(by_goal).min(progress.last_level.unwrap_or(u32::MAX).max(start)).max(start_level(spec))
}

/// A moment on each level at which some curve changes, from the start on.
pub(super) fn moments(spec: &RuleSpec) -> Vec<Moment> {
    let (first_level, start) = (spec.progress.first_level, start_level(spec));
    let mut levels = BTreeSet::from([start]);
    for (_, curve) in curves(spec) {
        match curve {
            Curve::Fixed(_) => {}
            Curve::Levels(figures) => levels.extend(first_level..first_level + figures.len() as u32),
            Curve::Sum(terms) => {
                levels.extend(terms.from_level.iter().map(|[level, _]| *level));
                levels.extend(terms.times.iter().flat_map(|_| start..=start + LEVELS_OF_GROWTH));
            }
        }
    }
    let moment = |&level: &u32| {
        let moment = Moment { level, first_level, ..Moment::default() };
        Moment { whole_g: gravity(spec, &moment).whole_rows().min(spec.well.height.into()) as u32, ..moment }
    };
    levels.range(start..=top_level(spec)).map(moment).collect()
}

/// The most that a curve can give on a level, after a clear of up to four lines on any row.
pub(super) fn longest(curve: &Curve, moment: &Moment) -> u32 {
    let rows = if let Curve::Sum(terms) = curve { &terms.from_row[..] } else { &[] };
    let rows = rows.iter().map(|[row, _]| *row).chain([0]);
    rows.map(|row| curve.at(&Moment { row, lines: 4, ..*moment })).max().unwrap_or(0)
}

pub(super) fn gravity(spec: &RuleSpec, moment: &Moment) -> Speed {
    let at = |curve: &Curve| u64::from(curve.at(moment));
    let (rows, frames) = match &spec.timing.fall {
        Fall::Timer { frames, rows } => (at(rows), at(frames)),
        Fall::Accumulator { gravity, unit } => (at(gravity), (*unit).into()),
        Fall::Interval { milliseconds } => {
            let (frames, seconds) = spec.timing.frame_rate.terms();
            (1000 * seconds, at(milliseconds).max(1) * frames)
        }
        // The first piece has already grown, and less than a 256th of a row is lost.
        Fall::Height { gravity, growth } => {
            let band = growth.iter().find(|band| at(gravity) < band.below.into());
            ((at(gravity) + band.map_or(0, |band| band.add.into())) >> 8, 256)
        }
    };
    Speed { rows, frames }
}

pub(super) fn soft_drop(spec: &RuleSpec, gravity: Speed) -> Speed {
    let (rows, frames) = match spec.controls.down.speed {
        SoftDrop::Rows(speed) => speed.terms(),
        SoftDrop::Times { times } => (gravity.rows.saturating_mul(times.into()), gravity.frames),
    };
    Speed { rows, frames }
}

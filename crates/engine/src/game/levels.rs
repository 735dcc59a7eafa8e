//! How the level rises, and what is judged when it does.

use super::Step;
use crate::spec::{Levels, entry};
use crate::{Ending, Event};

/// The level that a total of lines allows when its decimal tens are read as a hexadecimal number.
fn misread_tens(lines: u32) -> u32 {
    16 * (lines / 100) + lines / 10 % 10
}

impl Levels {
    pub(crate) fn at_start(&self, level: u32, lines: u32) -> u32 {
        match self {
            Self::Lines { every } => level.saturating_add(lines / u32::from(*every)),
            Self::Pieces { last, .. } => level.min(*last),
            Self::Fixed {} | Self::DecimalLines {} => level,
        }
    }

    /// The total of lines at which a game begun on `level` first goes up, if lines decide that.
    pub fn first_rise(&self, level: u32) -> Option<u32> {
        match self {
            Self::Lines { every } => Some((*every).into()),
            Self::DecimalLines {} => (10..u32::MAX).step_by(10).find(|&lines| level < misread_tens(lines)),
            Self::Fixed {} | Self::Pieces { .. } => None,
        }
    }

    pub(crate) fn section_end(&self, level: u32) -> Option<u32> {
        let Self::Pieces { section, last, .. } = self else { return None };
        Some((level - level % u32::from(*section)).saturating_add((*section).into()).min(*last))
    }
}

impl Step<'_> {
    /// The level at which curves are read.
    #[inline]
    pub(super) fn speed_level(&self) -> u32 {
        let game = &self.game;
        game.course.steady_level.unwrap_or(game.totals.level.saturating_add(game.sections.speed_bonus))
    }

    pub(super) fn count_lines(&mut self, lines: u8) {
        let totals = &mut self.game.totals;
        let before = totals.lines;
        totals.lines = before.saturating_add(lines.into());
        totals.level = match &self.spec.progress.levels {
            Levels::Fixed {} => totals.level,
            Levels::Lines { every } => {
                totals.level.saturating_add(totals.lines / u32::from(*every) - before / u32::from(*every))
            }
            Levels::DecimalLines {} => (before / 10..totals.lines / 10)
                .fold(totals.level, |level, tens| level + u32::from(level < misread_tens((tens + 1) * 10))),
            Levels::Pieces { last, per_clear, .. } => {
                totals.level.saturating_add(entry(per_clear, u32::from(lines) - 1).into()).min(*last)
            }
        };
    }

    /// Raises the level for a piece that is about to enter, in rules that count pieces.
    pub(super) fn count_entry(&mut self) {
        let level = self.game.totals.level;
        if self.game.totals.pieces > 0
            && self.spec.progress.levels.section_end(level).is_some_and(|end| level < end - 1)
        {
            self.game.totals.level += 1;
            self.note_level(level, false);
            self.regrade();
            self.judge_stage();
        }
    }

    /// Judges the gates, sections and checkpoints between `before` and the present level.
    pub(super) fn note_level(&mut self, before: u32, by_clear: bool) {
        if self.game.totals.level == before {
            return;
        }
        let (rules, clock, level) = (self.rules, self.game.clock(), self.game.totals.level);
        let gates = self.game.course.stage(rules).gates.iter();
        let missed = gates.filter(|[gate, seconds]| {
            (before + 1..=level).contains(gate) && clock > rules.frames_in(*seconds)
        });
        if let Some(gate) = missed.map(|[gate, _]| *gate).min() {
            self.game.totals.level = gate;
            self.game.course.pending_ending = Some(Ending::OutOfTime);
        }
        if by_clear {
            self.emit(Event::LevelUp { level: self.game.totals.level });
        }
        self.restart_level_clock();
        self.time_sections(before);
        self.pass_checkpoints(before);
    }
}

//! How the level rises, and what is judged when it does.

use super::Step;
use super::sections::Sections;
use crate::spec::{Levels, Pacing, Progression, entry};
use crate::{Ending, Event};

/// The level that a total of lines allows when its decimal tens are read as a hexadecimal number.
fn misread_tens(lines: u32) -> u32 {
    16 * (lines / 100) + lines / 10 % 10
}

/// A level table's last total, and the gap that repeats after it.
fn end_of(table: &[u32]) -> (u32, u32) {
    let last = entry(table, u32::MAX);
    (last, last - table.len().checked_sub(2).map_or(0, |index| table[index]))
}

impl Progression {
    pub(crate) fn level_at_start(&self, level: u32, lines: u32) -> u32 {
        match &self.levels {
            Levels::Lines { every } => self.capped(level, level.saturating_add(lines / u32::from(*every))),
            Levels::Table { lines: table } => {
                let (last, gap) = end_of(table);
                let rises = table.partition_point(|&total| total <= lines) as u32;
                let earned =
                    self.first_level.saturating_add(rises).saturating_add(lines.saturating_sub(last) / gap);
                self.capped(level, earned.max(level))
            }
            Levels::Pieces { last, .. } => level.min(*last),
            Levels::Fixed {}
            | Levels::DecimalLines {}
            | Levels::LinesOrTime { .. }
            | Levels::Blocks { .. } => level,
        }
    }

    /// A rise from one level to another, as far as `last_level` allows.
    fn capped(&self, from: u32, to: u32) -> u32 {
        self.last_level.map_or(to, |last| to.min(last.max(from)))
    }

    /// The total of lines at which a game begun on `level` first goes up, if lines decide that.
    pub fn first_rise(&self, level: u32) -> Option<u32> {
        match &self.levels {
            Levels::Lines { every } => Some((*every).into()),
            Levels::DecimalLines {} => (10..u32::MAX).step_by(10).find(|&lines| level < misread_tens(lines)),
            Levels::Table { lines } => {
                let (rises, (_, gap)) = (level.saturating_sub(self.first_level), end_of(lines));
                Some(
                    entry(lines, rises)
                        .saturating_add(rises.saturating_sub(lines.len() as u32 - 1).saturating_mul(gap)),
                )
            }
            Levels::Fixed {} | Levels::Pieces { .. } | Levels::LinesOrTime { .. } | Levels::Blocks { .. } => {
                None
            }
        }
    }
}

impl Levels {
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
        let paced = |pacing: &Pacing| {
            let number = (game.totals.pieces - game.course.pieces_before).saturating_add(1);
            let rises =
                number.checked_sub(pacing.first.into()).map_or(0, |past| past / u32::from(pacing.every) + 1);
            u32::from(pacing.start) + rises.min(pacing.rises.into())
        };
        let level = game.totals.level.saturating_add(game.sections.speed_bonus);
        game.course.steady_level.unwrap_or_else(|| self.spec.progress.pacing.as_ref().map_or(level, paced))
    }

    pub(super) fn count_blocks(&mut self, blocks: u16) {
        let (totals, progress) = (&mut self.game.totals, &self.spec.progress);
        let before = totals.blocks;
        totals.blocks = before.saturating_add(blocks.into());
        if let Levels::Blocks { every } = progress.levels {
            let rises = totals.blocks / u32::from(every) - before / u32::from(every);
            totals.level = progress.capped(totals.level, totals.level.saturating_add(rises));
        }
    }

    pub(super) fn count_lines(&mut self, lines: u8) {
        let totals = &mut self.game.totals;
        let before = totals.lines;
        totals.lines = before.saturating_add(lines.into());
        totals.level_lines = totals.level_lines.saturating_add(lines.into());
        let progress = &self.spec.progress;
        let level = match &progress.levels {
            _ if self.game.course.missed_gate => totals.level,
            Levels::Table { .. } => progress.level_at_start(totals.level, totals.lines),
            Levels::LinesOrTime { every, .. } => {
                totals.level.saturating_add((totals.level_lines >= (*every).into()).into())
            }
            Levels::Fixed {} | Levels::Blocks { .. } => totals.level,
            Levels::Lines { every } => {
                totals.level.saturating_add(totals.lines / u32::from(*every) - before / u32::from(*every))
            }
            Levels::DecimalLines {} => (before / 10..totals.lines / 10)
                .fold(totals.level, |level, tens| level + u32::from(level < misread_tens((tens + 1) * 10))),
            Levels::Pieces { last, per_clear, .. } => {
                totals.level.saturating_add(entry(per_clear, u32::from(lines) - 1).into()).min(*last)
            }
        };
        totals.level = progress.capped(totals.level, level);
    }

    /// Raises the level at a lock that clears nothing, in rules where it does not last for ever.
    pub(super) fn count_miss(&mut self) {
        let Levels::LinesOrTime { frames, .. } = &self.spec.progress.levels else { return };
        let level = self.game.totals.level;
        if self.game.frame - self.game.totals.level_began >= self.figure_at(frames, level) {
            self.game.totals.level = self.spec.progress.capped(level, level.saturating_add(1));
            self.note_level(level, true);
        }
    }

    /// Sets the level outright, and times its section afresh.
    pub(super) fn go_to_level(&mut self, level: u32) {
        let totals = &mut self.game.totals;
        totals.level = self.spec.progress.level_at_start(level, 0);
        totals.level_lines = 0;
        totals.level_began = self.game.frame;
        self.game.sections = Sections::new(self.rules, self.game.totals.level, self.game.clock());
        self.restart_level_clock();
    }

    /// Raises the level for a piece that is about to enter, in rules that count pieces.
    pub(super) fn count_entry(&mut self) {
        let level = self.game.totals.level;
        if self.game.totals.pieces > 0
            && self.spec.progress.levels.section_end(level).is_some_and(|end| level < end - 1)
            && self.spec.progress.capped(level, level + 1) > level
            && !self.game.course.missed_gate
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
        self.game.totals.level_lines = 0;
        self.game.totals.level_began = self.game.frame;
        if by_clear {
            self.emit(Event::LevelUp { level: self.game.totals.level });
        }
        self.restart_level_clock();
        self.time_sections(before);
        self.pass_checkpoints(before);
    }
}

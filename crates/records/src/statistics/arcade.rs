//! The arcade games' statistics: section times, medals and the secret grade.
//!
//! # Medals and the secret grade
//!
//! | medal | what it counts | bronze, silver and gold, unless `look.medals` says otherwise |
//! | --- | --- | --- |
//! | AC | Clears that leave the well empty. | 1, 2, 3 |
//! | ST | A section's time against your best for it, or against 90 seconds if that is less. | within 10 seconds, within 5, faster |
//! | SK | Four-line clears. | 10, 20, 35 |
//! | RE | Going from 150 filled cells or more to 70 or fewer. | 1, 2, 4 |
//! | RO | Stretches (to levels 300, 700 and 999) with 1.2 turns a piece, counting at most 4 for each piece. | 1, 2, 3 |
//! | CO | Clears of two or more lines in one unbroken run. | 4, 5, 7 |
//!
//! No medal is earned in a credit roll. In the replay viewer, ST goes by the 90 seconds alone.
//!
//! The secret grade counts the rows from the floor that are each full but for one covered hole, where the
//! holes run from the left wall to the right and back. It is shown from five rows.

use stackwell_engine::spec::{Grades, Levels, Reading};
use stackwell_engine::{Event, View};

use super::Statistics;
use crate::text;

/// A recovery goes from at least the first number of filled cells to at most the second.
const RECOVERY: [u32; 2] = [150, 70];
/// The most turns of one piece that count towards the RO medal.
const MOST_TURNS: u32 = 4;
/// Milliseconds over the best time that still earn a bronze and a silver ST medal.
const SECTION_SLACK: [u64; 2] = [10_000, 5_000];
/// The rows of the zigzag from which a secret grade is shown.
const SECRET_ROWS: usize = 5;

/// A medal that has been earned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Medal {
    /// `AC`, `ST`, `SK`, `RE`, `RO` or `CO`.
    pub name: &'static str,
    /// `bronze`, `silver` or `gold`.
    pub metal: &'static str,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Arcade {
    /// The level after the last frame.
    level: Option<u32>,
    /// For each section, by its first level: the frames that it took to reach its x70.
    marks: Vec<(u32, u32)>,
    /// No medal is earned in a credit roll.
    in_roll: bool,
    all_clears: u32,
    fours: u32,
    /// Clears of two or more lines in the present run, and in the best.
    combo: u32,
    best_combo: u32,
    is_buried: bool,
    recoveries: u32,
    /// The turns of the piece in play.
    turns: u32,
    /// The turns and the pieces of the present stretch of levels.
    stretch: (u32, u32),
    turning_stretches: usize,
}

impl Arcade {
    pub fn observe(&mut self, view: &View, events: &[Event]) {
        let before = self.level.replace(view.level()).unwrap_or(view.level());
        if before != view.level() {
            self.time_mark(view, before);
        }
        let was_in_roll = std::mem::replace(&mut self.in_roll, view.stage().roll);
        let Some(medals) = view.rules().spec().look.medals.as_ref().filter(|_| !was_in_roll) else { return };
        events.iter().for_each(|&event| self.count(event));
        if events.iter().any(|event| matches!(event, Event::Locked(_) | Event::Settled)) {
            let cells = view.board().block_count() * u32::from(view.rules().well().scale).pow(2);
            self.recoveries += u32::from(self.is_buried && cells <= RECOVERY[1]);
            self.is_buried = cells >= RECOVERY[0] || self.is_buried && cells > RECOVERY[1];
        }
        if medals.turning.iter().any(|&end| (before + 1..=view.level()).contains(&end.into())) {
            let (turns, pieces) = std::mem::take(&mut self.stretch);
            self.turning_stretches += usize::from(pieces > 0 && 5 * turns >= 6 * pieces);
        }
    }

    fn count(&mut self, event: Event) {
        match event {
            Event::Turned { .. } => self.turns += 1,
            Event::Locked(_) => {
                self.stretch.0 += std::mem::take(&mut self.turns).min(MOST_TURNS);
                self.stretch.1 += 1;
            }
            Event::Counted(outcome) => {
                self.all_clears += u32::from(outcome.perfect);
                self.fours += u32::from(outcome.lines >= 4);
                self.combo = if outcome.lines == 0 { 0 } else { self.combo + u32::from(outcome.lines > 1) };
                self.best_combo = self.best_combo.max(self.combo);
            }
            // A well that is emptied for the player is no recovery.
            Event::StageBegan { .. } | Event::Forgiven | Event::Redrawn => self.is_buried = false,
            _ => {}
        }
    }

    fn time_mark(&mut self, view: &View, before: u32) {
        let progress = &view.rules().spec().progress;
        let Levels::Pieces { section: length, .. } = progress.levels else { return };
        let offset = match &progress.grades {
            Grades::Points(grades) => grades.cool_level.into(),
            _ => u32::from(length) * 7 / 10,
        };
        // A section that is played again is timed afresh.
        self.marks.retain(|&(first_level, _)| first_level + offset <= view.level());
        let passed =
            view.sections().filter(|it| (before + 1..=view.level()).contains(&(it.first_level + offset)));
        self.marks.extend(passed.map(|it| (it.first_level, it.frames)));
    }
}

impl Statistics {
    /// The frames that the section from this level took to reach its x70, where a COOL is judged.
    pub fn x70(&self, first_level: u32) -> Option<u32> {
        self.arcade.marks.iter().find(|mark| mark.0 == first_level).map(|mark| mark.1)
    }

    /// The medals earned. `bests` has the player's best milliseconds for each section of the game.
    pub fn medals(&self, view: &View, bests: &[u64]) -> Vec<Medal> {
        let (Some(medals), own) = (&view.rules().spec().look.medals, &self.arcade) else { return Vec::new() };
        let reached = |needs: &[u16], count: u32| needs.iter().filter(|&&it| count >= it.into()).count();
        let section = |(index, time): (usize, u64)| {
            let par = u64::from(medals.section_seconds) * 1000;
            let best = bests.get(index).map_or(par, |&best| best.min(par));
            SECTION_SLACK.iter().filter(|&&slack| time < best + slack).count() + usize::from(time < best)
        };
        let ranks = [
            ("AC", reached(&medals.all_clears, own.all_clears)),
            ("ST", section_times(view).into_iter().enumerate().map(section).max().unwrap_or(0)),
            ("SK", reached(&medals.fours, own.fours)),
            ("RE", reached(&medals.recoveries, own.recoveries)),
            ("RO", own.turning_stretches.min(3)),
            ("CO", reached(&medals.combos, own.best_combo)),
        ];
        let medal = |(name, rank): (_, usize)| {
            Some(Medal { name, metal: ["bronze", "silver", "gold"].get(rank.checked_sub(1)?)? })
        };
        ranks.into_iter().filter_map(medal).collect()
    }
}

/// The milliseconds of each finished section.
pub fn section_times(view: &View) -> Vec<u64> {
    let finished = view.sections().filter(|section| section.finished);
    finished.map(|section| text::milliseconds(section.frames, view.rules().clock_rate())).collect()
}

/// The grade that the stack's zigzag of holes has earned, once it is high enough to be meant.
pub fn secret_grade<'a>(view: &View<'a>) -> Option<&'a str> {
    let names = &view.rules().spec().look.secret_grades;
    let rows = Some(view.reading(Reading::Zigzag) as usize).filter(|&rows| rows >= SECRET_ROWS)?;
    names.get(rows - 1).or(names.last()).map(String::as_str)
}

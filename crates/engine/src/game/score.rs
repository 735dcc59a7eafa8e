//! Counts lines, combos and points.

use super::Step;
use crate::spec::{ClearScore, LevelCombo, LevelFactor, ScoreTable, entry};
use crate::{Block, Event, Hues, Outcome, Setup, Spin};

/// A clear of this many lines is "difficult", as a spin is, and so counts for back-to-back.
pub(super) const DIFFICULT_LINES: u8 = 4;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Totals {
    pub score: u64,
    pub lines: u32,
    pub level: u32,
    /// The level at which the game began.
    first_level: u32,
    /// The lines cleared on this level, and the frame on which it began.
    pub level_lines: u32,
    pub level_began: u32,
    pub pieces: u32,
    pub blocks: u32,
    pub longest_chain: u8,
    /// The score that has been turned into attacks, and the units that an all clear adds to the next.
    pub spent: u64,
    pub owed_attack: u8,
    pub locked_at_entry: bool,
    pub run: Run,
    /// The last clear was a difficult one: a spin, or four lines or more.
    pub back_to_back: bool,
    /// Difficult clears in a row, not counting the first.
    pub back_to_backs: u32,
}

/// The clears since the last piece that cleared nothing.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Run {
    pub clears: u32,
    pub lines: u32,
    /// Clears of two or more lines.
    pub multiples: u32,
}

impl Run {
    /// The combo's multiplier in level-based scoring. It starts at 1, and gains 2 × lines − 2 with each clear.
    fn level_combo(self) -> u32 {
        (self.lines - self.clears).saturating_mul(2).saturating_add(1)
    }

    pub fn shown(self, scoring: &ClearScore) -> u32 {
        match scoring {
            ClearScore::LineCombo { .. } => self.lines,
            _ => self.clears.saturating_sub(1),
        }
    }
}

impl Totals {
    pub fn new(setup: &Setup) -> Self {
        let (progress, start) = (&setup.rules().spec().progress, setup.start());
        let level = start.level.unwrap_or(progress.first_level);
        let trainer = || Some(progress.first_rise(level)?.saturating_sub(progress.start_before_rise?.into()));
        let lines = start.lines.or_else(trainer).unwrap_or(0);
        let level = progress.level_at_start(level, lines);
        let score = if start.score > 0 { start.score } else { setup.rules().spec().start.score.into() };
        Self { score, spent: score, lines, level, first_level: level, ..Self::default() }
    }
}

impl Step<'_> {
    /// Scores the present link of the chain, which may have no lines.
    pub(super) fn count(&mut self) {
        // Most pieces clear nothing, and a copy that knows so is much shorter.
        match self.game.chain.lines {
            0 => self.count_link(0),
            lines => self.count_link(lines),
        }
    }

    #[inline(always)]
    fn count_link(&mut self, lines: u8) {
        let (chain, before) = (self.game.chain, self.game.totals);
        let feat = lines >= DIFFICULT_LINES && !chain.is_by_colour || chain.spin != Spin::None;
        let mut outcome = Outcome {
            lines,
            blocks: chain.found.blocks,
            germs: chain.found.germs,
            link: chain.link,
            spin: chain.spin,
            combo: if lines > 0 { before.run.clears } else { 0 },
            back_to_back: lines > 0 && feat && before.back_to_back,
            perfect: lines > 0 && chain.perfect,
            ..Outcome::default()
        };
        let totals = &mut self.game.totals;
        if lines == 0 {
            totals.run = Run::default();
        } else {
            totals.back_to_back = feat;
            totals.back_to_backs =
                if outcome.back_to_back { before.back_to_backs.saturating_add(1) } else { 0 };
            totals.run = Run {
                clears: before.run.clears.saturating_add(1),
                lines: before.run.lines.saturating_add(lines.into()),
                multiples: before.run.multiples.saturating_add((lines > 1).into()),
            };
            totals.longest_chain = totals.longest_chain.max(chain.link.saturating_add(1));
            self.count_lines(lines);
            self.count_blocks(chain.found.blocks);
        }

        if self.spec.scoring.push_down && chain.link == 0 {
            self.push_down();
        }
        let scores = lines > 0 || chain.spin != Spin::None;
        let (points, times) = if scores { self.clear_points(&outcome, before.level) } else { (0, 1) };
        self.add_points(points, times);
        if lines > 0 {
            let (by_points, broken) =
                (self.finish_link(outcome.perfect), if feat { 0 } else { before.back_to_backs });
            outcome.attack = self.attack_of(&outcome, broken).saturating_add(by_points);
        }
        outcome.points = self.game.totals.score.saturating_sub(before.score);
        if self.game.is_judged {
            self.tally_link(&outcome);
        }
        self.emit(Event::Counted(outcome));

        if lines > 0 {
            self.send(outcome.attack);
            self.earn_grade_points(lines, before.run.multiples);
            self.game.sections.count_clear(lines);
            self.note_level(before.level, true);
        } else {
            self.count_miss();
        }
        self.regrade();
    }

    /// Adds a scored link to its chain, and returns the attack that its points make.
    fn finish_link(&mut self, is_perfect: bool) -> u32 {
        let chain = &mut self.game.chain;
        chain.germs += u32::from(chain.found.germs);
        chain.hues = chain.found.hues.blocks().filter_map(Block::hue).fold(chain.hues, Hues::with);
        let attack = self.attack_by_points(is_perfect);
        if let ClearScore::Chain(rule) = &self.spec.scoring.clears
            && is_perfect
        {
            let before = self.game.totals.score;
            self.add_points(rule.perfect.into(), 1);
            let totals = &mut self.game.totals;
            totals.spent = totals.spent.saturating_add(totals.score.saturating_sub(before));
        }
        attack
    }

    /// A clear's points, and how many times they are added.
    pub(super) fn clear_points(&self, outcome: &Outcome, old_level: u32) -> (u64, u32) {
        let (totals, lines) = (&self.game.totals, u64::from(outcome.lines));
        let (old_level, level) = (self.scoring_level(old_level), self.scoring_level(totals.level));
        let (points, times) = match &self.spec.scoring.clears {
            ClearScore::Table(table) => {
                let times = match table.times {
                    LevelFactor::One => 1,
                    LevelFactor::Level => old_level.max(1),
                    LevelFactor::NewLevelPlusOne => level.saturating_add(1),
                };
                (table_points(table, outcome), times)
            }
            _ if lines == 0 => (0, 1),
            ClearScore::Chain(_) | ClearScore::Germs { .. } => {
                let chain = &self.game.chain;
                (self.rules.link_points(&chain.found, outcome.link, chain.germs).unwrap_or(0), 1)
            }
            ClearScore::Power { first, factor } => {
                (u64::from(*factor).saturating_pow(lines as u32 - 1).saturating_mul((*first).into()), 1)
            }
            ClearScore::LineCombo { points } => (u64::from(*points) * lines, totals.run.lines),
            ClearScore::LevelCombo(rule) => {
                let times = if outcome.perfect { rule.perfect_times } else { 1 };
                (self.level_combo_points(rule, lines, old_level), times.into())
            }
        };
        (points, times.saturating_mul(self.factor(old_level)))
    }

    pub(super) fn scoring_level(&self, level: u32) -> u32 {
        if self.spec.scoring.steady { self.game.totals.first_level } else { level }
    }

    #[inline]
    pub(super) fn factor(&self, level: u32) -> u32 {
        self.spec.scoring.factor.as_ref().map_or(1, |curve| self.figure_at(curve, level))
    }

    fn level_combo_points(&self, rule: &LevelCombo, lines: u64, old_level: u32) -> u64 {
        let (totals, drops) = (&self.game.totals, &self.game.piece.drops);
        let base = (u64::from(old_level) + lines).div_ceil(4)
            + u64::from(drops.frames_of_down)
            + u64::from(rule.firm_drop) * u64::from(drops.longest_firm);
        let level_bonus = if rule.level_bonus { self.scoring_level(totals.level).div_ceil(2) } else { 0 };
        let spare_frames = self.game.tempo.lock_delay.unwrap_or(0).saturating_sub(self.game.chain.lifetime);
        let bonus = u64::from(level_bonus) + u64::from(rule.speed_bonus) * u64::from(spare_frames);
        (base * lines).saturating_mul(totals.run.level_combo().into()).saturating_add(bonus)
    }

    /// Scores a soft drop as the NES does: it adds a binary count to a score in decimal digits, with two bugs.
    fn push_down(&mut self) {
        let score = &mut self.game.totals.score;
        let mut points = u64::from(self.game.piece.drops.unbroken.saturating_sub(1));
        if points + *score % 10 >= 16 {
            points -= 6;
        }
        let carries = *score % 100 + points >= 100;
        *score = score.saturating_add(points);
        if carries {
            *score -= *score % 10;
        }
    }

    #[inline]
    pub(super) fn score_drop(&mut self, rows: u32, points_a_row: u16) {
        if points_a_row > 0 {
            self.add_points(
                points_a_row.into(),
                rows.saturating_mul(self.factor(self.scoring_level(self.game.totals.level))),
            );
        }
    }

    pub(super) fn add_points(&mut self, points: u64, times: u32) {
        let (scoring, score) = (&self.spec.scoring, &mut self.game.totals.score);
        let cap = scoring.cap.map_or(u64::MAX, u64::from);
        let sum = score.saturating_add(points.saturating_mul(times.into()));
        *score = match scoring.cap_falls_to.map(u64::from) {
            Some(fallen) if sum > cap && points > 0 && times > 0 && fallen <= cap => {
                // The score first passes the cap, and from then on goes round and round.
                let additions_to_pass = |from: u64| cap.checked_sub(from).map_or(1, |room| room / points + 1);
                let after_first_fall = u64::from(times) - additions_to_pass(*score);
                fallen + after_first_fall % additions_to_pass(fallen) * points
            }
            Some(fallen) if sum > cap => fallen.min(cap),
            _ => sum.min(cap),
        };
    }
}

fn table_points(table: &ScoreTable, outcome: &Outcome) -> u64 {
    let lines = u32::from(outcome.lines);
    let base = match outcome.spin {
        Spin::Full if !table.spin.is_empty() => entry(&table.spin, lines),
        Spin::Mini if !table.mini.is_empty() => entry(&table.mini, lines),
        _ => lines.checked_sub(1).map_or(0, |index| entry(&table.lines, index)),
    };
    let base = if outcome.back_to_back { table.back_to_back.of(base.into()) } else { base.into() };
    let (perfect, times) = if outcome.perfect { (table.perfect, table.perfect_factor) } else { (0, 1) };
    let combo = u64::from(table.combo) * u64::from(outcome.combo);
    combo.saturating_add(base + u64::from(perfect)).saturating_mul(times.into())
}

//! Stages: their goals, and the ways in which a game ends.

use super::{Game, State, Step};
use crate::random::Table;
use crate::rules::Test;
use crate::spec::Stage;
use crate::{Ending, Event, Goal, Rules};

/// Where a game stands in its list of stages.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Course {
    pub stage: u8,
    lines_before: u32,
    pub pieces_before: u32,
    first_level: u32,
    /// The frame count at which the stage's time is up.
    pub deadline: Option<u32>,
    pub level_deadline: Option<u32>,
    pub clock_stopped: Option<u32>,
    /// The frames for which a block that locks now stays visible.
    pub fade: Option<u16>,
    /// Some blocks may be fading, if only from an earlier stage.
    pub fading: bool,
    pub steady_level: Option<u32>,
    /// Frames to add to the next entry delay.
    pub pause: u16,
    /// How the game ends once the present clear is over.
    pub pending_ending: Option<Ending>,
    /// An earlier stage's gate was missed, so the level stays put.
    pub missed_gate: bool,
    /// The last stage's goal was met.
    pub is_won: bool,
    /// The columns of the next drawing's gaps.
    pub foretold: u32,
    /// Whether anything must be done on every frame.
    pub has_clocks: bool,
    /// A condition of this stage reads the time.
    pub reads_clock: bool,
}

impl Course {
    pub fn stage<'a>(&self, rules: &'a Rules) -> &'a Stage {
        &rules.spec().progress.stages[usize::from(self.stage)]
    }
}

impl Game {
    /// Frames on the game's clock.
    pub(crate) fn clock(&self) -> u32 {
        self.course.clock_stopped.unwrap_or(self.frame)
    }

    /// Each of the stage's goals, as it stands.
    fn goals(&self, rules: &Rules) -> [Option<Goal>; 4] {
        let stage = self.course.stage(rules);
        let cleared = self.totals.lines - self.course.lines_before;
        [
            stage.lines.map(|lines| Goal::LinesLeft(lines.saturating_sub(cleared))),
            stage.dig.then(|| Goal::GarbageLeft(self.board.garbage_rows().count_ones())),
            stage.level.map(Goal::Level),
            self.course.deadline.map(|deadline| Goal::FramesLeft(deadline.saturating_sub(self.frame))),
        ]
    }

    pub(crate) fn goal(&self, rules: &Rules) -> Goal {
        self.goals(rules).into_iter().flatten().next().unwrap_or(Goal::Endless)
    }
}

impl Step<'_> {
    pub(super) fn begin_stage(&mut self, index: u8) {
        let stage = &self.spec.progress.stages[usize::from(index)];
        let in_play = matches!(self.game.state, State::Falling).then(|| (self.rules, self.piece_fits()));
        self.change_rules((index, None));
        let frames = [stage.frames, stage.seconds.map(|seconds| self.rules.frames_in(seconds))];
        let begins = self.game.frame.saturating_add(stage.pause.into());
        self.game.course = Course {
            stage: index,
            lines_before: if index == 0 && self.game.totals.pieces == 0 { 0 } else { self.game.totals.lines },
            pieces_before: self.game.totals.pieces,
            first_level: self.game.totals.level,
            missed_gate: self.game.course.missed_gate,
            deadline: frames.into_iter().flatten().min().map(|frames| begins.saturating_add(frames)),
            clock_stopped: stage.roll.then(|| self.game.clock()),
            fade: stage.fade.or(self.spec.sight.fade),
            fading: self.game.course.fading,
            steady_level: stage.steady.then(|| self.speed_level()),
            pause: stage.pause,
            ..Course::default()
        };
        if stage.roll && self.enter_roll() {
            self.game.course.fade = Some(0);
        }
        if stage.empties_well {
            self.empty_well();
        }
        self.restart_level_clock();
        self.wind_clocks();
        self.emit(Event::StageBegan { stage: index });
        if self.game.is_judged {
            self.game.tally.begin_stage(self.game.frame);
            self.arm_triggers();
        }
        if let Some((rules, did_fit)) = in_play {
            self.refit_piece(!rules.has_well_of(self.rules) || did_fit && !self.piece_fits());
        }
    }

    /// Ends the stage if its goal is met, its time gate is missed, or it is lost. Returns whether the game goes on.
    #[inline(always)]
    pub(super) fn judge_stage(&mut self) -> bool {
        let stage = self.game.course.stage(self.rules);
        let has_goal = stage.lines.is_some() || stage.dig || stage.level.is_some();
        if has_goal || self.game.is_judged || self.game.course.pending_ending.is_some() {
            self.judge_goals();
        }
        self.game.ending().is_none()
    }

    #[inline(never)]
    fn judge_goals(&mut self) {
        let is_met = |goal| match goal {
            Goal::LinesLeft(left) | Goal::GarbageLeft(left) => left == 0,
            Goal::Level(level) => self.game.totals.level >= level,
            Goal::FramesLeft(_) | Goal::Endless => false,
        };
        if let Some(ending) = self.game.course.pending_ending {
            self.miss_gate(ending);
        } else if self.game.goals(self.rules).into_iter().flatten().any(is_met) {
            self.finish_stage();
        } else if self.game.is_judged {
            self.judge_conditions(|_| true);
        }
    }

    /// Judges the stage's triggers that have fired, and its `win` and `lose` if they are `due`.
    #[cold]
    pub(super) fn judge_conditions(&mut self, due: fn(&[Test]) -> bool) {
        let (goals, triggers) = (self.stage_goals(), &self.game.triggers);
        let holds = |condition: &[Test]| !condition.is_empty() && due(condition) && self.meets(condition);
        if triggers.won || holds(&goals.win) {
            self.finish_stage();
        } else if triggers.lost || holds(&goals.lose) {
            self.lose(Ending::Failed);
        }
    }

    fn miss_gate(&mut self, ending: Ending) {
        let next = self.game.course.stage + 1;
        if self.game.course.stage(self.rules).gates_lead_on
            && usize::from(next) < self.spec.progress.stages.len()
        {
            self.game.course.missed_gate = true;
            self.begin_stage(next);
        } else {
            self.end(ending);
        }
    }

    /// How a game ends that has got to its last stage's goal, or into a credit roll.
    fn best_ending(&self) -> Ending {
        if self.game.course.missed_gate { Ending::OutOfTime } else { Ending::Finished }
    }

    pub(super) fn lose(&mut self, ending: Ending) {
        self.end(if self.game.course.stage(self.rules).roll { self.best_ending() } else { ending });
    }

    pub(super) fn finish_stage(&mut self) {
        let stage = self.game.course.stage(self.rules);
        let bonus = u64::from(stage.bonus)
            + u64::from(stage.bonus_per_level) * u64::from(self.game.totals.level % 10);
        self.add_points(bonus, 1);
        if let Some([seconds, points]) = stage.time_bonus {
            let spare = self.rules.frames_in(seconds).saturating_sub(self.game.clock());
            let (frames, per) = self.rules.clock_rate().terms();
            self.add_points(points.into(), (u64::from(spare) * per).div_ceil(frames) as u32);
        }
        self.survive_roll();
        let is_below_last = self.spec.progress.last_level.is_none_or(|last| self.game.totals.level < last);
        if let Some(pause) = stage.advances.filter(|_| is_below_last && !self.game.has_rivals) {
            return self.advance(pause);
        }
        if stage.repeats {
            self.go_to_level(self.game.course.first_level);
            return self.begin_stage(self.game.course.stage);
        }
        let mut later = (0..).zip(&self.spec.progress.stages).skip(usize::from(self.game.course.stage) + 1);
        match later.find(|(_, stage)| !stage.needs_top_grade || self.has_top_grade()) {
            Some((index, _)) => self.begin_stage(index),
            None => {
                self.game.course.is_won = true;
                self.end(self.best_ending());
            }
        }
    }

    /// Begins the stage again, one level higher and on a new well.
    fn advance(&mut self, pause: u16) {
        self.go_to_level(self.game.totals.level.saturating_add(1));
        self.emit(Event::LevelUp { level: self.game.totals.level });
        self.empty_well();
        self.game.dealer.repaint(Table { setup: self.setup, rules: self.rules, board: &self.game.board });
        self.lay_garbage();
        if let Some(cursor) = &self.spec.cursor {
            self.lay_rows(cursor);
        }
        self.join_opening(&[]);
        self.emit(Event::BlocksAdded { count: self.game.board.block_count() });
        if matches!(self.game.state, State::Falling) {
            self.refit_piece(true);
        }
        self.begin_stage(self.game.course.stage);
        self.game.course.pause = self.game.course.pause.saturating_add(pause);
    }

    pub(super) fn empty_well(&mut self) {
        let count = self.game.board.block_count() + self.game.cursor.empty();
        self.game.board = self.rules.empty_board();
        self.lose_blocks(count);
    }

    /// Handles a top-out. Returns whether the game is over, which it is unless the stage is a forgiving one.
    pub(super) fn top_out(&mut self) -> bool {
        let stage = self.game.course.stage(self.rules);
        if stage.forgiving {
            self.empty_well();
            self.emit(Event::Forgiven);
        } else {
            self.lose(Ending::ToppedOut);
        }
        !stage.forgiving
    }
}

//! Stages: their goals, their clocks, and the ways in which a game ends.

use super::{Game, State, Step, Wait};
use crate::spec::{Grades, Stage};
use crate::{Ending, Event, Goal, Rules};

/// Where a game stands in its list of stages.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Course {
    stage: u8,
    lines_before: u32,
    /// The frame count at which the stage's time is up.
    deadline: Option<u32>,
    pub level_deadline: Option<u32>,
    clock_stopped: Option<u32>,
    /// The frames for which a block that locks now stays visible.
    pub fade: Option<u16>,
    /// Some blocks may be fading, if only from an earlier stage.
    fading: bool,
    pub steady_level: Option<u32>,
    /// Frames to add to the next entry delay.
    pub pause: u16,
    /// How the game ends once the present clear is over.
    pub pending_ending: Option<Ending>,
    /// Whether anything must be done on every frame.
    pub has_clocks: bool,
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
        let frames = [stage.frames, stage.seconds.map(|seconds| self.rules.frames_in(seconds))];
        let begins = self.game.frame.saturating_add(stage.pause.into());
        self.game.course = Course {
            stage: index,
            lines_before: if index == 0 { 0 } else { self.game.totals.lines },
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
        let course = &mut self.game.course;
        course.fading |= course.fade.is_some();
        course.has_clocks = course.fading
            || course.deadline.or(course.level_deadline).is_some()
            || matches!(self.spec.progress.grades, Grades::Points(_));
        self.emit(Event::StageBegan { stage: index });
    }

    pub(super) fn restart_level_clock(&mut self) {
        let seconds =
            self.game.course.stage(self.rules).level_seconds.as_ref().map(|curve| self.figure(curve));
        self.game.course.level_deadline =
            seconds.map(|seconds| self.game.frame.saturating_add(self.rules.frames_in(seconds)));
    }

    /// Ends the stage if its goal is met or its time gate is missed. Returns whether the game goes on.
    pub(super) fn judge_stage(&mut self) -> bool {
        let is_met = |goal| match goal {
            Goal::LinesLeft(left) | Goal::GarbageLeft(left) => left == 0,
            Goal::Level(level) => self.game.totals.level >= level,
            Goal::FramesLeft(_) | Goal::Endless => false,
        };
        if let Some(ending) = self.game.course.pending_ending {
            self.end(ending);
        } else if self.game.goals(self.rules).into_iter().flatten().any(is_met) {
            self.finish_stage();
        }
        self.game.ending().is_none()
    }

    fn finish_stage(&mut self) {
        let stage = self.game.course.stage(self.rules);
        let bonus = u64::from(stage.bonus)
            + u64::from(stage.bonus_per_level) * u64::from(self.game.totals.level % 10);
        self.add_points(bonus, 1);
        self.survive_roll();
        let mut later = (0..).zip(&self.spec.progress.stages).skip(usize::from(self.game.course.stage) + 1);
        match later.find(|(_, stage)| !stage.needs_top_grade || self.has_top_grade()) {
            Some((index, _)) => self.begin_stage(index),
            None => self.end(Ending::Finished),
        }
    }

    /// Runs time limits and fading at the end of a frame, in a game that has any.
    #[inline(never)]
    pub(super) fn run_clocks(&mut self) {
        if self.game.ending().is_some() {
            return;
        }
        if self.game.course.fading {
            self.game.board.fade();
        }
        self.decay_merit();
        let stepped = self.game.frame.saturating_add(1);
        let has_passed = |deadline: Option<u32>| deadline.is_some_and(|deadline| stepped >= deadline);
        // A following stage may empty the well, which it must not do in the middle of a clear.
        let is_last = usize::from(self.game.course.stage) + 1 == self.spec.progress.stages.len();
        let at_rest = matches!(self.game.state, State::Falling | State::Waiting { wait: Wait::Entry, .. });
        if has_passed(self.game.course.deadline) && (is_last || at_rest) {
            self.finish_stage();
        } else if has_passed(self.game.course.level_deadline) {
            self.end(Ending::OutOfTime);
        }
    }

    fn empty_well(&mut self) {
        let count = self.game.board.block_count();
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
            self.end(if stage.roll { Ending::Finished } else { Ending::ToppedOut });
        }
        !stage.forgiving
    }
}

//! What runs on every frame, whatever the piece does: time limits, fading, and conditions that read the time.

use super::{State, Step, Wait};
use crate::Ending;
use crate::rules::reads_clock;
use crate::spec::Grades;

impl Step<'_> {
    /// Works out whether anything must be done on every frame.
    pub(super) fn wind_clocks(&mut self) {
        self.game.coach.is_watching = self.rules.goals().read_faults || self.spec.controls.redo_faults;
        let reads_clock = self.stage_goals().reads_clock;
        let course = &mut self.game.course;
        course.fading |= course.fade.is_some();
        course.reads_clock = reads_clock;
        let has_deadline = course.deadline.or(course.level_deadline).is_some();
        self.game.course.has_clocks = has_deadline || self.has_busy_clocks();
    }

    /// Whether there is more to do on every frame than to watch for a deadline.
    fn has_busy_clocks(&self) -> bool {
        self.game.course.fading
            || self.game.course.reads_clock
            || self.game.coach.is_watching
            || matches!(self.spec.progress.grades, Grades::Points(_))
    }

    /// The coming frames at whose end [`Step::run_clocks`] has nothing to do, unless a piece locks.
    #[inline(always)]
    pub(super) fn frames_without_clocks(&self) -> u32 {
        let course = &self.game.course;
        let until = if !course.has_clocks {
            u32::MAX
        } else if self.has_busy_clocks() {
            0
        } else {
            course
                .deadline
                .unwrap_or(u32::MAX)
                .min(course.level_deadline.unwrap_or(u32::MAX))
                .saturating_sub(1)
        };
        until.saturating_sub(self.game.frame)
    }

    pub(super) fn restart_level_clock(&mut self) {
        let seconds =
            self.game.course.stage(self.rules).level_seconds.as_ref().map(|curve| self.figure(curve));
        self.game.course.level_deadline =
            seconds.map(|seconds| self.game.frame.saturating_add(self.rules.frames_in(seconds)));
    }

    /// Runs time limits and fading at the end of a frame, in a game that has any.
    #[inline]
    pub(super) fn run_clocks(&mut self) {
        if self.game.ending().is_some() {
            return;
        }
        if self.game.course.fading {
            self.game.board.fade();
        }
        self.decay_grade_points();
        if self.game.coach.is_watching {
            self.count_presses();
        }
        let stepped = self.game.frame.saturating_add(1);
        let has_passed = |deadline: Option<u32>| deadline.is_some_and(|deadline| stepped >= deadline);
        let course = &self.game.course;
        if course.reads_clock || has_passed(course.deadline) || has_passed(course.level_deadline) {
            self.judge_clocks(has_passed(course.deadline), has_passed(course.level_deadline));
        }
    }

    #[inline(never)]
    fn judge_clocks(&mut self, is_stage_over: bool, is_level_over: bool) {
        // A following stage may empty the well, which it must not do in the middle of a clear.
        let is_last = || {
            let stage = self.game.course.stage(self.rules);
            usize::from(self.game.course.stage) + 1 == self.spec.progress.stages.len()
                && !stage.repeats
                && stage.advances.is_none()
        };
        let at_rest = matches!(
            self.game.state,
            State::Falling | State::Waiting { wait: Wait::Entry, .. } | State::Cursor { is_busy: false }
        );
        if is_stage_over && (at_rest || is_last()) {
            self.finish_stage();
        } else if is_level_over {
            self.end(Ending::OutOfTime);
        } else if self.game.course.reads_clock {
            self.run_triggers(true);
            // A clear in progress may yet win the stage.
            if at_rest {
                self.judge_conditions(reads_clock);
            }
        }
    }
}

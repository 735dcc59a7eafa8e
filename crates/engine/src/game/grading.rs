//! Grades: by a ladder of conditions, or by points that decay.

use super::{State, Step};
use crate::Event;
use crate::spec::{GradePoints, Grades, InvisibleRoll, RollPoints, entry, step_at};

/// The points that make a rank, or a grade in the credit roll.
const HUNDRED: u32 = 100;

/// The player's grade, and the progress towards the next.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grading {
    /// The place on the ladder, from 0.
    pub grade: Option<u8>,
    /// For each grade of a ladder, its checkpoints that were passed, a bit each.
    passed: [u8; 64],
    rank: u32,
    points: u32,
    decay_clock: u32,
    roll_points: u32,
    invisible_roll: bool,
}

impl Default for Grading {
    fn default() -> Self {
        Self {
            grade: None,
            passed: [0; _],
            rank: 0,
            points: 0,
            decay_clock: 0,
            roll_points: 0,
            invisible_roll: false,
        }
    }
}

impl Grades {
    /// The name of the grade at this place on the ladder, from 0.
    pub fn name(&self, place: u8) -> Option<&str> {
        match self {
            Self::None {} => None,
            Self::Ladder { grades, .. } => grades.get(usize::from(place)).map(|grade| grade.name.as_str()),
            Self::Points(points) => points.names.get(usize::from(place)).map(String::as_str),
        }
    }
}

impl<'a> Step<'a> {
    fn grade_points(&self) -> Option<&'a GradePoints> {
        match &self.spec.progress.grades {
            Grades::Points(points) => Some(points),
            _ => None,
        }
    }

    fn roll_points(&self) -> Option<&'a RollPoints> {
        let grades = self.grade_points().filter(|_| self.game.course.stage(self.rules).roll)?;
        let invisible = grades.invisible.as_ref().filter(|_| self.game.grading.invisible_roll);
        Some(invisible.map_or(&grades.roll, |invisible| &invisible.roll))
    }

    pub(super) fn has_top_grade(&self) -> bool {
        self.game.grading.grade.is_some_and(|place| self.spec.progress.grades.name(place + 1).is_none())
    }

    /// The place on the ladder that the player has earned.
    pub(super) fn earned_grade(&self) -> Option<usize> {
        let (grading, totals) = (&self.game.grading, &self.game.totals);
        match &self.spec.progress.grades {
            Grades::None {} => None,
            Grades::Ladder { grades, .. } => {
                grades.iter().zip(grading.passed).rposition(|(grade, passed)| {
                    let all_passed = passed.count_ones() as usize == grade.checkpoints.len();
                    all_passed
                        && totals.score >= grade.score.into()
                        && self.game.sections.levels_in_time(totals.level) >= grade.level
                })
            }
            Grades::Points(grades) => {
                let by_rank = grades.from_rank.iter().rposition(|&rank| rank <= grading.rank).unwrap_or(0);
                let earned = by_rank as u32 + self.game.sections.cools() + grading.roll_points / HUNDRED;
                Some(
                    (earned.saturating_sub(self.game.sections.regrets()) as usize)
                        .min(grades.names.len() - 1),
                )
            }
        }
    }

    #[inline]
    pub(super) fn regrade(&mut self) {
        let is_graded = !matches!(self.spec.progress.grades, Grades::None {});
        let grade = if is_graded { self.earned_grade() } else { None };
        let before = std::mem::replace(&mut self.game.grading.grade, grade.map(|place| place as u8));
        if self.game.grading.grade > before {
            self.emit(Event::GradeUp);
        }
    }

    pub(super) fn pass_checkpoints(&mut self, before: u32) {
        let Grades::Ladder { grades, .. } = &self.spec.progress.grades else { return };
        let (totals, clock) = (self.game.totals, self.game.clock());
        for (grade, passed) in grades.iter().zip(&mut self.game.grading.passed) {
            for (bit, mark) in grade.checkpoints.iter().enumerate() {
                let in_time = mark.seconds.is_none_or(|seconds| clock <= self.rules.frames_in(seconds));
                let reached = (before + 1..=totals.level).contains(&mark.level);
                *passed |= u8::from(reached && in_time && totals.score >= mark.score.into()) << bit;
            }
        }
    }

    /// Adds a clear's grade points. `earlier` counts the combo's clears of two or more lines before this one.
    pub(super) fn earn_grade_points(&mut self, lines: u8, earlier: u32) {
        let Some(grades) = self.grade_points() else { return };
        let index = usize::from(lines) - 1;
        if let Some(roll) = self.roll_points() {
            return self.earn_in_roll(entry(&roll.lines, index as u32));
        }
        let grading = &mut self.game.grading;
        let base = step_at(&grades.points[index.min(grades.points.len() - 1)], grading.rank);
        let tenths = entry(&grades.multipliers[index.min(grades.multipliers.len() - 1)], earlier);
        let times = (self.game.totals.level / grades.level_step).saturating_add(1);
        let points = base.saturating_mul(tenths.into()).div_ceil(10).saturating_mul(times);
        grading.points = grading.points.saturating_add(points);
        if grading.points >= HUNDRED {
            grading.points = 0;
            grading.decay_clock = 0;
            grading.rank = grading.rank.saturating_add(1).min(entry(&grades.from_rank, u32::MAX));
        }
    }

    pub(super) fn decay_grade_points(&mut self) {
        let Some(grades) = self.grade_points() else { return };
        let grading = &mut self.game.grading;
        if matches!(self.game.state, State::Falling)
            && grading.points > 0
            && self.game.totals.run.multiples == 0
        {
            grading.decay_clock = grading.decay_clock.saturating_add(1);
            let frames = step_at(&grades.decay, grading.rank);
            if frames > 0 && grading.decay_clock >= frames {
                grading.points -= 1;
                grading.decay_clock = 0;
            }
        }
    }

    fn earn_in_roll(&mut self, points: u16) {
        self.game.grading.roll_points = self.game.grading.roll_points.saturating_add(points.into());
        self.regrade();
    }

    /// Begins a credit roll, and returns whether it is the invisible one.
    pub(super) fn enter_roll(&mut self) -> bool {
        let earned = |grades: &GradePoints| {
            grades.invisible.as_ref().is_some_and(|it| self.has_earned(it, grades.slack))
        };
        self.game.grading.invisible_roll = self.grade_points().is_some_and(earned);
        self.earn_in_roll(self.roll_points().map_or(0, |roll| roll.entry));
        self.game.grading.invisible_roll
    }

    pub(super) fn survive_roll(&mut self) {
        self.earn_in_roll(self.roll_points().map_or(0, |roll| roll.survival));
    }

    fn has_earned(&self, needs: &InvisibleRoll, slack: u32) -> bool {
        let (sections, frames_in) = (&self.game.sections, |seconds| u64::from(self.rules.frames_in(seconds)));
        let times = sections.records.iter().map_while(|record| record.frames).map(u64::from);
        let opening = needs.opening_seconds.len();
        let opens_well =
            times.clone().zip(&needs.opening_seconds).filter(|(time, most)| *time <= frames_in(**most));
        let keeps_pace = || {
            let mean = times.clone().take(opening).sum::<u64>() / opening as u64;
            let later = times.clone().skip(opening);
            let compared_with = std::iter::once(mean).chain(later.clone());
            later.zip(compared_with).all(|(time, before)| time <= before + frames_in(slack))
        };
        self.game.grading.rank >= needs.rank
            && sections.cools() >= needs.cools.into()
            && needs.seconds.is_none_or(|seconds| u64::from(self.game.clock()) <= frames_in(seconds))
            && sections.records.iter().zip(&needs.fours).all(|(record, fours)| record.fours >= *fours)
            && opens_well.count() == opening
            && (opening == 0 || keeps_pace())
    }
}

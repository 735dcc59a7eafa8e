//! Which problem comes next, and how the player is doing.

use fastrand::Rng;
use stackwell_solve::{Lesson, Maker, Solver};

#[derive(Clone, Copy, PartialEq)]
pub(in crate::practice) enum Subject {
    /// The last so many pieces of a perfect clear, with a coach who speaks after each.
    Trainer { pieces: u32 },
    /// Puzzles that grow harder. `reached` is the highest level that is open.
    Puzzles { level: u32, reached: u32 },
}

/// What has happened to the problem in hand.
#[derive(Clone, Copy, Default)]
pub(super) struct Record {
    pub(super) is_begun: bool,
    pub(super) is_hinted: bool,
    /// A piece has been taken back, by an undo or a retry.
    pub(super) is_retried: bool,
    pub(super) is_solved: bool,
}

pub(super) struct Course {
    pub(super) subject: Subject,
    seeds: Rng,
    pub(super) record: Record,
    /// The problems that have been solved, and those that have been left after a try, solved or not.
    pub(super) solved: u32,
    left: u32,
    /// The problems in a row that were solved at the first try, with no hint.
    pub(super) streak: u32,
}

impl Course {
    pub(super) fn new(subject: Subject, seed: u32) -> Self {
        Self {
            subject,
            seeds: Rng::with_seed(seed.into()),
            record: Record::default(),
            solved: 0,
            left: 0,
            streak: 0,
        }
    }

    /// The problems that have been solved or given up.
    pub(super) fn ended(&self) -> u32 {
        self.left + u32::from(self.record.is_solved)
    }

    /// Whether the problem in hand has earned the next level.
    pub(super) fn rises(&self) -> bool {
        matches!(self.subject, Subject::Puzzles { .. }) && self.record.is_solved && !self.record.is_hinted
    }

    pub(super) fn hint(&mut self) {
        if !self.record.is_solved {
            self.record.is_hinted = true;
            self.streak = 0;
        }
    }

    pub(super) fn take_back(&mut self) {
        if !self.record.is_solved {
            self.record.is_retried = true;
            self.streak = 0;
        }
    }

    /// Counts the problem in hand, once however often it is solved.
    pub(super) fn solve(&mut self) {
        if !std::mem::replace(&mut self.record.is_solved, true) {
            self.solved += 1;
            self.streak += u32::from(!self.record.is_hinted && !self.record.is_retried);
        }
        let rise = u32::from(self.rises());
        if let Subject::Puzzles { level, reached } = &mut self.subject {
            *reached = level.saturating_add(rise).max(*reached);
        }
    }

    /// Leaves the problem in hand, and begins to make another: with `choice` pieces or of that level, if it is given.
    pub(super) fn next(&mut self, solver: &Solver, choice: Option<u32>) -> Maker {
        let (rise, record) = (u32::from(self.rises()), std::mem::take(&mut self.record));
        self.left += u32::from(record.is_begun || record.is_hinted);
        if record.is_begun && !record.is_solved {
            self.streak = 0;
        }
        let lesson = match &mut self.subject {
            Subject::Trainer { pieces } => {
                *pieces = choice.unwrap_or(*pieces);
                Lesson::ending(*pieces as usize)
            }
            Subject::Puzzles { level, .. } => {
                *level = choice.unwrap_or(level.saturating_add(rise));
                Lesson::level(*level)
            }
        };
        Maker::new(solver, lesson, self.seeds.u64(..))
    }
}

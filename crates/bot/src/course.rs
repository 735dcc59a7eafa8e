//! The speeds that a game goes through as lines are cleared, and what a top-out would cost at each line.

use serde::{Deserialize, Serialize};
use stackwell_engine::Foresight;

use crate::model::Model;
use crate::pace::Pace;

/// The points that a line is expected to earn, where the best clear earns 1 for each.
const PAR: f32 = 0.82;
/// The lines that a top-out is taken to cost in a game with no end in sight.
const ENDLESS_LINES: u32 = 130;
/// Lines from now past which a change of speed is not looked for, in play and in laying out a course.
const SIGHT: u32 = 128;
const LONGEST: u32 = 400;
const MOST_CAUTION: f32 = 24.0;
/// A network stacks too high for a speed that is more than so many times the fastest that it learnt to survive.
const MOST_EXCESS: f32 = 1.25;
/// From this share of the last stage's speed, that stage's low stacking is the best play.
const LAST_STAGE_SHARE: f32 = 0.7;
const MOST_STAGES: usize = 16;
/// A network has a row for each of these counts of lines left in a stage, and blends the nearest two.
const KNOTS: [u32; 19] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 16, 20, 28, 40, 64, SIGHT];
/// One more row is for the stage as a whole.
pub(crate) const CONTEXTS_A_STAGE: usize = 1 + KNOTS.len();
/// Lines before a jump over a stage at which the stack is made ready for it.
const LINES_OF_WARNING: u32 = 16;

/// The speeds of a real game from now on: each pace, and the lines until it begins.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Outlook(Vec<(u32, Pace)>);

/// The stages of the game that a network learnt.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Course {
    pub stages: Vec<Stage>,
    /// The last stage is too fast to survive, so its points are a bonus and a top-out in it costs nothing.
    pub ends: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Stage {
    /// Rows that a piece falls between two shifts.
    pub rows_a_tap: f32,
    /// The lines that it lasts. The last stage goes on for ever.
    pub lines: u16,
}

/// A place on a course, as a network is told it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Context {
    pub stage: usize,
    /// The network's rows for this place, and the share of each.
    pub rows: [(usize, f32); 3],
    /// The points that a top-out forfeits.
    pub stake: f32,
}

/// How a game will stand after some more lines.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Situation {
    pub pace: Pace,
    pub context: Context,
    /// The points that those lines are expected to earn.
    pub par: f32,
}

impl Outlook {
    pub fn steady(pace: Pace) -> Self {
        Self(vec![(0, pace)])
    }

    pub fn of(foresight: Foresight, tap: u32) -> Self {
        Self::within(foresight, tap, SIGHT)
    }

    fn within(mut foresight: Foresight, tap: u32, lines: u32) -> Self {
        let mut paces = vec![(0, Pace::of(&foresight, tap))];
        for line in 1..=lines {
            let gravity = foresight.view().gravity();
            foresight.skip_lines(1);
            if foresight.view().gravity() != gravity {
                paces.push((line, Pace::of(&foresight, tap)));
            }
        }
        Self(paces)
    }

    fn pace_after(&self, lines: u32) -> Pace {
        self.0[self.0.partition_point(|&(from, _)| from <= lines) - 1].1
    }
}

impl Course {
    /// The main stages of a game that begins like this, and the speeds to learn them at.
    pub fn of(model: &Model, start: Foresight, tap: u32) -> (Self, Outlook) {
        let Outlook(mut paces) = Outlook::within(start, tap, LONGEST);
        let end = paces.iter().position(|(_, pace)| pace.is_hopeless(model));
        paces.truncate(end.map_or(usize::MAX, |end| end + 1));
        let (last_line, mut main) = (paces[paces.len() - 1].0, Vec::new());
        // A short stage is learnt as part of the next, but the last two always stand alone.
        let mut begins = 0;
        for (index, &(from, pace)) in paces.iter().enumerate() {
            let until = paces.get(index + 1).map_or(from, |&(until, _)| until);
            if until == last_line || (until - from) * 8 > last_line {
                main.push((begins, pace));
                begins = until;
            }
        }
        let stage = |(index, (from, pace)): (usize, &(u32, Pace))| Stage {
            rows_a_tap: pace.rows_a_tap(),
            lines: main.get(index + 1).map_or(0, |(until, _)| until - from) as u16,
        };
        (Self { stages: main.iter().enumerate().map(stage).collect(), ends: end.is_some() }, Outlook(main))
    }

    pub fn is_sound(&self) -> bool {
        (1..=MOST_STAGES).contains(&self.stages.len())
            && self.stages[..self.stages.len() - 1].iter().all(|stage| stage.lines > 0)
    }

    /// The stage whose speed is most like this.
    pub fn nearest(&self, rows_a_tap: f32) -> usize {
        let gap = |stage: usize| (self.stages[stage].rows_a_tap - rows_a_tap).abs();
        (0..self.stages.len()).min_by(|&a, &b| gap(a).total_cmp(&gap(b))).unwrap_or(0)
    }

    /// For a speed that is well past the fastest stage that can be survived, its share of the last stage's speed.
    fn share_of_last(&self, pace: &Pace) -> Option<f32> {
        let [.., fastest, last] = &self.stages[..] else { return None };
        let speed = pace.rows_a_tap();
        (self.ends && speed > MOST_EXCESS * fastest.rows_a_tap).then(|| speed / last.rows_a_tap)
    }

    /// Whether some stage suits this speed. Between the last two there may be speeds at which the linear weights
    /// play better than either.
    pub fn covers(&self, pace: &Pace) -> bool {
        self.share_of_last(pace).is_none_or(|share| share >= LAST_STAGE_SHARE)
    }

    /// The stage to play by at this speed.
    fn stage_for(&self, pace: &Pace) -> usize {
        match self.share_of_last(pace) {
            Some(LAST_STAGE_SHARE..) => self.stages.len() - 1,
            _ => self.nearest(pace.rows_a_tap()),
        }
    }

    /// The line at which a stage begins.
    fn start_of(&self, stage: usize) -> u32 {
        self.stages[..stage].iter().map(|stage| u32::from(stage.lines)).sum()
    }

    /// The line at which the last stage begins.
    pub fn length(&self) -> u32 {
        self.start_of(self.stages.len() - 1)
    }

    /// The line of this course that is most like a game with this outlook, once that has cleared more lines;
    /// and the lines by which the game's stage will outlast the course's.
    fn line_like(&self, outlook: &Outlook, lines: u32) -> (u32, u32) {
        let now = self.stage_for(&outlook.pace_after(lines));
        let rise = outlook.0.iter().find(|(from, pace)| *from > lines && self.stage_for(pace) > now);
        if now + 1 == self.stages.len() {
            return (self.length(), 0);
        }
        let unseen = SIGHT.max(self.stages[now].lines.into());
        let (left, next) =
            rise.map_or((unseen, now + 1), |(from, pace)| (from - lines, self.stage_for(pace)));
        let next = if left <= LINES_OF_WARNING { next } else { now + 1 };
        let within = left.min(self.start_of(next) - self.start_of(now));
        (self.start_of(next) - within, left - within)
    }

    fn context(&self, (line, more): (u32, u32)) -> Context {
        let stage = (0..self.stages.len()).rfind(|&stage| self.start_of(stage) <= line).unwrap_or(0);
        let left = if line < self.length() { (self.start_of(stage + 1) - line).min(SIGHT) } else { SIGHT };
        let upper = KNOTS.partition_point(|&knot| knot < left).max(1);
        let share = (left - KNOTS[upper - 1]) as f32 / (KNOTS[upper] - KNOTS[upper - 1]) as f32;
        let first = stage * CONTEXTS_A_STAGE;
        let at_stake = if self.ends { self.length() - line + more } else { ENDLESS_LINES };
        Context {
            stage,
            rows: [(first, 1.0), (first + upper, 1.0 - share), (first + upper + 1, share)],
            stake: PAR * at_stake as f32,
        }
    }

    /// Past the fastest speed that a network learnt to survive, it sees far too little risk. This makes up for it.
    fn caution(&self, stage: usize, pace: &Pace) -> f32 {
        let is_fastest = stage + 1 + usize::from(self.ends) == self.stages.len();
        let excess = pace.rows_a_tap() / self.stages[stage].rows_a_tap - 1.0;
        if is_fastest && excess > 0.0 { (1.0 + 100.0 * excess).min(MOST_CAUTION) } else { 1.0 }
    }

    /// How a game with this outlook stands after each count of lines from 0 to `most`.
    pub fn situations(&self, outlook: &Outlook, most: u32) -> Vec<Situation> {
        let after = |par: &mut f32, lines| {
            let (pace, mut context) =
                (outlook.pace_after(lines), self.context(self.line_like(outlook, lines)));
            context.stake *= self.caution(context.stage, &pace);
            let situation = Situation { pace, context, par: *par };
            *par += if context.stake > 0.0 { PAR } else { 0.0 };
            Some(situation)
        };
        (0..=most).scan(0.0, after).collect()
    }
}

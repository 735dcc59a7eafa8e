//! The bot at the controls of a cursor.

use std::collections::VecDeque;

use stackwell_engine::cursor::{CursorView, Motion, Pile};
use stackwell_engine::{Buttons, View};

use super::position::is_still;
use super::{Position, Search, Step};
use crate::Skill;

/// The effort of a search when there is no time to spare: in a chain, or with few frames left.
const HASTY_NODES: u64 = 2000;
const FEW_FRAMES: u32 = 90;
/// The share of the time left that one plan may take, in percent.
const PLAN_SHARE: u64 = 40;
/// A player with this much effort hurries rows in, to have blocks to build with, while so many rows are free.
const BUILDER_NODES: u64 = 1000;
const FREE_ROWS: usize = 6;
/// Rows that come quicker than this need no hurrying.
const QUICK_ROW_FRAMES: u32 = 100;

pub(crate) struct CursorPlayer {
    skill: Skill,
    chance: fastrand::Rng,
    /// The frame expected next, and the first on which it may press a button.
    frame: u32,
    free_from: u32,
    search: Option<Search>,
    /// Each move, with the pile on which it is to be made.
    plan: VecDeque<(Step, Pile)>,
    /// The rows that had come when those piles were seen.
    rows_come: u32,
}

impl CursorPlayer {
    pub fn new(skill: Skill) -> Self {
        let chance = fastrand::Rng::with_seed(skill.seed);
        Self { skill, chance, frame: 0, free_from: 0, search: None, plan: VecDeque::new(), rows_come: 0 }
    }

    /// As [`crate::Player::play`].
    pub fn play(&mut self, view: &View, nodes: u64) -> Buttons {
        let Some(cursor) = view.cursor().filter(|_| view.ending().is_none()) else { return Buttons::NONE };
        if view.frame() != self.frame {
            (self.search, self.free_from) = (None, view.frame().saturating_add(1));
            self.plan.clear();
        }
        self.frame = view.frame().saturating_add(1);
        if view.frame() < self.free_from {
            return Buttons::NONE;
        }
        let buttons = self.think(view, &cursor, nodes).unwrap_or_else(|| self.follow_plan(view, &cursor));
        if !buttons.is_empty() {
            // After a plan's last move it takes a moment to look at the well again.
            let look = self.skill.reaction.saturating_add(self.skill.linger_frames(view.rules()) / 3);
            let ready = view.frame().saturating_add(self.skill.tap_frames(view.rules()));
            self.free_from = ready.saturating_add(if self.plan.is_empty() { look } else { 0 });
        }
        buttons
    }

    /// The buttons for a frame with no plan; `None` once there is one.
    fn think(&mut self, view: &View, cursor: &CursorView, nodes: u64) -> Option<Buttons> {
        if !self.plan.is_empty() {
            return None;
        }
        if self.search.is_none() {
            if self.skill.nodes >= BUILDER_NODES && wants_row(view, cursor) {
                return Some(Buttons::HOLD);
            }
            self.search = self.begin_search(view, cursor);
        }
        let Some(search) = self.search.take_if(|search| search.advance(nodes)) else {
            return Some(Buttons::NONE);
        };
        self.decide(&search, cursor)
    }

    fn begin_search(&self, view: &View, cursor: &CursorView) -> Option<Search> {
        let (width, height) = (view.board().width(), view.board().height());
        if (0..width).any(|x| (0..height).any(|y| matches!(cursor.motion(x, y), Motion::Thrown(_)))) {
            return None;
        }
        let position = Position::of(view)?;
        let frames = position.frames_left.unwrap_or(u32::MAX);
        let is_hasty = position.is_chain_open || frames < FEW_FRAMES;
        let nodes = if is_hasty { self.skill.nodes.min(HASTY_NODES) } else { self.skill.nodes };
        let presses = u64::from(frames) * PLAN_SHARE / 100 / u64::from(self.skill.tap_frames(view.rules()));
        Some(Search::new(position, nodes, presses as u32))
    }

    fn decide(&mut self, search: &Search, cursor: &CursorView) -> Option<Buttons> {
        let (plans, position) = (search.plans(), &search.position);
        self.rows_come = position.rows_come;
        let Some(best) = plans.first() else {
            // Blocks that fit in no column whole are thrown where there is most room.
            let to = (0..position.pile.width()).min_by_key(|&x| position.pile.reach(x));
            let to = to.filter(|_| position.carried.is_some());
            self.plan.extend(to.map(|to| (Step::Throw { to: to as u8 }, position.pile)));
            return self.plan.is_empty().then_some(Buttons::HOLD);
        };
        let is_stuck = best.links == 0 && best.value <= search.idle_value() && position.carried.is_none();
        if is_stuck && !cursor.is_at_rest() {
            return Some(Buttons::NONE);
        }
        if is_stuck && cursor.rise().is_some() && self.chance.bool() && has_room(&position.pile) {
            return Some(Buttons::HOLD);
        }
        let passed = match () {
            // A move at random shakes up a stack in which nothing helps.
            () if is_stuck => self.chance.usize(..plans.len()),
            () if self.chance.f32() < self.skill.slips => self.chance.usize(1..=3) % plans.len(),
            () => 0,
        };
        let mut pile = position.pile;
        for &step in plans[passed].steps() {
            self.plan.push_back((step, pile));
            pile = position.after(pile, step).map_or(pile, |(after, _)| after);
        }
        None
    }

    /// Takes the cursor to the next move, and makes it once the blocks lie as they were meant to.
    fn follow_plan(&mut self, view: &View, cursor: &CursorView) -> Buttons {
        let Some(&(step, expected)) = self.plan.front() else { return Buttons::NONE };
        let (pile, at) = (cursor.pile(), cursor.at());
        let rows = cursor.rows_come().saturating_sub(self.rows_come);
        let lies_right = |x: usize| x < pile.width() && pile.has_column_of(&expected, x, rows);
        let (to, button, is_settled, is_right) = match step {
            Step::Swap { x, y } => {
                let to = (x.into(), usize::from(y) + rows as usize);
                let is_right = (0..expected.width()).all(lies_right) && cursor.can_swap(to.0, to.1);
                (to, Buttons::CW, cursor.is_at_rest(), is_right)
            }
            Step::Carry { from, to } => {
                let columns = [from, to].map(usize::from);
                let is_settled = columns.iter().all(|&x| is_still(cursor, x, view.board().height()));
                let is_right = columns.into_iter().all(lies_right) && cursor.carried().is_none();
                ((columns[0], at.1), Buttons::CCW, is_settled, is_right)
            }
            Step::Throw { to } => (
                (to.into(), at.1),
                Buttons::CW,
                true,
                cursor.carried().is_some() && usize::from(to) < pile.width(),
            ),
        };
        if is_settled && !is_right {
            self.plan.clear();
            return Buttons::NONE;
        }
        if at != to {
            return cursor.towards(to);
        }
        if !is_settled {
            return Buttons::NONE;
        }
        self.plan.pop_front();
        if let Step::Carry { to, .. } = step {
            self.plan.push_front((Step::Throw { to }, expected));
        }
        button
    }
}

fn has_room(pile: &Pile) -> bool {
    (0..pile.width()).all(|x| pile.reach(x) + FREE_ROWS <= pile.height())
}

fn wants_row(view: &View, cursor: &CursorView) -> bool {
    cursor.is_at_rest()
        && cursor.rise().is_some_and(|rise| rise.total >= QUICK_ROW_FRAMES)
        && view.pending_garbage() == 0
        && has_room(&cursor.pile())
}

//! What a search starts from, and the moves that it can make.

use stackwell_engine::cursor::{CursorView, Motion, Pile, Resolved};
use stackwell_engine::spec::{Cursor, CursorAction, Hue, Reading};
use stackwell_engine::{Buttons, View};

use super::Step;

/// The most frames of a chain that are played through to see where it leaves the stack.
const LONGEST_CHAIN: u32 = 3000;

#[derive(Clone)]
pub(super) struct Position {
    pub rules: Cursor,
    pub pile: Pile,
    pub cursor: (u8, u8),
    pub carried: Option<(Hue, u8)>,
    /// The columns in which nothing moves, a bit each.
    still: u16,
    /// The rows that had come by then.
    pub rows_come: u32,
    /// Frames at rest until the stack overflows, or `None` if no rows come.
    pub frames_left: Option<u32>,
    /// The moves that the stage still allows, if it limits them.
    pub moves_left: Option<u32>,
    /// The links of the chain that wins the stage, if one does.
    pub chain_wanted: Option<u32>,
    /// A quick match would be the next link of a chain.
    pub is_chain_open: bool,
    /// The game's units of garbage that are worth one row.
    pub per_row: f32,
}

pub(super) fn is_still(cursor: &CursorView, x: usize, height: usize) -> bool {
    (0..height).all(|y| cursor.motion(x, y) == Motion::Resting)
}

impl Position {
    pub fn of(view: &View) -> Option<Self> {
        let cursor = view.cursor().filter(|_| view.ending().is_none())?;
        if cursor.action() == CursorAction::Grab || cursor.is_at_rest() {
            return Self::as_it_stands(view);
        }
        let mut ahead = view.foresee();
        for _ in 0..LONGEST_CHAIN {
            ahead.step(Buttons::NONE, &mut |_| {});
            if ahead.view().cursor()?.is_at_rest() {
                break;
            }
        }
        Self::as_it_stands(&ahead.view())
    }

    fn as_it_stands(view: &View) -> Option<Self> {
        let cursor = view.cursor()?;
        let (pile, (x, y)) = (cursor.pile(), cursor.at());
        // A stack that hangs may fill the last row, and one that rises may not.
        let free_rows = pile.height() - view.board().pile_height() + usize::from(view.rules().hangs());
        let frames_left = cursor.rise().map(|rise| {
            let rising = rise.total.saturating_mul(free_rows as u32).saturating_sub(rise.elapsed);
            rising.saturating_add(cursor.stop_time())
        });
        let limit = view.targets().find(|target| target.loses && target.reading == Some(Reading::Pieces));
        Some(Self {
            rules: cursor.rules().clone(),
            pile,
            cursor: (x as u8, y as u8),
            carried: cursor.carried(),
            still: (0..pile.width())
                .fold(0, |all, x| all | u16::from(is_still(&cursor, x, pile.height())) << x),
            rows_come: cursor.rows_come(),
            frames_left,
            moves_left: limit.map(|limit| limit.min.saturating_sub(limit.now)),
            chain_wanted: view
                .targets()
                .find(|target| !target.loses && target.reading == Some(Reading::Chain))
                .map(|target| target.min),
            is_chain_open: cursor.links() > 0,
            per_row: view.rules().spec().garbage.per_row.into(),
        })
    }

    /// The moves worth trying on a pile. The first move must deal with what is being carried.
    pub fn steps(&self, pile: &Pile, is_first: bool) -> Vec<Step> {
        let columns = (0..pile.width() as u8).filter(|x| self.still >> x & 1 == 1);
        match self.rules.action {
            CursorAction::Grab if is_first && self.carried.is_some() => {
                columns.map(|to| Step::Throw { to }).collect()
            }
            CursorAction::Grab => {
                let carries = |from| {
                    columns.clone().filter(move |&to| to != from).map(move |to| Step::Carry { from, to })
                };
                columns.clone().flat_map(carries).collect()
            }
            _ => {
                let reach = |x: u8| pile.reach(x.into()).max(pile.reach(usize::from(x) + 1)) as u8;
                (0..pile.width() as u8 - 1)
                    .flat_map(|x| (0..reach(x)).map(move |y| Step::Swap { x, y }))
                    .collect()
            }
        }
    }

    /// The pile after a move, and what that cleared. `None` if it cannot be made.
    pub fn after(&self, mut pile: Pile, step: Step) -> Option<(Pile, Resolved)> {
        let resolved = match step {
            Step::Swap { x, y } => pile.swap(&self.rules, x.into(), y.into()),
            Step::Carry { from, to } => {
                let blocks = pile.pull(from.into())?;
                pile.throw(&self.rules, to.into(), blocks)
            }
            Step::Throw { to } => pile.throw(&self.rules, to.into(), self.carried?),
        };
        Some((pile, resolved?))
    }
}

impl Step {
    /// The presses that it takes from this cell, and where it leaves the cursor.
    pub(super) fn presses(self, (x, y): (u8, u8)) -> (u32, (u8, u8)) {
        let (presses, at) = match self {
            Self::Swap { x: to_x, y: to_y } => (x.abs_diff(to_x).max(y.abs_diff(to_y)) + 1, (to_x, to_y)),
            Self::Carry { from, to } => (x.abs_diff(from) + from.abs_diff(to) + 2, (to, y)),
            Self::Throw { to } => (x.abs_diff(to) + 1, (to, y)),
        };
        (presses.into(), at)
    }
}

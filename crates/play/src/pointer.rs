//! A mouse or a finger on a well with a cursor, as the taps that a player with keys would make.

use std::collections::VecDeque;

use stackwell_engine::cursor::{CursorView, Motion};
use stackwell_engine::spec::CursorAction;
use stackwell_engine::{Buttons, View};
use stackwell_scene::Touch;

/// Clicks beyond this many that wait are no longer what the player means.
const MOST_ERRANDS: usize = 8;

/// A cell of the stack, which moves with it as rows come.
#[derive(Clone, Copy)]
struct Spot {
    x: usize,
    y: usize,
    rows_come: u32,
}

impl Spot {
    fn cell(self, view: &View, cursor: &CursorView) -> (usize, usize) {
        let y = self.y.saturating_add(cursor.rows_come().wrapping_sub(self.rows_come) as usize);
        (self.x.min(view.board().width() - 1), y.min(view.board().height() - 1))
    }
}

#[derive(Clone, Copy)]
enum Errand {
    /// Takes the block that is now at `from` along its row to column `to`.
    Slide {
        from: Spot,
        to: usize,
        has_moved: bool,
    },
    /// Pulls from a column. With `may_throw`, blocks that are already in hand are thrown up it instead.
    Grab {
        x: usize,
        may_throw: bool,
    },
    Hurry,
}

#[derive(Default)]
pub(crate) struct Pointer {
    errands: VecDeque<Errand>,
    /// Where the cursor goes when there is no errand. It follows only a pointer that has clicked, so that a
    /// player with keys may knock the mouse.
    follows: Option<Spot>,
}

impl Pointer {
    /// Takes a touch on a cell of the player's field.
    pub fn touch(&mut self, (x, y): (u8, u8), touch: Touch, view: &View) {
        let Some(cursor) = view.cursor() else { return };
        let spot = Spot { x: x.into(), y: y.into(), rows_come: cursor.rows_come() };
        if touch != Touch::Hover || self.follows.is_some() {
            self.follows = Some(spot);
        }
        let errand = match (cursor.action(), touch, self.errands.back_mut()) {
            (_, Touch::Hover, _) | (CursorAction::Grab, Touch::Drag, _) => return,
            (CursorAction::Grab, ..) => Errand::Grab { x: spot.x, may_throw: touch == Touch::Press },
            (_, Touch::Drag, Some(Errand::Slide { to, .. })) => return *to = spot.x,
            (_, Touch::Drag, _) => return,
            // A click on a block and then on its neighbour swaps them, as a drag does.
            (_, Touch::Press, Some(Errand::Slide { from, to, has_moved: false }))
                if *to == from.x && from.x.abs_diff(spot.x) == 1 && from.cell(view, &cursor).1 == spot.y =>
            {
                return *to = spot.x;
            }
            (_, Touch::Press, _) => Errand::Slide { from: spot, to: spot.x, has_moved: false },
            (_, Touch::Erase, _) => Errand::Hurry,
        };
        if self.errands.len() < MOST_ERRANDS {
            self.errands.push_back(errand);
        }
    }

    /// The buttons for the next frame.
    pub fn buttons(&mut self, view: &View) -> Buttons {
        let Some(cursor) = view.cursor() else { return Buttons::NONE };
        // A button must come up before it can be pressed again.
        if !view.held().is_empty() {
            return Buttons::NONE;
        }
        let is_last = self.errands.len() == 1;
        let (buttons, is_done) = match self.errands.front_mut() {
            None => return self.follows.map_or(Buttons::NONE, |spot| cover(spot, view, &cursor)),
            Some(Errand::Hurry) => (Buttons::HOLD, true),
            Some(&mut Errand::Grab { x, may_throw }) => {
                match cursor.towards((x.min(view.board().width() - 1), 0)) {
                    Buttons::NONE if may_throw && cursor.carried().is_some() => (Buttons::CW, true),
                    Buttons::NONE => (Buttons::CCW, true),
                    way => (way, false),
                }
            }
            // The last block stays picked up, as the drag may go on.
            Some(Errand::Slide { from, to, .. }) if from.x == *to => match self.follows.filter(|_| is_last) {
                Some(spot) => (cover(spot, view, &cursor), false),
                None => (Buttons::NONE, true),
            },
            Some(Errand::Slide { from, to, has_moved }) => {
                let ((x, y), next) =
                    (from.cell(view, &cursor), if *to > from.x { from.x + 1 } else { from.x - 1 });
                let is_sliding = |x| matches!(cursor.motion(x, y), Motion::Swapping { .. });
                let left = x.min(next).min(view.board().width() - 2);
                match cursor.towards((left, y)) {
                    Buttons::NONE if is_sliding(x) || is_sliding(next) => (Buttons::NONE, false),
                    Buttons::NONE if cursor.can_swap(left, y) => {
                        (from.x, *has_moved) = (next, true);
                        (Buttons::CW, false)
                    }
                    // The block has matched or is about to fall, or its way is blocked.
                    Buttons::NONE => (Buttons::NONE, true),
                    way => (way, false),
                }
            }
        };
        if is_done {
            self.errands.pop_front();
        }
        buttons
    }
}

/// The directions that bring the cursor over a cell by the shortest way.
fn cover(spot: Spot, view: &View, cursor: &CursorView) -> Buttons {
    let (x, y) = spot.cell(view, cursor);
    let reaches_right = cursor.action() == CursorAction::Swap && x > cursor.at().0;
    cursor.towards((x - usize::from(reaches_right), y))
}

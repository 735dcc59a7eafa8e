//! Every place that the piece in play can reach in time, found by pressing buttons on copies of the game. So kicks,
//! quick turns and lock delays need no model, and a route needs no proof.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use stackwell_engine::spec::{DropLock, UpDrop};
use stackwell_engine::{Buttons, Event, Footing, Foresight, Placement, Turn, View};

use super::Move;
use crate::hands::Hands;
use crate::pilot::PlannedFrame;
use crate::shape::button_for;

/// A piece that has neither fallen nor locked in this many frames is given up on.
const PATIENCE: u32 = 600;
/// Frames for which a chain is followed, to see whether garbage comes in after it.
const LONGEST_CHAIN: u32 = 3000;

pub(super) struct Routes {
    /// The frames of every route, each with the place here of the frame before it.
    frames: Vec<(PlannedFrame, Option<usize>)>,
    /// Each move, with the frame on which it locks and the place of that in `frames`.
    ends: Vec<(Move, u32, usize)>,
}

/// A copy of the game, some way along a route.
#[derive(Clone)]
struct Branch<'a> {
    game: Foresight<'a>,
    hands: Hands,
    hold: bool,
    last: Option<usize>,
}

struct Explorer<'a> {
    routes: Routes,
    /// The first frame on which the piece may be hurried down.
    drops_from: u32,
    /// The frame of the earliest arrival at each place, without and with a hold.
    earliest: HashMap<(Placement, bool), u32>,
    branches: Vec<Option<Box<Branch<'a>>>>,
    waiting: BinaryHeap<Reverse<(u32, usize)>>,
}

impl Routes {
    pub fn find(view: &View, hands: Hands, drops_from: u32) -> Self {
        let mut explorer = Explorer {
            routes: Self { frames: Vec::new(), ends: Vec::new() },
            drops_from,
            earliest: HashMap::new(),
            branches: Vec::new(),
            waiting: BinaryHeap::new(),
        };
        let start = Box::new(Branch { game: view.foresee(), hands, hold: false, last: None });
        if view.can_hold() && (view.hold().is_some() || !view.previews().is_empty()) {
            explorer.press(Box::new(Branch { hold: true, ..*start }), &[Buttons::HOLD]);
        }
        explorer.arrive(start);
        while let Some(Reverse((_, index))) = explorer.waiting.pop() {
            if let Some(branch) = explorer.branches[index].take() {
                explorer.leave(branch);
            }
        }
        explorer.routes
    }

    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.ends.iter().map(|end| end.0)
    }

    /// Where the piece locks, and the buttons of each frame until then.
    pub fn plan(&self, view: &View, wanted: &Move) -> Option<(Placement, Vec<PlannedFrame>)> {
        let &(found, _, last) = self.ends.iter().find(|end| end.0.is_like(wanted, view.rules()))?;
        let backwards = std::iter::successors(Some(last), |&index| self.frames[index].1);
        let mut plan: Vec<_> = backwards.map(|index| self.frames[index].0).collect();
        plan.reverse();
        Some((found.at, plan))
    }

    /// Whether waiting garbage comes in before the next piece. The first and the last move are tried, since one
    /// may happen to cancel it.
    pub fn lets_garbage_in(&self, view: &View) -> bool {
        let plans = self.moves().take(1).chain(self.moves().last()).filter_map(|it| self.plan(view, &it));
        plans.into_iter().any(|(_, plan)| {
            let (mut game, mut came) = (view.foresee(), false);
            let mut listen =
                |event| came |= matches!(event, Event::GarbageFell { .. } | Event::GarbageRose { .. });
            plan.iter().for_each(|planned| game.step(planned.buttons, &mut listen));
            for _ in 0..LONGEST_CHAIN {
                if game.view().active().is_some() {
                    break;
                }
                game.step(Buttons::NONE, &mut listen);
            }
            came
        })
    }
}

impl<'a> Explorer<'a> {
    /// Plays a frame, and returns whether the piece is still in play. A lock ends a route.
    fn step(&mut self, branch: &mut Branch, buttons: Buttons) -> bool {
        let (view, mut locked) = (branch.game.view(), None);
        let frame = view.frame();
        branch.hands.hold_down(&view, buttons);
        self.routes.frames.push((PlannedFrame { frame, active: view.active(), buttons }, branch.last));
        let last = self.routes.frames.len() - 1;
        branch.last = Some(last);
        branch.game.step(buttons, &mut |event| {
            if let Event::Locked(at) = event {
                locked = Some(at);
            }
        });
        let view = branch.game.view();
        let Some(at) = locked else { return view.active().is_some() };
        let end = (Move { at, hues: view.active_hues(), hold: branch.hold }, frame, last);
        match self.routes.ends.iter_mut().find(|known| known.0.is_like(&end.0, view.rules())) {
            Some(known) if frame < known.1 => *known = end,
            Some(_) => {}
            None => self.routes.ends.push(end),
        }
        false
    }

    fn is_new(&self, branch: &Branch, at: Placement, frame: u32) -> bool {
        self.earliest.get(&(at, branch.hold)).is_none_or(|&earliest| frame < earliest)
    }

    fn arrive(&mut self, branch: Box<Branch<'a>>) {
        let (frame, active) = (branch.game.view().frame(), branch.game.view().active());
        if let Some(at) = active.filter(|&at| self.is_new(&branch, at, frame)) {
            self.earliest.insert((at, branch.hold), frame);
            self.waiting.push(Reverse((frame, self.branches.len())));
            self.branches.push(Some(branch));
        }
    }

    /// Tries each press that could take the piece somewhere new, and then lets it fall.
    fn leave(&mut self, branch: Box<Branch<'a>>) {
        let view = branch.game.view();
        let (rules, board, next) = (view.rules(), view.board(), view.frame().saturating_add(1));
        let is_earliest = |&at: &Placement| self.earliest.get(&(at, branch.hold)) == Some(&view.frame());
        let Some(at) = view.active().filter(is_earliest) else { return };
        let sides = [(Buttons::LEFT, -1), (Buttons::RIGHT, 1)];
        for (side, right) in sides {
            if rules.fits(board, at.moved(right, 0)) && self.is_new(&branch, at.moved(right, 0), next) {
                self.press(branch.clone(), &[side]);
            }
        }
        // Both hands work at once only where the piece falls too fast for one after the other.
        let rows_a_tap = view.gravity().numerator() as u64 * u64::from(branch.hands.tap);
        let is_hurried = 4 * rows_a_tap > view.gravity().denominator().into();
        for turn in Turn::ALL.into_iter().filter(|&turn| rules.facing(at).exit(turn).is_some()) {
            let (button, footing) = (button_for(turn), Footing::new(view.lock_progress().is_some(), true));
            match rules.turn(board, at, turn, footing) {
                Some(turned) if self.is_new(&branch, turned.at, next) => {
                    self.press(branch.clone(), &[button]);
                    for (side, _) in sides.into_iter().filter(|_| is_hurried) {
                        self.press(branch.clone(), &[button | side]);
                    }
                }
                None if rules.quick_turn(at).is_some_and(|over| self.is_new(&branch, over, next)) => {
                    self.press(branch.clone(), &[button, button]);
                }
                _ => {}
            }
        }
        let up = rules.spec().controls.up.drops;
        if up != UpDrop::Never && view.frame() >= self.drops_from {
            self.press(branch.clone(), &[Buttons::UP]);
        }
        // Down may lock the piece as it lands, so a last slide or kick has to wait for gravity.
        let is_landing = rules.fits(board, at.moved(0, -1)) && !rules.fits(board, at.moved(0, -2));
        if is_landing && rules.spec().controls.down.locks == DropLock::Landed {
            self.sink(branch.clone(), at, u32::MAX);
        }
        self.sink(branch, at, self.drops_from);
    }

    /// Presses each of these in turn, as soon as the hands can.
    fn press(&mut self, mut branch: Box<Branch<'a>>, presses: &[Buttons]) {
        for &buttons in presses {
            while !branch.hands.can_press(&branch.game.view(), buttons) {
                if !self.step(&mut branch, Buttons::NONE) {
                    return;
                }
            }
            if !self.step(&mut branch, buttons) {
                return;
            }
        }
        self.arrive(branch);
    }

    /// Waits until the piece has fallen a row or locked, with Down held from the frame `drops_from`.
    fn sink(&mut self, mut branch: Box<Branch<'a>>, from: Placement, drops_from: u32) {
        for _ in 0..PATIENCE {
            let view = branch.game.view();
            let needs_new_press = view.lock_progress().is_some()
                && view.rules().spec().controls.down.locks == DropLock::FreshPress;
            let is_down = view.frame() >= drops_from && !(needs_new_press && view.held().has(Buttons::DOWN));
            let has_waited = view.frame() == drops_from;
            if has_waited && view.rules().spec().controls.up.drops != UpDrop::Never {
                self.press(branch.clone(), &[Buttons::UP]);
            }
            if !self.step(&mut branch, if is_down { Buttons::DOWN } else { Buttons::NONE }) {
                return;
            }
            if branch.game.view().active() != Some(from) {
                return self.arrive(branch);
            }
        }
    }
}

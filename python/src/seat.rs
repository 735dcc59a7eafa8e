//! One game of an environment, from episode to episode.

use std::mem::{Discriminant, discriminant};
use std::sync::Arc;

use stackwell_engine::{Buttons, Phase, Placement};

use crate::driver::Gains;
use crate::moves::Listing;
use crate::observe::{COUNTERS, Cells, Layout, NO_MOVE, count_buttons, counters};
use crate::session::Session;

pub type Reward = fn(&Gains) -> f64;
pub const REWARDS: [(&str, Reward); 4] = [
    ("score", |gains| gains.points as f64),
    ("lines", |gains| gains.lines.into()),
    ("attack", |gains| gains.attack.into()),
    ("pieces", |gains| gains.pieces.into()),
];
pub const TOTALS: [&str; 4] = ["score", "lines", "pieces", "frame"];

/// What all the games have in common.
pub struct Terms {
    pub layout: Layout,
    /// The buttons of each action. There are none if actions are placements.
    pub buttons: Vec<Buttons>,
    pub frame_skip: u32,
    pub reward: Reward,
    pub max_steps: u64,
    /// The rules have triggers, which may change what is shown with no event.
    pub is_restless: bool,
}

/// What a step returns, other than its planes.
#[derive(Clone, Copy, Default)]
pub struct Report {
    pub reward: f64,
    pub totals: [i64; TOTALS.len()],
    pub counters: [i32; COUNTERS],
    pub is_terminated: bool,
    pub is_truncated: bool,
}

#[derive(Clone)]
pub struct Seat {
    pub session: Session,
    /// Gives the seeds of its later games.
    pub seeds: fastrand::Rng,
    pub steps: u64,
    pub listing: Option<Arc<Listing>>,
    /// The move of each action.
    pub moves: Vec<u16>,
    pub report: Report,
    /// The phase and the piece of its last observation, if no event has outdated the rest of that.
    shown: Option<(Discriminant<Phase>, Option<Placement>)>,
}

impl Seat {
    pub fn new(session: Session, seeds: u64) -> Self {
        let (seeds, report) = (fastrand::Rng::with_seed(seeds), Report::default());
        Self { session, seeds, steps: 0, listing: None, moves: Vec::new(), report, shown: None }
    }

    #[inline]
    pub fn has_ended(&self) -> bool {
        self.report.is_terminated || self.report.is_truncated
    }

    pub fn reset(&mut self, terms: &Terms, seed: Option<u32>) {
        if let Some(seed) = seed {
            self.seeds.seed(seed.into());
        }
        self.session.restart(seed.unwrap_or_else(|| self.seeds.u32(..)));
        if terms.layout.actions > 0 {
            self.session.drive(|driver| driver.await_piece());
        }
        (self.steps, self.report, self.shown) = Default::default();
        self.list(terms);
    }

    #[inline]
    pub fn step(&mut self, terms: &Terms, action: usize) {
        let gains = match terms.buttons.get(action) {
            Some(&held) => self.session.step(held, terms.frame_skip),
            None => self.place(terms, action),
        };
        if gains.is_eventful {
            self.shown = None;
        }
        self.steps += 1;
        let is_over = self.session.view().ending().is_some();
        let is_stuck = !is_over && self.listing.as_ref().is_some_and(|listing| listing.moves.is_empty());
        self.report.reward = (terms.reward)(&gains);
        self.report.is_terminated = is_over;
        self.report.is_truncated = is_stuck || self.steps >= terms.max_steps;
    }

    #[inline(never)]
    fn place(&mut self, terms: &Terms, action: usize) -> Gains {
        let index = Some(self.moves[action]).filter(|&index| index != NO_MOVE).unwrap_or(0);
        let listing = self.listing.take().filter(|listing| !listing.moves.is_empty());
        let gains = listing.map(|listing| self.session.place(&listing, index.into()));
        self.list(terms);
        gains.unwrap_or_default()
    }

    pub fn list(&mut self, terms: &Terms) {
        if terms.layout.actions > 0 {
            terms.layout.assign(self.listing.insert(self.session.listing()), &mut self.moves);
        }
    }

    /// Writes its observation into the cells of game number `game`. With frame actions those still have its last
    /// one, since on most frames only the piece moves. With placements they are zeros.
    #[inline]
    pub fn observe(&mut self, terms: &Terms, cells: &mut Cells, game: usize) {
        let view = self.session.view();
        let (phase, active) = (view.phase(), view.active());
        let score = view.score().min(i64::MAX as u64) as i64;
        self.report.totals = [score, view.lines().into(), view.pieces().into(), view.frame().into()];
        match self.shown {
            Some((old_phase, old_piece)) if old_phase == discriminant(&phase) => {
                if old_piece != active {
                    terms.layout.move_piece(&view, cells, game);
                }
                count_buttons(&view, &mut self.report.counters);
            }
            _ => {
                let mut cells = terms.layout.of_game(cells, game);
                if self.listing.is_none() {
                    cells.iter_mut().filter(|plane| !plane.is_empty()).for_each(|plane| plane.fill(0));
                }
                terms.layout.write(&view, self.listing.as_deref().map(|it| (it, &self.moves[..])), cells);
                self.report.counters = counters(&view);
            }
        }
        let is_still = !(terms.is_restless
            || self.listing.is_some()
            || matches!(phase, Phase::Settling | Phase::Cursor));
        self.shown = is_still.then_some((discriminant(&phase), active));
    }
}

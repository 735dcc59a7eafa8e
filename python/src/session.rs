//! A game with all that goes with it: its rules, the buttons so far, and its legal placements.

use std::sync::Arc;

use stackwell_engine::{Buttons, Game, Setup, View};

use crate::driver::{Driver, Gains, Live, Run};
use crate::moves::Listing;
use crate::rules::RuleSet;

/// Runs of buttons that a copy of a game may have to copy. Older ones are shared.
const RECENT_RUNS: usize = 512;

#[derive(Clone)]
pub struct Session {
    pub rules: Arc<RuleSet>,
    pub setup: Arc<Setup>,
    pub tap_rate: f32,
    /// The setup and the buttons make this game. They do not if it had opponents, or its handling changed.
    pub is_recorded: bool,
    pub is_seed_chosen: bool,
    live: Box<Live>,
    earlier: Arc<Vec<Arc<[Run]>>>,
    recent: Vec<Run>,
    listing: Option<Arc<Listing>>,
}

impl Session {
    pub fn new(rules: Arc<RuleSet>, setup: Setup, tap_rate: f32) -> Self {
        Self {
            rules,
            live: Box::new(Live::new(Game::new(&setup))),
            setup: Arc::new(setup),
            tap_rate,
            is_recorded: true,
            is_seed_chosen: true,
            earlier: Arc::default(),
            recent: Vec::new(),
            listing: None,
        }
    }

    pub fn restart(&mut self, seed: u32) {
        let setup = self.setup.with_seed(seed);
        self.live.restart(&setup);
        *Arc::make_mut(&mut self.setup) = setup;
        Arc::make_mut(&mut self.earlier).clear();
        self.recent.clear();
        (self.is_recorded, self.is_seed_chosen, self.listing) = (true, true, None);
    }

    /// Goes to a state that its buttons do not lead to.
    pub fn jump_to(&mut self, game: &Game) {
        (*self.live, self.is_recorded, self.listing) = (Live::new(*game), false, None);
    }

    #[inline]
    pub fn view(&self) -> View<'_> {
        self.live.game.view(&self.setup)
    }

    pub fn runs(&self) -> impl Iterator<Item = Run> + '_ {
        self.earlier.iter().flat_map(|runs| runs.iter()).chain(&self.recent).copied()
    }

    #[inline(always)]
    pub fn drive(&mut self, play: impl FnOnce(&mut Driver)) -> Gains {
        let totals = |view: View| (view.score(), view.pieces(), view.frame());
        let before = totals(self.view());
        self.listing = None;
        let mut driver = Driver::new(&self.setup, &mut self.live, &mut self.recent);
        play(&mut driver);
        let (tally, after) = (driver.tally, totals(driver.view()));
        if self.recent.len() >= RECENT_RUNS {
            self.share_runs();
        }
        Gains {
            points: after.0.wrapping_sub(before.0) as i64,
            pieces: after.1.saturating_sub(before.1),
            frames: after.2 - before.2,
            ..tally.gains
        }
    }

    #[cold]
    fn share_runs(&mut self) {
        Arc::make_mut(&mut self.earlier).push(self.recent.drain(..).collect());
    }

    #[inline]
    pub fn step(&mut self, held: Buttons, frames: u32) -> Gains {
        self.drive(|driver| {
            for _ in 0..frames {
                driver.step(held);
                if driver.is_over() {
                    break;
                }
            }
        })
    }

    pub fn is_between_pieces(&self) -> bool {
        let view = self.view();
        view.active().is_none() && view.ending().is_none()
    }

    /// The game as its next piece enters, if none is in play.
    pub fn ahead(&self) -> Option<Self> {
        self.is_between_pieces().then(|| {
            let mut ahead = self.clone();
            ahead.drive(|driver| driver.await_piece());
            ahead
        })
    }

    /// The moves of the piece in play.
    pub fn listing(&mut self) -> Arc<Listing> {
        let Self { listing, live, setup, rules, tap_rate, .. } = self;
        let list = || {
            let in_force = live.game.view(setup).rules();
            // As players count, a second is a whole number of frames.
            let second = f64::from(in_force.spec().timing.frame_rate).round() as f32;
            let tap = ((second / *tap_rate).ceil() as u32).max(2);
            Arc::new(Listing::of(live, setup, rules.shapes(in_force), tap))
        };
        listing.get_or_insert_with(list).clone()
    }

    /// Plays a move of its listing, and goes on until the next piece is in play.
    pub fn place(&mut self, listing: &Listing, index: usize) -> Gains {
        self.drive(|driver| {
            listing.play(&listing.moves[index], driver);
            driver.await_piece();
        })
    }
}

//! A player's own game, which runs ahead of the confirmed match and is never rolled back.
//!
//! Only garbage can reach it from outside, and that travels for longer than a guess can last. It is kept
//! apart from the predicted match, which stops at a verdict that may be a wrong guess.

use std::collections::VecDeque;

use stackwell_engine::{Buttons, Event, Game, Match, Setup};

pub(super) struct Own {
    pub(super) seat: usize,
    pub(super) game: Game,
    /// Ticks run.
    pub(super) tick: u32,
    /// Confirmed attacks on their way here: the tick of arrival, and the rows.
    pub(super) attacks: VecDeque<(u32, u32)>,
}

impl Own {
    pub(super) fn new(start: &Match, seat: usize) -> Self {
        Self { seat, game: start.games()[seat], tick: 0, attacks: VecDeque::new() }
    }

    /// As [`Match::will_step`].
    pub(super) fn will_step(&self, setups: &[Setup; 2]) -> bool {
        Match::steps_on(setups, self.tick)[self.seat]
    }

    pub(super) fn step(&mut self, setups: &[Setup; 2], held: Buttons, events: &mut Vec<Event>) {
        if self.will_step(setups) {
            self.game.step(&setups[self.seat], held, &mut |event| events.push(event));
        }
        let arrivals = std::iter::from_fn(|| self.attacks.pop_front_if(|(tick, _)| *tick <= self.tick));
        let rows = arrivals.fold(0, |all: u32, (_, rows)| all.saturating_add(rows));
        self.game.receive(&setups[self.seat], rows.min(u16::MAX.into()));
        self.tick += 1;
    }
}

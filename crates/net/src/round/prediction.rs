//! A player's present, which runs ahead of the confirmed match.

use std::collections::VecDeque;

use stackwell_engine::{Buttons, Event, Game, Match, PlayerId, Tick, View};

pub(super) struct Prediction {
    pub(super) seat: PlayerId,
    /// The moment that our game has reached.
    pub(super) tick: Tick,
    /// Our game, which is never rolled back: only garbage reaches it from outside, and that travels for
    /// longer than a guess can last. It is kept apart from `guess`, which may end on a wrong guess.
    game: Game,
    /// Confirmed attacks on their way to us: the tick of arrival, and the rows.
    pub(super) attacks: VecDeque<(Tick, u32)>,
    /// The confirmed match, stepped on to `tick`, for drawing the other players.
    guess: Match,
}

impl Prediction {
    pub(super) fn new(start: &Match, seat: PlayerId) -> Self {
        let game = *start.game(seat);
        Self { seat, tick: Tick::START, game, attacks: VecDeque::new(), guess: start.clone() }
    }

    pub(super) fn view(&self, player: PlayerId) -> View<'_> {
        let game = if player == self.seat { &self.game } else { self.guess.game(player) };
        game.view(self.guess.setup(player))
    }

    /// Whether the next tick steps our game. A slower game skips ticks.
    pub(super) fn will_step(&self) -> bool {
        self.guess.steps_on(self.seat, self.tick)
    }

    /// Runs one tick of our game, as the match will when that tick is confirmed.
    pub(super) fn step(&mut self, held: Buttons, listen: &mut dyn FnMut(PlayerId, Event)) {
        let setup = self.guess.setup(self.seat);
        if self.will_step() {
            self.game.step(setup, held, &mut |event| listen(self.seat, event));
        }
        let arrivals = std::iter::from_fn(|| self.attacks.pop_front_if(|(tick, _)| *tick <= self.tick));
        let rows = arrivals.fold(0, |all: u32, (_, rows)| all.saturating_add(rows));
        self.game.receive(setup, rows.min(u16::MAX.into()));
        self.tick = self.tick + 1;
    }

    /// Guesses the present afresh. Each player presses what is `unconfirmed`, and then holds the last buttons.
    pub(super) fn guess(&mut self, confirmed: &Match, unconfirmed: &[VecDeque<Buttons>]) {
        self.guess.restore(confirmed);
        let mut held = [Buttons::NONE; Match::MAX_PLAYERS];
        for ahead in 0..self.tick.since(confirmed.tick()) as usize {
            for ((held, known), view) in held.iter_mut().zip(unconfirmed).zip(self.guess.views()) {
                *held = known.get(ahead).copied().unwrap_or(view.held());
            }
            self.guess.step(&held, &mut |_, _| {});
        }
    }
}

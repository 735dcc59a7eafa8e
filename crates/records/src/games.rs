//! One game or a match of two in play, behind one face.

use stackwell_engine::{Buttons, Event, Game, Match, Verdict, View};

use crate::Lineup;

/// A lineup's games at one moment.
#[derive(Clone, Debug)]
pub struct Games {
    lineup: Lineup,
    pub(crate) state: State,
}

/// What a snapshot has to keep.
#[derive(Clone, Debug)]
pub(crate) enum State {
    Solo(Box<Game>),
    Versus(Box<Match>),
}

impl Games {
    pub fn new(lineup: Lineup) -> Self {
        let state = match &lineup {
            Lineup::Solo(setup) => State::Solo(Box::new(Game::new(setup))),
            Lineup::Versus(setups, contest) => State::Versus(Box::new(Match::new(setups, *contest))),
        };
        Self { lineup, state }
    }

    pub fn lineup(&self) -> &Lineup {
        &self.lineup
    }

    /// One game for each player.
    pub fn all(&self) -> &[Game] {
        match &self.state {
            State::Solo(game) => std::slice::from_ref(game),
            State::Versus(contest) => contest.games(),
        }
    }

    /// # Panics
    /// If there is no such player.
    pub fn view(&self, player: usize) -> View<'_> {
        self.all()[player].view(&self.lineup.setups()[player])
    }

    pub fn views(&self) -> impl Iterator<Item = View<'_>> {
        self.all().iter().zip(self.lineup.setups()).map(|(game, setup)| game.view(setup))
    }

    /// Ticks stepped. Alone, a tick is a frame.
    pub fn tick(&self) -> u32 {
        match &self.state {
            State::Solo(game) => game.frame(),
            State::Versus(contest) => contest.tick(),
        }
    }

    pub fn verdict(&self) -> Option<Verdict> {
        match &self.state {
            State::Solo(_) => None,
            State::Versus(contest) => contest.verdict(),
        }
    }

    pub fn is_over(&self) -> bool {
        match &self.state {
            State::Solo(game) => game.ending().is_some(),
            State::Versus(contest) => contest.verdict().is_some(),
        }
    }

    /// Whose buttons the next tick reads. The slower game of a match skips ticks.
    pub fn will_step(&self) -> [bool; 2] {
        match (&self.state, &self.lineup) {
            (State::Versus(contest), Lineup::Versus(setups, _)) => contest.will_step(setups),
            _ => [true, false],
        }
    }

    /// Plays one tick. `listen` gets each event with its player.
    pub fn step(&mut self, held: [Buttons; 2], listen: &mut dyn FnMut(usize, Event)) {
        match (&mut self.state, &self.lineup) {
            (State::Solo(game), Lineup::Solo(setup)) => {
                game.step(setup, held[0], &mut |event| listen(0, event))
            }
            (State::Versus(contest), Lineup::Versus(setups, _)) => contest.step(setups, held, listen),
            _ => unreachable!("the state was begun from the lineup"),
        }
    }

    /// The halves of every player's digest, folded by XOR, with the second player's turned by a bit so that
    /// two equal games do not cancel.
    pub(crate) fn digest(&self) -> u32 {
        let halves = self.views().map(|view| view.digest()).map(|it| it as u32 ^ (it >> 32) as u32);
        halves.zip(0..).fold(0, |all, (digest, player)| all ^ digest.rotate_left(player))
    }
}

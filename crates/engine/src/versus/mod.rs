//! A match: the games of one to eight players, stepped together.

mod placings;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::game::Attack;
use crate::spec::Ratio;
use crate::{Buttons, Event, Game, Handling, PlayerId, Setup, SetupError, Tick, View};
use placings::Placings;
pub use placings::Verdict;

/// What players compete at. In either contest, players who race to a goal are placed as they reach it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Contest {
    /// Clears send garbage, and the last player who has not topped out wins.
    Garbage {
        /// Ticks until an attack reaches its receiver, and can be cancelled: at most [`Match::MAX_TRAVEL`].
        travel: u8,
    },
    /// Nothing is sent, timing does not affect the pieces, and the highest score wins.
    Score,
}

/// A match was given this many setups, which is too few or too many.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a match has 1 to {max} players, not {0}", max = Match::MAX_PLAYERS)]
pub struct PlayerCountError(usize);

/// Games that tick together at the fastest one's frame rate. A clone is a saved state, and shares the setups.
///
/// A method that takes a [`PlayerId`] panics if the match has no such player.
#[derive(Clone, Debug)]
pub struct Match {
    setups: Arc<[Setup]>,
    contest: Option<Contest>,
    rate: Ratio,
    seats: Vec<Seat>,
    placings: Placings,
    tick: Tick,
}

/// What a match keeps for one player.
#[derive(Clone, Copy, Debug)]
struct Seat {
    game: Game,
    /// Chosen between ticks, so that the order in which games are stepped cannot affect it.
    target: PlayerId,
    /// What was left over when the player's attacks were last exchanged for another game's units.
    change: u8,
    /// Attacks on their way to this player, in a ring by their tick of arrival.
    in_flight: [Attack; Match::MAX_TRAVEL as usize + 1],
}

impl Match {
    /// The most players in a match.
    pub const MAX_PLAYERS: usize = 8;
    /// The most ticks that an attack can travel for.
    pub const MAX_TRAVEL: u8 = 63;

    /// A match of one, which plays exactly as a bare [`Game`] does.
    pub fn solo(setup: Setup) -> Self {
        Self::begin(vec![setup], None)
    }

    /// A match before its first tick, with a player for each setup. A player alone has no contest.
    pub fn new(setups: Vec<Setup>, contest: Contest) -> Result<Self, PlayerCountError> {
        match setups.len() {
            1 => Ok(Self::begin(setups, None)),
            2..=Self::MAX_PLAYERS => Ok(Self::begin(setups, Some(contest))),
            count => Err(PlayerCountError(count)),
        }
    }

    /// A match before its first tick, with the same contest and other setups.
    ///
    /// # Panics
    /// Unless there is one setup for each player of this match.
    #[must_use]
    pub fn with_setups(&self, setups: Vec<Setup>) -> Self {
        assert_eq!(setups.len(), self.seats.len(), "each player needs one setup");
        Self::begin(setups, self.contest)
    }

    fn begin(setups: Vec<Setup>, contest: Option<Contest>) -> Self {
        let seat = |(setup, player): (&Setup, usize)| Seat {
            game: Game::begin(setup, contest),
            target: PlayerId::new((player + 1) % setups.len()),
            change: 0,
            in_flight: [Attack::default(); _],
        };
        let seats = setups.iter().zip(0..).map(seat).collect();
        let faster = |one: Ratio, other: Ratio| {
            let (frames, seconds) = one.terms();
            let (other_frames, other_seconds) = other.terms();
            if frames * other_seconds >= other_frames * seconds { one } else { other }
        };
        let rate = setups.iter().map(frame_rate).fold(Ratio::whole(0), faster);
        let placings = Placings::new(setups.len());
        Self { setups: setups.into(), contest, rate, seats, placings, tick: Tick::START }
    }

    /// Goes to the moment of `saved`, without allocating, and keeps its own setups. `saved` must be a clone
    /// of this match, or of one that differs only in keys that do not affect play.
    pub fn restore(&mut self, saved: &Self) {
        self.seats.copy_from_slice(&saved.seats);
        self.placings = saved.placings;
        self.tick = saved.tick;
    }

    /// As [`Game::set_handling`], for one player.
    pub fn set_handling(&mut self, player: PlayerId, handling: Handling) -> Result<(), SetupError> {
        self.seats[player].game.set_handling(&self.setups[player], handling)
    }

    /// Each player's setup.
    pub fn setups(&self) -> &[Setup] {
        &self.setups
    }

    /// One player's setup.
    pub fn setup(&self, player: PlayerId) -> &Setup {
        &self.setups[player]
    }

    /// What the players compete at, or `None` for a player alone.
    pub fn contest(&self) -> Option<Contest> {
        self.contest
    }

    /// Whether there is only one player.
    #[inline]
    pub fn is_solo(&self) -> bool {
        self.contest.is_none()
    }

    /// Every player, in order.
    pub fn players(&self) -> impl ExactSizeIterator<Item = PlayerId> + DoubleEndedIterator + Clone + use<> {
        PlayerId::all(self.seats.len())
    }

    /// Ticks a second.
    pub fn rate(&self) -> Ratio {
        self.rate
    }

    /// The present moment. Alone, a tick is a frame.
    #[inline]
    pub fn tick(&self) -> Tick {
        self.tick
    }

    /// One player's game.
    #[inline]
    pub fn game(&self, player: PlayerId) -> &Game {
        &self.seats[player].game
    }

    /// One player's game, as players see it.
    pub fn view(&self, player: PlayerId) -> View<'_> {
        self.game(player).view(self.setup(player))
    }

    /// Every player's view, in order.
    pub fn views(&self) -> impl ExactSizeIterator<Item = View<'_>> {
        self.players().map(|player| self.view(player))
    }

    /// Who receives this player's attacks: the next player in order who is still in the game.
    pub fn target(&self, player: PlayerId) -> PlayerId {
        self.seats[player].target
    }

    /// Whether the next tick reads this player's buttons. A slower game skips ticks, and a player who has
    /// a place plays no more.
    pub fn will_step(&self, player: PlayerId) -> bool {
        self.placings()[player].is_none() && self.steps_on(player, self.tick)
    }

    /// Whether this player's frame rate gives a frame to the tick that begins at this moment.
    pub fn steps_on(&self, player: PlayerId, tick: Tick) -> bool {
        let own = frame_rate(self.setup(player));
        let (frames, seconds) = own.terms();
        let (ticks, tick_seconds) = self.rate.terms();
        let frames_by =
            |tick: u128| (tick * u128::from(frames * tick_seconds)).div_ceil((seconds * ticks).into());
        own == self.rate || frames_by(u128::from(tick.0) + 1) > frames_by(tick.0.into())
    }

    /// Steps every game and then exchanges attacks, so that nobody goes first. `held` has each player's
    /// buttons, and a player beyond its end holds none. A match that is over stays as it is.
    #[inline]
    pub fn step(&mut self, held: &[Buttons], listen: &mut dyn FnMut(PlayerId, Event)) {
        if self.is_over() {
            return;
        }
        if let ([seat], [setup]) = (&mut self.seats[..], &*self.setups) {
            let buttons = held.first().copied().unwrap_or_default();
            seat.game.step(setup, buttons, &mut |event| listen(PlayerId::FIRST, event));
            if seat.game.ending().is_some() {
                self.judge();
            }
        } else {
            self.step_contest(held, listen);
        }
        self.tick = self.tick + 1;
    }

    fn step_contest(&mut self, held: &[Buttons], listen: &mut dyn FnMut(PlayerId, Event)) {
        let now = self.tick.0 as usize;
        let slot = |travel: u8| (now + usize::from(travel)) % (usize::from(Self::MAX_TRAVEL) + 1);
        let travel = match self.contest {
            Some(Contest::Garbage { travel }) => Some(travel.min(Self::MAX_TRAVEL)),
            _ => None,
        };
        for player in self.players() {
            if !self.will_step(player) {
                continue;
            }
            let buttons = held.get(player.index()).copied().unwrap_or_default();
            let mut sent = 0u16;
            self.seats[player].game.step(&self.setups[player], buttons, &mut |event| {
                if let Event::Attacked { rows, .. } = event {
                    sent = sent.saturating_add(rows.try_into().unwrap_or(u16::MAX));
                }
                listen(player, event);
            });
            if let Some(travel) = travel.filter(|_| sent > 0) {
                self.launch(player, sent, slot(travel));
            }
        }
        for player in self.players() {
            let (game, target) = (self.game(player), self.target(player));
            let goes_on =
                game.chain.is_attacking && game.ending().is_none() && self.placings()[player].is_none();
            if let Some(travel) = travel.filter(|_| goes_on) {
                self.seats[target].in_flight[slot(travel)].goes_on = true;
            }
        }
        for (seat, setup) in self.seats.iter_mut().zip(&*self.setups) {
            seat.game.take_attack(setup, std::mem::take(&mut seat.in_flight[slot(0)]));
        }
        if self.seats.iter().any(|seat| seat.game.ending().is_some()) {
            self.judge();
        }
    }

    /// Sends an attack on its way, in its target's units.
    fn launch(&mut self, player: PlayerId, sent: u16, slot: usize) {
        let target = self.target(player);
        let [own, other] =
            [player, target].map(|it| u32::from(self.setup(it).rules().spec().garbage.per_row));
        let seat = &mut self.seats[player];
        let (worth, hues) = (u32::from(sent) * other + u32::from(seat.change), seat.game.incoming.last_sent);
        seat.change = (worth % own) as u8;
        let attack = &mut self.seats[target].in_flight[slot];
        attack.rows = attack.rows.saturating_add((worth / own).try_into().unwrap_or(u16::MAX));
        attack.hues = hues;
    }

    /// A checksum of every [`View::digest`], the same on every machine and in every release: the two halves
    /// of each are XORed and rotated left by the player's index, so that equal games do not cancel, and
    /// the results are XORed.
    pub fn digest(&self) -> u32 {
        let halves = self.views().map(|view| view.digest()).map(|it| it as u32 ^ (it >> 32) as u32);
        halves.zip(0..).fold(0, |all, (digest, player)| all ^ digest.rotate_left(player))
    }
}

fn frame_rate(setup: &Setup) -> Ratio {
    setup.rules().spec().timing.frame_rate
}

//! A match: the games of one to eight players, stepped together.

mod exchange;
mod placings;
mod targeting;
mod terms;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::random::Generator;
use crate::spec::Ratio;
use crate::{Buttons, Event, Game, Handling, PlayerId, Setup, SetupError, Tick, View};
use placings::Placings;
pub use placings::{Standing, Verdict};
pub use targeting::Targeting;
pub use terms::{MatchError, Side, Team, Terms};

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

/// Games that tick together at the fastest one's frame rate. A clone is a saved state, and shares the setups.
///
/// A method that takes a [`PlayerId`] panics if the match has no such player.
#[derive(Clone, Debug)]
pub struct Match {
    setups: Arc<[Setup]>,
    contest: Option<Contest>,
    terms: Arc<Terms>,
    rate: Ratio,
    seats: Vec<Seat>,
    placings: Placings,
    /// For targets.
    chance: Generator,
    tick: Tick,
}

/// What a match keeps for one player.
#[derive(Clone, Copy, Debug)]
struct Seat {
    game: Game,
    /// Chosen between ticks, so that the order in which games are stepped cannot affect it.
    target: PlayerId,
    /// Those whom the player may attack, a bit each.
    rivals: u8,
    /// The player has attacked since the target was chosen.
    has_attacked: bool,
    /// For each target, the parts of a unit that were left over from the last attack.
    change: [u32; Match::MAX_PLAYERS],
    /// Attacks on their way to this player, by their tick of arrival.
    in_flight: exchange::Ring,
    /// Whose attack arrived last, and when.
    last_hit: Option<(PlayerId, Tick)>,
    /// The player's end has been credited to whoever caused it.
    is_counted_out: bool,
    standing: Standing,
}

impl Match {
    /// The most players in a match.
    pub const MAX_PLAYERS: usize = 8;
    /// The most ticks that an attack can travel for.
    pub const MAX_TRAVEL: u8 = 63;

    /// A match of one, which plays exactly as a bare [`Game`] does.
    pub fn solo(setup: Setup) -> Self {
        Self::begin(vec![setup], None, Arc::default())
    }

    /// A match before its first tick, with a player for each setup just as it is, on the default [`Terms`].
    /// A player alone has no contest.
    pub fn new(setups: Vec<Setup>, contest: Contest) -> Result<Self, MatchError> {
        Self::on_terms(setups, contest, Terms::default())
    }

    /// As [`Match::new`], on other terms.
    pub fn on_terms(setups: Vec<Setup>, contest: Contest, terms: Terms) -> Result<Self, MatchError> {
        match setups.len() {
            1 => Ok(Self::begin(setups, None, Arc::default())),
            count @ 2..=Self::MAX_PLAYERS => {
                terms.check(count).map(|()| Self::begin(setups, Some(contest), terms.into()))
            }
            count => Err(MatchError::Players(count)),
        }
    }

    /// As [`Match::on_terms`], with the rules fitted to the contest. For garbage they lose their goals of lines,
    /// levels and time, their credit rolls and any forgiveness of a top-out, so that the last player standing wins.
    pub fn versus(mut setups: Vec<Setup>, contest: Contest, terms: Terms) -> Result<Self, MatchError> {
        if setups.len() > 1 && matches!(contest, Contest::Garbage { .. }) {
            setups = setups.into_iter().map(terms::to_the_last).collect();
        }
        Self::on_terms(setups, contest, terms)
    }

    /// A match before its first tick, with the same contest and terms, and other setups.
    ///
    /// # Panics
    /// Unless there is one setup for each player of this match.
    #[must_use]
    pub fn with_setups(&self, setups: Vec<Setup>) -> Self {
        assert_eq!(setups.len(), self.seats.len(), "each player needs one setup");
        Self::begin(setups, self.contest, self.terms.clone())
    }

    fn begin(setups: Vec<Setup>, contest: Option<Contest>, terms: Arc<Terms>) -> Self {
        let seat = |(setup, player): (&Setup, PlayerId)| {
            let mut game = Game::begin(setup, contest);
            if contest == Some(Contest::Score) {
                game.totals.score = game.totals.score.saturating_add(terms.side(player).points.into());
            }
            Seat {
                game,
                target: player,
                rivals: 0,
                has_attacked: false,
                change: [0; _],
                in_flight: [exchange::Arrival::default(); _],
                last_hit: None,
                is_counted_out: false,
                standing: Standing::default(),
            }
        };
        let seats = setups.iter().zip(PlayerId::all(setups.len())).map(seat).collect();
        let faster = |one: Ratio, other: Ratio| {
            let (frames, seconds) = one.terms();
            let (other_frames, other_seconds) = other.terms();
            if frames * other_seconds >= other_frames * seconds { one } else { other }
        };
        let rate = setups.iter().map(frame_rate).fold(Ratio::whole(0), faster);
        let placings = Placings::new(setups.len());
        let chance = Generator::for_holes(!setups[0].seed().rotate_left(16));
        let mut game =
            Self { setups: setups.into(), contest, terms, rate, seats, placings, chance, tick: Tick::START };
        game.aim(true);
        game
    }

    /// Goes to the moment of `saved`, without allocating, and keeps its own setups. `saved` must be a clone
    /// of this match, or of one that differs only in keys that do not affect play.
    pub fn restore(&mut self, saved: &Self) {
        self.seats.copy_from_slice(&saved.seats);
        self.placings = saved.placings;
        self.chance = saved.chance;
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

    /// The teams, handicaps and rules of attack.
    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    /// One player's team.
    pub fn team(&self, player: PlayerId) -> Option<Team> {
        self.terms.side(player).team
    }

    /// Whether two players win or lose together, as a player does with itself.
    pub fn are_allies(&self, one: PlayerId, other: PlayerId) -> bool {
        one == other || self.team(one).is_some() && self.team(one) == self.team(other)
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

    /// Whether the next tick reads this player's buttons. A slower game skips ticks.
    pub fn will_step(&self, player: PlayerId) -> bool {
        self.is_playing(player) && self.steps_on(player, self.tick)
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
            self.tick = self.tick + 1;
        } else {
            self.step_contest(held, listen);
        }
    }

    /// Plays tick after tick, exactly as [`Match::step`] does. `buttons` has each player's for the first tick, then
    /// for the second, and so on. A player alone gets the speed of [`Game::step_through`].
    pub fn step_through(&mut self, buttons: &[Buttons], mut listen: Option<&mut dyn FnMut(PlayerId, Event)>) {
        if let ([seat], [setup]) = (&mut self.seats[..], &*self.setups)
            && seat.game.ending().is_none()
        {
            let frames = match listen {
                Some(listen) => {
                    seat.game.step_through(setup, buttons, Some(&mut |it| listen(PlayerId::FIRST, it)))
                }
                None => seat.game.step_through(setup, buttons, None),
            };
            if seat.game.ending().is_some() {
                self.judge();
            }
            self.tick = self.tick + frames as u32;
        } else {
            for held in buttons.chunks(self.seats.len()) {
                self.step(held, &mut |player, event| {
                    listen.iter_mut().for_each(|listen| listen(player, event))
                });
            }
        }
    }

    fn step_contest(&mut self, held: &[Buttons], listen: &mut dyn FnMut(PlayerId, Event)) {
        let (mut sent, mut has_ended) = ([0u16; Self::MAX_PLAYERS], false);
        for player in self.players() {
            if !self.will_step(player) {
                continue;
            }
            let buttons = held.get(player.index()).copied().unwrap_or_default();
            let (Seat { game, standing, .. }, sent) = (&mut self.seats[player], &mut sent[player.index()]);
            game.step(&self.setups[player], buttons, &mut |event| {
                if let Event::Attacked { rows, cancelled } = event {
                    *sent = sent.saturating_add(rows.try_into().unwrap_or(u16::MAX));
                    standing.sent = standing.sent.saturating_add(rows);
                    standing.attack = standing.attack.saturating_add(rows).saturating_add(cancelled);
                }
                listen(player, event);
            });
            has_ended |= game.ending().is_some();
        }
        self.exchange(&sent);
        if self.seats.iter().any(|seat| seat.game.ending().is_some()) {
            self.judge();
        }
        self.tick = self.tick + 1;
        self.aim(has_ended);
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

//! One match of a room, as a player or a spectator has it.

mod duel;
mod guard;
mod own;
mod playback;
mod rollback;

use std::time::Duration;

use stackwell_engine::{Buttons, Contest, Event, Match, Setup, View};

pub(crate) use duel::{Duel, Standing};
use own::Own;
pub(crate) use playback::Playback;

use crate::{Conclusion, Profile, message::Check};

/// How long a match waits for a player, and a client for the relay, before giving up.
pub const PATIENCE: Duration = Duration::from_secs(15);
/// How far a player may run ahead of what is known of the other, which is also how long garbage travels.
const WINDOW: Duration = Duration::from_millis(500);
/// GGRS keeps 128 frames of buttons, and two windows must fit in them.
const MAX_WINDOW_TICKS: u32 = 48;

/// What each player's game did.
pub(crate) type Events = [Vec<Event>; 2];

/// Where a round has got to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// The two sides are getting in step, or a spectator is waiting for the first tick.
    Starting,
    /// Play begins after this long.
    Countdown(Duration),
    /// The games are running.
    Playing,
    /// The games stand still for want of news, and are given up after this long.
    Waiting(Duration),
    /// There is a result.
    Over(Conclusion),
}

/// A match: its terms, its confirmed course, and the present as far as it can be guessed.
pub struct Round {
    pub(crate) id: u32,
    pub(crate) profiles: [Profile; 2],
    setups: [Setup; 2],
    contest: Contest,
    period: Duration,
    window: u8,
    own: Option<Box<Own>>,
    /// The state after every tick of `record`.
    confirmed: Box<Match>,
    record: Vec<[Buttons; 2]>,
    /// A player's present, in which the opponent's last ticks are guessed.
    predicted: Box<Match>,
    stage: Stage,
}

impl Round {
    pub(crate) fn new(id: u32, seed: u32, profiles: [Profile; 2], seat: Option<usize>) -> Self {
        let setups = profiles.each_ref().map(|profile| profile.setup_under(&profiles[0], seed));
        let rate = Match::tick_rate(&setups);
        let period = Duration::from_secs_f64(f64::from(rate.denominator()) / f64::from(rate.numerator()));
        // In whole numbers, since both sides must find the same.
        let window = (rate.of(WINDOW.as_millis() as u64) / 1000).clamp(2, MAX_WINDOW_TICKS.into()) as u8;
        // No attack that is only a guess can arrive in time to touch a player's own well.
        let contest =
            if profiles[0].is_for_score() { Contest::Score } else { Contest::Garbage { travel: window } };
        let confirmed = Box::new(Match::new(&setups, contest));
        let (predicted, record, stage) = (confirmed.clone(), Vec::new(), Stage::Starting);
        let own = seat.map(|seat| Box::new(Own::new(&confirmed, seat)));
        Self { id, profiles, setups, contest, period, window, own, confirmed, record, predicted, stage }
    }

    /// Both games' setups, by seat.
    pub fn setups(&self) -> &[Setup; 2] {
        &self.setups
    }

    /// What the players compete at.
    pub fn contest(&self) -> Contest {
        self.contest
    }

    /// The players' names, by seat.
    pub fn names(&self) -> [&str; 2] {
        self.profiles.each_ref().map(Profile::name)
    }

    /// What the game in this seat is called.
    pub fn title(&self, seat: usize) -> &str {
        self.profiles[if self.contest == Contest::Score { 0 } else { seat }].title()
    }

    /// Our seat, or None for a spectator.
    pub fn seat(&self) -> Option<usize> {
        self.own.as_ref().map(|own| own.seat)
    }

    /// Where the round has got to.
    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// The result, once there is one. It never changes.
    pub fn conclusion(&self) -> Option<Conclusion> {
        match self.stage {
            Stage::Over(conclusion) => Some(conclusion),
            _ => None,
        }
    }

    /// The game to draw. The opponent's may be a guess; once the round is over, both are as confirmed.
    ///
    /// # Panics
    /// If `seat` is neither 0 nor 1.
    pub fn view(&self, seat: usize) -> View<'_> {
        let game = match self.own.as_ref().filter(|_| self.conclusion().is_none()) {
            Some(own) if own.seat == seat => &own.game,
            Some(_) => &self.predicted.games()[seat],
            None => &self.confirmed.games()[seat],
        };
        game.view(&self.setups[seat])
    }

    /// Both players' buttons on every confirmed tick. With the setups and the contest, this is the replay.
    pub fn record(&self) -> &[[Buttons; 2]] {
        &self.record
    }

    pub(crate) fn check(&self) -> Check {
        let digests = [0, 1].map(|seat| self.confirmed.games()[seat].view(&self.setups[seat]).digest());
        Check { tick: self.confirmed.tick(), digests }
    }

    pub(crate) fn has_begun(&self) -> bool {
        self.stage != Stage::Starting
    }

    /// Ends the round, unless it is over.
    fn conclude(&mut self, conclusion: Conclusion) {
        if self.conclusion().is_none() {
            self.stage = Stage::Over(conclusion);
        }
    }

    /// Ends the round with its verdict if that is confirmed, and `otherwise` if not.
    fn settle(&mut self, otherwise: Conclusion) {
        self.conclude(self.confirmed.verdict().map_or(otherwise, Conclusion::Played));
    }

    /// Steps the confirmed match. Our own events are left out, as they were told when they happened.
    fn confirm(&mut self, held: [Buttons; 2], events: &mut Events) {
        let (ours, tick) = (self.seat(), self.confirmed.tick());
        self.record.push(held);
        self.confirmed.step(&self.setups, held, &mut |seat, event| {
            if Some(seat) == ours {
                return;
            }
            events[seat].push(event);
            if let (Some(own), Event::Attacked { rows, .. }, Contest::Garbage { travel }) =
                (&mut self.own, event, self.contest)
            {
                own.attacks.push_back((tick + u32::from(travel), rows));
            }
        });
    }

    /// Playing or waiting, when nothing has been confirmed for `idle` out of an `allowed` time.
    fn note_idle(&mut self, idle: Duration, allowed: Duration) {
        let waits = idle > 2 * WINDOW + self.period;
        self.stage = if waits { Stage::Waiting(allowed.saturating_sub(idle)) } else { Stage::Playing };
    }
}

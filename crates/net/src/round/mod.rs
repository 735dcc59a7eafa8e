//! A round: one match played in a room, as a player or a spectator has it.

mod player;
mod prediction;
mod spectator;

use std::time::Duration;

use stackwell_engine::{Buttons, Contest, Event, Match, PlayerId, Tick, Verdict, View};

pub(crate) use player::PlayerSync;
use prediction::Prediction;
pub(crate) use spectator::SpectatorSync;

use crate::{Conclusion, Profile, message::Checksum};

/// How long a match waits for a player, and a client for the relay, before giving up.
pub const PATIENCE: Duration = Duration::from_secs(15);
/// How far a player may run ahead of what is known of the others, which is also how long garbage travels.
const WINDOW: Duration = Duration::from_millis(500);
/// Caps the window at high frame rates, since every tick in it is guessed again on each tick.
const MAX_WINDOW_TICKS: u64 = 48;

/// Where a round has got to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// The players are getting in step, or a spectator is waiting for the first tick.
    Starting,
    /// Play begins after this long.
    Countdown(Duration),
    /// The games are running.
    Playing,
    /// The games stand still because a player's buttons have not come, and are given up after this long.
    Waiting(Duration),
    /// There is a result.
    Over(Conclusion),
}

/// One match played in a room. A tick of it is *confirmed* once every player's buttons for it are known.
pub struct Round {
    pub(crate) id: u32,
    pub(crate) profiles: Vec<Profile>,
    start: Match,
    /// The length of a tick.
    period: Duration,
    /// [`WINDOW`] in ticks.
    window: u8,
    confirmed: Match,
    /// The confirmed buttons, tick by tick, with one entry for each player.
    pub(crate) record: Vec<Buttons>,
    /// Who forfeited while the others played on, and at which moment.
    pub(crate) retirements: Vec<(Tick, PlayerId)>,
    /// None for a spectator.
    prediction: Option<Prediction>,
    stage: Stage,
}

impl Round {
    /// There must be a profile for each seat of the room.
    pub(crate) fn new(id: u32, seed: u32, profiles: Vec<Profile>, seat: Option<PlayerId>) -> Self {
        let host = &profiles[PlayerId::FIRST];
        let setups: Vec<_> = profiles.iter().map(|profile| profile.setup_under(host, seed)).collect();
        let begin = |contest| Match::new(setups.clone(), contest).expect("a room has 2 to 8 seats");
        let for_score = begin(Contest::Score);
        let rate = for_score.rate();
        // In whole numbers, since every member must find the same window.
        let window = (rate.of(WINDOW.as_millis() as u64) / 1000).clamp(2, MAX_WINDOW_TICKS) as u8;
        // Garbage travels for a whole window, so that no guessed attack can reach a player's own well.
        let start = if host.is_for_score() { for_score } else { begin(Contest::Garbage { travel: window }) };
        Self {
            id,
            profiles,
            period: Duration::from_secs_f64(f64::from(rate.denominator()) / f64::from(rate.numerator())),
            window,
            confirmed: start.clone(),
            record: Vec::new(),
            retirements: Vec::new(),
            prediction: seat.map(|seat| Prediction::new(&start, seat)),
            start,
            stage: Stage::Starting,
        }
    }

    /// The match before its first tick.
    pub fn start(&self) -> &Match {
        &self.start
    }

    /// The match after its last confirmed tick, with the placings so far.
    pub fn confirmed(&self) -> &Match {
        &self.confirmed
    }

    /// Every player, in the order of their seats.
    pub fn players(&self) -> impl ExactSizeIterator<Item = PlayerId> + DoubleEndedIterator + Clone + use<> {
        self.start.players()
    }

    /// A player's name.
    pub fn name(&self, player: PlayerId) -> &str {
        self.profiles[player].name()
    }

    /// What a player's game is called. For score, everyone plays the first player's.
    pub fn title(&self, player: PlayerId) -> &str {
        let host = &self.profiles[PlayerId::FIRST];
        if host.is_for_score() { host.title() } else { self.profiles[player].title() }
    }

    /// Our player, or None for a spectator.
    pub fn seat(&self) -> Option<PlayerId> {
        self.prediction.as_ref().map(|prediction| prediction.seat)
    }

    /// Where the round has got to.
    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// How the round ended, once it has. It never changes.
    pub fn conclusion(&self) -> Option<Conclusion> {
        match self.stage {
            Stage::Over(conclusion) => Some(conclusion),
            _ => None,
        }
    }

    /// Who won, if the round is over and counts. A forfeit names a winner only in a round of two.
    pub fn verdict(&self) -> Option<Verdict> {
        match self.conclusion()? {
            Conclusion::Played(verdict) => Some(verdict),
            Conclusion::Forfeit(loser, _) if !self.outlasts_a_forfeit() => {
                self.players().find(|&player| player != loser).map(Verdict::Winner)
            }
            _ => None,
        }
    }

    /// Why the round was broken off, if it was, in words for this member.
    pub fn explain(&self) -> Option<String> {
        Some(match self.conclusion()? {
            Conclusion::Played(_) => return None,
            Conclusion::Forfeit(loser, cause) => {
                cause.explain((self.seat() != Some(loser)).then(|| self.name(loser)))
            }
            Conclusion::Mismatch(tick) => {
                format!("The two games differed at frame {tick}, so the match does not count.")
            }
            Conclusion::Unseen => "The players can no longer be heard.".into(),
        })
    }

    /// The game to draw. Another player's may be a guess; once the round is over, all are as confirmed.
    pub fn view(&self, player: PlayerId) -> View<'_> {
        match self.prediction.as_ref().filter(|_| self.conclusion().is_none()) {
            Some(prediction) => prediction.view(player),
            None => self.confirmed.view(player),
        }
    }

    /// Every player's buttons on the tick that begins at this moment, if it is confirmed.
    pub fn held(&self, tick: Tick) -> Option<&[Buttons]> {
        self.record.chunks(self.profiles.len()).nth(tick.0 as usize)
    }

    /// The players who forfeited at this moment while the others played on. That takes three or more.
    pub fn retired(&self, tick: Tick) -> impl Iterator<Item = PlayerId> {
        self.retirements.iter().filter(move |(at, _)| *at == tick).map(|&(_, player)| player)
    }

    /// Whether the others play on after one player gives up.
    fn outlasts_a_forfeit(&self) -> bool {
        self.profiles.len() > 2
    }

    /// Whether a conclusion that a peer sent names only players of this round.
    fn admits(&self, conclusion: Conclusion) -> bool {
        !matches!(conclusion, Conclusion::Forfeit(player, _) | Conclusion::Played(Verdict::Winner(player))
            if player.index() >= self.profiles.len())
    }

    pub(crate) fn checksum(&self) -> Checksum {
        Checksum {
            tick: self.confirmed.tick(),
            digests: self.confirmed.views().map(|view| view.digest()).collect(),
            placings: self.confirmed.placings().into(),
        }
    }

    pub(crate) fn has_begun(&self) -> bool {
        self.stage != Stage::Starting
    }

    pub(crate) fn is_running(&self) -> bool {
        matches!(self.stage, Stage::Playing | Stage::Waiting(_))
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

    /// Steps the confirmed match, and then retires the `leavers`. Our own events are left out, as they were
    /// told when they happened.
    fn confirm(&mut self, held: &[Buttons], leavers: &[PlayerId], listen: &mut dyn FnMut(PlayerId, Event)) {
        let ours = self.seat();
        let targets: Vec<_> = self.players().map(|player| self.confirmed.target(player)).collect();
        let tick = self.confirmed.tick();
        self.record.extend(held);
        self.confirmed.step(held, &mut |player, event| {
            if let (Event::Attacked { rows, .. }, Some(Contest::Garbage { travel })) =
                (event, self.start.contest())
                && let Some(prediction) = self.prediction.as_mut().filter(|it| it.seat == targets[player])
            {
                prediction.attacks.push_back((tick + travel.into(), rows));
            }
            if Some(player) != ours {
                listen(player, event);
            }
        });
        for &player in leavers {
            if self.confirmed.retire(player) {
                self.retirements.push((self.confirmed.tick(), player));
            }
        }
    }

    /// Sets the stage to playing or waiting, when nothing has been confirmed for `idle` out of `allowed`.
    fn note_idle(&mut self, idle: Duration, allowed: Duration) {
        let waits = idle > 2 * WINDOW + self.period;
        self.stage = if waits { Stage::Waiting(allowed.saturating_sub(idle)) } else { Stage::Playing };
    }
}

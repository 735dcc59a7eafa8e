//! A round: one match played in a room, as a player or a spectator has it.

mod conclusion;
mod duties;
mod following;
mod prediction;

use std::time::Duration;

use stackwell_engine::{Buttons, Match, PlayerId, Tick, Verdict, View};

use crate::state::{Departure, PERSON, Record, Seat};
use crate::{Cause, Conclusion};
use duties::Duties;
use prediction::Prediction;

/// How long a match waits for a player, and a client for the relay, before giving up.
pub const PATIENCE: Duration = Duration::from_secs(15);
const COUNTDOWN: Duration = Duration::from_millis(1500);

/// Where a round has got to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// We have come late, and are skipping to the present.
    Starting,
    /// Play begins after this long.
    Countdown(Duration),
    /// The games are running.
    Playing,
    /// The games stand still because somebody's buttons have not come, and wait for this much longer.
    Waiting(Duration),
    /// There is nothing more to see.
    Over(Conclusion),
}

/// One match played in a room. A tick of it is *confirmed* once everybody's buttons for it have been played.
pub struct Round {
    id: u32,
    /// Our own id as a member.
    member: u32,
    /// Each player's seat, and their wins before this round.
    seats: Vec<(Seat, u32)>,
    for_score: bool,
    first_to: Option<u8>,
    start: Match,
    /// The length of a tick.
    period: Duration,
    confirmed: Match,
    /// The confirmed buttons, laid out as in the record.
    held: Vec<Buttons>,
    /// The record's departures that have been played, and whether each was a forfeit.
    departures: Vec<(Departure, bool)>,
    /// How much of `held` has been found in the record since it was last replaced, and that record's term.
    agreed: (usize, u32),
    /// Hashes of confirmed moments that have not yet been found in the record.
    hashes: Vec<(Tick, u64)>,
    /// None while we only watch.
    prediction: Option<Prediction>,
    /// Our own events before this moment were told as they happened.
    told: Tick,
    /// When the countdown ends.
    first_tick: Duration,
    /// The first tick that the record has not settled, and how long we have listened to it stand there.
    idle: (Tick, Duration),
    /// The players who are waited for, and those who are not although they are still in the match.
    awaited: Vec<PlayerId>,
    absent: Vec<PlayerId>,
    duties: Duties,
    stage: Stage,
}

impl Round {
    pub(crate) fn new(record: &Record, member: u32, began: Duration) -> Self {
        let start = record.start();
        let rate = start.rate();
        Self {
            id: record.id,
            member,
            seats: record.entrants.iter().map(|it| (it.seat.clone(), it.wins)).collect(),
            for_score: record.for_score,
            first_to: record.first_to,
            period: Duration::from_secs_f64(f64::from(rate.denominator()) / f64::from(rate.numerator())),
            confirmed: start.clone(),
            start,
            held: Vec::new(),
            departures: Vec::new(),
            agreed: (0, record.term),
            hashes: Vec::new(),
            prediction: None,
            told: Tick::START,
            first_tick: began + COUNTDOWN,
            idle: Default::default(),
            awaited: Vec::new(),
            absent: Vec::new(),
            duties: Duties::new(record.is_present(member)),
            stage: Stage::Starting,
        }
    }

    /// Tells this round from the room's others, for every member alike.
    pub fn id(&self) -> u32 {
        self.id
    }

    /// The match before its first tick.
    pub fn start(&self) -> &Match {
        &self.start
    }

    /// The match after its last confirmed tick, with the placings so far. Who won is for [`Round::verdict`] to say.
    pub fn confirmed(&self) -> &Match {
        &self.confirmed
    }

    /// Every player, in the order of their seats.
    pub fn players(&self) -> impl ExactSizeIterator<Item = PlayerId> + DoubleEndedIterator + Clone + use<> {
        self.start.players()
    }

    /// A player's name.
    pub fn name(&self, player: PlayerId) -> &str {
        self.seats[player].0.profile.name()
    }

    /// What a player's game is called. For score, everyone plays the first player's.
    pub fn title(&self, player: PlayerId) -> &str {
        self.seats[if self.for_score { PlayerId::FIRST } else { player }].0.profile.title()
    }

    /// For a CPU, what its owner said of its skill.
    pub fn cpu(&self, player: PlayerId) -> Option<&str> {
        self.seats[player].0.cpu.as_deref()
    }

    /// Whether this player's buttons are pressed on this machine.
    pub fn is_ours(&self, player: PlayerId) -> bool {
        self.seats[player].0.id.owner == self.member
    }

    /// The player that we are ourselves, if we are one.
    pub fn seat(&self) -> Option<PlayerId> {
        self.players().find(|&player| self.is_ours(player) && self.seats[player].0.id.slot == PERSON)
    }

    /// A player's wins in the series, with this round once it has a verdict.
    pub fn wins(&self, player: PlayerId) -> u32 {
        let has_won = self.verdict().is_some() && self.winners() >> player.index() & 1 == 1;
        self.seats[player].1.saturating_add(has_won.into())
    }

    /// The wins that take the series.
    pub fn first_to(&self) -> Option<u8> {
        self.first_to
    }

    /// Where the round has got to.
    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// Whom [`Stage::Waiting`] waits for. If nobody, it is the relay.
    pub fn awaited(&self) -> impl Iterator<Item = PlayerId> {
        self.awaited.iter().copied()
    }

    /// Whether play goes on without this player's buttons, until they come back or are given up.
    pub fn is_absent(&self, player: PlayerId) -> bool {
        self.absent.contains(&player) && self.conclusion().is_none()
    }

    /// How the round ended, once it has. It never changes.
    pub fn conclusion(&self) -> Option<Conclusion> {
        match self.stage {
            Stage::Over(conclusion) => Some(conclusion),
            _ => None,
        }
    }

    /// Who won, if the round is over and we know. No two members ever have different verdicts.
    pub fn verdict(&self) -> Option<Verdict> {
        match self.conclusion()? {
            Conclusion::Played(verdict) => Some(verdict),
            _ => None,
        }
    }

    /// Why a player forfeited, if they did.
    pub fn departure(&self, player: PlayerId) -> Option<Cause> {
        self.forfeits().find(|it| it.player == player).map(|it| it.cause)
    }

    /// [`Round::departure`], in words for this member.
    pub fn why_left(&self, player: PlayerId) -> Option<String> {
        Some(self.departure(player)?.explain((self.seat() != Some(player)).then(|| self.name(player))))
    }

    /// Why the round has no result, or which forfeit ended it, in words for this member.
    pub fn explain(&self) -> Option<String> {
        Some(match self.conclusion()? {
            Conclusion::Played(_) => return self.why_left(self.deciding_forfeit()?.player),
            Conclusion::Mismatch(tick) => {
                format!("The games differed at frame {tick}, so the match does not count.")
            }
            Conclusion::Unknown => "The match was broken off, and who won is not known here.".into(),
            Conclusion::Deserted => "The players have gone.".into(),
        })
    }

    /// The game to draw. Another player's may be a guess; once the round is over, all are as confirmed.
    pub fn view(&self, player: PlayerId) -> View<'_> {
        match &self.prediction {
            Some(prediction) => prediction.view(player),
            None => self.confirmed.view(player),
        }
    }

    /// Every player's buttons on the tick that begins at this moment, if it is confirmed. A tick that decides
    /// the match is held back until there is a verdict, so that no replay names a winner who is in doubt.
    pub fn held(&self, tick: Tick) -> Option<&[Buttons]> {
        let decides = tick + 1 == self.confirmed.tick() && self.deciding_forfeit().is_none();
        self.held.chunks(self.seats.len()).nth(tick.0 as usize).filter(|_| !(decides && self.is_in_doubt()))
    }

    /// The players who have so far forfeited at this moment, in order. It holds back as [`Round::held`] does.
    pub fn retired(&self, tick: Tick) -> impl Iterator<Item = PlayerId> {
        self.forfeits().filter(move |it| it.tick == tick).map(|it| it.player)
    }

    fn is_in_doubt(&self) -> bool {
        self.confirmed.is_over() && self.verdict().is_none()
    }

    fn forfeits(&self) -> impl Iterator<Item = Departure> {
        let doubtful = self.deciding_forfeit().filter(|_| self.is_in_doubt());
        self.departures.iter().filter(move |it| it.1 && Some(it.0) != doubtful).map(|it| it.0)
    }

    fn deciding_forfeit(&self) -> Option<Departure> {
        let last = self.departures.iter().rfind(|it| it.1)?.0;
        (self.confirmed.is_over() && last.tick == self.confirmed.tick()).then_some(last)
    }

    /// The count of players is checked too, since a record may come from a peer.
    pub(crate) fn is_of(&self, record: &Record) -> bool {
        self.id == record.id && self.seats.len() == record.entrants.len()
    }

    pub(crate) fn is_running(&self) -> bool {
        matches!(self.stage, Stage::Playing | Stage::Waiting(_))
    }
}

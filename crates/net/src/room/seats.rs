//! The lobby as a member sees and changes it. Seats have no gaps: each is that player of the next round.

use std::time::Duration;

use stackwell_engine::{PlayerId, Side};

use super::Room;
use crate::message::Wish;
use crate::profile::{Brought, cut};
use crate::state::{Lobby, MAX_CPU_CHARS, PERSON, Record, Seat, SeatId};
use crate::{Profile, Settings};

/// A player in a seat.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Seated<'a> {
    /// Their name and game.
    pub profile: &'a Profile,
    /// Whether they want the next round to begin. A CPU does when its owner does.
    pub ready: bool,
    /// False while their seat is only being kept.
    pub connected: bool,
    /// Whether their game has gone quiet, as it may in a hidden tab. They are not ready then.
    pub away: bool,
    /// Whether the seat's buttons are pressed on this machine.
    pub is_ours: bool,
    /// Whether this is the person who chooses the settings.
    pub is_host: bool,
    /// For a CPU, what its owner said of its skill.
    pub cpu: Option<&'a str>,
    /// Their team and handicap.
    pub side: Side,
    /// As [`Room::wins`].
    pub wins: u32,
}

impl Room {
    fn lobby(&self) -> &Lobby {
        &self.wishes.lobby
    }

    fn seat_at(&self, seat: PlayerId) -> Option<&Seat> {
        self.lobby().seats.get(seat.index())
    }

    fn own_seat(&self) -> SeatId {
        SeatId { owner: self.pass.id, slot: PERSON }
    }

    /// The last round, if its tally goes on.
    fn tally(&self) -> Option<&Record> {
        self.replica.record().filter(|record| record.has_all(self.lobby()))
    }

    /// Our own seat. None while we only watch, and until we are in.
    pub fn seat(&self) -> Option<PlayerId> {
        self.lobby().position(self.own_seat()).map(PlayerId::new)
    }

    /// Who is in a seat.
    pub fn player(&self, seat: PlayerId) -> Option<Seated<'_>> {
        let Seat { id, profile, cpu, side } = self.seat_at(seat)?;
        let (state, is_ours) = (&self.replica.state, id.owner == self.pass.id);
        let member = state.connected(id.owner);
        Some(Seated {
            profile,
            ready: if is_ours {
                self.is_ready()
            } else {
                self.lobby().is_member_ready(id.owner, &state.roster)
            },
            connected: if is_ours { self.link.is_open() } else { member.is_some() },
            away: !is_ours && member.is_some_and(|member| member.is_away),
            is_ours,
            is_host: cpu.is_none() && self.lobby().is_host(id.owner),
            cpu: cpu.as_deref(),
            side: *side,
            wins: self.wins(seat),
        })
    }

    /// Everyone who is in a seat, in order.
    pub fn players(&self) -> impl Iterator<Item = (PlayerId, Seated<'_>)> {
        PlayerId::all(self.lobby().seats.len()).filter_map(|seat| Some((seat, self.player(seat)?)))
    }

    /// Whether one more could play.
    pub fn has_free_seat(&self) -> bool {
        self.lobby().has_free_seat()
    }

    /// How many are watching, ourselves included.
    pub fn spectators(&self) -> usize {
        let watches = |&owner: &u32| self.lobby().position(SeatId { owner, slot: PERSON }).is_none();
        let connected = self.replica.state.roster.iter().map(|member| member.id);
        connected.filter(|&id| self.lobby().member(id).is_some()).filter(watches).count()
    }

    /// The name of the member who chooses the settings: the room's maker, or else whoever has been in longest.
    pub fn host(&self) -> Option<&str> {
        self.lobby().host().map(|host| &*host.name)
    }

    /// Whether we choose the settings.
    pub fn is_host(&self) -> bool {
        self.lobby().is_host(self.pass.id)
    }

    /// What the host has chosen.
    pub fn settings(&self) -> &Settings {
        &self.lobby().settings
    }

    /// Why no round can begin as the lobby now is, if none can.
    pub fn obstacle(&self) -> Option<String> {
        self.lobby().obstacle()
    }

    /// The rounds that a seat has won in this series. A newcomer begins a new one.
    pub fn wins(&self, seat: PlayerId) -> u32 {
        self.tally().zip(self.seat_at(seat)).map_or(0, |(record, seat)| record.wins(seat.id))
    }

    /// Those who took the series in the last round. The next round begins a new one.
    pub fn champions(&self) -> impl Iterator<Item = PlayerId> {
        let champions = self.tally().into_iter().flat_map(Record::champions);
        champions.filter_map(|id| self.lobby().position(id).map(PlayerId::new))
    }

    /// The time to the furthest opponent and back, through the relay. Without an opponent, it is the time to
    /// the relay and back. None while we, or all our opponents, are cut off.
    pub fn ping(&self) -> Option<Duration> {
        let owners = self.lobby().seats.iter().map(|seat| seat.id.owner);
        let opponents: Vec<_> = owners.filter(|&id| id != self.pass.id && self.seat().is_some()).collect();
        let connected = opponents.iter().filter(|&&id| self.replica.state.connected(id).is_some());
        let pings = connected.map(|&id| self.lobby().member(id).and_then(|it| it.ping_millis).unwrap_or(0));
        let theirs = pings.max().or(opponents.is_empty().then_some(0))?;
        Some(self.link.round_trip.filter(|_| self.link.is_open())? + Duration::from_millis(theirs.into()))
    }

    /// Changes our name or game. After a new game, nobody is ready.
    pub fn set_profile(&mut self, profile: Profile) {
        let old = std::mem::replace(&mut self.profile, profile);
        if self.has_arrived && old.name() != self.profile.name() {
            self.wish(self.enter());
        }
        if old != self.profile && self.seat().is_some() {
            self.wish(self.sit());
        }
    }

    /// Takes a seat for the next round if one is free, or gives ours up to watch.
    pub fn set_playing(&mut self, plays: bool) {
        if !self.has_arrived {
            self.pass.plays = plays;
        } else if plays != self.seat().is_some() {
            self.wish(if plays { self.sit() } else { Wish::Unseat(self.own_seat()) });
        }
    }

    /// Seats a CPU, whose buttons are pressed on this machine. The room only passes `skill` on.
    pub fn add_cpu(&mut self, profile: Profile, skill: &str) {
        let slot = self.random.u32(PERSON + 1..);
        self.seat_cpu(slot, profile, skill);
    }

    /// Changes one of our CPUs.
    pub fn set_cpu(&mut self, seat: PlayerId, profile: Profile, skill: &str) {
        if let Some(seat) = self.seat_at(seat).filter(|it| it.id.owner == self.pass.id && it.cpu.is_some()) {
            self.seat_cpu(seat.id.slot, profile, skill);
        }
    }

    fn seat_cpu(&mut self, slot: u32, profile: Profile, skill: &str) {
        self.wish(Wish::Sit { slot, profile: Brought::boxed(profile), cpu: Some(cut(skill, MAX_CPU_CHARS)) });
    }

    /// Frees one of our seats, or any if we are the host. A person then watches.
    pub fn remove(&mut self, seat: PlayerId) {
        if let Some(seat) = self.seat_at(seat) {
            self.wish(Wish::Unseat(seat.id));
        }
    }

    /// Sets the team and handicap of one of our seats, or of any if we are the host.
    pub fn set_side(&mut self, seat: PlayerId, side: Side) {
        if let Some(seat) = self.seat_at(seat) {
            self.wish(Wish::Side(seat.id, side));
        }
    }

    /// Changes the settings, if we are the host or turn out to be once we are in.
    pub fn set_settings(&mut self, settings: Settings) {
        self.wish(Wish::Settings(settings));
    }

    /// Whether we have agreed to play the lobby as it now is.
    pub fn is_ready(&self) -> bool {
        self.lobby().member(self.pass.id).is_some_and(|member| member.has_agreed())
    }

    /// Says whether we want to play the others as they now are. A round begins when every seat does.
    pub fn set_ready(&mut self, ready: bool) {
        let seats = &self.lobby().seats;
        let has_rival = seats.len() > 1 && seats.iter().any(|seat| seat.id.owner == self.pass.id);
        let ready = ready && has_rival && !self.is_in_round && !self.news.contains(&super::News::Ended);
        if ready != self.is_ready() {
            self.wish(Wish::Ready(self.lobby().member(self.pass.id).map(|it| it.changes).filter(|_| ready)));
            self.flush();
        }
    }
}

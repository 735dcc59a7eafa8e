//! A round as the relay's order has it: everybody's buttons, who left on which tick, and how it ended.
//!
//! A record plays no game. A tick is *settled* once every seat that is awaited has pressed its buttons for it.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use stackwell_engine::{Buttons, Contest, Match, PlayerId, Setup, Terms, Tick};

use super::{Lobby, Party, Presence, Seat, SeatId, Seeding};
use crate::Cause;
use crate::bounded::at_most;
use crate::message::Move;
use crate::wire::Member;

/// How far a player may run ahead of what is settled, which is also how long garbage travels.
const WINDOW: Duration = Duration::from_millis(500);
/// Caps the window at high frame rates, since every tick in it is guessed again and again.
const MAX_WINDOW_TICKS: u8 = 48;
/// The longest round: nearly five hours at 60 ticks a second.
const MAX_TICKS: u32 = 1 << 20;
/// The most moments in a record, which may settle a whole window of ticks as it reaches its end.
const MAX_MOMENTS: usize = MAX_TICKS as usize + MAX_WINDOW_TICKS as usize;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Record {
    pub(crate) id: u32,
    /// How many rounds came before this one in the room.
    pub(super) number: u32,
    seed: u32,
    seeding: Seeding,
    pub(crate) for_score: bool,
    pub(crate) first_to: Option<u8>,
    terms: Terms,
    /// [`WINDOW`] in ticks.
    pub(crate) window: u8,
    #[serde(deserialize_with = "at_most::<{ Match::MAX_PLAYERS }, _, _>")]
    pub(crate) entrants: Vec<Entrant>,
    #[serde(deserialize_with = "at_most::<{ Match::MAX_PLAYERS }, _, _>")]
    pub(crate) parties: Vec<Party>,
    /// The settled buttons, tick by tick, with one entry for each player.
    pub(crate) held: Vec<Buttons>,
    #[serde(deserialize_with = "at_most::<{ Match::MAX_PLAYERS }, _, _>")]
    pub(crate) departures: Vec<Departure>,
    /// The first hash that was told of each moment.
    #[serde(deserialize_with = "at_most::<MAX_MOMENTS, _, _>")]
    pub(crate) checks: BTreeMap<Tick, u64>,
    pub(crate) ending: Option<Ending>,
    /// How often the round has been resumed, and the moves that have been made since.
    pub(crate) term: u32,
    pub(crate) entries: u64,
    /// Changes whenever the parties of a suspended round must say again that they are there.
    pub(crate) attempt: u32,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Entrant {
    pub(crate) seat: Seat,
    /// Before this round.
    pub(crate) wins: u32,
    /// Whether the seat still presses buttons.
    pub(crate) is_open: bool,
    /// Its buttons from the first tick that is not settled.
    pub(crate) ahead: VecDeque<Buttons>,
}

/// A seat's last moment. If its game was still going then, it forfeits.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Departure {
    pub(crate) tick: Tick,
    pub(crate) player: PlayerId,
    pub(crate) cause: Cause,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Ending {
    Played { hash: u64, winners: u8 },
    Mismatch(Tick),
    Abandoned,
}

impl Record {
    /// The lobby must be ready.
    pub(super) fn new(id: u32, chance: u32, lobby: &Lobby, last: Option<&Self>) -> Self {
        let series = last.filter(|last| last.has_all(lobby) && last.champions().next().is_none());
        let entrant = |seat: &Seat| Entrant {
            seat: seat.clone(),
            wins: series.map_or(0, |last| last.wins(seat.id)),
            is_open: true,
            ahead: VecDeque::new(),
        };
        let plays = |id: &u32| lobby.seats.iter().any(|seat| seat.id.owner == *id);
        let owners = lobby.members.iter().map(|member| member.id).filter(plays);
        let mut record = Self {
            id,
            number: last.map_or(0, |last| last.number.saturating_add(1)),
            seeding: lobby.settings.seeding,
            seed: match lobby.settings.seeding {
                Seeding::Random => chance,
                Seeding::Seed(seed) => seed,
                Seeding::Set(set) => set.seed(),
            },
            for_score: lobby.settings.for_score,
            first_to: lobby.settings.first_to,
            terms: lobby.terms(),
            window: 0,
            entrants: lobby.seats.iter().map(entrant).collect(),
            parties: owners.map(|id| Party { id, ..Party::default() }).collect(),
            held: Vec::new(),
            departures: Vec::new(),
            checks: BTreeMap::new(),
            ending: None,
            term: 0,
            entries: 0,
            attempt: 0,
        };
        // In whole numbers, since every member must find the same window.
        let ticks = |it: &Entrant| {
            it.seat.profile.setup().rules().spec().timing.frame_rate.of(WINDOW.as_millis() as u64) / 1000
        };
        let played = if record.for_score { &record.entrants[..1] } else { &record.entrants };
        record.window = played.iter().map(ticks).fold(2, u64::max).min(MAX_WINDOW_TICKS.into()) as u8;
        record
    }

    pub(super) fn is_sound(&self) -> bool {
        let players = self.entrants.len();
        let is_sound = |it: &Entrant| it.seat.is_sound() && it.ahead.len() <= self.window.into();
        (2..=Match::MAX_PLAYERS).contains(&players)
            && self.terms.check(players).is_ok()
            && (2..=MAX_WINDOW_TICKS).contains(&self.window)
            && self.entrants.iter().all(is_sound)
            && self.parties.len() <= players
            && self.held.len().is_multiple_of(players)
            && self.held.len() / players < MAX_MOMENTS
            && self.departures.len() <= players
            && self.departures.iter().all(|it| it.player.index() < players)
    }

    fn setups(&self) -> impl Iterator<Item = Setup> {
        let first = self.for_score.then(|| &self.entrants[PlayerId::FIRST].seat.profile);
        self.entrants.iter().map(move |it| self.seeding.fit(it.seat.profile.setup_under(first, self.seed)))
    }

    /// The match before its first tick.
    pub(crate) fn start(&self) -> Match {
        // Garbage travels for a whole window, so that no guessed attack can reach a player's own well.
        let contest = if self.for_score { Contest::Score } else { Contest::Garbage { travel: self.window } };
        Match::versus(self.setups().collect(), contest, self.terms.clone()).expect("the record is sound")
    }

    /// Whether the lobby has no newcomer, so that the tally goes on.
    pub(crate) fn has_all(&self, lobby: &Lobby) -> bool {
        lobby.seats.iter().all(|seat| self.entrants.iter().any(|it| it.seat.id == seat.id))
    }

    /// A seat's wins, with this round.
    pub(crate) fn wins(&self, id: SeatId) -> u32 {
        let Some(index) = self.entrants.iter().position(|it| it.seat.id == id) else { return 0 };
        let has_won =
            matches!(self.ending, Some(Ending::Played { winners, .. }) if winners >> index & 1 == 1);
        self.entrants[index].wins.saturating_add(has_won.into())
    }

    /// The seats that have taken the series.
    pub(crate) fn champions(&self) -> impl Iterator<Item = SeatId> {
        let ids = self.entrants.iter().map(|it| it.seat.id);
        ids.filter(|&id| self.first_to.is_some_and(|wins| self.wins(id) >= wins.into()))
    }

    /// Whether anybody's countdown has ended.
    pub(crate) fn has_begun(&self) -> bool {
        !self.held.is_empty() || self.furthest() > 0
    }

    /// The first tick that is not settled.
    pub(crate) fn settled(&self) -> Tick {
        Tick((self.held.len() / self.entrants.len()) as u32)
    }

    /// A player's buttons on a tick, if they are known.
    pub(crate) fn buttons(&self, player: PlayerId, tick: Tick) -> Option<Buttons> {
        let (entrant, settled) = (&self.entrants[player], self.settled());
        if tick < settled {
            return Some(self.held[tick.0 as usize * self.entrants.len() + player.index()]);
        }
        let pressed = entrant.ahead.get(tick.since(settled) as usize).copied();
        pressed.or((!self.is_awaited(entrant)).then_some(Buttons::NONE))
    }

    pub(crate) fn seats_of(&self, id: u32) -> impl Iterator<Item = PlayerId> + Clone {
        PlayerId::all(self.entrants.len()).filter(move |&it| self.entrants[it].seat.id.owner == id)
    }

    /// For how many ticks past the settled ones a member has pressed buttons, if it has a seat that is open.
    pub(crate) fn ahead(&self, id: u32) -> Option<u32> {
        self.entrants.iter().find(|it| it.is_open && it.seat.id.owner == id).map(|it| it.ahead.len() as u32)
    }

    /// The parties that have a seat that is open.
    pub(crate) fn playing(&self) -> impl Iterator<Item = &Party> {
        self.parties.iter().filter(|party| self.ahead(party.id).is_some())
    }

    /// Whether the next tick waits for this party.
    pub(crate) fn is_held_up_by(&self, party: &Party) -> bool {
        !party.is_excused && self.ahead(party.id) == Some(0)
    }

    /// Between two machines nobody else is kept waiting, so it is fairer to wait.
    pub(crate) fn goes_on_without_one(&self) -> bool {
        self.playing().count() > 2
    }

    pub(super) fn apply(&mut self, from: u32, made: Move, roster: &[Member]) {
        match made {
            Move::End { hash, winners } if self.is_present(from) => self.end(from, hash, winners),
            _ if self.ending.is_some() => return,
            Move::Vouch if self.is_suspended() => {
                return self.promote(from, Presence::Apart, Presence::Vouched);
            }
            Move::Resume(attempt) if attempt == self.attempt && self.have_all_vouched() => {
                return self.promote(from, Presence::Vouched, Presence::Resumed);
            }
            Move::Abandon if self.is_suspended() => self.ending = Some(Ending::Abandoned),
            _ if !self.is_present(from) => return,
            Move::Press { first, held, lead } => self.press(from, first, &held, lead),
            Move::Check(tick, hash) if tick <= self.settled() => {
                self.ending =
                    (*self.checks.entry(tick).or_insert(hash) != hash).then_some(Ending::Mismatch(tick));
            }
            Move::Close(player) => self.close(player, Cause::Resigned),
            Move::Excuse(id) => self.excuse(id),
            Move::Return => self.take_back(from),
            Move::Drop(id, cause, at) if at.is_none_or(|at| at == self.settled()) => self.dismiss(id, cause),
            Move::Admit { member, connection } => {
                if roster.iter().any(|it| (it.id, it.connection) == (member, connection)) {
                    self.promote(member, Presence::Apart, Presence::Present);
                }
            }
            _ => return,
        }
        self.entries = self.entries.saturating_add(1);
        self.settle();
    }

    fn is_awaited(&self, entrant: &Entrant) -> bool {
        entrant.is_open && self.party(entrant.seat.id.owner).is_some_and(|party| !party.is_excused)
    }

    fn furthest(&self) -> usize {
        self.entrants.iter().map(|it| it.ahead.len()).max().unwrap_or(0)
    }

    fn settle(&mut self) {
        let awaited = self.entrants.iter().filter(|it| self.is_awaited(it));
        for _ in 0..awaited.map(|it| it.ahead.len()).min().unwrap_or(0) {
            self.held.extend(self.entrants.iter_mut().map(|it| it.ahead.pop_front().unwrap_or_default()));
        }
        if self.parties.is_empty() || self.settled().0 >= MAX_TICKS {
            self.ending.get_or_insert(Ending::Abandoned);
        }
    }

    /// Ticks that are known already are passed over, since a party that comes back sends them again.
    fn press(&mut self, from: u32, first: Tick, held: &[Buttons], lead: i8) {
        let (Some(ahead), seats) = (self.ahead(from), self.seats_of(from).count()) else { return };
        let repeated = (self.settled() + ahead).0.checked_sub(first.0);
        let (Some(repeated), Some(party)) = (repeated, self.party_mut(from).filter(|it| !it.is_excused))
        else {
            return;
        };
        party.lead = lead;
        let room = u32::from(self.window).saturating_sub(ahead);
        for tick in held.chunks_exact(seats).skip(repeated as usize).take(room as usize) {
            let own = self.entrants.iter_mut().filter(|it| it.seat.id.owner == from).zip(tick);
            own.filter(|(it, _)| it.is_open).for_each(|(it, &buttons)| it.ahead.push_back(buttons));
        }
    }

    fn close(&mut self, player: PlayerId, cause: Cause) {
        let tick = self.settled();
        if let Some(entrant) = self.entrants.get_mut(player.index()).filter(|it| it.is_open) {
            entrant.is_open = false;
            entrant.ahead.clear();
            self.departures.push(Departure { tick, player, cause });
        }
    }

    fn dismiss(&mut self, id: u32, cause: Cause) {
        self.seats_of(id).collect::<Vec<_>>().into_iter().for_each(|player| self.close(player, cause));
        self.parties.retain(|party| party.id != id);
    }

    /// The order shows whether the party is behind, or only the line of whoever complains.
    fn excuse(&mut self, id: u32) {
        let is_behind = self.ahead(id) == Some(0) && self.furthest() >= usize::from(self.window / 2);
        let is_allowed = is_behind && self.goes_on_without_one();
        if let Some(party) = self.party_mut(id).filter(|_| is_allowed) {
            party.is_excused = true;
        }
    }

    /// The party starts a little ahead of the others, who would otherwise wait while it hears of this.
    fn take_back(&mut self, id: u32) {
        let start = (self.furthest() + usize::from(self.window / 2)).min(self.window.into());
        if self.party_mut(id).is_some_and(|party| std::mem::take(&mut party.is_excused)) {
            let own = self.entrants.iter_mut().filter(|it| it.is_open && it.seat.id.owner == id);
            own.for_each(|it| it.ahead.resize(start, Buttons::NONE));
        }
    }

    fn end(&mut self, from: u32, hash: u64, winners: u8) {
        self.party_mut(from).into_iter().for_each(|party| party.has_ended = true);
        let said = Ending::Played { hash, winners };
        self.ending = match self.ending {
            Some(other @ Ending::Played { .. }) if other != said => Some(Ending::Mismatch(self.settled())),
            ending => ending.or(Some(said)),
        };
    }
}

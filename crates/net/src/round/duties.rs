//! What a member adds to a round's record besides its buttons. Every party proposes what its own clock calls
//! for, and the relay's order decides.

use std::time::Duration;

use stackwell_engine::{Match, Tick};

use super::{PATIENCE, Round};
use crate::Cause;
use crate::message::Move;
use crate::state::{Ending, Party, Presence, Record, State};

/// For how long one party may stop the others before they go on without it.
const GRACE: Duration = Duration::from_millis(500);
/// Time that is held against a party is forgiven this many times more slowly, so that it cannot often be slow.
const FORGIVING: u32 = 20;
/// Each time that we are excused, we stay away for this much longer.
const BACK_OFF: Duration = Duration::from_secs(1);
/// A move that has had no effect is made again after this long.
const REPEAT_AFTER: Duration = Duration::from_millis(250);

/// What we hold against one party.
#[derive(Clone, Copy, Default)]
struct Account {
    stalled: Duration,
    absent: Duration,
}

#[derive(Default)]
pub(super) struct Duties {
    /// By each party's first seat.
    accounts: [Account; Match::MAX_PLAYERS],
    /// How long the record has stood still while we were present, and how long it has been suspended.
    stood: Duration,
    suspended: Duration,
    /// Whether this process has been present, and so knows all that its party ever did.
    remembers: bool,
    /// The attempt that we last agreed to resume in, and the record's version then, until we see how it went.
    resuming: Option<(u32, (u32, u64))>,
    /// That version, if our connection broke first. The others may have resumed from it without our knowing.
    promised: Option<(u32, u64)>,
    /// How often we have been excused, and for how long this time.
    excuses: u32,
    excused_for: Option<Duration>,
    resigns: bool,
    quits: bool,
    /// Hashes to send with our next buttons.
    pub(super) checks: Vec<(Tick, u64)>,
    said: Vec<(Move, Duration)>,
}

impl Duties {
    pub(super) fn new(is_present: bool) -> Self {
        Self { remembers: is_present, ..Self::default() }
    }

    /// Notes that whatever we last said may or may not have been heard.
    pub(super) fn reconnect(&mut self) {
        self.said.clear();
        self.promised = self.resuming.take().map(|it| it.1).or(self.promised);
    }

    /// Whether no other record of the round can have gone on with our help.
    pub(super) fn may_vouch_for(&self, record: &Record) -> bool {
        let is_another = |(term, entries)| record.term == term && record.entries != entries;
        self.remembers && !self.promised.is_some_and(is_another)
    }

    /// How much of our patience is used up, if it is for us to end the wait.
    pub(super) fn waited(&self, record: &Record, member: u32) -> Option<Duration> {
        if record.is_suspended() {
            Some(self.suspended)
        } else {
            record.is_present(member).then_some(self.stood)
        }
    }
}

fn account(record: &Record, party: &Party) -> usize {
    record.seats_of(party.id).next().unwrap_or_default().index()
}

impl Round {
    pub(crate) fn resign(&mut self) {
        self.duties.resigns = true;
    }

    pub(crate) fn quit(&mut self) {
        self.duties.quits = true;
    }

    pub(super) fn keep_time(
        &mut self,
        record: &Record,
        is_current: bool,
        is_moving: bool,
        listened: Duration,
    ) {
        let is_present = is_current && record.is_present(self.member);
        let is_stopped = is_present && self.prediction.as_ref().is_some_and(|it| !it.may_run(record));
        let duties = &mut self.duties;
        let run = |clock: Duration, runs| if runs { clock + listened } else { Duration::ZERO };
        let owe = |debt: Duration, grows| {
            if grows { debt + listened } else { debt.saturating_sub(listened / FORGIVING) }
        };
        duties.remembers |= is_present;
        duties.resuming.take_if(|it| is_current && (it.0, it.1.0) != (record.attempt, record.term));
        duties.stood = run(duties.stood, is_present && !is_moving);
        duties.suspended = run(duties.suspended, is_current && record.is_suspended());
        for party in &record.parties {
            let account = &mut duties.accounts[account(record, party)];
            account.stalled = owe(account.stalled, is_stopped && record.is_held_up_by(party)).min(GRACE);
            account.absent = owe(account.absent, is_present && party.is_excused);
        }
        let is_excused = record.party(self.member).is_some_and(|party| party.is_excused);
        duties.excuses += u32::from(!is_excused && duties.excused_for.is_some());
        duties.excused_for = is_excused.then(|| duties.excused_for.unwrap_or_default() + listened);
    }

    /// What we have to say now. The record must be the state's, and the state the room's.
    pub(crate) fn moves(&mut self, record: &Record, state: &State, now: Duration) -> Vec<Move> {
        let mut moves = Vec::new();
        if let Some(prediction) = self.prediction.as_mut().filter(|_| record.ending.is_none()) {
            moves.extend(prediction.press(record, now));
        }
        if !moves.is_empty() {
            moves.extend(self.duties.checks.drain(..).map(|(tick, hash)| Move::Check(tick, hash)));
        }
        let due = self.due(record, state);
        if due.contains(&Move::Resume(record.attempt)) {
            self.duties.resuming = Some((record.attempt, (record.term, record.entries)));
        }
        let said = &mut self.duties.said;
        said.retain(|(_, at)| now < *at + REPEAT_AFTER);
        for it in due {
            if said.iter().all(|(earlier, _)| *earlier != it) {
                said.push((it.clone(), now));
                moves.push(it);
            }
        }
        moves
    }

    fn due(&self, record: &Record, state: &State) -> Vec<Move> {
        let own = record.party(self.member);
        if record.is_suspended() {
            return Vec::from_iter(self.due_while_suspended(record, own).filter(|_| record.ending.is_none()));
        }
        let Some(own) = own.filter(|own| own.presence == Presence::Present) else { return Vec::new() };
        let is_true = self.conclusion().is_none() || self.verdict().is_some();
        if self.confirmed.is_over()
            && is_true
            && !own.has_ended
            && matches!(record.ending, None | Some(Ending::Played { .. }))
        {
            return vec![Move::End { hash: self.hash(), winners: self.winners() }];
        } else if record.ending.is_some() {
            return Vec::new();
        } else if self.duties.quits || self.conclusion().is_some() {
            return vec![Move::Drop(self.member, Cause::Left, None)];
        }
        let closes =
            |player| !self.confirmed.is_playing(player) || self.duties.resigns && self.seat() == Some(player);
        let closing = self.players().filter(|&player| record.entrants[player].is_open && closes(player));
        let returns = self.duties.excused_for.is_some_and(|time| time >= BACK_OFF * self.duties.excuses)
            && own.is_excused
            && self.is_running();
        let others = record.parties.iter().filter_map(|party| self.due_for(party, record, state));
        closing.map(Move::Close).chain(returns.then_some(Move::Return)).chain(others).collect()
    }

    fn due_while_suspended(&self, record: &Record, own: Option<&Party>) -> Option<Move> {
        let is_hopeless = record.parties.iter().any(|party| matches!(party.presence, Presence::Gone(_)));
        if is_hopeless || self.duties.suspended >= PATIENCE {
            return Some(Move::Abandon);
        }
        match own?.presence {
            Presence::Apart if self.duties.may_vouch_for(record) => Some(Move::Vouch),
            Presence::Vouched if record.have_all_vouched() => Some(Move::Resume(record.attempt)),
            _ => None,
        }
    }

    fn due_for(&self, party: &Party, record: &Record, state: &State) -> Option<Move> {
        let (id, account) = (party.id, self.duties.accounts[account(record, party)]);
        let connection = state.connected(id).map(|member| member.connection);
        let cause = if connection.is_some() { Cause::Away } else { Cause::Disconnected };
        let is_placed = record.seats_of(id).all(|player| self.confirmed.placings()[player].is_some());
        let holds_up = record.is_held_up_by(party);
        Some(match (party.presence, connection) {
            (Presence::Gone(cause), _) => Move::Drop(id, cause, None),
            // A party that is out loses nothing by this, and the round can then be resumed without it.
            _ if record.ahead(id).is_none() && (is_placed || connection.is_none()) => {
                Move::Drop(id, cause, None)
            }
            _ if id == self.member => return None,
            _ if party.is_excused && account.absent >= PATIENCE => Move::Drop(id, cause, None),
            _ if holds_up && self.duties.stood >= PATIENCE => Move::Drop(id, cause, Some(record.settled())),
            (Presence::Apart, Some(connection)) => Move::Admit { member: id, connection },
            _ if holds_up && account.stalled >= GRACE && record.goes_on_without_one() => Move::Excuse(id),
            _ => return None,
        })
    }
}

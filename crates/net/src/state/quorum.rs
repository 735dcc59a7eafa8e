//! Who may add to a round's record, so that it never has two endings.
//!
//! One relay's order leaves no doubt. But a member whose connection broke cannot tell whether it has come back
//! to the same order: the relay may have restarted, or the others may be playing on at another. So only a
//! *present* party adds to the record, and a party that connects again is present only once
//!
//! - a party that is present has admitted it; or, if there is none and the round is *suspended*,
//! - every party has vouched that the record has all that it knows, and then said that it is still there.
//!
//! At that moment all of them are in this order and in no other. A party cannot vouch if it has lost its
//! memory, or if it has agreed to resume from another record and not heard the outcome. A round that cannot go on in either way has no result.

use serde::{Deserialize, Serialize};

use super::Record;
use crate::Cause;

/// A member who has a seat in a round, until it is dropped.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Party {
    pub(crate) id: u32,
    pub(crate) presence: Presence,
    /// Play goes on without this party's buttons.
    pub(crate) is_excused: bool,
    /// By how many ticks it last said that it leads the slowest.
    pub(crate) lead: i8,
    /// Whether it has said how the match ended.
    pub(crate) has_ended: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Presence {
    #[default]
    Present,
    /// Its connection has broken since it was last present.
    Apart,
    Vouched,
    Resumed,
    /// It is out of the room, and yet to be dropped.
    Gone(Cause),
}

impl Record {
    pub(crate) fn party(&self, id: u32) -> Option<&Party> {
        self.parties.iter().find(|party| party.id == id)
    }

    pub(super) fn party_mut(&mut self, id: u32) -> Option<&mut Party> {
        self.parties.iter_mut().find(|party| party.id == id)
    }

    pub(crate) fn is_present(&self, id: u32) -> bool {
        self.party(id).is_some_and(|party| party.presence == Presence::Present)
    }

    pub(crate) fn is_suspended(&self) -> bool {
        self.parties.iter().all(|party| party.presence != Presence::Present)
    }

    pub(crate) fn have_all_vouched(&self) -> bool {
        self.parties.iter().all(|party| matches!(party.presence, Presence::Vouched | Presence::Resumed))
    }

    /// Whether this is a later round than `other`, or has more of the same one.
    pub(crate) fn is_newer_than(&self, other: &Self) -> bool {
        match self.id == other.id {
            true => (self.term, self.entries) > (other.term, other.entries),
            false => self.number > other.number,
        }
    }

    pub(super) fn suspend(&mut self, attempt: u32) {
        self.attempt = attempt;
        let staying = self.parties.iter_mut().filter(|party| !matches!(party.presence, Presence::Gone(_)));
        staying.for_each(|party| party.presence = Presence::Apart);
    }

    pub(super) fn part_with(&mut self, id: u32, presence: Presence) {
        let Some(party) = self.party_mut(id).filter(|it| !matches!(it.presence, Presence::Gone(_))) else {
            return;
        };
        party.presence = presence;
        self.attempt = self.attempt.wrapping_add(1);
        let resumed = self.parties.iter_mut().filter(|party| party.presence == Presence::Resumed);
        resumed.for_each(|party| party.presence = Presence::Vouched);
    }

    /// Moves a party on from one presence to the next.
    pub(super) fn promote(&mut self, id: u32, from: Presence, to: Presence) {
        if let Some(party) = self.party_mut(id).filter(|party| party.presence == from) {
            party.presence = to;
        }
        if self.parties.iter().all(|party| party.presence == Presence::Resumed) {
            self.parties.iter_mut().for_each(|party| party.presence = Presence::Present);
            (self.term, self.entries) = (self.term.saturating_add(1), 0);
        }
    }
}

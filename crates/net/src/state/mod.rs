//! What all members of a room agree on. It changes only by what the relay has put in order, and reads no clock.

mod lobby;
mod quorum;
mod record;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub(crate) use lobby::{Lobby, MAX_CPU_CHARS, PERSON, Seat, SeatId};
pub use lobby::{Seeding, Settings};
pub(crate) use quorum::{Party, Presence};
pub(crate) use record::{Departure, Ending, Record};

use crate::bounded::at_most;
use crate::message::Say;
use crate::parcel::{Parcel, Part};
use crate::wire::{MAX_MEMBERS, Member};
use crate::{Cause, Fault};

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct State {
    pub(crate) lobby: Lobby,
    /// The round in play, or the last one.
    pub(crate) record: Option<Record>,
    #[serde(deserialize_with = "at_most::<MAX_MEMBERS, _, _>")]
    pub(crate) roster: Vec<Member>,
    /// Those who broke the protocol, and are not listened to for as long as they stay connected.
    barred: Vec<u32>,
    /// What each member is in the middle of saying.
    #[serde(deserialize_with = "at_most::<MAX_MEMBERS, _, _>")]
    parcels: BTreeMap<u32, Parcel>,
    /// For the ids and seeds of rounds.
    chance: u64,
    /// A record that has given way to another round's, until the room has had a last look at it.
    #[serde(skip)]
    pub(crate) displaced: Option<Record>,
}

impl State {
    /// Whether a state that a peer sent can be used without more checks.
    pub(crate) fn is_sound(&self) -> bool {
        self.lobby.is_sound() && self.record.as_ref().is_none_or(Record::is_sound)
    }

    /// Makes a remembered state the room's. Nobody knows what has happened since, so its round is suspended.
    pub(crate) fn found(&mut self, roster: Vec<Member>, chance: u64) {
        self.chance = chance;
        self.roster = roster;
        self.parcels.clear();
        self.lobby.members.iter_mut().for_each(|member| member.ready = None);
        self.record.iter_mut().for_each(|record| record.suspend(chance as u32));
    }

    pub(crate) fn connected(&self, id: u32) -> Option<Member> {
        self.roster.iter().copied().find(|member| member.id == id)
    }

    pub(crate) fn is_barred(&self, id: u32) -> bool {
        self.barred.contains(&id)
    }

    pub(crate) fn take_roster(&mut self, roster: Vec<Member>) {
        for old in std::mem::replace(&mut self.roster, roster) {
            if self.connected(old.id).is_none_or(|new| new.connection != old.connection) {
                self.parcels.remove(&old.id);
                self.barred.retain(|&id| id != old.id);
                self.lobby.unready(old.id);
                self.record.iter_mut().for_each(|record| record.part_with(old.id, Presence::Apart));
            }
        }
        self.begin_if_ready();
    }

    /// Takes a member out for good.
    pub(crate) fn remove(&mut self, id: u32, cause: Cause) {
        self.lobby.remove(id);
        self.record.iter_mut().for_each(|record| record.part_with(id, Presence::Gone(cause)));
    }

    pub(crate) fn bar(&mut self, id: u32) {
        self.barred.push(id);
        self.parcels.remove(&id);
        self.remove(id, Cause::Garbled);
    }

    pub(crate) fn assemble(&mut self, from: u32, part: Part) -> Result<Option<Say>, Fault> {
        self.parcels.entry(from).or_default().add(part)
    }

    pub(crate) fn apply(&mut self, from: u32, say: Say) -> Result<(), Fault> {
        match say {
            Say::Wishes(_, wishes) => {
                wishes.into_iter().try_for_each(|wish| self.lobby.grant(from, wish, &self.roster))?;
            }
            Say::Moves(round, moves) => {
                if let Some(record) = self.record.as_mut().filter(|record| record.id == round) {
                    moves.into_iter().for_each(|it| record.apply(from, it, &self.roster));
                }
            }
            Say::Recall(record) if record.is_sound() => self.recall(from, *record),
            Say::Recall(_) => return Err(Fault::Garbled),
        }
        self.begin_if_ready();
        Ok(())
    }

    /// Only one of its parties can interrupt a round that is going on.
    fn recall(&mut self, from: u32, mut record: Record) {
        let yields = |ours: &Record| {
            let may_interrupt = ours.id == record.id && ours.party(from).is_some();
            record.is_newer_than(ours) && (ours.ending.is_some() || ours.is_suspended() || may_interrupt)
        };
        if self.record.as_ref().is_none_or(yields) {
            record.suspend(self.draw());
            self.displaced = self.record.replace(record);
        }
    }

    fn begin_if_ready(&mut self) {
        if self.record.as_ref().is_none_or(|it| it.ending.is_some()) && self.lobby.is_ready(&self.roster) {
            let record = Record::new(self.draw(), self.draw(), &self.lobby, self.record.as_ref());
            self.displaced = self.record.replace(record);
            self.lobby.unready_all();
        }
    }

    fn draw(&mut self) -> u32 {
        let mut random = fastrand::Rng::with_seed(self.chance);
        self.chance = random.u64(..);
        random.u64(..) as u32
    }
}

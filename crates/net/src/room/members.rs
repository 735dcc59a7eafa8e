//! The members who come and go, and the messages that they send.

use stackwell_engine::PlayerId;

use super::{Driver, News, Peer, Room, Trust};
use crate::link::Arrival;
use crate::message::{self, InRound, Message};
use crate::profile::excerpt;
use crate::wire::{Member, SEAT_KEPT};
use crate::{Cause, Conclusion, Fault, Profile};

impl Room {
    pub(super) fn take(&mut self, arrival: Arrival) {
        match arrival {
            Arrival::Roster { others, anew } => self.take_roster(&others, anew),
            Arrival::Left(id) => self.remove(|peer| peer.member.id == id, Cause::Left),
            Arrival::Packet(id, payload) => {
                let Some(index) = self.peers.iter().position(|peer| peer.member.id == id) else { return };
                if self.peers[index].trust != Trust::TurnedAway
                    && let Err(fault) = self.read(index, &payload)
                {
                    self.turn_away(index, fault);
                }
            }
        }
    }

    pub(super) fn forget_missing(&mut self) {
        let now = self.now;
        let is_gone = |peer: &Peer| {
            peer.missing_since.is_some_and(|since| peer.member.seat.is_none() || since + SEAT_KEPT <= now)
        };
        self.remove(is_gone, Cause::Disconnected);
    }

    fn take_roster(&mut self, others: &[Member], anew: bool) {
        let is_replaced = |peer: &Peer| {
            let clashes = |it: &Member| match it.id == peer.member.id {
                true => it.seat != peer.member.seat,
                false => it.seat.is_some() && it.seat == peer.member.seat,
            };
            // A seat that the relay kept and has now freed is free for good.
            let has_expired = !anew && !peer.is_connected() && peer.missing_since.is_none();
            others.iter().any(clashes) || has_expired && others.iter().all(|it| it.id != peer.member.id)
        };
        self.remove(is_replaced, Cause::Disconnected);
        for peer in &mut self.peers {
            let connection = others.iter().find(|it| it.id == peer.member.id).map(|it| it.connection);
            if anew || connection != Some(peer.member.connection) {
                peer.channel.rewind();
            }
            peer.member.connection = connection.flatten();
            peer.missing_since = connection.is_none().then(|| peer.missing_since.unwrap_or(self.now));
        }
        for &member in others {
            if self.peers.iter().all(|peer| peer.member.id != member.id) {
                self.peers.push(Peer::new(member, self.random.u32(..)));
            }
        }
    }

    fn remove(&mut self, unwanted: impl Fn(&Peer) -> bool, cause: Cause) {
        while let Some(index) = self.peers.iter().position(&unwanted) {
            self.part_with(index, cause);
            self.peers.remove(index);
        }
    }

    /// If the peer is an opponent, it forfeits any round that still needs it, and we are no longer ready.
    fn part_with(&mut self, index: usize, cause: Cause) {
        if let (Some(seat), Some(_)) = (self.peers[index].member.seat, self.seat()) {
            if !matches!(&self.driver, Some(Driver::Player(sync)) if sync.has_left(seat)) {
                self.break_off(Conclusion::Forfeit(seat, cause));
            }
            self.is_ready = false;
        }
    }

    fn turn_away(&mut self, index: usize, fault: Fault) {
        self.part_with(index, Cause::Garbled);
        self.peers[index].trust = Trust::TurnedAway;
        if self.peers[index].member.seat.is_none() {
            return;
        }
        let fault = if matches!(fault, Fault::Version { .. }) { fault } else { Fault::Peer(fault.into()) };
        if self.is_settled {
            return self.news.push(News::Warned(fault));
        }
        // The other player should hear our version before we leave.
        self.send(None);
        self.link.close(Some(fault));
    }

    fn read(&mut self, index: usize, payload: &[u8]) -> Result<(), Fault> {
        if self.peers[index].channel.is_outdated_by(payload) {
            self.part_with(index, Cause::Disconnected);
            self.peers[index] = Peer::new(self.peers[index].member, self.peers[index].channel.epoch);
        }
        self.peers[index].channel.take(payload)?;
        while let Some(message) = self.peers[index].channel.next()? {
            self.hear(index, message)?;
        }
        Ok(())
    }

    fn hear(&mut self, index: usize, message: Message) -> Result<(), Fault> {
        let peer = &mut self.peers[index];
        if let Message::Hello(theirs) = message {
            if theirs != message::version() {
                return Err(Fault::Version { theirs: excerpt(&theirs), ours: message::version() });
            }
            peer.trust = Trust::Greeted;
            return Ok(());
        }
        // Spectators say nothing after their greeting.
        let from = peer.member.seat.filter(|_| peer.trust == Trust::Greeted).ok_or(Fault::Garbled)?;
        let watching = self.link.seat.is_none();
        match message {
            Message::Profile { revision, profile } => {
                if peer.profile.replace((revision, Profile::check(profile)?)).is_none() && !watching {
                    self.wins.clear();
                }
                self.is_ready = false;
                self.is_settled = true;
            }
            Message::Status(status) => {
                if watching && status.wins != peer.status.wins {
                    self.wins.clone_from(&status.wins);
                }
                peer.status = status;
            }
            Message::Begin { round, seed, revisions, wins } if from == PlayerId::FIRST && !watching => {
                if self.is_ready && self.revisions() == Some(revisions) {
                    self.wins = wins;
                    self.begin(round, seed);
                } else {
                    self.tell_players(&Message::Round(round, InRound::Decline));
                }
            }
            Message::Show { round, seed, profiles } if watching && profiles.len() == self.link.seats => {
                self.watch(round, seed, profiles)?;
            }
            Message::Round(round, message) => self.hear_in_round(from, round, message)?,
            _ => return Err(Fault::Garbled),
        }
        Ok(())
    }
}

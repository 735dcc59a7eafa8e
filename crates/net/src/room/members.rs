//! Who comes and goes, and what they say.

use super::{Listener, Peer, Room, Trust};
use crate::{
    Cause, Conclusion, Fault, Profile,
    link::Arrival,
    message::{self, Message},
    profile::excerpt,
    wire::{Member, SEAT_KEPT},
};

impl Room {
    pub(super) fn take(&mut self, arrival: Arrival, listener: &mut dyn Listener) {
        match arrival {
            Arrival::Roster { others, anew } => self.call_roll(&others, anew, listener),
            Arrival::Left(id) => self.remove(|peer| peer.member.id == id, Cause::Left, listener),
            Arrival::Packet(id, payload) => {
                let Some(index) = self.peers.iter().position(|peer| peer.member.id == id) else { return };
                if self.peers[index].trust != Trust::TurnedAway
                    && let Err(fault) = self.read(index, &payload, listener)
                {
                    self.turn_away(index, fault, listener);
                }
            }
        }
    }

    pub(super) fn forget_missing(&mut self, listener: &mut dyn Listener) {
        let now = self.now;
        let is_gone = |peer: &Peer| {
            peer.missing_since.is_some_and(|since| peer.seat().is_none() || since + SEAT_KEPT <= now)
        };
        self.remove(is_gone, Cause::Disconnected, listener);
    }

    fn call_roll(&mut self, others: &[Member], anew: bool, listener: &mut dyn Listener) {
        let is_replaced = |peer: &Peer| {
            let clashes = |it: &Member| match it.id == peer.member.id {
                true => it.seat != peer.member.seat,
                false => it.seat.is_some() && it.seat == peer.member.seat,
            };
            // A seat that the relay kept and has now freed is free for good.
            let has_expired = !anew && !peer.is_connected() && peer.missing_since.is_none();
            others.iter().any(clashes) || has_expired && others.iter().all(|it| it.id != peer.member.id)
        };
        self.remove(is_replaced, Cause::Disconnected, listener);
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

    fn remove(&mut self, unwanted: impl Fn(&Peer) -> bool, cause: Cause, listener: &mut dyn Listener) {
        while let Some(index) = self.peers.iter().position(&unwanted) {
            self.part_with(index, cause, listener);
            self.peers.remove(index);
        }
    }

    /// Ends all that we had going with a peer, if it is our opponent.
    fn part_with(&mut self, index: usize, cause: Cause, listener: &mut dyn Listener) {
        if let (Some(seat), Some(_)) = (self.peers[index].seat(), self.seat()) {
            self.break_off(Conclusion::Forfeit(seat, cause), listener);
            self.ready_for = None;
        }
    }

    fn turn_away(&mut self, index: usize, fault: Fault, listener: &mut dyn Listener) {
        self.part_with(index, Cause::Garbled, listener);
        self.peers[index].trust = Trust::TurnedAway;
        if self.peers[index].seat().is_none() {
            return;
        }
        let fault = if matches!(fault, Fault::Version { .. }) { fault } else { Fault::Peer(fault.into()) };
        if self.is_settled {
            return listener.warned(&fault);
        }
        // They should hear our version before we go.
        self.flush(None);
        self.link.close(Some(fault));
    }

    fn read(&mut self, index: usize, payload: &[u8], listener: &mut dyn Listener) -> Result<(), Fault> {
        if self.peers[index].channel.is_outdated_by(payload) {
            self.part_with(index, Cause::Disconnected, listener);
            self.peers[index] = Peer::new(self.peers[index].member, self.peers[index].channel.epoch);
        }
        self.peers[index].channel.take(payload)?;
        while let Some(message) = self.peers[index].channel.next()? {
            self.hear(index, message, listener)?;
        }
        Ok(())
    }

    fn hear(&mut self, index: usize, message: Message, listener: &mut dyn Listener) -> Result<(), Fault> {
        let (peer, watching) = (&mut self.peers[index], self.link.seat.is_none());
        match message {
            Message::Hello(theirs) if theirs == message::version() => peer.trust = Trust::Greeted,
            Message::Hello(theirs) => {
                return Err(Fault::Version { theirs: excerpt(&theirs), ours: message::version() });
            }
            _ if peer.trust != Trust::Greeted || peer.seat().is_none() => return Err(Fault::Garbled),
            Message::Profile { revision, card } => {
                if peer.profile.replace((revision, Profile::check(card)?)).is_none() && !watching {
                    self.tally = [0; 2];
                }
                (self.ready_for, self.is_settled) = (None, true);
            }
            Message::Status(status) => {
                if std::mem::replace(&mut peer.status, status).tally != status.tally && watching {
                    self.tally = status.tally;
                }
            }
            Message::Begin { round, seed, revision, tally } if self.link.seat == Some(1) => {
                self.answer_begin(round, seed, revision, tally, listener);
            }
            Message::Show { round, seed, cards } if watching => self.watch(round, seed, *cards, listener)?,
            Message::Round(round, message) => self.hear_in_round(round, message, listener)?,
            _ => return Err(Fault::Garbled),
        }
        Ok(())
    }
}

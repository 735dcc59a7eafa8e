//! Messages between two members, each delivered once and in order however often either reconnects.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use stackwell_engine::Match;

use crate::{Fault, message::Message, wire};

/// Bytes that may be on their way at once, so that a relay never has to hold much.
const IN_FLIGHT: usize = 64 * 1024;
const MAX_CHUNK: usize = wire::MAX_MESSAGE - 64;
/// The longest message between members, which is enough for the rules of every player.
const MAX_MESSAGE_BYTES: usize = Match::MAX_PLAYERS * (stackwell_rules::MAX_FILE_BYTES + 2048);
/// How long an acknowledgement waits for a message to travel with.
const ACK_AFTER: Duration = Duration::from_millis(250);
/// Packets are at least this far apart, whatever the rules' frame rate.
const SPACING: Duration = Duration::from_millis(6);

/// A piece of the stream of bytes from one member to another.
#[derive(Serialize, Deserialize)]
struct Packet<'a> {
    /// The sender's epoch, and the receiver's if it is known.
    epochs: (u32, Option<u32>),
    acknowledged: u64,
    offset: u64,
    bytes: &'a [u8],
}

#[derive(Default)]
pub(crate) struct Channel {
    /// Tells this channel from an earlier one to the same member.
    pub(crate) epoch: u32,
    their_epoch: Option<u32>,
    /// What has not been acknowledged, from the stream's `offset`. The first `sent` bytes are on their way.
    outgoing: Vec<u8>,
    offset: u64,
    sent: usize,
    incoming: Vec<u8>,
    received: u64,
    owes_ack: bool,
    last_packet: Option<Duration>,
}

impl Channel {
    pub(crate) fn new(epoch: u32) -> Self {
        Self { epoch, ..Self::default() }
    }

    pub(crate) fn send(&mut self, message: &Message) {
        let bytes = postcard::to_allocvec(message).unwrap_or_default();
        self.outgoing.extend((bytes.len() as u32).to_le_bytes());
        self.outgoing.extend(bytes);
    }

    /// Whether the other end is so far behind that messages which can wait should be held back.
    pub(crate) fn is_backed_up(&self) -> bool {
        self.outgoing.len() >= IN_FLIGHT
    }

    /// Sends again whatever a broken connection may have lost.
    pub(crate) fn rewind(&mut self) {
        self.sent = 0;
        self.owes_ack = true;
    }

    /// Whether `payload` shows that the other end has forgotten us and begun again.
    pub(crate) fn is_outdated_by(&self, payload: &[u8]) -> bool {
        let epoch = postcard::from_bytes(payload).map(|packet: Packet| packet.epochs.0);
        matches!((self.their_epoch, epoch), (Some(known), Ok(epoch)) if known != epoch)
    }

    pub(crate) fn take(&mut self, payload: &[u8]) -> Result<(), Fault> {
        let packet: Packet = postcard::from_bytes(payload).map_err(|_| Fault::Garbled)?;
        if packet.epochs.1.is_some_and(|epoch| epoch != self.epoch) {
            return Ok(());
        }
        self.their_epoch = Some(packet.epochs.0);
        let done = packet.acknowledged.saturating_sub(self.offset).min(self.outgoing.len() as u64) as usize;
        self.outgoing.drain(..done);
        self.offset += done as u64;
        self.sent = self.sent.saturating_sub(done);
        self.owes_ack |= !packet.bytes.is_empty();
        // A packet beyond a gap is dropped: the sender rewinds once it hears of the new connection.
        let seen = self.received.checked_sub(packet.offset).and_then(|seen| usize::try_from(seen).ok());
        if let Some(fresh) = seen.and_then(|seen| packet.bytes.get(seen..)) {
            self.incoming.extend(fresh);
            self.received += fresh.len() as u64;
        }
        Ok(())
    }

    pub(crate) fn next(&mut self) -> Result<Option<Message>, Fault> {
        let Some((length, rest)) = self.incoming.split_first_chunk() else { return Ok(None) };
        let length = u32::from_le_bytes(*length) as usize;
        if length > MAX_MESSAGE_BYTES {
            return Err(Fault::Garbled);
        }
        let Some(bytes) = rest.get(..length) else { return Ok(None) };
        let message = postcard::from_bytes(bytes).map_err(|_| Fault::Garbled)?;
        self.incoming.drain(..size_of::<u32>() + length);
        Ok(Some(message))
    }

    /// Hands `send` the packets for member `to` that are due at `now`, or all of them if there is no time.
    pub(crate) fn flush(&mut self, to: u32, now: Option<Duration>, mut send: impl FnMut(Vec<u8>)) {
        let quiet = now.zip(self.last_packet).map_or(Duration::MAX, |(now, last)| now.saturating_sub(last));
        let end = self.outgoing.len().min(IN_FLIGHT);
        // A poll and the ticks that follow it share a time, and the ticks must not wait for the next poll.
        let may_send = quiet.is_zero() || quiet >= SPACING;
        while may_send && (self.sent < end || self.owes_ack && quiet >= ACK_AFTER) {
            let bytes = &self.outgoing[self.sent..end.min(self.sent + MAX_CHUNK)];
            let epochs = (self.epoch, self.their_epoch);
            let offset = self.offset + self.sent as u64;
            send(wire::envelope(to, &Packet { epochs, acknowledged: self.received, offset, bytes }));
            self.sent += bytes.len();
            self.owes_ack = false;
            self.last_packet = now;
        }
    }
}

//! Values that are too long for one message, and the pace at which they are sent.

use std::{collections::VecDeque, time::Duration};

use miniz_oxide::{deflate::compress_to_vec, inflate::decompress_to_vec_with_limit};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::Fault;
use crate::message::{Frame, Say};
use crate::wire::{self, ALL};

const PART_BYTES: usize = 8 * 1024;
/// Shorter values arrive sooner than they could be packed.
const PACK_BEYOND: usize = 32 * 1024;
/// The longest value as it is sent, and unpacked: enough for everybody's rules and the longest round.
const MAX_SENT_BYTES: usize = 8 << 20;
const MAX_UNPACKED_BYTES: usize = 32 << 20;
/// Half of what a relay allows, which leaves room for buttons.
const BYTES_A_SECOND: u32 = 128 * 1024;
const BURST: Duration = Duration::from_millis(500);

#[derive(Serialize, Deserialize)]
pub(crate) struct Part {
    is_first: bool,
    /// On the last part: whether the whole is deflated.
    ends: Option<bool>,
    bytes: Vec<u8>,
}

fn split(bytes: Vec<u8>) -> Vec<Part> {
    let is_packed = bytes.len() > PACK_BEYOND;
    let bytes = if is_packed { compress_to_vec(&bytes, 1) } else { bytes };
    let count = bytes.len().div_ceil(PART_BYTES);
    let part = |(bytes, number): (&[u8], usize)| Part {
        is_first: number == 1,
        ends: (number == count).then_some(is_packed),
        bytes: bytes.into(),
    };
    bytes.chunks(PART_BYTES).zip(1..).map(part).collect()
}

/// The parts of one value that have come so far.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Parcel(Vec<u8>);

impl Parcel {
    /// Returns the value at its last part. Parts whose first was missed are passed over.
    pub(crate) fn add<T: DeserializeOwned>(&mut self, part: Part) -> Result<Option<T>, Fault> {
        if part.is_first {
            self.0.clear();
        } else if self.0.is_empty() {
            return Ok(None);
        }
        if self.0.len() + part.bytes.len() > MAX_SENT_BYTES {
            return Err(Fault::Garbled);
        }
        self.0.extend(part.bytes);
        let Some(is_packed) = part.ends else { return Ok(None) };
        let mut bytes = std::mem::take(&mut self.0);
        if is_packed {
            bytes = decompress_to_vec_with_limit(&bytes, MAX_UNPACKED_BYTES).map_err(|_| Fault::Garbled)?;
        }
        postcard::from_bytes(&bytes).map(Some).map_err(|_| Fault::Garbled)
    }
}

/// Messages that wait their turn. Those for the whole room keep their order, and go first.
#[derive(Default)]
pub(crate) struct Outbox {
    public: VecDeque<Vec<u8>>,
    private: VecDeque<Vec<u8>>,
    /// When all that has been sent would have gone at the steady rate.
    due: Duration,
}

impl Outbox {
    pub(crate) fn post(&mut self, frame: &Frame) {
        self.public.push_back(wire::envelope(ALL, frame));
    }

    pub(crate) fn say(&mut self, say: Say) {
        let bytes = postcard::to_allocvec(&say).unwrap_or_default();
        if bytes.len() <= PART_BYTES {
            return self.post(&Frame::Say(say));
        }
        split(bytes).into_iter().for_each(|part| self.post(&Frame::Part(part)));
    }

    /// Answers a member's ask, in place of any earlier one.
    pub(crate) fn answer(&mut self, member: u32, nonce: u32, value: &impl Serialize) {
        self.private.retain(|message| !message.starts_with(&member.to_le_bytes()));
        let parts = split(postcard::to_allocvec(value).unwrap_or_default());
        self.private.extend(parts.into_iter().map(|part| wire::envelope(member, &(nonce, part))));
    }

    pub(crate) fn is_backed_up(&self) -> bool {
        !self.public.is_empty()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.public.is_empty() && self.private.is_empty()
    }

    /// The next message that may be sent at `now`.
    pub(crate) fn next(&mut self, now: Duration) -> Option<Vec<u8>> {
        let has_room = self.due <= now + BURST;
        let is_short = |message: &mut Vec<u8>| message.len() < PART_BYTES / 8;
        let message = self.public.pop_front_if(|message| has_room || is_short(message));
        let message = message.or_else(|| self.private.pop_front_if(|_| has_room))?;
        self.due = self.due.max(now) + Duration::from_secs(message.len() as u64) / BYTES_A_SECOND;
        Some(message)
    }
}

//! Checks a peer's GGRS messages. GGRS trusts its peer, and panics or allocates without bound on bad ones.

use serde::Deserialize;

/// Bytes that GGRS uses for one tick of [`Buttons`](stackwell_engine::Buttons): a length and the bits.
const BYTES_A_TICK: u64 = 4;

/// The layout of `ggrs::Message`, whose fields are private.
#[derive(Deserialize)]
struct Outline<'a> {
    _magic: u16,
    #[serde(borrow)]
    body: Body<'a>,
}

#[derive(Deserialize)]
#[allow(dead_code, reason = "fields are read only to get past them")]
enum Body<'a> {
    SyncRequest(u32),
    SyncReply(u32),
    Input {
        statuses: [u8; 1],
        first: (bool, i32),
        second: (bool, i32),
        quits: bool,
        start: i32,
        ack: i32,
        runs: &'a [u8],
    },
    InputAck(i32),
}

/// How many of the sender's ticks there are up to the end of this message: 0 if it carries none. None if it
/// is malformed, or is of a kind that we leave out, since the room has its own timeouts, ping and hashes.
pub(super) fn reach(message: &[u8]) -> Option<u64> {
    match postcard::from_bytes::<Outline>(message).ok()?.body {
        Body::Input {
            statuses: [2],
            first: (false, _),
            second: (false, _),
            quits: false,
            start,
            runs,
            ..
        } => Some(u64::try_from(start).ok()? + unpacked_length(runs)? / BYTES_A_TICK),
        Body::Input { .. } => None,
        _ => Some(0),
    }
}

/// The length of run-length coded bytes. Each run begins with a varint, which is odd for a repeated byte.
fn unpacked_length(mut runs: &[u8]) -> Option<u64> {
    let mut length = 0;
    while !runs.is_empty() {
        let (head, rest) = postcard::take_from_bytes::<u16>(runs).ok()?;
        let (count, stored) = if head & 1 == 1 { (head >> 2, 0) } else { (head >> 1, head >> 1) };
        length += u64::from(count);
        runs = rest.get(stored.into()..)?;
    }
    Some(length)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn input(start: i32, quits: bool, runs: &[u8]) -> Vec<u8> {
        postcard::to_allocvec(&(7u16, 2u8, vec![(false, 0); 2], quits, start, -1, runs)).unwrap()
    }

    #[test]
    fn counts_the_ticks_of_a_real_message() {
        let message = input(10, false, &[8, 2, 0, 1, 0, 4 << 2 | 1]);
        assert!(postcard::from_bytes::<ggrs::Message>(&message).is_ok());
        assert_eq!(reach(&message), Some(12));
    }

    #[test]
    fn refuses_what_ggrs_would_choke_on() {
        assert_eq!(reach(&input(0, false, &[0xfd, 0xff, 0xff, 0xff, 0xff, 0x7f])), None, "a huge run");
        assert_eq!(reach(&input(0, false, &[8, 1])), None, "a run cut short");
        assert_eq!(reach(&input(-5, false, &[])), None);
        assert_eq!(reach(&input(0, true, &[])), None);
    }
}

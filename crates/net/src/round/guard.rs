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
///
/// A sender that runs more than `window` ticks past those of ours that it acknowledges is refused too: GGRS
/// would in the end disconnect it by itself, and can panic as it does so.
pub(super) fn reach(message: &[u8], window: u8) -> Option<u64> {
    let (start, ack, runs) = match postcard::from_bytes::<Outline>(message).ok()?.body {
        Body::Input {
            statuses: [2],
            first: (false, _),
            second: (false, _),
            quits: false,
            start,
            ack,
            runs,
        } => (start, ack, runs),
        Body::Input { .. } => return None,
        _ => return Some(0),
    };
    let reach = u64::try_from(start).ok()? + unpacked_length(runs)? / BYTES_A_TICK;
    // `ack` is the number of a tick, or -1 for none. A sender that is held up has sent one tick more than it has run.
    let acknowledged = u64::try_from(i64::from(ack) + 1).ok()?;
    (reach <= acknowledged + u64::from(window) + 1).then_some(reach)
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

    const WINDOW: u8 = 30;
    const TWO_TICKS: &[u8] = &[8, 2, 0, 1, 0, 4 << 2 | 1];

    /// It acknowledges nothing.
    fn input(start: i32, quits: bool, runs: &[u8]) -> Vec<u8> {
        postcard::to_allocvec(&(7u16, 2u8, vec![(false, 0); 2], quits, start, -1, runs)).unwrap()
    }

    #[test]
    fn counts_the_ticks_of_a_real_message() {
        let message = input(10, false, TWO_TICKS);
        assert!(postcard::from_bytes::<ggrs::Message>(&message).is_ok());
        assert_eq!(reach(&message, WINDOW), Some(12));
    }

    #[test]
    fn refuses_a_sender_that_plays_on_without_acknowledging() {
        assert_eq!([29, 30].map(|start| reach(&input(start, false, TWO_TICKS), WINDOW)), [Some(31), None]);
    }

    #[test]
    fn refuses_what_ggrs_would_choke_on() {
        assert_eq!(
            reach(&input(0, false, &[0xfd, 0xff, 0xff, 0xff, 0xff, 0x7f]), WINDOW),
            None,
            "a huge run"
        );
        assert_eq!(reach(&input(0, false, &[8, 1]), WINDOW), None, "a run cut short");
        assert_eq!(reach(&input(-5, false, &[]), WINDOW), None);
        assert_eq!(reach(&input(0, true, &[]), WINDOW), None);
    }
}

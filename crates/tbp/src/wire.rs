//! One JSON object a line.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::sync::mpsc::{Receiver, sync_channel};

use serde::Serialize;
use serde::de::DeserializeOwned;
use stackwell_records::text;

const MAX_LINE_BYTES: u64 = 1 << 20;
/// Messages read ahead. A peer that sends more has to wait.
const BACKLOG: usize = 64;

/// Reads on a thread, so that the caller never blocks on a silent peer. An error says what was wrong with a
/// line. The channel closes at the end of the input, or after a line that is too long.
pub(crate) fn listen<T: DeserializeOwned + Send + 'static>(
    input: impl Read + Send + 'static,
) -> Receiver<Result<T, String>> {
    let (sender, receiver) = sync_channel(BACKLOG);
    std::thread::spawn(move || {
        let (mut input, mut line) = (BufReader::new(input), Vec::new());
        for number in 1_u64.. {
            line.clear();
            let Ok(1..) = input.by_ref().take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut line) else {
                return;
            };
            if line.len() as u64 > MAX_LINE_BYTES {
                let _ = sender.send(Err(format!("line {number} is too long: the limit is 1 MB")));
                return;
            }
            let text = text::decoded(&line);
            let parsed = || {
                serde_json::from_str(text.trim())
                    .map_err(|why| printable(&format!("line {number} is not a message: {why}")))
            };
            if !text.trim().is_empty() && sender.send(parsed()).is_err() {
                return;
            }
        }
    });
    receiver
}

pub(crate) fn say(output: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    output.write_all(&line)?;
    output.flush()
}

/// A peer's words, short and safe to show.
pub(crate) fn printable(text: &str) -> String {
    text::printable(text).chars().take(160).collect()
}

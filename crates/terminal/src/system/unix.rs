//! Signals, job control, and asking the terminal about its keyboard.

use std::{
    io::{self, Write},
    sync::mpsc::Sender,
    thread,
    time::{Duration, Instant},
};

use ratatui::crossterm::event;
use rustix::{
    event::{PollFd, PollFlags, poll},
    io::{Errno, retry_on_intr},
    process::{Signal, kill_current_process_group},
};
use signal_hook::{
    consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP},
    iterator::Signals,
    low_level::emulate_default_handler,
};

use crate::{modes, run::Message};

/// How long a silent terminal may hold up the start. A slower one is found out by its first key release.
const REPLY_TIMEOUT: Duration = Duration::from_millis(250);
/// The kitty keyboard protocol's flag for repeats and releases.
const EVENT_TYPES: u32 = 2;

/// Reports signals, and the loss of the terminal, which does not always come with one.
pub(crate) fn watch(sender: &Sender<Message>) -> io::Result<()> {
    let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT])?;
    let (on_signal, on_hangup) = (sender.clone(), sender.clone());
    thread::spawn(move || {
        signals.forever().try_for_each(|signal| {
            on_signal.send(match signal {
                SIGTSTP => Message::Suspend,
                SIGCONT => Message::Resumed,
                _ => Message::Signal(signal),
            })
        })
    });
    thread::spawn(move || {
        if wait_for_input(PollFlags::empty(), None).is_ok_and(|seen| seen.contains(PollFlags::HUP)) {
            drop(on_hangup.send(Message::Disconnected));
        }
    });
    Ok(())
}

/// Reports keys and the mouse until nobody listens.
pub(crate) fn read_events(sender: &Sender<Message>) -> io::Result<()> {
    loop {
        let event = event::read()?;
        if sender.send(Message::Event(Instant::now(), event)).is_err() {
            return Ok(());
        }
    }
}

fn wait_for_input(wanted: PollFlags, limit: Option<Duration>) -> Result<PollFlags, Errno> {
    let (input, limit) = (io::stdin(), limit.and_then(|limit| limit.try_into().ok()));
    let mut watched = [PollFd::new(&input, wanted)];
    retry_on_intr(|| poll(&mut watched, limit.as_ref()))?;
    Ok(watched[0].revents())
}

/// Asks which keyboard flags took effect, and then a question that almost every terminal answers, to know
/// when to stop waiting. Crossterm's own version of this waits two seconds for a silent terminal.
pub(crate) fn reports_releases() -> bool {
    let asked = io::stdout().write_all(b"\x1b[?u\x1b[c").and_then(|()| io::stdout().flush()).is_ok();
    let deadline = Instant::now() + REPLY_TIMEOUT;
    let (mut received, mut byte) = (String::new(), [0]);
    while asked
        && reply(&received, 'c').is_none()
        && let Some(left) = deadline.checked_duration_since(Instant::now())
        && wait_for_input(PollFlags::IN, Some(left)) == Ok(PollFlags::IN)
        && rustix::io::read(io::stdin(), &mut byte) == Ok(1)
    {
        received.push(byte[0].into());
    }
    reply(&received, 'u')
        .and_then(|flags| flags.parse::<u32>().ok())
        .is_some_and(|flags| flags & EVENT_TYPES != 0)
}

/// The numbers of the reply in `received` that ends with this letter.
fn reply(received: &str, letter: char) -> Option<&str> {
    received.split("\x1b[?").skip(1).find_map(|rest| {
        let (numbers, end) = rest.split_at(rest.find(|it: char| !it.is_ascii_digit() && it != ';')?);
        end.starts_with(letter).then_some(numbers)
    })
}

/// Does what Ctrl-Z does outside raw mode, so that a script that started the game stops with it.
pub(crate) fn suspend_job() -> io::Result<()> {
    // The shell takes the terminal as soon as that script stops.
    modes::restore();
    Ok(kill_current_process_group(Signal::TSTP)?)
}

/// Returns when the program is continued.
pub(crate) fn stop() -> io::Result<()> {
    emulate_default_handler(SIGTSTP)
}

pub(crate) fn die_of(signal: i32) -> io::Result<()> {
    emulate_default_handler(signal)
}

#[cfg(test)]
mod tests {
    use super::reply;

    #[test]
    fn replies_are_found_among_typed_keys() {
        let received = "uc\x1b[?11uc\x1b[A\x1b[?62;4c";
        assert_eq!((reply(received, 'u'), reply(received, 'c')), (Some("11"), Some("62;4")));
        assert_eq!(reply("c\x1b[?62;4", 'c'), None);
        assert_eq!(reply("\x1b[?1;2cu", 'u'), None);
    }
}

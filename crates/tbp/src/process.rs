//! An outside bot's process.

use std::io::Read;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use crate::message::{FromBot, ToBot};
use crate::wire;

/// How long a process has to end by itself.
const GRACE: Duration = Duration::from_millis(200);
/// The end of its standard error that is kept, to say why it died.
const LAST_WORDS_BYTES: usize = 400;
#[cfg(windows)]
const CREATE_NO_WINDOW: u32 = 0x0800_0000;

pub(crate) struct Process {
    child: Child,
    pub inbox: Receiver<Result<FromBot, String>>,
    outbox: Sender<ToBot>,
    last_words: Option<JoinHandle<Vec<u8>>>,
}

/// The command that [`OutsideBot::launch`](crate::OutsideBot::launch) splits into these words.
pub fn command_line<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let quoted = words.into_iter().map(|word| format!("'{}'", word.replace('\'', "'\"'\"'")));
    quoted.collect::<Vec<_>>().join(" ")
}

/// On Windows a backslash is part of a path, and escapes nothing.
fn split(command: &str, keeps_backslashes: bool) -> Option<Vec<String>> {
    if !keeps_backslashes {
        return shlex::split(command);
    }
    // No command can hold a NUL, so that stands in for it.
    let words = shlex::split(&command.replace('\\', "\0"))?;
    Some(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

impl Process {
    /// `command` is split into words as a shell would, but no shell runs it.
    pub fn start(command: &str) -> Result<Self, String> {
        let words = split(command, cfg!(windows)).ok_or("its command has an unclosed quote")?;
        let (program, arguments) = words.split_first().ok_or("its command is empty")?;
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // From a game with no console, Windows would open one for the bot.
        #[cfg(windows)]
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
        let mut child = command.spawn().map_err(|error| format!("it cannot be started: {error}"))?;
        let (Some(mut stdin), Some(stdout), Some(mut stderr)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            unreachable!("all three were piped");
        };

        // A bot that stops reading must not stall the game.
        let (outbox, queued) = channel();
        std::thread::spawn(move || queued.iter().try_for_each(|message| wire::say(&mut stdin, &message)));
        let last_words = std::thread::spawn(move || {
            let (mut kept, mut chunk) = (Vec::new(), [0; 4096]);
            while let Ok(count @ 1..) = stderr.read(&mut chunk) {
                kept.extend(&chunk[..count]);
                kept.drain(..kept.len().saturating_sub(LAST_WORDS_BYTES));
            }
            kept
        });
        Ok(Self { child, inbox: wire::listen(stdout), outbox, last_words: Some(last_words) })
    }

    /// If the bot is gone, that shows when its answer is wanted.
    pub fn send(&self, message: ToBot) {
        let _ = self.outbox.send(message);
    }

    /// What is known of why its output ended.
    pub fn death(&mut self) -> String {
        wait_until(|| {
            self.last_words.as_ref().is_none_or(JoinHandle::is_finished)
                && matches!(self.child.try_wait(), Ok(Some(_)))
        });
        let status =
            self.child.try_wait().ok().flatten().map_or(String::new(), |status| format!(" ({status})"));
        let words =
            self.last_words.take_if(|reader| reader.is_finished()).and_then(|reader| reader.join().ok());
        match String::from_utf8_lossy(&words.unwrap_or_default()).trim().lines().last() {
            Some(line) => format!("it died{status}, saying: {}", wire::printable(line)),
            None => format!("it died{status}"),
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send(ToBot::Quit);
        wait_until(|| !matches!(self.child.try_wait(), Ok(None)));
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn wait_until(mut done: impl FnMut() -> bool) {
    let began = Instant::now();
    while !done() && began.elapsed() < GRACE {
        std::thread::sleep(Duration::from_millis(2));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_path_comes_through_any_quotes_as_it_was() {
        let words = [r"\\?\C:\O'Neil\my bot.exe", r"--book=books\", r"a\b"];
        let typed = r#""\\?\C:\O'Neil\my bot.exe" "--book=books\" a\b"#;
        for command in [typed, &command_line(words)] {
            assert_eq!(split(command, true).unwrap(), words);
        }
    }
}

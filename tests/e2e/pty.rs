//! The program in a pseudo-terminal, with an emulator to read its screen.

use std::{
    io::{Read, Write},
    num::NonZero,
    path::Path,
    sync::{Arc, Mutex},
    thread,
};

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, kill_process};

use crate::{
    home::{Home, PROGRAM},
    narrow::FrontEnd,
    wait,
};

/// Flags of the kitty keyboard protocol.
pub const RELEASES: u16 = 2;
pub const SHIFTED_KEYS: u16 = 4;
pub const ALL_KEYS: u16 = 8;

/// The kinds of terminal.
#[derive(Clone, Copy, PartialEq)]
pub enum Keyboard {
    /// It speaks the kitty keyboard protocol.
    Kitty,
    /// It reports only presses.
    Plain,
    /// Nor does it answer any question.
    Silent,
}

/// The part of a terminal that the emulator leaves out.
struct Device {
    keyboard: Keyboard,
    /// The kitty protocol's stack of flags.
    flags: Vec<u16>,
    reports_focus: bool,
    input: Box<dyn Write + Send>,
}

impl vt100::Callbacks for Device {
    fn unhandled_csi(
        &mut self,
        _: &mut vt100::Screen,
        mark: Option<u8>,
        _: Option<u8>,
        numbers: &[&[u16]],
        letter: char,
    ) {
        let first = numbers.first().map_or(0, |number| number[0]);
        match (self.keyboard, mark, letter) {
            (Keyboard::Kitty, Some(b'>'), 'u') => self.flags.push(first),
            (Keyboard::Kitty, Some(b'<'), 'u') => drop(self.flags.pop()),
            (Keyboard::Kitty, Some(b'?'), 'u') => {
                drop(write!(self.input, "\x1b[?{}u", self.flags.last().unwrap_or(&0)))
            }
            (Keyboard::Kitty | Keyboard::Plain, None, 'c') => drop(self.input.write_all(b"\x1b[?62c")),
            (_, Some(b'?'), 'h' | 'l') if first == 1004 => self.reports_focus = letter == 'h',
            _ => {}
        }
    }
}

pub struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    emulator: Arc<Mutex<vt100::Parser<Device>>>,
    /// The line settings before the program started.
    settings: String,
}

fn size(cols: u16, rows: u16) -> PtySize {
    PtySize { rows, cols, ..PtySize::default() }
}

fn length(cells: u16) -> NonZero<u16> {
    NonZero::new(cells).unwrap()
}

impl Terminal {
    /// Starts the program in a true-colour terminal of 80 by 24.
    pub fn start(home: &Home, keyboard: Keyboard, arguments: &[&str]) -> Self {
        Self::start_other(Path::new(PROGRAM), home, keyboard, arguments)
    }

    pub fn start_other(program: &Path, home: &Home, keyboard: Keyboard, arguments: &[&str]) -> Self {
        let pair = native_pty_system().openpty(size(80, 24)).unwrap();
        let settings = format!("{:?}", pair.master.get_termios().unwrap());
        let mut command = CommandBuilder::new(program);
        command.args(arguments);
        command.env_clear();
        let terminal = [("TERM", "xterm-256color"), ("COLORTERM", "truecolor"), ("LANG", "C.UTF-8")];
        for (name, value) in home.variables().into_iter().chain(terminal.map(|(name, it)| (name, it.into())))
        {
            command.env(name, value);
        }
        let child = pair.slave.spawn_command(command).unwrap();

        let device = Device {
            keyboard,
            flags: Vec::new(),
            reports_focus: false,
            input: pair.master.take_writer().unwrap(),
        };
        let emulator =
            Arc::new(Mutex::new(vt100::Parser::new_with_callbacks(length(24), length(80), 0, device)));
        let (mut output, fed) = (pair.master.try_clone_reader().unwrap(), emulator.clone());
        thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = output.read(&mut bytes) {
                fed.lock().unwrap().process(&bytes[..count]);
            }
        });
        Self { child, master: pair.master, emulator, settings }
    }

    pub fn send(&mut self, bytes: &str) {
        self.emulator.lock().unwrap().callbacks_mut().input.write_all(bytes.as_bytes()).unwrap();
    }

    /// What the terminal sends when the key with this X11 name goes down or up.
    fn encode(&self, key: &str, down: bool) -> String {
        let (number, letter) = match key {
            "Up" => (1, 'A'),
            "Down" => (1, 'B'),
            "Right" => (1, 'C'),
            "Left" => (1, 'D'),
            "Return" => (b'\r', 'u'),
            "Escape" => (0x1b, 'u'),
            _ if key.len() == 1 => (key.as_bytes()[0], 'u'),
            _ => panic!("no key is called {key}"),
        };
        let releases = self.has_flag(RELEASES) && self.has_flag(ALL_KEYS);
        match (releases, down, letter) {
            (true, ..) => format!("\x1b[{number};1:{}{letter}", if down { 1 } else { 3 }),
            (false, false, _) => String::new(),
            (false, true, 'u') => char::from(number).into(),
            (false, true, _) => format!("\x1b[{letter}"),
        }
    }

    /// Whether the game is asking for this part of the kitty protocol.
    pub fn has_flag(&self, flag: u16) -> bool {
        self.emulator.lock().unwrap().callbacks().flags.last().is_some_and(|flags| flags & flag != 0)
    }

    /// Presses a key, and sends neither repeats nor a release.
    pub fn hold(&mut self, key: &str) {
        self.send(&self.encode(key, true));
    }

    /// Clicks the first place where `text` is, once it is there.
    pub fn click(&mut self, text: &str) {
        let screen = self.wait_for(text);
        let (row, before) =
            screen.lines().enumerate().find_map(|(row, line)| Some((row, line.split_once(text)?.0))).unwrap();
        let place = format!("\x1b[<0;{};{}", before.chars().count() + 1, row + 1);
        self.send(&format!("{place}M{place}m"));
    }

    pub fn resize(&mut self, columns: u16, rows: u16) {
        self.emulator.lock().unwrap().screen_mut().set_size(length(rows), length(columns));
        self.master.resize(size(columns, rows)).unwrap();
    }

    pub fn pid(&self) -> Pid {
        Pid::from_raw(self.child.process_id().unwrap() as i32).unwrap()
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(self.pid(), signal).unwrap();
    }

    pub fn text(&self) -> String {
        let emulator = self.emulator.lock().unwrap();
        emulator.screen().rows(0, u16::MAX).collect::<Vec<_>>().join("\n")
    }

    /// Returns the screen that has `text` on it.
    #[track_caller]
    pub fn wait_for(&self, text: &str) -> String {
        wait::until(|| match self.text() {
            screen if screen.contains(text) => Ok(screen),
            screen => Err(format!("{text:?} is not on the screen:\n{screen}")),
        })
    }

    /// The ways in which the terminal is not as it was found.
    pub fn changes(&self) -> Vec<&'static str> {
        let emulator = self.emulator.lock().unwrap();
        let (screen, device) = (emulator.screen(), emulator.callbacks());
        let changes = [
            ("raw mode", format!("{:?}", self.master.get_termios().unwrap()) != self.settings),
            ("alternate screen", screen.alternate_screen()),
            ("hidden cursor", screen.hide_cursor()),
            ("mouse", screen.mouse_protocol_mode() != vt100::MouseProtocolMode::None),
            ("focus", device.reports_focus),
            ("keyboard flags", !device.flags.is_empty()),
        ];
        changes.into_iter().filter(|change| change.1).map(|change| change.0).collect()
    }

    #[track_caller]
    pub fn wait_until_restored(&self) {
        wait::until(|| match self.changes() {
            changes if changes.is_empty() => Ok(()),
            changes => Err(format!("the terminal is left with {changes:?}")),
        });
    }

    #[track_caller]
    pub fn wait_for_exit(&mut self) -> ExitStatus {
        wait::until(|| {
            self.child.try_wait().unwrap().ok_or_else(|| format!("still running:\n{}", self.text()))
        })
    }
}

impl FrontEnd for Terminal {
    fn tap(&mut self, key: &str) {
        self.send(&(self.encode(key, true) + &self.encode(key, false)));
    }

    fn picture(&self) -> Vec<Vec<[u8; 3]>> {
        let emulator = self.emulator.lock().unwrap();
        let (rows, columns) = emulator.screen().size();
        let paper = |row, column| match emulator.screen().cell(row, column).unwrap().bgcolor() {
            vt100::Color::Rgb(red, green, blue) => [red, green, blue],
            _ => [0; 3],
        };
        (0..2 * rows.get())
            .map(|half| (0..columns.get()).map(|column| paper(half / 2, column)).collect())
            .collect()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = kill_process(self.pid(), Signal::KILL);
            let _ = self.child.wait();
        }
    }
}

//! The program in a window, on a display of its own.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::PathBuf,
    process::{Child, Command, Stdio},
};

use rustix::process::{Pid, Signal, kill_process};

use crate::{
    home::{Home, PROGRAM},
    narrow::FrontEnd,
    wait,
};

/// Ends a process when it is dropped, with a signal that lets Xvfb remove its socket.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        if let Ok(None) = self.0.try_wait() {
            let _ = kill_process(Pid::from_child(&self.0), Signal::TERM);
            let _ = self.0.wait();
        }
    }
}

pub struct Window {
    game: Running,
    _server: Running,
    display: String,
    /// Where Xvfb keeps its screen, as an X window dump.
    screen: PathBuf,
}

impl Window {
    /// Returns once the window has the keyboard.
    pub fn open(home: &Home, arguments: &[&str]) -> Self {
        let mut server = Command::new("Xvfb");
        server
            .args("-displayfd 1 -screen 0 640x480x24 -nolisten tcp -noreset -fbdir".split(' '))
            .arg(home.path(""));
        let mut server = Running(server.stdout(Stdio::piped()).spawn().expect("Xvfb is installed"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        let display = format!(":{}", number.trim().parse::<u32>().expect("Xvfb starts"));

        let mut game = Command::new(PROGRAM);
        game.args(arguments).env_clear().envs(home.variables()).env("DISPLAY", &display).stdin(Stdio::null());
        let game = Running(game.spawn().unwrap());
        let mut window = Self { game, _server: server, display, screen: home.path("Xvfb_screen0") };
        wait::until(|| {
            assert_eq!(window.game.0.try_wait().unwrap(), None, "the game ended before it had a window");
            // There is no window manager to place it or to give it the focus.
            window.xdotool(
                "search --onlyvisible --name ^Stackwell$ windowsize 640 480 windowmove 0 0 windowfocus",
            )
        });
        window
    }

    /// Puts a file's text on the clipboard, and presses `key` until the game has taken it.
    pub fn paste(&mut self, file: &str, key: &str) {
        let mut xclip = self.xclip();
        xclip.args(["-quiet", "-loops", "1", file]).stdout(Stdio::null()).stderr(Stdio::null());
        let mut xclip = Running(xclip.spawn().expect("xclip is installed"));
        wait::until(|| {
            self.tap(key);
            xclip.0.try_wait().unwrap().map(drop).ok_or_else(|| "the game asks for no paste".into())
        });
    }

    /// What another program would paste.
    pub fn clipboard(&self) -> Result<String, String> {
        let output = self.xclip().arg("-out").output().expect("xclip is installed");
        let text = String::from_utf8_lossy(&output.stdout).into();
        if output.status.success() { Ok(text) } else { Err(format!("xclip: {output:?}")) }
    }

    fn xclip(&self) -> Command {
        let mut xclip = Command::new("xclip");
        xclip.args(["-selection", "clipboard"]).env("DISPLAY", &self.display);
        xclip
    }

    pub fn xdotool(&self, command: &str) -> Result<(), String> {
        let output = Command::new("xdotool").args(command.split(' ')).env("DISPLAY", &self.display).output();
        let output = output.expect("xdotool is installed");
        output.status.success().then_some(()).ok_or_else(|| format!("xdotool {command}: {output:?}"))
    }
}

impl FrontEnd for Window {
    fn tap(&mut self, key: &str) {
        self.xdotool(&format!("key --delay 0 {key}")).unwrap();
    }

    fn picture(&self) -> Vec<Vec<[u8; 3]>> {
        let dump = fs::read(&self.screen).unwrap();
        let header = |field: usize| u32::from_be_bytes(dump[4 * field..][..4].try_into().unwrap()) as usize;
        let (height, big_endian, row_bytes) = (header(5), header(7) == 1, header(12));
        let dot = |bytes: &[u8]| {
            if big_endian { [bytes[1], bytes[2], bytes[3]] } else { [bytes[2], bytes[1], bytes[0]] }
        };
        let rows = dump[dump.len() - height * row_bytes..].chunks(row_bytes);
        rows.map(|row| row.chunks(4).map(dot).collect()).collect()
    }
}

//! The loop: wait for a message or the next frame, advance the app, draw what changed.

use std::{
    env,
    io::{self, BufWriter, IsTerminal, Stdout},
    mem::ManuallyDrop,
    sync::mpsc::{self, Receiver, Sender},
    thread,
    time::Instant,
};

use base64::prelude::{BASE64_STANDARD, Engine};
use ratatui::{
    Terminal,
    backend::CrosstermBackend,
    crossterm::{
        event::{Event, KeyEvent, KeyEventKind},
        execute,
        style::Print,
    },
};
use stackwell_app::{App, Clipboard};
use stackwell_scene::{Input, Key, Menu, Scene};

use crate::{
    draw::Painter,
    keys::{self, Command, Stroke},
    look::Look,
    modes::{self, KeysFor, Modes},
    system,
};

/// What the other threads tell the loop.
#[expect(dead_code, reason = "each system sends only some")]
pub(crate) enum Message {
    /// An event and when it was read, so that a slow draw does not move a key to a later frame.
    Event(Instant, Event),
    /// The same for a key of the Windows console, which is read without crossterm.
    Stroke(Instant, Stroke),
    Gamepad,
    Suspend,
    Resumed,
    /// A signal that ends the program.
    Signal(i32),
    Disconnected,
}

/// Shows `app` in this terminal until the player quits, and leaves the terminal as it was found.
///
/// This is meant to be the program's last act, for it keeps the keyboard and the signal handlers. On a signal
/// that ends programs, it saves, restores the terminal, and then lets the signal take its course.
pub fn run(mut app: App) -> io::Result<()> {
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        return Err(io::Error::other(
            "the game needs a terminal, but its input or output is not one.\n\
             Start it with no pipe or redirection; over SSH, use `ssh -t`.",
        ));
    }
    if env::var_os("TERM").is_some_and(|name| name == "dumb") {
        return Err(io::Error::other(
            "this terminal cannot move its cursor (TERM is \"dumb\"). Start the game in another.",
        ));
    }
    let (sender, messages) = mpsc::channel();
    system::watch(&sender)?;
    let modes = Modes::enter()?;
    let has_releases = system::reports_releases();
    app.set_key_releases(has_releases);
    app.name_keys_as_typed();
    read_events(sender.clone());
    app.watch_gamepads(move || drop(sender.send(Message::Gamepad)));

    let outcome = EventLoop::new(app, has_releases).and_then(|event_loop| event_loop.play(&messages));
    drop(modes);
    match outcome {
        Ok(Some(signal)) => system::die_of(signal),
        // Once the terminal has gone, there is nobody to tell.
        Err(error) if io::stdout().is_terminal() => Err(error),
        _ => Ok(()),
    }
}

fn read_events(sender: Sender<Message>) {
    thread::spawn(move || {
        // Whatever the error, there will be no more keys.
        let _ = system::read_events(&sender);
        drop(sender.send(Message::Disconnected));
    });
}

/// Enough for a whole picture, so that one write shows it.
const OUTPUT_BUFFER: usize = 1 << 16;

struct EventLoop {
    app: App,
    /// Dropping this would print an error, and panic, if the terminal has gone. [`Modes`] shows the cursor.
    terminal: ManuallyDrop<Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
    painter: Painter,
    /// What is on the screen, unless it has to be drawn afresh.
    shown: Option<Scene>,
    /// Whether the terminal reports key releases.
    has_releases: bool,
    /// Whether it has been asked for text in place of keys.
    in_text: bool,
    /// The keys whose releases are still to come.
    down: Vec<Key>,
    start: Instant,
    signal: Option<i32>,
}

impl EventLoop {
    fn new(app: App, has_releases: bool) -> io::Result<Self> {
        let backend = CrosstermBackend::new(BufWriter::with_capacity(OUTPUT_BUFFER, io::stdout()));
        let terminal = ManuallyDrop::new(Terminal::new(backend)?);
        let painter = Painter::new(Look::detect());
        Ok(Self {
            app,
            terminal,
            painter,
            shown: None,
            has_releases,
            in_text: false,
            down: Vec::new(),
            start: Instant::now(),
            signal: None,
        })
    }

    /// Returns the signal that ended play, if one did.
    fn play(mut self, messages: &Receiver<Message>) -> io::Result<Option<i32>> {
        loop {
            self.app.advance(self.start.elapsed());
            if self.app.is_finished() {
                return Ok(self.signal);
            }
            self.serve_clipboard()?;
            self.draw()?;
            let first = match self.app.wake() {
                Some(wake) => messages.recv_timeout(wake.saturating_sub(self.start.elapsed())).ok(),
                None => Some(messages.recv().unwrap_or(Message::Disconnected)),
            };
            for each in first.into_iter().chain(messages.try_iter()) {
                self.handle(each)?;
            }
        }
    }

    /// A terminal may let a program write its clipboard, by OSC 52, but hardly ever read it.
    fn serve_clipboard(&mut self) -> io::Result<()> {
        match self.app.take_clipboard() {
            Some(Clipboard::Copy(text)) => {
                execute!(io::stdout(), Print(format!("\x1b]52;c;{}\x07", BASE64_STANDARD.encode(text))))?;
            }
            Some(Clipboard::Paste) => self.app.notify("Paste with your terminal's own keys or menu."),
            None => {}
        }
        Ok(())
    }

    fn draw(&mut self) -> io::Result<()> {
        let scene = self.app.scene();
        // Time alone is no reason to draw.
        if let Some(shown) = &mut self.shown {
            shown.clock = scene.clock;
        }
        // Between Ctrl-Z and its signal, the screen is already the shell's.
        if !modes::are_set() || self.shown.as_ref() == Some(&scene) && !self.painter.has_scrolled {
            return Ok(());
        }
        self.ask_for_keys(&scene)?;
        if self.shown.is_none() {
            // Resizing forgets the last picture, without asking the terminal where its cursor is.
            let size = self.terminal.size()?;
            self.terminal.resize(size.into())?;
        }
        let mut fits = true;
        self.terminal.draw(|frame| fits = self.painter.draw(&scene, frame.buffer_mut()))?;
        if let Some(place) = self.painter.selection(&scene) {
            // A screen reader follows the cursor, even a hidden one.
            self.terminal.set_cursor_position(place)?;
        }
        if !fits {
            self.pause();
        }
        self.shown = Some(scene);
        Ok(())
    }

    fn ask_for_keys(&mut self, scene: &Scene) -> io::Result<()> {
        let in_text = cfg!(unix) && self.has_releases && scene.menu().is_some_and(Menu::takes_text);
        if !std::mem::replace(&mut self.in_text, in_text) && in_text {
            // The releases of the keys that are still down will not be reported.
            let down = std::mem::take(&mut self.down);
            self.send(Instant::now(), down.into_iter().map(|key| Input::Key { key, pressed: false }));
        }
        modes::set_keys_for(match scene.buttons.is_empty() || scene.dialog.is_some() {
            _ if in_text => KeysFor::Text,
            true => KeysFor::Menu,
            false => KeysFor::Play,
        })
    }

    /// Releases every key, and pauses any game.
    fn pause(&mut self) {
        self.app.input(self.start.elapsed(), Input::FocusLost);
    }

    fn handle(&mut self, message: Message) -> io::Result<()> {
        match message {
            Message::Event(at, Event::Key(key)) => self.key(at, key)?,
            Message::Stroke(at, stroke) => self.stroke(at, stroke)?,
            Message::Event(at, Event::Mouse(mouse)) => {
                let now = at.duration_since(self.start);
                let input = self.shown.as_ref().and_then(|scene| self.painter.point(mouse, scene, now));
                self.send(at, input);
            }
            Message::Event(at, Event::Paste(text)) => self.send(at, [Input::Paste(text)]),
            Message::Event(_, Event::FocusLost) => self.pause(),
            Message::Event(_, Event::Resize(..)) => self.shown = None,
            Message::Event(..) | Message::Gamepad => {}
            Message::Suspend => {
                self.pause();
                self.app.advance(self.start.elapsed());
                modes::restore();
                system::stop()?;
                self.resume()?;
            }
            Message::Resumed => self.resume()?,
            Message::Signal(signal) => {
                self.signal = Some(signal);
                self.app.quit();
            }
            Message::Disconnected => self.app.quit(),
        }
        Ok(())
    }

    /// The modes are always set again, since the shell may change them during an uncatchable `SIGSTOP`.
    fn resume(&mut self) -> io::Result<()> {
        self.shown = None;
        modes::restore();
        modes::set()
    }

    fn key(&mut self, at: Instant, key: KeyEvent) -> io::Result<()> {
        if key.kind == KeyEventKind::Release {
            // The terminal reports releases, though it may have been too slow to say so at the start.
            self.has_releases = true;
            self.app.set_key_releases(true);
        }
        keys::strokes(key, self.in_text).into_iter().try_for_each(|stroke| self.stroke(at, stroke))
    }

    fn stroke(&mut self, at: Instant, stroke: Stroke) -> io::Result<()> {
        match stroke {
            Stroke::Command(Command::Quit) => self.app.quit(),
            Stroke::Command(Command::Redraw) => self.shown = None,
            Stroke::Command(Command::Suspend) => system::suspend_job()?,
            Stroke::Input(input) => {
                if let Input::Key { key, pressed } = input {
                    self.down.retain(|&down| down != key);
                    self.down.extend((pressed && self.has_releases).then_some(key));
                }
                self.send(at, [input]);
            }
        }
        Ok(())
    }

    fn send(&mut self, at: Instant, inputs: impl IntoIterator<Item = Input>) {
        inputs.into_iter().for_each(|input| self.app.input(at.duration_since(self.start), input));
    }
}

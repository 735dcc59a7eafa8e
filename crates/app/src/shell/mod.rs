//! The shell: the stack of screens, and the order in which time and input reach the top one.

mod gamepads;
mod keyboard;
mod music;
mod open;
mod paste;
mod platform;
mod router;
mod saving;
mod themes;

use std::{rc::Rc, time::Duration};

use stackwell_play::{Audio, Devices, Edge};
use stackwell_records::{Archive, Settings, SettingsFile, Store};
use stackwell_scene::{Control, Input, Key, Nav, PadEvent, Pick, Scene};
use stackwell_sound::Cue;

use self::gamepads::Gamepads;
pub use self::platform::Platform;
use crate::services::{Catalog, Network};
use crate::ui::{
    Clipboard, Context, Event, FrontEnd, Interruption, Reader, Route, Screen, Transfer, Transition,
};
use crate::{editor, title};

/// A wake-up this late means that the machine slept or stalled.
const STALL: Duration = Duration::from_millis(500);
/// How a held key repeats in a menu.
const REPEAT_DELAY: Duration = Duration::from_millis(350);
const REPEAT_EVERY: Duration = Duration::from_millis(70);
/// The longest that a system leaves between the repeats of a held key.
const SLOWEST_REPEAT: Duration = Duration::from_millis(200);

/// The whole program, less its drawing. Every time is measured from any one moment on a monotonic clock.
pub struct App {
    context: Context,
    store: Rc<dyn Store>,
    archive: Archive,
    catalog: Catalog,
    network: Network,
    screens: Vec<Box<dyn Screen>>,
    pending: Vec<(Duration, Input)>,
    /// The menu key that is held, and when it next repeats.
    repeat: Option<(Control, Nav, Duration)>,
    /// With no key releases, the last key of play and when it last came.
    play_key: Option<(Key, Duration)>,
    reader: Reader,
    gamepads: Option<Gamepads>,
    /// The front end's time at the first advance. Ours counts from there, so that however long a window
    /// takes to open, no countdown or notice has run meanwhile.
    origin: Option<Duration>,
    saving: saving::Saving,
    following: themes::Following,
    /// A route that waits for the browser to fetch replays.
    awaiting: Option<Box<Route>>,
    /// Whether the browser's file chooser has been asked for, and has not yet answered.
    is_choosing_files: bool,
    /// Whether the player has been typing in the selected row, so that a paste adds to its text.
    is_editing: bool,
    music: music::Music,
    /// The key labels of the settings file, while the front end has others of its own.
    labels_set_aside: Option<keyboard::Labels>,
}

impl App {
    /// Loads the settings and opens on the title screen.
    pub fn new(platform: Platform) -> Self {
        let Platform { store, files, sound, network, entropy, calendar, page, folder } = platform;
        let (settings_file, settings, trouble) = SettingsFile::open(&*store);
        let mut context = Context {
            now: Duration::ZERO,
            settings,
            devices: Devices::default(),
            audio: Audio::new(sound),
            front_end: FrontEnd { page, folder, ..FrontEnd::default() },
            notices: Vec::new(),
            calendar,
            seeds: fastrand::Rng::with_seed(entropy),
            themes: crate::ui::themes::Themes::new(store.clone()),
        };
        context.audio.set_volumes(&context.settings.sound);
        trouble.into_iter().for_each(|trouble| context.notify(trouble));
        let unknown = stackwell_play::unknown_names(&context.settings).join(", ");
        if !unknown.is_empty() {
            context.notify(format!("The controls in the settings have names that mean nothing: {unknown}."));
        }
        let catalog = Catalog::new(store.clone(), files);
        editor::announce_rescued(&*store, &catalog.shelf, &mut context);
        let mut app = Self {
            context,
            archive: Archive::new(store.clone()),
            store,
            catalog,
            network,
            screens: Vec::new(),
            pending: Vec::new(),
            repeat: None,
            play_key: None,
            reader: Reader::default(),
            gamepads: None,
            origin: None,
            saving: saving::Saving::new(settings_file),
            following: themes::Following::default(),
            awaiting: None,
            is_choosing_files: false,
            is_editing: false,
            music: music::Music::default(),
            labels_set_aside: None,
        };
        app.apply(title::open(&app.archive, &app.catalog));
        app
    }

    /// Starts reading the system's gamepads. `wake` is called, perhaps on another thread, when one has news:
    /// it should cause a call of [`App::advance`].
    pub fn watch_gamepads(&mut self, wake: impl Fn() + Send + 'static) {
        self.gamepads = Some(Gamepads::watch(wake));
    }

    /// Says whether the front end reports key releases, as it is taken to. If not, it should send every
    /// press, the system's repeats too, and the app makes a tap of each.
    pub fn set_key_releases(&mut self, reported: bool) {
        self.context.devices.key_releases = reported;
    }

    /// Says whether the player is using a touch screen, so that hints name its buttons in place of keys.
    pub fn set_touch(&mut self, in_use: bool) {
        self.context.front_end.on_touch = in_use;
    }

    /// Says how many rows the first column has, if the menu has been drawn in two, so that Left and Right cross.
    pub fn set_rows_a_column(&mut self, rows: Option<usize>) {
        self.context.front_end.rows_a_column = rows;
    }

    /// Says that the front end is a window, so that the menus offer full screen and shake.
    pub fn set_windowed(&mut self) {
        self.context.front_end.is_window = true;
    }

    /// Lets the bot play a game on the title screen, unless the player has turned that off. The title then
    /// needs frames until half a minute after the last input.
    pub fn allow_demo(&mut self) {
        self.context.front_end.allows_demo = true;
    }

    /// Says that the system asks for less motion. For a new player, flashes, shakes and the demo are then off.
    pub fn prefer_calm(&mut self) {
        let settings = &mut self.context.settings;
        if *settings == Settings::default() {
            settings.display.flash = false;
            settings.display.shake = false;
            settings.display.demo = false;
        }
    }

    /// Whether the player wants the window to fill the screen.
    pub fn fullscreen(&self) -> bool {
        self.context.settings.display.fullscreen
    }

    /// Says that the window has come to fill the screen, or stopped, by other means than ours.
    pub fn set_fullscreen(&mut self, fills: bool) {
        self.context.settings.display.fullscreen = fills;
    }

    /// How large the player wants a window's menus, panels and text, as a factor.
    pub fn interface_size(&self) -> f32 {
        f32::from(self.context.settings.display.interface_size) / 100.0
    }

    /// How many screens are open, so that a front end can tell going in from coming back.
    pub fn depth(&self) -> usize {
        self.screens.len()
    }

    /// Whether the player lets things move for show.
    pub fn allows_motion(&self) -> bool {
        self.context.settings.display.shake
    }

    /// Shows the player a message for a few seconds.
    pub fn notify(&mut self, text: impl Into<String>) {
        self.context.notify(text);
    }

    /// Notes something that happened at `time`. It takes effect in the next [`App::advance`], on the first
    /// frame that falls after `time`.
    pub fn input(&mut self, time: Duration, input: Input) {
        self.pending.push((time, input));
    }

    /// Runs every frame and input up to `now`, in order.
    pub fn advance(&mut self, now: Duration) {
        for (age, input) in self.gamepads.iter_mut().flat_map(Gamepads::drain) {
            self.pending.push((now.saturating_sub(age), input));
        }
        let mut inputs = std::mem::take(&mut self.pending);
        inputs.sort_by_key(|&(time, _)| time);
        let origin = *self.origin.get_or_insert(now);
        let now = now.saturating_sub(origin).max(self.context.now);
        let stalled = self.screen_wake().is_some_and(|wake| now > wake.max(self.context.now) + STALL);
        for (time, input) in inputs {
            // Keys pressed during a stall were meant for the game as it was, not for the pause menu.
            if !stalled {
                self.run_to(time.saturating_sub(origin).clamp(self.context.now, now));
            }
            self.take(input);
        }
        if stalled {
            self.context.now = now;
            self.context.audio.send(Cue::DropEffects);
            self.send(Event::Interrupted(Interruption::Stalled));
        }
        self.run_to(now);
        self.follow_store();
        self.follow_themes();
        if let Some((control, nav, _)) = self.repeat.filter(|&(.., due)| due <= now) {
            self.repeat = Some((control, nav, now + REPEAT_EVERY));
            self.send(Event::Nav(nav));
        }
        self.context.notices.retain(|&(_, until)| until > now);
        self.follow_music();
    }

    /// When to call [`App::advance`] again if no input comes first. `None` means that nothing will change.
    pub fn wake(&self) -> Option<Duration> {
        let notices = self.context.notices.iter().map(|&(_, until)| until);
        let repeat = self.repeat.map(|(.., due)| due);
        let poll = self.gamepads.as_ref().and(Gamepads::POLL).map(|every| self.context.now + every);
        let wake = notices
            .chain(repeat)
            .chain(poll)
            .chain(self.retry_due())
            .chain(self.theme_wake())
            .chain(self.screen_wake())
            .min()?;
        Some(self.origin.unwrap_or_default() + wake)
    }

    /// What to draw.
    pub fn scene(&self) -> Scene {
        let mut scene = self.screens.last().map(|screen| screen.scene(&self.context)).unwrap_or_default();
        scene.notices.extend(self.context.notices.iter().map(|(text, _)| text.clone()));
        self.dress(&mut scene);
        scene.clock = self.context.now;
        scene.read_on = self.reader.read_on(&scene, &self.context);
        scene.tidy();
        scene
    }

    /// What the player has asked of the clipboard since the last call. Call it after each advance.
    pub fn take_clipboard(&mut self) -> Option<Clipboard> {
        self.context.front_end.clipboard.take()
    }

    /// What the player has asked of the browser's files since the last call. Call it after each advance.
    pub fn take_transfer(&mut self) -> Option<Transfer> {
        let transfer = self.context.front_end.transfer.take()?;
        self.is_choosing_files = transfer == Transfer::Upload;
        Some(transfer)
    }

    /// Whether the player has quit.
    pub fn is_finished(&self) -> bool {
        self.screens.is_empty()
    }

    /// Closes every screen and saves what is unsaved. Dropping the app does the same.
    pub fn quit(&mut self) {
        self.apply(Transition::Quit);
        self.last_try();
    }

    fn in_menu(&self) -> bool {
        self.screens.last().is_some_and(|screen| screen.is_menu())
    }

    fn screen_wake(&self) -> Option<Duration> {
        self.screens.last()?.wake(&self.context)
    }

    fn run_to(&mut self, time: Duration) {
        self.context.now = time;
        let was_in_menu = self.in_menu();
        if let Some(screen) = self.screens.last_mut() {
            let transition = screen.advance(&mut self.context);
            self.apply(transition);
        }
        if !was_in_menu {
            self.keep_changes();
        }
    }

    fn take(&mut self, input: Input) {
        let is_editing = paste::is_editing(&input, self.is_editing);
        self.notice_presence(&input);
        match input {
            Input::Paste(text) => self.paste(&text),
            Input::Key { key, .. } if self.is_left_over(key) => {}
            Input::Key { key, pressed } => {
                self.edge((Control::Key(key), pressed));
                if !self.context.devices.key_releases {
                    self.edge((Control::Key(key), false));
                }
            }
            Input::KeyLabel(key, character) => self.learn_label(key, character),
            Input::Text(character) if character.is_control() => {}
            Input::Text(character) => self.send(Event::Text(character)),
            Input::Pick(row, pick @ (Pick::Hover | Pick::Slide(_))) => self.send(Event::Pick(row, pick)),
            Input::Pick(row, pick) => {
                self.send(Event::Pick(row, pick));
                self.keep_changes();
            }
            Input::Cell(x, y, touch) => self.send(Event::Cell(x, y, touch)),
            Input::Nav(nav) => self.send(Event::Nav(nav)),
            Input::Dropped(path, bytes) => self.open_dropped(&path, bytes),
            Input::FocusLost => {
                for control in self.context.devices.held().to_vec() {
                    self.edge((control, false));
                }
                self.send(Event::Interrupted(Interruption::FocusLost));
            }
            Input::Pad(id, event) => self.take_pad(id, event),
        }
        self.is_editing = is_editing;
    }

    /// With no key releases, whether this is the system's repeat of a key that has been held since play ended.
    fn is_left_over(&mut self, key: Key) -> bool {
        let now = self.context.now;
        let was_held = self.play_key.is_some_and(|(held, at)| held == key && now < at + SLOWEST_REPEAT);
        let is_play_key = !self.context.devices.key_releases && key != Key::ENTER && key != Key::ESCAPE;
        self.play_key = (is_play_key && (was_held || !self.in_menu())).then_some((key, now));
        self.play_key.is_some() && self.in_menu() && Control::Key(key).nav().is_some()
    }

    fn take_pad(&mut self, id: usize, event: PadEvent) {
        let lost = event == PadEvent::Disconnected;
        if let PadEvent::Connected(name) = &event {
            self.context.notify(format!("Gamepad connected: {name}"));
        }
        for edge in self.context.devices.pad_edges(id, event, self.context.settings.gamepads.four_way) {
            self.edge(edge);
        }
        if lost {
            self.context.notify("Gamepad disconnected");
            self.send(Event::Interrupted(Interruption::PadLost));
        }
    }

    fn edge(&mut self, edge @ (control, pressed): Edge) {
        if !self.context.devices.set(edge) {
            return;
        }
        if !pressed {
            self.repeat.take_if(|&mut (held, ..)| held == control);
            self.send(Event::Release(control));
            self.keep_changes();
        } else if control == Control::Key(Key::FULLSCREEN) {
            self.context.settings.display.fullscreen ^= self.context.front_end.is_window;
        } else {
            let repeats = |nav: &Nav| !matches!(nav, Nav::Confirm | Nav::Back);
            // A key that is pressed during play is no menu key, even if a menu opens while it is held.
            let nav = control.nav().filter(repeats).filter(|_| self.in_menu());
            self.repeat = nav.map(|nav| (control, nav, self.context.now + REPEAT_DELAY));
            self.send(Event::Press(control));
        }
    }

    /// Saves what a menu has changed, in case the program is killed there. Play never waits for the disk.
    fn keep_changes(&mut self) {
        if self.in_menu() {
            self.save_settings();
        }
    }

    fn send(&mut self, event: Event) {
        if self.in_menu() {
            self.reader.hear(event);
        }
        if let Some(screen) = self.screens.last_mut() {
            let transition = screen.event(event, &mut self.context);
            self.apply(transition);
        }
    }

    fn apply(&mut self, transition: Transition) {
        let outcome = self.go(transition);
        self.context.or_notify(outcome);
    }

    /// Carries out a transition. The error says why its screen could not be opened.
    fn go(&mut self, transition: Transition) -> Result<(), String> {
        match transition {
            Transition::Stay => return Ok(()),
            // Asking after a replay begins its fetch, so every one is asked after.
            Transition::Go(route)
                if route.replays().filter(|it| self.archive.is_fetching_replay(it)).count() > 0 =>
            {
                self.awaiting = Some(route);
                return Ok(());
            }
            Transition::Go(route) => return self.follow(*route).and_then(|next| self.go(next)),
            Transition::Push(screen) => self.screens.push(screen),
            Transition::Pop => self.close(),
            Transition::PopThen(next) => {
                self.close();
                self.show_top();
                return self.go(*next);
            }
            Transition::Return(answer) => {
                self.close();
                if let Some(screen) = self.screens.last_mut() {
                    screen.answered(answer, &mut self.context);
                }
            }
            Transition::Quit => (0..self.screens.len()).for_each(|_| self.close()),
        }
        self.show_top();
        Ok(())
    }

    fn show_top(&mut self) {
        self.awaiting = None;
        self.repeat = None;
        if let Some(screen) = self.screens.last_mut() {
            screen.enter(&mut self.context);
        }
        self.save_settings();
    }

    fn close(&mut self) {
        if let Some(mut screen) = self.screens.pop() {
            screen.leave(&mut self.context);
        }
    }
}

impl Drop for App {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.quit();
        }
    }
}

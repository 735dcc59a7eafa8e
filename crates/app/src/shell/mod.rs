//! The shell: the stack of screens, and the order in which time and input reach the top one.

mod front_end;
mod gamepads;
mod input;
mod keyboard;
mod music;
mod open;
mod paste;
mod platform;
mod router;
mod saving;
mod themes;

use std::{rc::Rc, time::Duration};

use stackwell_play::{Audio, Devices};
use stackwell_records::{Archive, SettingsFile, Store};
use stackwell_scene::{Control, Input, Key, Nav, Scene};
use stackwell_sound::Cue;

use self::gamepads::Gamepads;
pub use self::platform::Platform;
use crate::services::{Catalog, Network};
use crate::ui::{Context, Event, FrontEnd, Interruption, Reader, Route, Screen, Transition};
use crate::{editor, title};

/// A wake-up this late means that the machine slept or stalled.
const STALL: Duration = Duration::from_millis(500);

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
            context.notify(format!("The settings file has unknown names among its controls: {unknown}."));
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
        self.repeat_held_key();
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

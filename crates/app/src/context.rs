//! What the machine lends the app, and what every screen shares.

use std::{path::PathBuf, rc::Rc, time::Duration};

use stackwell_records::{Archive, MAX_VOLUME, MemoryStore, Settings, SettingsFile, Store};
use stackwell_rules::{Files, NoFiles};
use stackwell_sound::{Cue, Effect, EffectSet, Sound};

use crate::{
    Nav,
    catalog::Catalog,
    input::{bindings, devices::Devices},
    scene::Hint,
    screen::Transition,
};

/// What the app needs of the machine that it runs on.
#[non_exhaustive]
pub struct Platform {
    /// Where the player's files are.
    pub store: Rc<dyn Store>,
    /// Rule files that are not in the store.
    pub files: Rc<dyn Files>,
    /// Where sound goes.
    pub sound: Sound,
    /// What the seeds of this run's games are drawn from.
    pub entropy: u64,
    /// How rooms are reached.
    pub network: crate::Network,
    /// Tells the date, in seconds since 1970 UTC.
    pub calendar: Rc<dyn Fn() -> u64>,
    /// In a browser, the address of the page. Links lead to it, and it is not for the game to close.
    pub page: Option<String>,
    /// On a desktop, the folder in which the screens that open and save files begin. Without one, the front
    /// end is asked for a [`Transfer`](crate::Transfer).
    pub folder: Option<PathBuf>,
}

impl Platform {
    /// A platform that keeps nothing, is silent and deals the same games on every run.
    /// A real one is this with its fields replaced.
    pub fn in_memory() -> Self {
        Self {
            store: Rc::new(MemoryStore::default()),
            files: Rc::new(NoFiles),
            sound: Sound::silent(),
            entropy: 0,
            network: crate::Network::default(),
            calendar: Rc::new(|| 0),
            page: None,
            folder: None,
        }
    }
}

/// The most notices shown at once.
const MAX_NOTICES: usize = 3;

pub(crate) struct Context {
    /// The time of the event or step in hand.
    pub(crate) now: Duration,
    pub(crate) store: Rc<dyn Store>,
    /// The replays, scores and positions in the store.
    pub(crate) archive: Archive,
    pub(crate) sound: Sound,
    pub(crate) network: crate::Network,
    /// Screens change these freely; the app saves them after a press in a menu, and when the screen changes.
    pub(crate) settings: Settings,
    pub(crate) catalog: Catalog,
    pub(crate) devices: Devices,
    /// Rounds begun since the launch.
    pub(crate) rounds: usize,
    /// Whether the front end reports key releases.
    pub(crate) key_releases: bool,
    /// Whether the front end is a window, which can fill the screen and shake.
    pub(crate) windowed: bool,
    /// Whether the front end allows a game on the title screen.
    pub(crate) demo: bool,
    /// Each with the time at which it goes.
    pub(crate) notices: Vec<(String, Duration)>,
    /// What the front end is yet to do with the clipboard.
    pub(crate) clipboard: Option<crate::Clipboard>,
    /// What the page is yet to do with a file.
    pub(crate) transfer: Option<crate::Transfer>,
    /// As [`Platform::page`].
    pub(crate) page: Option<String>,
    /// As [`Platform::folder`], and then the one last used.
    pub(crate) folder: Option<PathBuf>,
    settings_file: SettingsFile,
    /// Why a save last failed. The player is told once, not on every screen.
    save_trouble: Option<String>,
    calendar: Rc<dyn Fn() -> u64>,
    seeds: fastrand::Rng,
}

impl Context {
    pub(crate) fn new(platform: Platform) -> Self {
        let Platform { store, files, sound, network, entropy, calendar, page, folder } = platform;
        let (settings_file, settings, trouble) = SettingsFile::open(&*store);
        let unknown = bindings::unknown_names(&settings).join(", ");
        let mut context = Self {
            now: Duration::ZERO,
            catalog: Catalog::new(Rc::clone(&store), files),
            archive: Archive::new(Rc::clone(&store)),
            calendar,
            page,
            folder,
            store,
            sound,
            network,
            settings,
            devices: Devices::default(),
            rounds: 0,
            key_releases: true,
            windowed: false,
            demo: false,
            notices: Vec::new(),
            clipboard: None,
            transfer: None,
            settings_file,
            save_trouble: None,
            seeds: fastrand::Rng::with_seed(entropy),
        };
        if let Some(trouble) = trouble {
            context.notify(trouble);
        }
        if !unknown.is_empty() {
            context.notify(format!("The controls in the settings have names that mean nothing: {unknown}."));
        }
        context.apply_volumes();
        context
    }

    /// Shows a message for as long as it takes to read.
    pub(crate) fn notify(&mut self, text: impl Into<String>) {
        let text = text.into();
        let reading = Duration::from_millis(2000 + 60 * text.chars().count().min(300) as u64);
        self.notices.retain(|(shown, _)| *shown != text);
        self.notices.push((text, self.now + reading));
        self.notices.drain(..self.notices.len().saturating_sub(MAX_NOTICES));
    }

    /// The transition, or else a notice of why there is none.
    pub(crate) fn or_notify(&mut self, outcome: Result<Transition, impl ToString>) -> Transition {
        outcome.unwrap_or_else(|error| {
            self.notify(error.to_string());
            Transition::Stay
        })
    }

    /// Makes the notices go soon, since they would hide a game that is about to begin.
    pub(crate) fn hurry_notices(&mut self) {
        let soon = self.now + Duration::from_secs(2);
        self.notices.iter_mut().for_each(|(_, until)| *until = soon.min(*until));
    }

    pub(crate) fn save_settings(&mut self) {
        let trouble = self.settings_file.save(&*self.store, &self.settings);
        if std::mem::replace(&mut self.save_trouble, trouble.clone()) != trouble
            && let Some(trouble) = trouble
        {
            self.notify(trouble);
        }
    }

    /// Whether a save has failed, and is to be tried again.
    pub(crate) fn is_behind(&self) -> bool {
        self.archive.has_backlog() || self.save_trouble.is_some()
    }

    /// Reads the settings again, after something else has changed their file.
    pub(crate) fn load_settings(&mut self) {
        self.save_settings();
        (self.settings_file, self.settings, _) = SettingsFile::open(&*self.store);
        self.apply_volumes();
    }

    pub(crate) fn apply_volumes(&self) {
        let percent = |volume| volume * (100 / MAX_VOLUME);
        self.sound.send(Cue::MusicVolume(percent(self.settings.sound.music)));
        self.sound.send(Cue::EffectsVolume(percent(self.settings.sound.effects)));
    }

    /// Plays an effect that belongs to no game.
    pub(crate) fn play(&self, effect: Effect) {
        self.sound.send(Cue::Effect(EffectSet::default(), effect));
    }

    /// Seconds since 1970 UTC.
    pub(crate) fn date(&self) -> u64 {
        (self.calendar)()
    }

    pub(crate) fn fresh_seed(&mut self) -> u32 {
        self.seeds.u32(..)
    }

    /// A word on what the front end cannot do, if there is anything.
    pub(crate) fn limits(&self) -> Option<Hint> {
        let label = "No key releases here: handling is limited".into();
        (!self.key_releases).then(|| Hint { keys: Vec::new(), label, nav: None })
    }

    /// A hint for a menu key, named for the device that the player last used.
    pub(crate) fn hint(&self, nav: Nav, label: &str) -> Hint {
        let (keys, buttons): (&[&str], &[&str]) = match nav {
            Nav::Up | Nav::Down => (&["Up", "Down"], &["Up", "Down"]),
            Nav::Left | Nav::Right => (&["Left", "Right"], &["Left", "Right"]),
            Nav::PageUp | Nav::PageDown => (&["PageUp", "PageDown"], &["Pad LB", "Pad RB"]),
            Nav::Confirm => (&["Enter"], &["Pad A"]),
            Nav::Back => (&["Esc"], &["Pad B"]),
            Nav::Erase => (&["Backspace"], &["Pad X"]),
            Nav::Command(_) => (&[], &[]),
        };
        let names = if self.devices.on_pad { buttons } else { keys };
        let keys = names.iter().map(|&name| name.into()).collect();
        Hint { keys, label: label.into(), nav: (names.len() == 1).then_some(nav) }
    }
}

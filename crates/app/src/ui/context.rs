//! What every screen has at hand. Anything more is given to a screen when it is opened.

use std::{rc::Rc, sync::Arc, time::Duration};

use stackwell_engine::{Rules, View};
use stackwell_picture::{Codes, Live};
use stackwell_play::{Audio, Devices, Plan};
use stackwell_records::{Recorder, Settings};
use stackwell_scene::{Hint, Nav, Theme};
use stackwell_sound::{Effect, Song};

use crate::ui::{FrontEnd, Transition, page, themes::Themes};

/// The most notices shown at once.
const MAX_NOTICES: usize = 3;

pub(crate) struct Context {
    /// The time of the event or step in hand.
    pub(crate) now: Duration,
    /// Screens change these freely; the shell saves them after a press in a menu, and when the screen changes.
    pub(crate) settings: Settings,
    pub(crate) devices: Devices,
    pub(crate) audio: Audio,
    pub(crate) front_end: FrontEnd,
    /// The notices on screen, each with the time at which it goes.
    pub(crate) notices: Vec<(String, Duration)>,
    pub(crate) calendar: Rc<dyn Fn() -> u64>,
    pub(crate) seeds: fastrand::Rng,
    pub(crate) themes: Themes,
}

impl Context {
    /// Shows a message for as long as it takes to read.
    pub(crate) fn notify(&mut self, text: impl Into<String>) {
        let text = text.into();
        let reading = Duration::from_millis(2000 + 60 * text.chars().count().min(300) as u64);
        self.notices.retain(|(shown, _)| *shown != text);
        self.notices.push((text, self.now + reading));
        self.notices.drain(..self.notices.len().saturating_sub(MAX_NOTICES));
    }

    /// The value, or else its default and a notice of the error.
    pub(crate) fn or_notify<T: Default>(&mut self, outcome: Result<T, impl ToString>) -> T {
        outcome.map_err(|error| self.notify(error.to_string())).unwrap_or_default()
    }

    /// Makes the notices go soon, since they would hide a game that is about to begin.
    pub(crate) fn hurry_notices(&mut self) {
        let soon = self.now + Duration::from_secs(2);
        self.notices.iter_mut().for_each(|(_, until)| *until = soon.min(*until));
    }

    /// Closes the screen, with the sound of going back.
    pub(crate) fn back(&self) -> Transition {
        self.audio.play(Effect::MenuBack);
        Transition::Pop
    }

    /// The theme of a game of `rules`. It may change between frames, since its file may be saved.
    pub(crate) fn theme(&self, rules: &Rules) -> Arc<Theme> {
        self.themes.of(Some(&stackwell_picture::setting(rules, 0)), &self.settings.display)
    }

    /// Whether that theme is the player's doing, and not the one that the game comes with.
    pub(crate) fn theme_is_picked(&self, rules: &Rules) -> bool {
        let setting = stackwell_picture::setting(rules, 0);
        self.themes.library.is_picked(self.settings.display.theme.as_deref(), Some(&setting))
    }

    /// The theme of a screen that is about no game.
    pub(crate) fn menu_theme(&self) -> Arc<Theme> {
        self.themes.of(None, &self.settings.display)
    }

    /// Starts a round's song: the one `chosen` in its set-up, or else that of a picked theme, or of the rules.
    pub(crate) fn begin_song(&mut self, chosen: Option<&Song>, view: &View) {
        let songs = match chosen {
            Some(song) => vec![song.clone()],
            None if self.theme_is_picked(view.rules()) => {
                stackwell_theme::songs(&self.theme(view.rules()).songs.play)
            }
            None => Vec::new(),
        };
        self.audio.begin_round(songs, view);
    }

    /// Seconds since 1970 UTC.
    pub(crate) fn date(&self) -> u64 {
        (self.calendar)()
    }

    pub(crate) fn fresh_seed(&mut self) -> u32 {
        self.seeds.u32(..)
    }

    /// A new round of `plan`, paused before its first tick. `name` is the solo player's.
    pub(crate) fn begin(&mut self, plan: &Plan, name: &str) -> Live<Recorder> {
        let date = self.date();
        let recorder = plan.recorder(|| self.fresh_seed(), date, name);
        self.resume(plan, &recorder)
    }

    /// A round of `plan`, paused where `recorder` stands.
    pub(crate) fn resume(&self, plan: &Plan, recorder: &Recorder) -> Live<Recorder> {
        let mut live = Live::new(plan.runner(recorder, &self.settings), &self.audio.sound);
        live.codes = Codes::recorded(recorder.about());
        live
    }

    /// A word on what the front end cannot do, if there is anything.
    pub(crate) fn limits(&self) -> Option<Hint> {
        (!self.devices.key_releases).then(|| page::remark("No key releases in this terminal: see Controls"))
    }

    /// A hint for Right alone, which can be clicked.
    pub(crate) fn right_hint(&self, label: &str) -> Hint {
        Hint { keys: vec!["Right".into()], label: label.into(), nav: Some(Nav::Right) }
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

//! The menus' song, which plays while no game is open and the player is here.

use std::sync::Arc;

use stackwell_play::Top;
use stackwell_scene::{Input, Pick, theme::Track};

use super::App;

#[derive(Default)]
pub(super) struct Music {
    menu_tracks: Vec<Track>,
    /// Whether the player has gone to another program, and pressed nothing here since.
    is_away: bool,
}

impl App {
    /// Takes up the songs of the menus' theme, if that has been chosen or saved since.
    fn follow_menu_songs(&mut self) {
        let theme = self.context.menu_theme();
        let (new, old) = (&theme.songs.menus, &self.music.menu_tracks);
        // A recording is megabytes long, and has other bytes only if it has been read again.
        let identity = |track: &Track| (track.name.clone(), track.bytes.as_ref().map(Arc::as_ptr));
        if !new.iter().map(identity).eq(old.iter().map(identity)) {
            self.context.audio.set_menu_songs(stackwell_theme::songs(new));
            self.music.menu_tracks.clone_from(new);
        }
    }

    pub(super) fn notice_presence(&mut self, input: &Input) {
        match input {
            Input::FocusLost => self.music.is_away = true,
            Input::Key { pressed: false, .. } | Input::Pick(_, Pick::Hover) => {}
            _ => self.music.is_away = false,
        }
    }

    pub(super) fn follow_music(&mut self) {
        if self.in_menu() {
            self.follow_menu_songs();
        }
        let is_wanted = self.context.settings.sound.menu_music && !self.music.is_away && !self.is_finished();
        let top = match self.screens.last() {
            Some(screen) if !screen.is_menu() => Top::Game,
            _ if is_wanted => Top::Menu,
            _ => Top::QuietMenu,
        };
        self.context.audio.follow_screens(self.screens.len(), top);
    }
}

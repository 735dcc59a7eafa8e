//! The menus' song, which plays while no game is open and the player is here.

use stackwell_play::Top;
use stackwell_scene::{Input, Pick};

use super::App;

impl App {
    pub(super) fn notice_presence(&mut self, input: &Input) {
        match input {
            Input::FocusLost => self.is_away = true,
            Input::Key { pressed: false, .. } | Input::Pick(_, Pick::Hover) => {}
            _ => self.is_away = false,
        }
    }

    pub(super) fn follow_music(&mut self) {
        let is_wanted = self.context.settings.sound.menu_music && !self.is_away && !self.is_finished();
        let top = match self.screens.last() {
            Some(screen) if !screen.is_menu() => Top::Game,
            _ if is_wanted => Top::Menu,
            _ => Top::QuietMenu,
        };
        self.context.audio.follow_screens(self.screens.len(), top);
    }
}

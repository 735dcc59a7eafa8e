//! What a front end tells the app about itself, and what it asks before it draws.

use stackwell_records::Settings;

use super::App;
use crate::ui::{Clipboard, Transfer};

impl App {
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
}

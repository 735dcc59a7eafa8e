//! Where a player's buttons come from.

use stackwell_engine::{Buttons, View};
use stackwell_records::Settings;
use stackwell_scene::Touch;

use crate::{Bindings, Devices, Edge};

/// Presses one player's buttons: a person's keys, a bot, or a lesson's solution.
pub trait Source {
    /// The buttons for the frame that is about to be stepped.
    fn buttons(&mut self, view: &View) -> Buttons;

    /// A key or gamepad button went down or up during play or its countdown.
    fn edge(&mut self, _edge: Edge, _devices: &Devices) {}

    /// The pointer did something to this cell of the player's field.
    fn point(&mut self, _cell: (u8, u8), _touch: Touch, _view: &View) {}

    /// Forgets all input so far, since a menu has had the keys and may have changed the controls.
    fn reset(&mut self, _devices: &Devices, _settings: &Settings) {}

    /// Ends a countdown: forgets its taps, and returns what is still held.
    fn settle(&mut self) -> Buttons {
        Buttons::NONE
    }

    /// The controls of the person who plays, if a person does.
    fn bindings(&self) -> Option<&Bindings> {
        None
    }

    /// Why it has given up the match, if it has.
    fn forfeit(&self) -> Option<String> {
        None
    }
}

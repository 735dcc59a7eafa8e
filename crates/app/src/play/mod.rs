//! A game in play, apart from any screen: who presses its buttons, how fast it runs and how it sounds.

pub(crate) mod audio;
pub(crate) mod human;
pub(crate) mod pace;
pub(crate) mod plan;
pub(crate) mod session;
pub(crate) mod speed;
pub(crate) mod trial;

use stackwell_engine::{Buttons, View};

use crate::{context::Context, input::devices::Edge};

/// Where one game's buttons come from: a person, a replay, a bot or a peer.
pub(crate) trait Source {
    /// The buttons for the frame that is about to be stepped.
    fn buttons(&mut self, view: &View) -> Buttons;

    /// A key or gamepad button went down or up during play or its countdown.
    fn edge(&mut self, _edge: Edge, _context: &Context) {}

    /// Forgets all input so far, since a menu has had the keys.
    fn reset(&mut self, _context: &Context) {}

    /// Why it has given up the match, if it has.
    fn forfeit(&self) -> Option<String> {
        None
    }

    /// Ends a countdown: forgets its taps, and returns what is still held.
    fn settle(&mut self) -> Buttons {
        Buttons::NONE
    }
}

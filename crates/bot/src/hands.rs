//! The limit on tapping: one finger shifts and one turns, and neither presses again until some frames have passed.

use stackwell_engine::{Buttons, View};

/// The buttons of each finger.
pub(crate) const SHIFTS: Buttons = Buttons::from_bits(Buttons::LEFT.bits() | Buttons::RIGHT.bits());
pub(crate) const TURNS: Buttons = Buttons::from_bits(
    Buttons::CW.bits() | Buttons::CCW.bits() | Buttons::HALF.bits() | Buttons::FLIP.bits(),
);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Hands {
    /// Frames between two presses of one finger.
    pub tap: u32,
    shift_ready: u32,
    turn_ready: u32,
}

impl Hands {
    pub fn new(tap: u32) -> Self {
        Self { tap, shift_ready: 0, turn_ready: 0 }
    }

    /// Frames from this one until each finger is ready.
    pub fn waits(&self, frame: u32) -> (i32, i32) {
        (self.shift_ready.saturating_sub(frame) as i32, self.turn_ready.saturating_sub(frame) as i32)
    }

    /// Notes the buttons for the frame that follows this view.
    pub fn hold_down(&mut self, view: &View, buttons: Buttons) {
        let (pressed, ready) = (buttons - view.held(), view.frame().saturating_add(self.tap));
        if pressed.has(SHIFTS) {
            self.shift_ready = ready;
        }
        if pressed.has(TURNS) {
            self.turn_ready = ready;
        }
    }

    /// Whether all these buttons can be pressed on the next frame.
    pub fn can_press(&self, view: &View, buttons: Buttons) -> bool {
        let is_ready = |finger: Buttons, ready| !buttons.has(finger) || view.frame() >= ready;
        is_ready(SHIFTS, self.shift_ready) && is_ready(TURNS, self.turn_ready) && !view.held().has(buttons)
    }
}

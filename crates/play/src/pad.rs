//! One gamepad: from its raw buttons and axes to clean presses and releases.

use stackwell_scene::{PadAxis, PadButton, PadEvent};

/// A stick or trigger is pressed past the first of these and released under the second, so that a
/// trembling pull counts once.
const PRESS: f32 = 0.6;
const RELEASE: f32 = 0.35;

#[derive(Debug, Default)]
pub(crate) struct Pad {
    /// The system's number for the gamepad.
    pub(crate) id: usize,
    pub(crate) name: String,
    pub(crate) connected: bool,
    /// Each button that is down, oldest first, once for every axis or real button that holds it.
    sources: Vec<(PadButton, Option<PadAxis>)>,
    /// Whether Up went down while Left or Right was held, as it does when a thumb rocks between them.
    brushed: bool,
}

impl Pad {
    pub(crate) fn update(&mut self, event: PadEvent) {
        match event {
            PadEvent::Connected(name) => (self.name, self.connected) = (name, true),
            PadEvent::Disconnected => {
                self.connected = false;
                self.sources.clear();
            }
            PadEvent::Button(button, value) => self.set((button, None), value),
            PadEvent::Axis(axis, value) => {
                let (negative, positive) = match axis {
                    PadAxis::StickX | PadAxis::HatX => (PadButton::Left, PadButton::Right),
                    PadAxis::StickY | PadAxis::HatY => (PadButton::Down, PadButton::Up),
                };
                self.set((negative, Some(axis)), -value);
                self.set((positive, Some(axis)), value);
            }
        }
    }

    fn set(&mut self, source: (PadButton, Option<PadAxis>), value: f32) {
        if value < RELEASE {
            self.sources.retain(|&held| held != source);
        } else if value > PRESS && !self.sources.contains(&source) {
            if source.0 == PadButton::Up {
                self.brushed = self.sources.iter().any(|(held, _)| held.crosses(PadButton::Up));
            }
            self.sources.push(source);
        }
    }

    /// The buttons that count as held. With `four_way`, the older of two crossing directions wins,
    /// and an Up that lost once stays out, since it would drop the piece.
    pub(crate) fn held(&self, four_way: bool) -> Vec<PadButton> {
        let mut held: Vec<PadButton> = Vec::new();
        for &(button, _) in &self.sources {
            let brushed = four_way && self.brushed && button == PadButton::Up;
            if !brushed && !held.iter().any(|&older| older == button || four_way && older.crosses(button)) {
                held.push(button);
            }
        }
        held
    }
}

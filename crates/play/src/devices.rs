//! What is held on the keyboard and on every gamepad.

use stackwell_scene::{Control, PadEvent};

use crate::pad::Pad;

/// A press (`true`) or release.
pub type Edge = (Control, bool);

#[derive(Debug)]
pub struct Devices {
    /// The keys and buttons that are down, oldest first.
    held: Vec<Control>,
    /// By slot. A pad that goes keeps its slot until another needs it.
    pads: Vec<Pad>,
    /// Whether the last press was on a gamepad, so that hints name its buttons.
    pub on_pad: bool,
    /// Whether the keyboard reports releases, which many terminals do not.
    pub key_releases: bool,
}

impl Default for Devices {
    fn default() -> Self {
        Self { held: Vec::new(), pads: Vec::new(), on_pad: false, key_releases: true }
    }
}

impl Devices {
    pub fn held(&self) -> &[Control] {
        &self.held
    }

    /// The slot and name of each connected pad.
    pub fn pads(&self) -> impl Iterator<Item = (usize, &str)> {
        self.pads.iter().enumerate().filter(|(_, pad)| pad.connected).map(|(slot, pad)| (slot, &*pad.name))
    }

    /// Records an edge. Returns whether it changed anything, which a system repeat does not.
    pub fn set(&mut self, (control, pressed): Edge) -> bool {
        let changed = self.held.contains(&control) != pressed;
        if changed && pressed {
            self.held.push(control);
            self.on_pad = matches!(control, Control::Pad(..));
        } else if changed {
            self.held.retain(|&held| held != control);
        }
        changed
    }

    /// Takes news of a pad, and returns the edges that it implies, releases first.
    pub fn pad_edges(&mut self, id: usize, event: PadEvent, four_way: bool) -> Vec<Edge> {
        let slot = self.slot(id, &event);
        let pad = &mut self.pads[slot];
        let before = pad.held(four_way);
        pad.update(event);
        let after = pad.held(four_way);
        let released = before.iter().filter(|button| !after.contains(button)).map(|&button| (button, false));
        let pressed = after.iter().filter(|button| !before.contains(button)).map(|&button| (button, true));
        released.chain(pressed).map(|(button, down)| (Control::Pad(slot, button), down)).collect()
    }

    fn slot(&mut self, id: usize, event: &PadEvent) -> usize {
        let returning = |pad: &Pad| matches!(event, PadEvent::Connected(name) if *name == pad.name);
        let slot = (self.pads.iter().position(|pad| pad.id == id))
            .or_else(|| self.pads.iter().position(|pad| !pad.connected && returning(pad)))
            .or_else(|| self.pads.iter().position(|pad| !pad.connected))
            .unwrap_or_else(|| {
                self.pads.push(Pad::default());
                self.pads.len() - 1
            });
        self.pads[slot].id = id;
        slot
    }
}

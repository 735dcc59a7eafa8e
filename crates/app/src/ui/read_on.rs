//! The keys that page through a card which does not fit, on any screen.

use stackwell_scene::{Control, Element, Key, Nav, PadButton, ReadOn, Scene};

use crate::ui::{Context, Event};

#[derive(Default)]
pub(crate) struct Reader {
    tabs: u32,
    others: u32,
}

impl Reader {
    /// Takes an event that a menu is about to get.
    pub(crate) fn hear(&mut self, event: Event) {
        match event {
            Event::Press(Control::Key(Key::TAB)) => self.tabs += 1,
            Event::Press(Control::Key(Key::END) | Control::Pad(_, PadButton::LeftStick))
            | Event::Nav(Nav::READ_ON) => self.others += 1,
            _ => {}
        }
    }

    pub(crate) fn read_on(&self, scene: &Scene, context: &Context) -> ReadOn {
        // Beside a bench, Tab goes between the form and the well.
        let has_bench = scene.body.iter().any(|element| matches!(element, Element::Bench(..)));
        let (key, presses) = if has_bench { ("End", self.others) } else { ("Tab", self.tabs + self.others) };
        ReadOn { key: if context.devices.on_pad { "Pad LS" } else { key }, presses }
    }
}

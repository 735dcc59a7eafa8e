//! The card that has too little room, and is scrolled. A scene has at most one.

use crate::{Element, Scene};

/// The key that pages through a card which does not fit.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct ReadOn {
    /// Its name, as the player's own device has it.
    pub key: &'static str,
    /// How often it has been pressed. Only a painter knows what fits, so it turns a page whenever this changes.
    pub presses: u32,
}

/// How far that card is scrolled, in the painter's own units.
#[derive(Debug, Default)]
pub struct Pane {
    offset: f32,
    /// The furthest that it could be scrolled when it was last drawn, and how far a page goes.
    most: f32,
    page: f32,
    /// The screen's name and the card's title. Another card is read from its top.
    subject: (String, String),
    read_on: ReadOn,
    /// The selected row of a table that was last brought into sight.
    shown_row: Option<usize>,
}

impl Pane {
    /// Takes what is new in `scene`, before that is drawn.
    pub fn follow(&mut self, scene: &Scene) {
        let card = scene.body.iter().find_map(Element::card).map_or("", |card| &card.title);
        if (&*self.subject.0, &*self.subject.1) != (scene.name(), card) {
            *self = Self { subject: (scene.name().into(), card.into()), ..Self::default() };
        } else if self.read_on.presses != scene.read_on.presses {
            self.offset = if self.is_at_end() { 0.0 } else { self.offset + self.page };
        }
        self.read_on = scene.read_on;
    }

    /// Moves down the card by `distance`.
    pub fn scroll(&mut self, distance: f32) {
        self.offset = (self.offset + distance).clamp(0.0, self.most);
    }

    /// Brings a newly selected `row`, which lies between these heights of the card, into `room`.
    pub fn show_row(&mut self, row: usize, [top, bottom]: [f32; 2], room: f32) {
        if self.shown_row.replace(row) != Some(row) {
            self.offset = self.offset.min(top).max(bottom - room);
        }
    }

    /// How much of the top of a card of this `height` is out of sight in `room`. Pages overlap by a `line`, so that
    /// none is cut in two on both.
    pub fn fit(&mut self, height: f32, room: f32, line: f32) -> f32 {
        self.most = (height - room).max(0.0);
        self.page = (room - line).max(room / 4.0).max(1.0);
        self.scroll(0.0);
        self.offset
    }

    pub fn is_at_end(&self) -> bool {
        self.offset >= self.most
    }

    /// The name of the key that pages through the card.
    pub fn key(&self) -> &'static str {
        self.read_on.key
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Heading;

    #[test]
    fn the_key_pages_to_the_end_and_goes_round_and_another_screen_begins_at_its_top() {
        let (mut pane, mut scene) = (Pane::default(), Scene::default());
        let mut draw = |scene: &Scene| {
            pane.follow(scene);
            pane.fit(22.0, 10.0, 2.0)
        };
        for (presses, offset) in [(0, 0.0), (1, 8.0), (1, 8.0), (2, 12.0), (3, 0.0), (4, 8.0)] {
            scene.read_on.presses = presses;
            assert_eq!(draw(&scene), offset);
        }
        scene.heading = Heading::Title("Another".into());
        assert_eq!(draw(&scene), 0.0);
    }
}

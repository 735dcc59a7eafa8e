//! Every screen, on a phone and with a large interface: all that it says can be read.

use std::collections::BTreeSet;

use eframe::egui::{MouseWheelSource, MouseWheelUnit, Rect};
use stackwell_scene::{Element, Item, MenuKind};

use super::*;

/// The rows to click, from the title, to reach each screen.
const SCREENS: &[&[&str]] = &[
    &[],
    &["Choose game"],
    &["Choose game", "NES"],
    &["Choose game", "Extreme", "Pieces and kicks"],
    &["Choose game", "Modern", "Mode"],
    &["Choose game", "Modern", "Handling"],
    &["Choose game", "Daily game"],
    &["Choose game", "Invent a game"],
    &["Choose game", "Invent a game", "Modern"],
    &["Journey"],
    &["Journey", "1. First pieces"],
    &["Settings", "Theme"],
    &["Versus"],
    &["Versus", "Local match"],
    &["Versus", "Online"],
    &["Practice"],
    &["Practice", "Edit a board"],
    &["Records"],
    &["Records", "Profile"],
    &["Records", "Scores"],
    &["Records", "Replays"],
    &["Records", "Open"],
    &["Settings"],
    &["Settings", "Accessibility"],
    &["Settings", "Controls"],
    &["Settings", "Panels"],
];

/// Each window's size, interface size, and whether it is worked by finger.
const WINDOWS: [(Vec2, u8, bool); 7] = [
    (vec2(1024.0, 720.0), 175, false),
    (vec2(1024.0, 720.0), 200, false),
    (vec2(1920.0, 1080.0), 200, false),
    (vec2(390.0, 844.0), 100, true),
    (vec2(390.0, 844.0), 200, true),
    (vec2(844.0, 390.0), 100, true),
    (vec2(320.0, 568.0), 100, true),
];

impl Rig {
    pub(crate) fn sized(size: Vec2, interface: u8, by_finger: bool) -> Self {
        let (mut platform, store) = (Platform::in_memory(), Rc::new(MemoryStore::default()));
        let settings = format!("display.interface_size = {interface}\nseats.solo.game = 'modern'");
        store.write("settings.toml", settings.as_bytes()).unwrap();
        platform.store = store;
        let mut rig = Self::on(platform, size, None);
        rig.harness.state_mut().expect_touch(by_finger, |_, _| {});
        rig.pass(17, []);
        rig
    }

    /// Gives the app an input that leaves a touch screen in use, as a key would not.
    pub(crate) fn send(&mut self, input: Input) {
        self.harness.state_mut().app_mut().input(self.clock.get(), input);
        self.pass(17, []);
    }

    pub(crate) fn pick(&mut self, label: &str, pick: Pick) {
        let scene = self.scene();
        let row =
            scene.menu().unwrap().rows.iter().rposition(|it| it.label == label && it.value != Value::Heading);
        self.send(Input::Pick(row.unwrap_or_else(|| panic!("no {label} in {}", scene.name())), pick));
    }

    /// Clicks one row after another, and waits for the last screen to come to rest.
    pub(crate) fn go(&mut self, labels: &[&str]) {
        labels.iter().for_each(|label| self.pick(label, Pick::Click));
        (0..3).for_each(|_| self.pass(300, []));
    }

    pub(crate) fn drop_until_the_results(&mut self) {
        while self.scene().dialog.is_none() {
            self.clock.set(self.clock.get() + Duration::from_millis(100));
            let (app, now) = (self.harness.state_mut().app_mut(), self.clock.get());
            for pressed in [true, false] {
                app.input(now, Input::Key { key: stackwell_scene::Key::SPACE, pressed });
            }
            app.advance(now);
        }
        self.pass(17, []);
    }

    /// Each line of text that is wholly in sight, as the text that it is part of, its place in that, and how many lines that has.
    fn lines_in_sight(&self, window: Rect) -> Vec<(String, usize, usize)> {
        let mut lines = Vec::new();
        for clipped in &self.harness.output().shapes {
            let Shape::Text(text) = &clipped.shape else { continue };
            let view = clipped.clip_rect.intersect(window).expand(3.0);
            for (place, row) in text.galley.rows.iter().enumerate().filter(|_| !text.galley.elided) {
                if view.contains_rect(row.rect().translate(text.pos.to_vec2())) {
                    lines.push((text.galley.text().into(), place, text.galley.rows.len()));
                }
            }
        }
        lines
    }

    /// Those of the screen's texts that cannot be read whole, however often `read_on` is done.
    fn unread(&mut self, size: Vec2, read_on: impl Fn(&mut Self)) -> Vec<String> {
        let (mut wanted, mut seen) = (texts(self.harness.state().scene()), BTreeSet::new());
        for _ in 0..30 {
            seen.extend(self.lines_in_sight(Rect::from_min_size(Pos2::ZERO, size)));
            let is_read = |text: &String| {
                let mut lines = seen.iter().filter(|line| line.0 == *text);
                lines.any(|&(_, _, count)| {
                    (0..count).all(|place| seen.contains(&(text.clone(), place, count)))
                })
            };
            wanted.retain(|text| !text.is_empty() && !is_read(text));
            if wanted.is_empty() {
                break;
            }
            read_on(self);
        }
        wanted
    }

    fn assert_readable(&mut self, size: Vec2, interface: u8) {
        let what = format!("{} at {interface}%", self.scene().name());
        self.assert_inside(size, &what);
        let unread = self.unread(size, |rig| rig.send(Input::Nav(Nav::READ_ON)));
        assert!(unread.is_empty(), "{what} in {size:?}: {unread:?}");
    }

    fn row_height(&self, label: &str) -> f32 {
        self.harness.get_by_label(label).rect().height()
    }
}

/// What the cards of `scene` and its selected row say in the text face.
fn texts(scene: &Scene) -> Vec<String> {
    let cards = scene
        .dialog
        .as_ref()
        .map_or_else(|| scene.body.iter().filter_map(Element::card).collect(), |it| vec![&it.card]);
    let of_item = |item: &Item| match item {
        Item::Text(text, _) => vec![text.clone()],
        Item::Pair(label, value) => vec![label.clone(), value.clone()],
        Item::Keys(hint) => vec![hint.label.clone()],
        _ => Vec::new(),
    };
    let mut texts: Vec<_> = cards.iter().flat_map(|card| &card.items).flat_map(of_item).collect();
    texts.extend(scene.menu().map(|menu| menu.help().into()));
    if let Some(menu) = scene.menu().filter(|menu| menu.kind() != MenuKind::List) {
        let audiences = menu.rows.iter().filter(|row| row.value == Value::Heading);
        texts.extend(audiences.map(|row| row.help.clone()));
    }
    texts
}

#[test]
fn no_screen_drops_or_cuts_what_it_says() {
    for (size, interface, by_finger) in WINDOWS {
        let mut rig = Rig::sized(size, interface, by_finger);
        rig.go(&["Play"]);
        rig.drop_until_the_results();
        rig.go(&[]);
        rig.assert_readable(size, interface);
        rig.go(&["Show details"]);
        rig.assert_readable(size, interface);
        for row in ["Statistics", "Leaderboard"] {
            rig.go(&[row]);
            rig.assert_readable(size, interface);
            rig.send(Input::Nav(Nav::Back));
        }
        for path in SCREENS {
            for _ in 0..6 {
                if rig.scene().name() != "Stackwell" {
                    rig.send(Input::Nav(Nav::Back));
                }
            }
            rig.go(path);
            rig.assert_readable(size, interface);
        }
    }
}

#[test]
fn a_card_that_does_not_fit_is_read_by_key_wheel_and_finger() {
    let (size, on_card) = (vec2(320.0, 568.0), pos2(160.0, 440.0));
    let ways: [&dyn Fn(&mut Rig); 3] = [
        &|rig| rig.tap(&[Key::Tab]),
        &|rig| {
            let (unit, modifiers, phase) = (MouseWheelUnit::Line, Modifiers::NONE, TouchPhase::Move);
            let wheel = Event::MouseWheel {
                unit,
                delta: vec2(0.0, -1.0),
                modifiers,
                phase,
                source: MouseWheelSource::Wheel,
            };
            rig.pass(17, [Event::PointerMoved(on_card), wheel]);
        },
        &|rig| rig.swipe(on_card, vec2(0.0, -60.0)),
    ];
    for way in ways {
        let mut rig = Rig::sized(size, 200, false);
        rig.go(&["Choose game", "Extreme"]);
        rig.pick("Mode", Pick::Hover);
        assert!(!rig.unread(size, |_| {}).is_empty(), "the card fits as it is");
        assert_eq!(rig.unread(size, way), [""; 0]);
        assert_eq!(rig.scene().menu().unwrap().selected, 1);
    }
}

#[test]
fn the_results_grow_with_the_interface_and_their_rows_suit_a_finger() {
    let results = |size, interface, by_finger| {
        let mut rig = Rig::sized(size, interface, by_finger);
        rig.go(&["Play"]);
        rig.drop_until_the_results();
        rig.go(&[]);
        rig.row_height("Play again")
    };
    assert!(results(SIZE, 200, false) > 1.7 * results(SIZE, 100, false));
    for (size, interface, _) in WINDOWS.into_iter().filter(|&(.., by_finger)| by_finger) {
        assert!(results(size, interface, true) >= 39.5, "{size:?}");
    }
}

#[test]
fn left_and_right_cross_a_menu_that_is_in_two_columns_and_no_other() {
    for (interface, beside) in [(100, "Play"), (200, "Practice")] {
        let mut rig = Rig::sized(SIZE, interface, false);
        for (key, label) in [(Key::ArrowRight, beside), (Key::ArrowLeft, "Play")] {
            rig.tap(&[key]);
            assert_eq!(rig.scene().menu().unwrap().selected_row().unwrap().label, label);
        }
    }
}

//! The window with no display: egui's events in, on a fake clock.

mod fingers;
mod small_screens;

use std::{cell::Cell, rc::Rc, time::Duration};

use eframe::egui::{
    Event, Key, Modifiers, PointerButton, Pos2, Shape, TouchDeviceId, TouchId, TouchPhase, Vec2, pos2, vec2,
};
use egui_kittest::{
    Harness,
    kittest::{NodeT, Queryable},
};
use stackwell_app::{App, Launch, Opponent, Platform};
use stackwell_records::{MemoryStore, Store};
use stackwell_rules::{NoFiles, RuleFile};
use stackwell_scene::{Input, Nav, Pick, Role, Scene, Value};
use stackwell_window::Window;

const SIZE: Vec2 = vec2(1024.0, 720.0);

struct Rig {
    harness: Harness<'static, Window>,
    clock: Rc<Cell<Duration>>,
    /// How many screens were open at the last pass, and whether a dialog was.
    shown: (usize, bool),
}

impl Rig {
    fn new(size: Vec2, launch: Option<Launch>) -> Self {
        Self::on(Platform::in_memory(), size, launch)
    }

    fn on(platform: Platform, size: Vec2, launch: Option<Launch>) -> Self {
        let mut app = App::new(platform);
        launch.into_iter().for_each(|launch| app.play(launch).unwrap());
        let clock = Rc::new(Cell::default());
        let reader = Rc::clone(&clock);
        let window = Window::new(app, move || reader.get());
        let harness = Harness::builder().with_size(size).build_ui_state(|ui, window| window.show(ui), window);
        Self { shown: (harness.state().app().depth(), false), harness, clock }
    }

    /// As [`Rig::step`], but a screen that has just opened is given the time to move into its place.
    fn pass(&mut self, milliseconds: u64, events: impl IntoIterator<Item = Event>) {
        self.step(milliseconds, events);
        let window = self.harness.state();
        let shown = (window.app().depth(), window.scene().dialog.is_some());
        let before = std::mem::replace(&mut self.shown, shown);
        // A question closes at once.
        if before != shown && !(before.1 && shown.0 <= before.0) {
            self.step(270, []);
        }
    }

    /// One pass, this many milliseconds after the last, with these events.
    fn step(&mut self, milliseconds: u64, events: impl IntoIterator<Item = Event>) {
        self.clock.set(self.clock.get() + Duration::from_millis(milliseconds));
        self.harness.input_mut().events.extend(events);
        self.harness.step();
    }

    fn tap(&mut self, keys: &[Key]) {
        keys.iter().for_each(|&it| self.pass(17, [key(it, true), key(it, false)]));
    }

    fn count_down(&mut self) {
        (0..4).for_each(|_| self.pass(400, []));
    }

    fn scene(&self) -> Scene {
        self.harness.state().app().scene()
    }

    fn column(&self) -> u8 {
        let scene = self.scene();
        let blocks = &scene.wells().next().unwrap().field.blocks;
        blocks.iter().filter(|block| block.role == Role::Active).map(|block| block.x).min().unwrap()
    }

    /// Where this text was painted.
    fn find(&self, wanted: &str) -> Pos2 {
        let at = self.harness.output().shapes.iter().find_map(|clipped| match &clipped.shape {
            Shape::Text(text) if text.galley.text() == wanted => Some(text.visual_bounding_rect().center()),
            _ => None,
        });
        at.unwrap_or_else(|| panic!("{wanted} was not painted"))
    }

    fn assert_inside(&self, size: Vec2, what: &str) {
        // The first mesh is the scenery, which runs off the edges.
        let shapes = self.harness.output().shapes.iter();
        for clipped in shapes.skip_while(|it| !matches!(it.shape, Shape::Mesh(_))).skip(1) {
            let painted = clipped.shape.visual_bounding_rect();
            // A card that scrolls is cut off above and below.
            let is_scrolled = clipped.clip_rect.height() < size.y - 20.0;
            let painted = if is_scrolled { painted.intersect(clipped.clip_rect) } else { painted };
            let inside =
                painted.min.x.min(painted.min.y) > -2.0 && (size - painted.max.to_vec2()).min_elem() > -2.0;
            assert!(inside, "{painted:?} with {what} in {size:?}");
        }
    }

    fn click(&mut self, pos: Pos2) {
        let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
        self.pass(17, [true, false].map(|pressed| Event::PointerButton { pos, button, pressed, modifiers }));
    }
}

/// The key at this position, on a layout that has something else there.
fn key(position: Key, pressed: bool) -> Event {
    Event::Key {
        key: Key::Q,
        physical_key: Some(position),
        pressed,
        repeat: false,
        modifiers: Modifiers::NONE,
    }
}

fn playing() -> Rig {
    let mut rig = Rig::new(SIZE, None);
    rig.tap(&[Key::Enter]);
    rig.count_down();
    rig
}

#[test]
fn a_tap_shows_in_the_very_pass_that_reads_it() {
    let mut rig = playing();
    let column = rig.column();
    rig.tap(&[Key::ArrowLeft]);
    assert_eq!(rig.column(), column - 1);
}

#[test]
fn a_stutter_turns_neither_a_late_release_nor_a_late_press_into_a_hold() {
    let mut rig = playing();
    let column = rig.column();
    rig.pass(17, [key(Key::ArrowLeft, true)]);
    rig.pass(400, [key(Key::ArrowLeft, false)]);
    assert_eq!(rig.column(), column - 1);
    rig.pass(400, [key(Key::ArrowRight, true)]);
    assert_eq!(rig.column(), column);
}

#[test]
fn losing_focus_pauses_and_a_pause_asks_for_no_repaint() {
    let mut rig = playing();
    rig.harness.input_mut().focused = false;
    rig.pass(17, [Event::WindowFocused(false)]);
    assert_eq!(rig.scene().dialog.unwrap().card.title, "Paused");
    (0..3).for_each(|_| rig.pass(17, []));
    assert!(rig.harness.output().viewport_output.values().all(|it| it.repaint_delay == Duration::MAX));
}

#[test]
fn a_window_that_is_yet_to_get_the_focus_has_not_lost_it() {
    let mut rig = Rig::new(SIZE, Some(Launch::new(RuleFile::preset("nes").unwrap())));
    rig.pass(17, [Event::WindowFocused(false), Event::WindowFocused(true)]);
    assert_eq!(rig.scene().dialog, None);
}

#[test]
fn the_mouse_works_rows_and_hints() {
    let mut rig = Rig::new(SIZE, None);
    rig.tap(&[Key::ArrowUp, Key::ArrowUp, Key::Enter]);
    rig.click(rig.find("Callouts"));
    let menu = rig.scene().menu().unwrap().clone();
    assert_eq!(
        (&*menu.rows[menu.selected].label, &menu.rows[menu.selected].value),
        ("Callouts", &Value::Switch(false))
    );
    rig.click(rig.find("Back"));
    assert_eq!(rig.scene().menu().unwrap().rows[0].label, "Play");
}

#[test]
fn a_screen_reader_finds_the_rows_follows_the_selection_and_can_work_them() {
    let mut rig = Rig::new(SIZE, None);
    assert!(rig.harness.get_by_label("Play: LJ65 Center").is_focused());
    rig.harness.get_by_label_contains("Settings").click_accesskit();
    rig.pass(17, []);
    rig.pick("Music", Pick::Hover);
    rig.tap(&[Key::ArrowRight]);
    (0..3).for_each(|_| rig.pass(17, []));
    let music = rig.harness.get_by_label("Music: 8");
    assert!(music.is_focused());
    assert_eq!(music.accesskit_node().description().as_deref(), Some("How loud the songs are."));
}

#[test]
fn every_menu_grows_with_the_interface_size_and_stays_inside_the_window() {
    for size in [vec2(640.0, 480.0), vec2(400.0, 850.0), vec2(1920.0, 1080.0)] {
        let mut rig = Rig::new(size, None);
        rig.tap(&[Key::ArrowUp, Key::ArrowUp, Key::Enter, Key::Enter, Key::ArrowUp]);
        let spacing = |rig: &Rig| rig.find("Interface size").y - rig.find("Flashes and motion").y;
        let before = spacing(&rig);
        rig.tap(&[Key::ArrowRight; 4]);
        assert!(spacing(&rig) > 1.2 * before, "{size:?}");
        rig.tap(&[Key::Escape, Key::Escape]);
        for _ in 2..rig.scene().menu().unwrap().rows.len() {
            rig.tap(&[Key::ArrowUp, Key::Enter]);
            let name = rig.scene().name().to_owned();
            rig.assert_inside(size, &name);
            rig.tap(&[Key::Escape]);
        }
    }
}

#[test]
fn statistics_and_a_leaderboard_with_emoji_stay_inside_any_window() {
    for size in [vec2(400.0, 300.0), vec2(400.0, 850.0), SIZE, vec2(2560.0, 1080.0)] {
        let mut rig = Rig::new(size, Some(Launch::new(RuleFile::preset("modern").unwrap())));
        for _ in 0..2 {
            rig.tap(&[Key::R, Key::R]);
            while rig.scene().dialog.is_none() {
                rig.pass(200, [key(Key::Space, true), key(Key::Space, false)]);
            }
        }
        rig.tap(&[Key::ArrowUp]);
        rig.pass(17, [Event::Text("🎮 Renée".into())]);
        rig.tap(&[Key::Enter, Key::ArrowDown, Key::Enter]);
        rig.find("Finesse faults");
        rig.assert_inside(size, "statistics");
        rig.tap(&[Key::Escape, Key::ArrowDown, Key::ArrowDown, Key::Enter]);
        rig.find("🎮 Renée");
        rig.find("Best so far");
        rig.assert_inside(size, "a leaderboard");
    }
}

#[test]
fn the_smallest_and_largest_wells_stay_inside_any_window() {
    for (width, height) in [(4, 4), (32, 64), (32, 4), (4, 64)] {
        for size in [vec2(400.0, 300.0), vec2(400.0, 850.0), vec2(2560.0, 1080.0)] {
            let rules = format!(
                "extends = 'modern'\nwell = {{ width = {width}, height = {height} }}\nsight.previews = 6"
            );
            let mut rig = Rig::new(
                size,
                Some(Launch::new(RuleFile::parse("odd.toml", rules.as_bytes(), &NoFiles).unwrap())),
            );
            rig.count_down();
            rig.assert_inside(size, &format!("a well of {width} by {height}"));
        }
    }
}

#[test]
fn in_a_tall_window_the_players_well_is_far_larger_than_the_cpus() {
    let mut launch = Launch::new(RuleFile::preset("modern").unwrap());
    launch.lineup = Some(stackwell_app::Lineup::against("casual".parse().map(Opponent::Cpu)));
    let size = vec2(400.0, 850.0);
    let mut rig = Rig::new(size, Some(launch));
    rig.count_down();
    rig.assert_inside(size, "a match");
    assert!(rig.find("Move").x > size.x / 2.0);
}

#[test]
fn a_long_text_shows_its_end_while_it_is_typed() {
    let mut rig = Rig::new(SIZE, None);
    rig.go(&["Versus", "Online"]);
    rig.click(rig.find("Server"));
    rig.pass(17, [Event::Text(format!("{}the-end", "x".repeat(80)))]);
    let shows_end = |shape: &Shape| matches!(shape, Shape::Text(it) if it.galley.text().ends_with("xthe-end") && !it.galley.elided);
    assert!(rig.harness.output().shapes.iter().any(|clipped| shows_end(&clipped.shape)));
}

#[test]
fn a_large_interface_keeps_every_panel_of_a_sprint() {
    let mut platform = Platform::in_memory();
    let store = Rc::new(MemoryStore::default());
    let settings =
        "display = { interface_size = 200, panels = { fours = true, burn = true, drought = true } }";
    store.write("settings.toml", settings.as_bytes()).unwrap();
    platform.store = store;
    let mut launch = Launch::new(RuleFile::preset("modern").unwrap());
    launch.settings.mode = Some("sprint".into());
    let size = vec2(1280.0, 720.0);
    let mut rig = Rig::on(platform, size, Some(launch));
    rig.count_down();
    rig.assert_inside(size, "a sprint");
    assert!(rig.find("Drought").y < rig.find("30").y);
}

fn finger(id: u64, phase: TouchPhase, pos: Pos2) -> Event {
    Event::Touch { device_id: TouchDeviceId(0), id: TouchId(id), phase, pos, force: None }
}

#[test]
fn a_thumb_rolls_from_left_to_right_but_not_into_a_drop() {
    let mut rig = Rig::new(vec2(400.0, 800.0), Some(Launch::new(RuleFile::preset("modern").unwrap())));
    let [left, right, drop] = [pos2(50.0, 700.0), pos2(150.0, 700.0), pos2(100.0, 620.0)];
    rig.pass(17, [TouchPhase::Start, TouchPhase::End].map(|phase| finger(1, phase, drop)));
    rig.count_down();
    rig.pass(17, [finger(2, TouchPhase::Start, left)]);
    rig.pass(450, []);
    assert_eq!(rig.column(), 0);
    rig.pass(17, [finger(2, TouchPhase::Move, right), finger(2, TouchPhase::Move, drop)]);
    rig.pass(450, []);
    assert!(rig.column() >= 6);
    assert!(rig.scene().wells().all(|well| well.field.blocks.iter().all(|block| block.role != Role::Stack)));
}

#[test]
fn a_swipe_stops_at_the_end_of_a_menu_and_chooses_nothing() {
    let mut rig = Rig::new(vec2(400.0, 800.0), None);
    let (from, to) = (pos2(200.0, 790.0), pos2(200.0, 10.0));
    let swipe = [(TouchPhase::Start, from), (TouchPhase::Move, to), (TouchPhase::End, to)];
    rig.pass(17, swipe.map(|(phase, at)| finger(1, phase, at)));
    let scene = rig.scene();
    assert_eq!(scene.menu().map(|menu| &*menu.rows[menu.selected].label), Some("Quit"));
}

#[test]
fn a_screen_moves_in_without_holding_up_a_key_and_only_if_motion_is_on() {
    for moves in [true, false] {
        let (mut platform, store) = (Platform::in_memory(), Rc::new(MemoryStore::default()));
        store.write("settings.toml", format!("[display]\nshake = {moves}").as_bytes()).unwrap();
        platform.store = store;
        let mut rig = Rig::on(platform, SIZE, None);
        let rows = rig.scene().menu().unwrap().rows.clone();
        let settings = rows.iter().position(|row| row.label == "Settings").unwrap();
        let pick = stackwell_scene::Input::Pick(settings, stackwell_scene::Pick::Click);
        rig.harness.state_mut().app_mut().input(Duration::ZERO, pick);
        rig.step(17, []);
        let before = rig.scene().menu().unwrap().selected;
        rig.step(17, [key(Key::ArrowDown, true), key(Key::ArrowDown, false)]);
        assert_ne!(rig.scene().menu().unwrap().selected, before);
        let places = [40, 300, 300].map(|wait| {
            rig.step(wait, []);
            rig.find("Accessibility")
        });
        assert_eq!((places[0] != places[1], places[1] == places[2]), (moves, true));
    }
}

//! A front end with no screen.

use std::{rc::Rc, sync::mpsc::Receiver, time::Duration};

use stackwell_app::{
    App, Input, Key, Launch, PadEvent, Pick, Platform,
    scene::{Role, Row, Value, Well},
};
use stackwell_records::{MemoryStore, Store};
use stackwell_rules::RuleFile;
use stackwell_sound::{Cue, Sound};

pub struct Rig {
    pub app: App,
    pub now: Duration,
    pub store: Rc<MemoryStore>,
    pub cues: Receiver<Cue>,
}

/// The rows that are a step behind the title, each after the title's row that leads to it.
const BEHIND: [(&str, &[&str]); 4] = [
    ("Choose game", &["Daily game", "Invent a game"]),
    ("Versus", &["Local match", "Online"]),
    ("Records", &["Profile", "Scores", "Replays", "Open"]),
    ("Settings", &["Controls"]),
];

pub fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

impl Rig {
    pub fn new() -> Self {
        Self::on(Rc::default())
    }

    pub fn with_settings(settings: &str) -> Self {
        let store = Rc::new(MemoryStore::default());
        store.write("settings.toml", settings.as_bytes()).unwrap();
        Self::on(store)
    }

    pub fn on(store: Rc<MemoryStore>) -> Self {
        Self::build(store, |_| {})
    }

    /// On a platform that `change` has made.
    pub fn with(change: impl FnOnce(&mut Platform)) -> Self {
        Self::build(Rc::default(), change)
    }

    fn build(store: Rc<MemoryStore>, change: impl FnOnce(&mut Platform)) -> Self {
        let (mut platform, (sound, cues)) = (Platform::in_memory(), Sound::channel());
        (platform.store, platform.sound) = (store.clone(), sound);
        change(&mut platform);
        let mut app = App::new(platform);
        app.advance(Duration::ZERO);
        Self { app, now: Duration::ZERO, store, cues }
    }

    /// Quits, and starts again with the same files.
    pub fn relaunch(self) -> Self {
        drop(self.app);
        Self::on(self.store)
    }

    /// Starts a preset with a fixed seed, and stops in its countdown.
    pub fn launch(mut self, preset: &str) -> Self {
        let mut launch = Launch::new(RuleFile::preset(preset).unwrap());
        launch.seed = Some(1);
        self.app.play(launch).unwrap();
        self
    }

    /// A preset whose first piece is in play.
    pub fn playing(preset: &str) -> Self {
        Self::new().launch(preset).begun()
    }

    pub fn begun(mut self) -> Self {
        self.wait(ms(1500));
        self.frames(3);
        self
    }

    pub fn advance_to(&mut self, now: Duration) {
        self.now = now;
        self.app.advance(now);
    }

    /// Lets time pass, waking whenever the app asks to be woken.
    pub fn wait(&mut self, time: Duration) {
        let end = self.now + time;
        while self.now < end {
            self.advance_to(self.app.wake().map_or(end, |wake| wake.min(end)));
        }
    }

    pub fn frames(&mut self, count: u32) {
        for _ in 0..count {
            self.advance_to(self.app.wake().expect("a game is running"));
        }
    }

    pub fn send(&mut self, input: Input) {
        self.app.input(self.now, input);
        self.app.advance(self.now);
    }

    pub fn key(&mut self, name: &str, pressed: bool) {
        self.send(Input::Key { key: Key::named(name).unwrap(), pressed });
    }

    /// Presses and releases each of these keys, in no time at all.
    pub fn tap(&mut self, names: &str) {
        for name in names.split(' ') {
            self.key(name, true);
            self.key(name, false);
        }
    }

    /// Types as a keyboard does: each key goes down, gives its character, and comes up.
    pub fn type_keys(&mut self, text: &str) {
        for character in text.chars() {
            let key = Key::typing(character).unwrap();
            self.send(Input::Key { key, pressed: true });
            self.send(Input::Text(character));
            self.send(Input::Key { key, pressed: false });
            self.wait(ms(150));
        }
    }

    /// Piles pieces in the middle with these two keys until a dialog opens.
    pub fn play_to_the_end(&mut self, drop: &str, soft_drop: &str) {
        for _ in 0..500 {
            if self.dialog().is_some() {
                return;
            }
            self.tap(drop);
            self.key(soft_drop, true);
            self.wait(ms(400));
            self.key(soft_drop, false);
        }
        panic!("the game did not end");
    }

    pub fn pad(&mut self, id: usize, event: PadEvent) {
        self.send(Input::Pad(id, event));
    }

    /// Points at the last row with this label.
    pub fn pick(&mut self, label: &str, pick: Pick) {
        let scene = self.app.scene();
        let rows = &scene.menu().expect("a menu").rows;
        let row = rows.iter().rposition(|row| row.label == label && row.value != Value::Heading);
        self.send(Input::Pick(row.unwrap_or_else(|| panic!("no {label} in {rows:#?}")), pick));
    }

    /// Clicks a row. From the title, or a page just behind it, it finds its way to the rows of any of those.
    /// "Versus" goes on to a local match.
    pub fn click(&mut self, label: &str) {
        let label = if label == "Versus" { "Local match" } else { label };
        let has = |rig: &Self| {
            let is_wanted = |row: &Row| row.label == label && row.value != Value::Heading;
            rig.app.scene().menu().is_some_and(|menu| menu.rows.iter().any(is_wanted))
        };
        if !has(self) && BEHIND.iter().any(|(page, _)| self.app.scene().name() == *page) {
            self.home();
        }
        if let Some((page, _)) = BEHIND.iter().find(|(_, rows)| rows.contains(&label)).filter(|_| !has(self))
        {
            self.pick(page, Pick::Click);
        }
        self.pick(label, Pick::Click);
    }

    /// Goes back through menus to the title.
    pub fn home(&mut self) {
        for _ in 0..8 {
            if self.app.scene().name() == "Stackwell" {
                return;
            }
            self.tap("Escape");
        }
        panic!("Escape does not lead from {} to the title", self.app.scene().name());
    }

    /// Clicks or taps a hint on the bottom line.
    pub fn click_hint(&mut self, label: &str) {
        let hint = self.app.scene().hints.into_iter().find(|hint| hint.label == label).expect(label);
        self.send(Input::Nav(hint.nav.expect(label)));
    }

    /// The label and value of the selected row.
    pub fn selected(&self) -> (String, Value) {
        let scene = self.app.scene();
        let menu = scene.menu().expect("a menu");
        (menu.rows[menu.selected].label.clone(), menu.rows[menu.selected].value.clone())
    }

    pub fn dialog(&self) -> Option<String> {
        self.app.scene().dialog.map(|dialog| dialog.card.title)
    }

    /// The card of the results, with its details opened.
    pub fn details(&mut self) -> stackwell_app::scene::Card {
        let dialog = self.app.scene().dialog.expect("the results");
        if dialog.menu.rows.iter().any(|row| row.label == "Show details") {
            self.click("Show details");
            self.pick(&dialog.menu.rows[dialog.menu.selected].label, Pick::Hover);
        }
        self.app.scene().dialog.expect("the results").card
    }

    pub fn well(&self, player: usize) -> Well {
        self.app.scene().wells().nth(player).expect("a well").clone()
    }

    pub fn cells(&self, player: usize, role: Role) -> Vec<(u8, u8)> {
        let blocks = self.well(player).field.blocks;
        blocks.iter().filter(|block| block.role == role).map(|block| (block.x, block.y)).collect()
    }

    /// The leftmost column of a player's piece.
    pub fn column(&self, player: usize) -> u8 {
        self.cells(player, Role::Active).iter().map(|&(x, _)| x).min().expect("a piece in play")
    }

    pub fn figure(&self, label: &str) -> String {
        self.well(0).left.iter().find_map(|card| card.value(label)).expect("a figure").into()
    }
}

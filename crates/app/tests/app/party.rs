//! Several copies of the game, and a relay in memory.

use std::{cell::Cell, rc::Rc};

use stackwell_app::{
    App, Hosted, Input, Pick, Platform, Visit,
    scene::{Element, Item},
};
use stackwell_net::{
    Server,
    memory::{Line, Network},
};
use stackwell_records::{Archive, MemoryStore, Replay};
use stackwell_sound::Sound;

use crate::rig::{Rig, ms};

pub const NAMES: [&str; 4] = ["Ann", "Bob", "Cy", "Di"];

#[derive(Default)]
pub struct Party {
    pub network: Network,
    pub rigs: Vec<Rig>,
    pub lines: Vec<Line>,
    now: u64,
    pub relays_started: Rc<Cell<usize>>,
}

impl Party {
    fn launch(&self, store: Rc<MemoryStore>, line: Line) -> Rig {
        let (mut platform, (sound, cues)) = (Platform::in_memory(), Sound::channel());
        let started = self.relays_started.clone();
        platform.store = store.clone();
        platform.sound = sound;
        platform.entropy = self.now + self.rigs.len() as u64;
        platform.network.dialer = Rc::new(line);
        platform.network.host = Some(Rc::new(move || {
            started.set(started.get() + 1);
            Ok(Hosted { local: Server::default(), public: "192.0.2.7".parse().unwrap(), relay: Box::new(()) })
        }));
        let mut app = App::new(platform);
        app.advance(ms(self.now));
        Rig { app, now: ms(self.now), store, cues }
    }

    /// Starts another copy of the game, on its title.
    pub fn start(&mut self) -> &mut Rig {
        self.start_on(Rc::default())
    }

    pub fn start_on(&mut self, store: Rc<MemoryStore>) -> &mut Rig {
        let line = self.network.line();
        line.set_delay(ms(30));
        let rig = self.launch(store, line.clone());
        self.lines.push(line);
        self.rigs.push_mut(rig)
    }

    /// Starts another copy of the game, and gives the next of the [`NAMES`] in its Online menu.
    pub fn arrive(&mut self) -> &mut Rig {
        let name = NAMES[self.rigs.len()];
        let rig = self.start();
        rig.click("Online");
        type_in(rig, "Name", name);
        rig
    }

    /// So many people in a lobby, and its link.
    pub fn of(people: usize) -> (Self, String) {
        let mut party = Self::default();
        party.arrive().click("Make a room");
        party.wait(400);
        let link = party.link(0);
        (1..people).for_each(|_| party.enter(&link, "Join"));
        (party, link)
    }

    /// Two players in a match that has just begun.
    pub fn playing() -> (Self, String) {
        let (mut party, link) = Self::of(2);
        party.begin(2, "Ready");
        (party, link)
    }

    /// The first so many select this row, and see the countdown out.
    pub fn begin(&mut self, people: usize, row: &str) {
        self.wait(300);
        self.rigs[..people].iter_mut().for_each(|rig| rig.click(row));
        self.wait(3000);
    }

    pub fn link(&self, player: usize) -> String {
        let scene = self.rigs[player].app.scene();
        let Some(Element::Card(card)) = scene.body.last() else { panic!("no card in {scene:#?}") };
        let link = card.items.iter().find_map(|item| match item {
            Item::Text(text, _) if text.starts_with("http") => Some(text.clone()),
            _ => None,
        });
        link.expect("a link")
    }

    pub fn enter(&mut self, typed: &str, how: &str) {
        let rig = self.arrive();
        type_in(rig, "Code or link", typed);
        rig.click(how);
        self.wait(800);
    }

    /// Does what a page does when it is loaded again, which takes so many milliseconds.
    pub fn reload(&mut self, player: usize, millis: u64) {
        let pass = self.rigs[player].app.pass().expect("a pass").to_string();
        self.rigs[player].app.unload();
        self.wait(millis);
        self.rigs[player] = self.launch(self.rigs[player].store.clone(), self.lines[player].clone());
        self.rigs[player].app.visit(Visit::again(pass.parse().unwrap())).unwrap();
        self.wait(1000);
    }

    pub fn wait(&mut self, millis: u64) {
        for _ in 0..millis / 10 {
            self.now += 10;
            self.network.advance(ms(self.now));
            self.rigs.iter_mut().for_each(|rig| rig.wait(ms(10)));
        }
    }

    /// Piles a player's pieces up, and waits for as long as results take to open.
    pub fn top_out(&mut self, player: usize) {
        for _ in 0..200 {
            if self.rigs[player].well(0).field.banner.is_some() {
                return self.wait(2800);
            }
            self.rigs[player].tap("Space");
            self.wait(100);
        }
        panic!("the game did not end");
    }

    /// All that can be read on a player's screen.
    pub fn words(&self, player: usize) -> String {
        let scene = self.rigs[player].app.scene();
        let rows = scene.menu().into_iter().flat_map(|menu| menu.rows.iter().map(|row| row.words()));
        let help = scene.menu().map(|menu| menu.help().to_owned());
        let lines = [scene.name().to_owned()].into_iter().chain(scene.notices.clone()).chain(scene.message());
        lines.chain(rows).chain(help).chain(scene.details()).collect::<Vec<_>>().join("\n")
    }

    pub fn says(&self, player: usize, words: &str) -> bool {
        self.words(player).contains(words)
    }

    #[track_caller]
    pub fn sees(&self, player: usize, words: &str) {
        assert!(self.says(player, words), "no {words:?} in:\n{}", self.words(player));
    }

    #[track_caller]
    pub fn lacks(&self, player: usize, words: &str) {
        assert!(!self.says(player, words), "{words:?} is in:\n{}", self.words(player));
    }

    pub fn replays(&self, player: usize) -> Vec<Replay> {
        let archive = Archive::new(self.rigs[player].store.clone());
        archive.replays().unwrap().iter().map(|name| archive.replay(name).unwrap().0).collect()
    }

    /// What a player's one replay says of its result.
    #[track_caller]
    pub fn recorded(&self, player: usize) -> String {
        let [replay] = &self.replays(player)[..] else { panic!("not one replay") };
        replay.outcome().expect("a match").past
    }
}

pub fn type_in(rig: &mut Rig, row: &str, text: &str) {
    rig.pick(row, Pick::Hover);
    text.chars().for_each(|character| rig.send(Input::Text(character)));
}

//! Whole online matches, through a relay in memory.

use std::{cell::Cell, rc::Rc};

use stackwell_app::{
    App, Hosted, Input, Platform,
    scene::{Element, Item},
};
use stackwell_net::{
    PATIENCE, Server,
    memory::{Line, Network},
};
use stackwell_records::{Archive, MemoryStore, Playback, Replay, Store};
use stackwell_sound::Sound;

use crate::rig::{Rig, ms};

#[derive(Default)]
struct Party {
    network: Network,
    rigs: Vec<Rig>,
    lines: Vec<Line>,
    now: u64,
    relays_started: Rc<Cell<usize>>,
}

impl Party {
    /// Starts another copy of the game, and opens its Online menu.
    fn arrive(&mut self) -> &mut Rig {
        let (mut platform, (sound, cues)) = (Platform::in_memory(), Sound::channel());
        let (store, line, started) =
            (Rc::new(MemoryStore::default()), self.network.line(), self.relays_started.clone());
        line.set_delay(ms(30));
        (platform.store, platform.sound, platform.entropy) = (store.clone(), sound, self.rigs.len() as u64);
        platform.network.dialer = Rc::new(line.clone());
        platform.network.host = Some(Rc::new(move || {
            started.set(started.get() + 1);
            Ok(Hosted { local: Server::default(), public: "192.0.2.7".parse().unwrap(), relay: Box::new(()) })
        }));
        let mut rig = Rig { app: App::new(platform), now: ms(self.now), store, cues };
        rig.click("Online");
        self.lines.push(line);
        self.rigs.push_mut(rig)
    }

    /// Two players in a match that has just begun.
    fn playing() -> (Self, String) {
        let mut party = Self::default();
        party.arrive().click("Make a room");
        party.wait(300);
        let link = party.link();
        party.enter(&link, "Join");
        party.rigs.iter_mut().for_each(|rig| rig.click("Ready"));
        party.wait(3000);
        (party, link)
    }

    fn link(&self) -> String {
        let scene = self.rigs[0].app.scene();
        let Some(Element::Card(card)) = scene.body.last() else { panic!("no card in {scene:#?}") };
        let link = card.items.iter().find_map(|item| match item {
            Item::Text(text, _) if text.starts_with("http") => Some(text.clone()),
            _ => None,
        });
        link.expect("a link")
    }

    fn enter(&mut self, typed: &str, how: &str) {
        let rig = self.arrive();
        rig.pick("Code or link", stackwell_app::Pick::Hover);
        typed.chars().for_each(|character| rig.send(Input::Text(character)));
        rig.click(how);
        self.wait(600);
    }

    fn wait(&mut self, millis: u64) {
        for _ in 0..millis / 10 {
            self.now += 10;
            self.network.advance(ms(self.now));
            self.rigs.iter_mut().for_each(|rig| rig.wait(ms(10)));
        }
    }

    fn top_out(&mut self, player: usize) {
        for _ in 0..200 {
            if self.rigs[player].well(0).field.banner.is_some() {
                return self.wait(2500);
            }
            self.rigs[player].tap("Space");
            self.wait(100);
        }
        panic!("the match did not end");
    }

    fn says(&self, player: usize, words: &str) -> bool {
        format!("{:?}", self.rigs[player].app.scene()).contains(words)
    }

    fn wins(&self, player: usize) -> String {
        self.rigs[player].app.scene().dialog.expect("results").card.value("Wins").expect("a tally").into()
    }

    fn replays(&self, player: usize) -> Vec<Replay> {
        let archive = Archive::new(self.rigs[player].store.clone());
        archive.replays().unwrap().iter().map(|name| archive.replay(name).unwrap().0).collect()
    }
}

#[test]
fn two_play_a_match_and_a_rematch_while_a_third_watches() {
    let (mut party, link) = Party::playing();
    party.enter(&link[link.len() - 11..].to_lowercase(), "Watch");
    // The network's clock moves 10 ms at a time, and a game may wake between two of its steps.
    assert!((110..=120).any(|ping| party.says(0, &format!("Ping {ping} ms"))) && party.says(0, "1 watching"));

    let column = party.rigs[1].column(0);
    party.rigs[1].tap("Left");
    party.wait(20);
    assert_eq!(party.rigs[1].column(0), column - 1, "our own piece moves at once");
    assert_eq!(party.rigs[0].column(1), column);
    party.wait(100);
    assert_eq!(party.rigs[0].column(1), column - 1);

    party.top_out(1);
    assert_eq!(party.rigs[0].dialog().as_deref(), Some("You win"));
    assert_eq!([0, 1, 2].map(|player| party.wins(player)), ["1 - 0", "0 - 1", "1 - 0"]);
    let [first, second, third] = [0, 1, 2].map(|player| party.replays(player).remove(0).to_bytes());
    assert!(first == second && first == third);

    party.rigs[..2].iter_mut().for_each(|rig| rig.click("Rematch"));
    party.wait(3000);
    party.top_out(0);
    for player in 0..3 {
        assert_eq!((party.wins(player), party.replays(player).len()), ("1 - 1".into(), 2));
    }
}

#[test]
fn a_lost_connection_is_named_and_the_match_so_far_is_saved() {
    let (mut party, _) = Party::playing();
    party.lines[1].set_cut(true);
    party.wait(3000);
    assert!(party.says(0, "whose connection broke") && party.says(1, "Trying again"));
    party.wait(PATIENCE.as_millis() as u64);
    assert!(party.says(0, "connection was lost") && party.says(1, "connection to the server was lost"));
    assert_eq!(party.rigs[0].dialog().as_deref(), Some("You win"));
    assert!((0..2).all(|player| party.replays(player)[0].ticks() > 10));
}

#[test]
fn quitting_in_a_match_saves_it_and_tells_the_opponent() {
    let (mut party, _) = Party::playing();
    party.rigs[0].app.quit();
    party.wait(2000);
    assert!(party.says(1, "left the room"));
    for player in 0..2 {
        let [replay] = &party.replays(player)[..] else { panic!("not one replay") };
        let playback = Playback::new(replay.clone());
        assert_eq!(playback.divergence(), None);
        assert!(playback.replay().describe(playback.summary()).contains(" left the match.\n"));
    }
}

#[test]
fn a_match_that_a_kill_cut_short_is_a_replay_at_the_next_start_and_cannot_be_resumed() {
    let (mut party, _) = Party::playing();
    party.wait(4000);
    // A kill leaves the files as they are now.
    let (running, store) = (&party.rigs[0].store, Rc::new(MemoryStore::default()));
    for path in running.list("unfinished").unwrap().iter().map(|name| format!("unfinished/{name}")) {
        store.write(&path, &running.read(&path).unwrap().unwrap()).unwrap();
    }
    let mut platform = Platform::in_memory();
    platform.store = store.clone();
    let scene = App::new(platform).scene();
    assert!(!format!("{scene:?}").contains("Resume game"));
    let archive = Archive::new(store);
    let [name] = &archive.replays().unwrap()[..] else { panic!("not one replay") };
    let (replay, damage) = archive.replay(name).unwrap();
    assert!(damage.is_none() && replay.ticks() > 200, "{} ticks", replay.ticks());
    assert!(archive.unfinished().is_empty());
}

#[test]
fn a_wrong_code_and_a_full_room_are_said_plainly() {
    let (mut party, link) = Party::playing();
    for (typed, words) in
        [("hello", "no room code"), ("AAAAA-AAAAA", "no room with that code"), (&link, "two players")]
    {
        party.enter(typed, "Join");
        assert!(party.says(party.rigs.len() - 1, words), "{typed}");
    }
}

#[test]
fn hosting_asks_first_and_shows_the_address_for_others() {
    let mut party = Party::default();
    party.arrive().click("Host a game");
    party.rigs[0].click("Cancel");
    party.rigs[0].click("Host a game");
    assert_eq!(party.relays_started.get(), 0);
    party.rigs[0].click("Start the server");
    party.wait(300);
    assert_eq!(party.relays_started.get(), 1);
    assert!(party.link().starts_with("http://192.0.2.7:7878/#join="));
}

#[test]
fn a_player_who_has_named_no_server_is_told_what_to_do() {
    let mut party = Party::default();
    party.arrive().click("Make a room");
    party.wait(300);
    assert!(party.says(0, "works on this computer only"));
    party.arrive();
    party.lines[1].set_cut(true);
    party.rigs[1].click("Make a room");
    party.wait(300);
    assert!(party.says(1, "Cannot reach the server") && party.says(1, "choose Host a game"));
}

#[test]
fn the_countdown_can_be_drawn_at_any_instant() {
    let mut party = Party::default();
    party.arrive().click("Make a room");
    party.wait(300);
    party.enter(&party.link(), "Join");
    party.rigs.iter_mut().for_each(|rig| rig.click("Ready"));
    party.wait(400);
    let (rig, mut counts) = (&mut party.rigs[0], Vec::new());
    while let Some(banner) = rig.well(0).field.banner {
        counts.push(banner.text);
        rig.advance_to(rig.now + ms(7) / 10);
    }
    counts.dedup();
    assert_eq!(counts, ["3", "2", "1"]);
}

#[test]
fn the_results_say_when_the_opponent_has_changed_the_terms_of_a_rematch() {
    let (mut party, _) = Party::playing();
    party.top_out(0);
    party.rigs[0].click("Change game");
    party.wait(300);
    assert!(!party.says(1, "now plays"));
    party.rigs[0].click("Contest");
    party.wait(300);
    assert!(party.says(1, "now plays") && party.says(1, "on the same pieces for score"));
}

#[test]
fn the_card_of_a_game_takes_its_figures_from_the_rule_file() {
    let mut party = Party::default();
    let odd = "extends = 'modern'\nname = 'Odd'\nwell.width = 7\nwell.height = 13\nsight.previews = 2";
    party.arrive().store.write("rules/odd.toml", odd.as_bytes()).unwrap();
    let rig = &mut party.rigs[0];
    rig.tap("Escape");
    rig.click("Online");
    rig.click("Make a room");
    party.wait(300);
    let rig = &mut party.rigs[0];
    rig.click("Game");
    rig.pick("Odd", stackwell_app::Pick::Hover);
    let Some(Element::Card(card)) = rig.app.scene().body.pop() else { panic!("no card") };
    assert_eq!(["Well", "Previews"].map(|label| card.value(label)), [Some("7 × 13"), Some("2")]);
}

#[test]
fn a_player_brings_a_mode_of_their_own_from_the_list() {
    let mut party = Party::default();
    let host = party.arrive();
    stackwell_records::Store::write(&*host.store, "modes/narrow.toml", b"set.well.width = 6").unwrap();
    host.click("Make a room");
    party.wait(300);
    party.enter(&party.link(), "Join");
    party.rigs[0].click("Mode");
    party.rigs[0].tap("Left");
    party.rigs[0].click("narrow");
    party.wait(300);
    party.rigs.iter_mut().for_each(|rig| rig.click("Ready"));
    party.wait(3000);
    assert_eq!([0, 1].map(|well| party.rigs[1].well(well).field.width), [10, 6]);
}

//! Whole online matches, through a relay in memory.

use std::rc::Rc;

use stackwell_app::{App, Pick, Platform, scene::Element};
use stackwell_net::PATIENCE;
use stackwell_records::{Archive, MemoryStore, Playback, Store};

use crate::party::{Party, type_in};
use crate::rig::{Rig, ms};

#[test]
fn two_play_a_match_and_a_rematch_while_a_third_watches() {
    let (mut party, link) = Party::playing();
    party.enter(&link[link.len() - 11..].to_lowercase(), "Watch");
    // The network's clock moves 10 ms at a time, and a game may wake between two of its steps.
    assert!((100..=140).any(|ping| party.says(0, &format!("Ping {ping} ms"))), "{}", party.words(0));
    party.sees(0, "1 watching");

    let column = party.rigs[1].column(0);
    party.rigs[1].tap("Left");
    party.wait(20);
    assert_eq!(party.rigs[1].column(0), column - 1, "our own piece moves at once");
    assert_eq!(party.rigs[0].column(1), column);
    party.wait(150);
    assert_eq!(party.rigs[0].column(1), column - 1);

    party.top_out(1);
    assert_eq!(party.rigs[0].dialog().as_deref(), Some("You win"));
    party.sees(1, "Ann wins");
    ["Wins: 1 - 0", "Wins: 0 - 1", "Wins: 1 - 0"]
        .iter()
        .enumerate()
        .for_each(|(it, wins)| party.sees(it, wins));
    let [first, second, third] = [0, 1, 2].map(|player| party.replays(player).remove(0).to_bytes());
    assert!(first == second && first == third);

    party.rigs[..2].iter_mut().for_each(|rig| rig.click("Rematch"));
    party.wait(3000);
    party.top_out(0);
    for player in 0..3 {
        party.sees(player, "Wins: 1 - 1");
        assert_eq!(party.replays(player).len(), 2);
    }
}

#[test]
fn a_lost_connection_is_named_and_the_match_so_far_is_saved() {
    let (mut party, _) = Party::playing();
    party.lines[1].set_cut(true);
    party.wait(3000);
    party.sees(0, "for Bob, whose connection broke");
    party.sees(1, "Trying again");
    party.wait(PATIENCE.as_millis() as u64 + 3000);
    party.sees(0, "Bob's connection was lost");
    party.sees(1, "connection to the server was lost");
    assert_eq!([0, 1].map(|player| party.rigs[player].dialog().unwrap()), ["You win", "No result"]);
    assert_eq!([0, 1].map(|player| party.recorded(player)), ["Ann won", "No result"]);
    assert!((0..2).all(|player| party.replays(player)[0].ticks() > 10));
}

#[test]
fn quitting_in_a_match_saves_it_and_tells_the_opponent() {
    let (mut party, _) = Party::playing();
    party.rigs[0].app.quit();
    party.wait(3000);
    party.sees(1, "Ann left the room");
    assert_eq!(party.recorded(1), "Bob won");
    assert_ne!(party.recorded(0), "Ann won");
    for player in 0..2 {
        let [replay] = &party.replays(player)[..] else { panic!("not one replay") };
        let playback = Playback::new(replay.clone());
        assert_eq!(playback.divergence(), None);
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
fn a_wrong_code_is_said_plainly() {
    let (mut party, _) = Party::of(1);
    for (typed, words) in [("hello", "no room code"), ("AAAAA-AAAAA", "no room with that code")] {
        party.enter(typed, "Join");
        party.sees(party.rigs.len() - 1, words);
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
    assert!(party.link(0).starts_with("http://192.0.2.7:7878/#join="));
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
    party.enter(&party.link(0), "Join");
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
    party.rigs[0].click("Lobby");
    party.wait(300);
    party.lacks(1, "now plays");
    party.rigs[0].pick("Game", Pick::Next);
    party.wait(300);
    party.sees(1, "Ann now plays");
    party.rigs[0].click("Match");
    party.rigs[0].click("Contest");
    party.wait(300);
    party.sees(1, "The same pieces, for the highest score");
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
    rig.pick("Odd", Pick::Hover);
    let Some(Element::Card(card)) = rig.app.scene().body.pop() else { panic!("no card") };
    let stackwell_app::scene::Item::Text(facts, _) = &card.items[0] else { panic!("no facts") };
    assert!(facts.replace('\u{a0}', " ").starts_with("Well: 7 × 13 · Previews: 2"), "{facts}");
}

#[test]
fn a_player_brings_a_mode_of_their_own_from_the_list() {
    let mut party = Party::default();
    let host = party.arrive();
    stackwell_records::Store::write(&*host.store, "modes/narrow.toml", b"set.well.width = 6").unwrap();
    host.click("Make a room");
    party.wait(300);
    party.enter(&party.link(0), "Join");
    party.rigs[0].click("Options");
    party.rigs[0].click("Mode");
    party.rigs[0].tap("Left");
    party.rigs[0].click("narrow");
    party.rigs[0].tap("Escape");
    party.wait(300);
    party.rigs.iter_mut().for_each(|rig| rig.click("Ready"));
    party.wait(3000);
    assert_eq!([0, 1].map(|well| party.rigs[1].well(well).field.width), [10, 6]);
}

#[test]
fn a_server_that_dies_leaves_everyone_with_no_result() {
    let (mut party, link) = Party::playing();
    party.enter(&link, "Watch");
    party.lines.iter().for_each(|line| line.set_cut(true));
    party.wait(PATIENCE.as_millis() as u64 + 6000);
    for member in 0..3 {
        assert_eq!(party.rigs[member].dialog().as_deref(), Some("No result"));
        party.lacks(member, "Winner");
        assert_eq!(party.recorded(member), "No result");
    }
}

#[test]
fn a_reload_returns_to_the_match_which_stays_one_replay() {
    let (mut party, _) = Party::playing();
    party.rigs[1].tap("Space");
    party.wait(1000);
    let score = party.rigs[1].figure("Score");
    party.reload(1, 3000);
    party.wait(1000);
    assert!(score != "0" && party.rigs[1].figure("Score") == score);
    party.lacks(0, "Waiting");
    party.top_out(1);
    party.sees(0, "Bob topped out");
    assert_eq!([0, 1].map(|player| party.recorded(player)), ["Ann won"; 2]);
}

#[test]
fn one_who_is_out_of_a_score_contest_is_told_that_they_wait() {
    let (mut party, _) = Party::of(2);
    party.rigs[0].click("Match");
    party.rigs[0].click("Contest");
    party.rigs[0].click("Done");
    party.begin(2, "Ready");
    party.top_out(1);
    party.sees(1, "Waiting for Ann to finish");
}

#[test]
fn the_results_follow_a_player_who_goes_and_comes_back() {
    let (mut party, link) = Party::playing();
    party.rigs[1].tap("Escape");
    party.rigs[1].click("Leave room");
    party.rigs[1].click("Leave");
    party.wait(3000);
    party.sees(0, "Bob left the room");
    party.sees(0, "Rematch: No opponent");
    party.rigs[1].app.open_link(&link).unwrap();
    party.wait(800);
    party.sees(0, "Bob is back");
    party.sees(0, "Wins: 1 - 0");
    party.lacks(0, "left the room");
    party.lacks(0, "No opponent");
}

#[test]
fn a_spectator_is_told_that_the_players_have_gone() {
    for is_over in [false, true] {
        let (mut party, link) = Party::playing();
        party.enter(&link, "Watch");
        if is_over {
            party.top_out(0);
        }
        party.rigs[..2].iter_mut().for_each(|rig| rig.app.quit());
        party.wait(3000);
        party.sees(2, "The players have gone");
        party.lacks(2, "Stay to watch");
        party.rigs[2].click("Lobby");
        party.sees(2, "The players have gone");
    }
}

#[test]
fn two_people_and_six_cpus_play_and_whoever_is_out_watches_on() {
    let (mut party, _) = Party::of(2);
    for turn in 0..6 {
        party.rigs[turn % 2].click("Add a CPU");
        party.wait(200);
    }
    party.sees(0, "Players: 8 of 8");
    party.sees(1, "Add a CPU: No free seat");
    party.begin(2, "Ready");
    party.top_out(0);
    assert_eq!(party.rigs[0].dialog(), None);
    let watched = party.rigs[0].well(0).title;
    party.rigs[0].tap("Right");
    assert!(!watched.starts_with("Ann") && party.rigs[0].well(0).title != watched);

    // Bob's CPUs go with him, and Ann's play on.
    party.rigs[1].app.quit();
    party.wait(3000);
    party.sees(0, "Watch another");
    party.sees(0, "8th place");
}

#[test]
fn teams_play_a_series_on_a_typed_seed() {
    let (mut party, _) = Party::of(3);
    let host = &mut party.rigs[0];
    host.click("Match");
    (0..2).for_each(|_| host.pick("Series", Pick::Next));
    type_in(host, "Seed", "77");
    host.click("Done");
    for name in ["Ann (you)", "Bob"] {
        host.click(name);
        host.pick("Team", Pick::Next);
        host.pick("Handicap", Pick::Previous);
        host.click("Done");
    }
    party.wait(400);
    party.rigs[2].click("Match");
    party.rigs[2].click("Contest");
    ["Only the host, Ann", "First to 2", "Seed 77"].iter().for_each(|words| party.sees(2, words));
    party.rigs[2].click("Done");
    party.sees(2, "Bob (Red)");
    party.sees(2, "Sends 90%");

    for (row, title) in [("Ready", "Red team wins"), ("Next round", "Red team wins the series")] {
        party.begin(3, row);
        party.top_out(2);
        assert_eq!(party.rigs[2].dialog().as_deref(), Some(title));
    }
    party.sees(0, "Rematch");
    assert!(party.replays(1).iter().all(|replay| replay.start().setups()[0].seed() == 77));
}

#[test]
fn an_attack_flies_on_both_screens_and_only_the_winner_has_a_ceremony() {
    let mut party = Party::default();
    let board = format!("#.........{}", "\\n#####.####".repeat(4));
    let rules =
        format!("extends = 'modern'\nname = 'Primed'\nstart = {{ board = \"{board}\", queue = 'I' }}");
    party.arrive().store.write("rules/ready.toml", rules.as_bytes()).unwrap();
    party.rigs[0].tap("Escape");
    ["Online", "Make a room"].into_iter().for_each(|row| party.rigs[0].click(row));
    party.wait(300);
    ["Game", "Primed"].into_iter().for_each(|row| party.rigs[0].click(row));
    party.enter(&party.link(0), "Join");
    party.rigs.iter_mut().for_each(|rig| rig.click("Ready"));
    party.wait(3000);
    for key in ["X", "Space"] {
        party.rigs[0].tap(key);
        party.wait(200);
    }
    // Each has their own well on the left.
    for (rig, sender) in party.rigs.iter().zip([0, 1]) {
        let targets: Vec<_> = rig.well(sender).field.shots.iter().map(|shot| Some(shot.to)).collect();
        assert_eq!(targets, [rig.well(1 - sender).field.seat]);
    }
    while party.rigs[0].well(0).field.ceremony.is_none() {
        assert_eq!(party.rigs[0].dialog(), None, "the results came with no ceremony");
        party.rigs[1].tap("Space");
        party.wait(100);
    }
    assert_eq!(party.rigs[0].well(1).field.ceremony, None);
}

#[test]
fn with_no_server_set_the_entrance_opens_on_hosting() {
    let mut rig = Rig::with(|platform| {
        platform.network.host = Some(Rc::new(|| Err("not in this test".into())));
    });
    rig.click("Online");
    assert_eq!(rig.selected().0, "Host a game");
    rig.click("Server");
    rig.type_keys("games.example");
    rig.tap("Escape");
    rig.click("Online");
    assert_eq!(rig.selected().0, "Make a room");
}

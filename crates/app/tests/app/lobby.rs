//! Getting into a room, staying in it and leaving it.

use stackwell_app::{Input, Pick};
use stackwell_records::Link;
use stackwell_rules::RuleFile;

use crate::party::{Party, type_in};

#[test]
fn a_host_who_reloads_alone_keeps_the_room_its_link_and_its_cpu() {
    let (mut party, link) = Party::of(1);
    party.rigs[0].click("Add a CPU");
    party.rigs[0].click("Match");
    party.rigs[0].click("Contest");
    party.wait(300);
    party.reload(0, 2000);
    party.enter(&link, "Join");
    ["Ann", "Casual CPU", "Match: Score", "Players: 3 of 8"].iter().for_each(|words| party.sees(1, words));
}

#[test]
fn a_closed_tab_is_not_shown_as_ready() {
    let (mut party, _) = Party::of(2);
    party.rigs[1].click("Ready");
    party.wait(300);
    party.sees(0, "They are ready");
    party.rigs[1].app.unload();
    party.wait(300);
    party.sees(0, "Offline");
    party.lacks(0, "They are ready");
}

#[test]
fn another_rooms_link_leaves_no_ghost_and_the_same_link_says_so() {
    let (mut party, first) = Party::of(2);
    party.arrive().click("Make a room");
    party.rigs[1].click("Ready");
    party.wait(400);
    let second = party.link(2);
    for _ in 0..2 {
        party.rigs[1].app.open_link(&second).unwrap();
        party.wait(800);
        party.sees(0, "Players: 1 of 8");
        party.sees(2, "Players: 2 of 8");
    }
    party.sees(1, "You are in that room");
    party.rigs[1].app.open_link(&format!("back here? <{first}>, please")).unwrap();
    party.wait(800);
    party.sees(0, "Players: 2 of 8");
    party.sees(2, "Players: 1 of 8");
}

#[test]
fn any_other_link_asks_first_and_the_room_runs_meanwhile() {
    let (mut party, _) = Party::playing();
    let link =
        Link::Rules(Box::new(RuleFile::preset("nes").unwrap())).address("http://example.org/").unwrap();
    party.rigs[1].app.open_link(&link).unwrap();
    party.wait(3000);
    party.sees(1, "You give up the match");
    party.lacks(0, "Waiting");
    party.rigs[1].click("Leave");
    party.wait(3000);
    party.sees(0, "Bob left the room");
    party.sees(1, "Start");
}

#[test]
fn escape_asks_before_leaving_however_often_it_is_pressed() {
    let (mut party, _) = Party::of(2);
    party.rigs[1].tap("Escape Escape Escape");
    party.wait(300);
    assert_eq!(party.rigs[1].dialog().as_deref(), Some("Leave the room?"));
    party.sees(0, "Players: 2 of 8");
    party.rigs[1].click("Leave");
    party.wait(300);
    party.sees(0, "Bob has gone");
}

#[test]
fn one_who_finds_no_seat_watches_and_takes_the_next() {
    let (mut party, link) = Party::of(2);
    party.rigs[0].click("Match");
    party.rigs[0].pick("Seats", Pick::Slide(0.0));
    party.wait(300);
    party.enter(&link, "Join");
    party.sees(2, "Take a seat: No free seat");
    party.rigs[1].click("Bob (you)");
    party.rigs[1].click("Watch instead");
    party.wait(300);
    party.rigs[2].click("Take a seat");
    party.wait(300);
    party.sees(2, "Cy (you)");
    party.sees(1, "Cy: ");
}

#[test]
fn one_who_comes_by_a_link_is_asked_for_a_name_which_is_kept() {
    let (mut party, link) = Party::of(1);
    party.start().app.open_link(&link).unwrap();
    party.wait(800);
    assert_eq!(party.rigs[1].selected().0, "Your name");
    "Zoë".chars().for_each(|letter| party.rigs[1].send(Input::Text(letter)));
    party.rigs[1].tap("Enter");
    party.wait(400);
    assert_eq!(party.rigs[1].selected().0, "Ready");
    party.sees(0, "Zoë: ");
    party.lacks(0, "has gone");
    party.reload(1, 500);
    party.sees(1, "Zoë (you)");
}

#[test]
fn options_are_shown_to_the_others_and_leave_the_solo_game_alone() {
    let mut party = Party::default();
    let game = "extends = 'modern'\nname = 'Odd'\n[option.wide]\nlabel = 'Width'\nmin = 6\nmax = 12\ndefault = 10\nkey = 'well.width'";
    let rig = party.arrive();
    stackwell_records::Store::write(&*rig.store, "rules/odd.toml", game.as_bytes()).unwrap();
    rig.home();
    rig.pick("Play", Pick::Hover);
    let solo = party.words(0);
    party.rigs[0].click("Online");
    party.rigs[0].click("Make a room");
    party.wait(400);
    party.enter(&party.link(0), "Join");
    let rig = &mut party.rigs[0];
    ["Game", "Odd", "Options"].iter().for_each(|row| rig.click(row));
    rig.pick("Width", Pick::Previous);
    rig.pick("Level", Pick::Next);
    party.wait(400);
    party.sees(1, "Odd, level 2, Width: 9");

    party.reload(0, 500);
    party.sees(1, "Odd, level 2, Width: 9");
    party.rigs[0].click("Leave room");
    party.rigs[0].click("Leave");
    party.rigs[0].home();
    party.rigs[0].pick("Play", Pick::Hover);
    assert_eq!(party.words(0), solo);
}

#[test]
fn a_cpus_page_stays_with_it_as_seats_shift() {
    let (mut party, _) = Party::of(2);
    party.rigs[0].click("Add a CPU");
    party.rigs[0].click("Casual CPU");
    party.rigs[0].pick("Strength", Pick::Next);
    party.rigs[0].pick("Pieces a second", Pick::Slide(1.0));
    party.wait(400);
    party.sees(1, "5.0 pieces a second");
    party.rigs[1].app.quit();
    party.wait(400);
    assert_eq!(party.rigs[0].app.scene().name(), "Skilled CPU");
    party.rigs[0].click("Remove");
    party.sees(0, "Players: 1 of 8");
}

#[test]
fn a_second_link_replaces_the_first_in_its_row() {
    let (mut party, link) = Party::of(1);
    party.enter("AAAAA-AAAAA", "Join");
    party.rigs[1].click("Back");
    type_in(&mut party.rigs[1], "Code or link", &link[link.len() - 11..]);
    party.rigs[1].click("Join");
    party.wait(800);
    party.sees(0, "Players: 2 of 8");
}

#[test]
fn a_players_codes_show_beside_their_own_well() {
    let settings = "[seats.solo]\ngame = 'nes'\ngames.nes.options.codes = 'zesakpae'";
    let mut party = Party::default();
    let host = party.start_on(crate::rig::Rig::with_settings(settings).store);
    host.click("Online");
    host.click("Make a room");
    party.wait(400);
    party.enter(&party.link(0), "Join");
    party.begin(2, "Ready");
    let has_codes =
        |player: usize| party.rigs[player].well(0).right.iter().any(|it| it.title == "Game Genie");
    assert_eq!([0, 1].map(has_codes), [true, false]);
}

//! Seats, settings and names, and coming back to them.

use std::rc::Rc;

use stackwell_engine::{PlayerId, Side, Targeting, Team};
use stackwell_net::{Connection, Fault, Pass, Role, Room, Seeding, wire::Refusal};

use crate::rig::{ANN, BOB, BRAWL, Rig, millis, profile};

fn pair() -> Rig {
    Rig::seated(1, [profile("Ann", BRAWL), profile("Bob", BRAWL)])
}

#[test]
fn a_guest_watches_when_no_seat_is_free_and_may_take_one_later() {
    let mut rig = pair();
    rig.agree(|settings| settings.seats = 2);
    rig.join(Role::Guest, profile("Cy", BRAWL));
    rig.run(millis(200));
    assert_eq!(rig.members[2].notes.warnings, [Fault::NoSeat]);
    assert_eq!((rig.members[2].room.seat(), rig.members[0].room.spectators()), (None, 1));
    rig.members[0].room.set_playing(false);
    rig.run(millis(100));
    rig.members[2].room.set_playing(true);
    rig.run(millis(100));
    for member in &rig.members {
        assert_eq!((member.names(), member.room.host()), (vec!["Bob", "Cy"], Some("Ann")));
    }
}

#[test]
fn only_the_host_changes_the_settings_and_other_peoples_seats() {
    let mut rig = pair();
    rig.members[0].room.add_cpu(profile("CPU", BRAWL), "master");
    rig.agree(|settings| settings.terms.targeting = Targeting::Everyone);
    let guest = &mut rig.members[1].room;
    guest.set_settings(Default::default());
    guest.remove(PlayerId::new(2));
    guest.set_side(ANN, Side { attack: 10, ..Side::default() });
    guest.set_side(BOB, Side { attack: 50, ..Side::default() });
    rig.run(millis(100));
    for member in &rig.members {
        assert_eq!(member.room.settings().terms.targeting, Targeting::Everyone);
        assert_eq!(member.room.players().map(|it| it.1.side.attack).collect::<Vec<_>>(), [100, 50, 100]);
    }
    rig.members[0].room.leave();
    rig.run(millis(100));
    assert_eq!(rig.members[1].names(), ["Bob"]);
    assert!(rig.members[1].room.is_host());
}

#[test]
fn a_new_name_leaves_everybody_ready_and_options_are_shown() {
    let mut rig = pair();
    rig.members[0].room.set_ready(true);
    rig.members[1].room.set_profile(profile("Rob", BRAWL).with_options("No hold\u{1b}"));
    assert_eq!(rig.members[1].names(), ["Ann", "Rob"]);
    rig.run(millis(100));
    assert_eq!(rig.members[0].names(), ["Ann", "Rob"]);
    assert_eq!(rig.members[0].room.player(BOB).unwrap().profile.options(), "No hold");
    assert!(rig.members[1].room.player(ANN).unwrap().ready);
}

#[test]
fn a_member_who_has_gone_or_stopped_is_never_shown_as_ready() {
    let mut rig = pair();
    rig.members[1].room.set_ready(true);
    rig.members[1].asleep_until = rig.now + millis(12_000);
    rig.run(millis(11_000));
    let bob = rig.members[0].room.player(BOB).unwrap();
    assert!(bob.away && !bob.ready);
    rig.run(millis(2000));
    assert!(rig.members[0].room.player(BOB).unwrap().ready);

    rig.members[1].line.set_cut(true);
    rig.run(millis(100));
    let bob = rig.members[0].room.player(BOB).unwrap();
    assert!(!bob.connected && !bob.ready);
    rig.run(millis(20_100));
    assert_eq!(rig.members[0].names(), ["Ann"]);

    rig.join(Role::Guest, profile("Cy", BRAWL));
    rig.run(millis(200));
    rig.members.pop().unwrap().room.set_ready(true);
    rig.run(millis(50));
    assert_eq!(rig.members[0].names(), ["Ann"]);
}

#[test]
fn a_host_who_reloads_keeps_the_room_whether_alone_or_late() {
    for (guests, gone_for) in [(0, 0), (0, 30_000), (1, 0), (1, 30_000)] {
        let mut rig = Rig::seated(1, &[profile("Ann", BRAWL), profile("Bob", BRAWL)][..=guests]);
        let (room, side) = (&mut rig.members[0].room, Side { team: Some(Team::Gold), ..Side::default() });
        room.add_cpu(profile("CPU", "nes"), "master");
        room.set_side(PlayerId::new(guests + 1), side);
        rig.agree(|settings| settings.first_to = Some(3));
        let pass = rig.members[0].room.pass();
        assert_eq!(pass.to_string().parse(), Ok(pass.clone()));
        rig.members[0].room.suspend();
        rig.run(millis(gone_for));
        rig.members[0].reload(2);
        rig.run(millis(200));
        rig.join(Role::Guest, profile("Cy", BRAWL));
        rig.run(millis(200));
        for room in rig.members.iter().map(|member| &member.room) {
            assert_eq!((room.host(), room.settings().first_to), (Some("Ann"), Some(3)));
            assert_eq!(room.players().count(), guests + 3);
            let (_, cpu) = room.players().find(|it| it.1.cpu == Some("master")).unwrap();
            assert_eq!(cpu.side, side);
        }
    }
}

#[test]
fn a_pass_that_is_used_twice_leaves_one_member() {
    let mut rig = pair();
    let (line, pass) = (Rc::new(rig.network.line()), rig.members[1].room.pass());
    let mut twin = Room::come_back(line, pass, profile("Bob", BRAWL), 3).unwrap();
    for _ in 0..200 {
        rig.step();
        twin.poll(rig.now);
    }
    assert_eq!(rig.members[1].room.connection(), &Connection::Closed(Some(Refusal::Replaced.into())));
    assert_eq!((twin.seat(), rig.members[0].names()), (Some(BOB), vec!["Ann", "Bob"]));
}

#[test]
fn a_damaged_pass_is_refused_or_keeps_only_the_place() {
    let text = pair().members[0].room.pass().to_string();
    assert!(["", "4F7KQ-M2XW9", "4F7KQ-M2XW9 1 x"].iter().all(|it| it.parse::<Pass>().is_err()));
    for damaged in [&text[..text.len() - 3], &format!("{text}é")] {
        assert!(damaged.parse::<Pass>().unwrap().invitation() == text.parse::<Pass>().unwrap().invitation());
    }
}

#[test]
fn a_series_is_won_outlasts_the_relay_and_begins_again() {
    let mut rig = pair();
    rig.agree(|settings| settings.first_to = Some(2));
    for (round, wins, champions) in [(1, [1, 0], vec![]), (2, [2, 0], vec![ANN]), (3, [1, 0], vec![])] {
        rig.begin();
        rig.run(millis(2000));
        rig.members[1].room.resign();
        rig.finish(round);
        rig.network.restart();
        rig.run(millis(2000));
        for member in &rig.members {
            assert_eq!((member.wins(), member.round().wins(ANN)), (wins.into(), wins[0]));
            assert_eq!(member.room.champions().collect::<Vec<_>>(), champions);
        }
    }
}

#[test]
fn a_chosen_seed_or_set_reaches_the_wells() {
    let set = "1A2B3C".parse().unwrap();
    for seeding in [Seeding::Seed(77), Seeding::Set(set)] {
        let mut rig = Rig::seated(1, [profile("Ann", "nes"), profile("Bob", BRAWL)]);
        rig.agree(|settings| settings.seeding = seeding);
        rig.begin();
        rig.run(millis(100));
        let [nes, brawl] = [ANN, BOB].map(|it| rig.members[1].round().start().setup(it));
        assert!(!nes.rules().spec().randomizer.steps_each_frame);
        let expected = if seeding == Seeding::Seed(77) { (77, None) } else { (set.seed(), Some(set)) };
        assert_eq!(((nes.seed(), nes.start().set), brawl.start().set), (expected, None));
    }
}

#[test]
fn two_players_play_whatever_their_teams_but_not_for_score_in_a_game_that_never_ends() {
    let zen = format!("progress.stage = [{{ forgiving = true }}]\n{BRAWL}");
    let mut rig = Rig::seated(1, [profile("Ann", &zen), profile("Bob", BRAWL)]);
    for seat in [ANN, BOB] {
        rig.members[0].room.set_side(seat, Side { team: Some(Team::Red), ..Side::default() });
    }
    for for_score in [true, false] {
        rig.agree(|settings| settings.for_score = for_score);
        rig.begin();
        rig.run(millis(100));
        let room = &rig.members[1].room;
        assert_eq!((room.obstacle().is_some(), room.round().is_none()), (for_score, for_score));
    }
}

#[test]
fn more_changes_than_one_message_holds_all_arrive() {
    let mut rig = pair();
    (1..=200).for_each(|points| rig.members[1].room.set_side(BOB, Side { points, ..Side::default() }));
    rig.run(millis(1000));
    assert_eq!(rig.members[0].notes.warnings, []);
    assert_eq!(rig.members[0].room.player(BOB).unwrap().side.points, 200);
}

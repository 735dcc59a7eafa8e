//! When nothing goes wrong.

use stackwell_engine::{Buttons, Contest, Setup, Verdict};
use stackwell_net::{Cause, Conclusion, Fault, Profile, Role, Stage};

use crate::rig::{ANN, BOB, BRAWL, Rig, millis, profile, won_by};

#[test]
fn every_preset_can_be_played_in_a_room() {
    for preset in stackwell_rules::presets() {
        let file = stackwell_rules::RuleFile::preset(preset).unwrap();
        assert!(profile("Ann", preset).setup().rules() == file.rules(), "{preset}");
        let mut rig = Rig::seated(1, [profile("Ann", preset), profile("Bob", BRAWL)]);
        rig.mash();
        rig.begin();
        rig.finish(1);
        rig.assert_all_agree(0..2, preset);
    }
}

#[test]
fn a_name_is_short_and_visible() {
    let setup = Setup::plain(profile("Ann", "modern").setup().rules().clone(), 0);
    for name in ["", "  ", "a\u{1b}[2J", "a\u{202e}b", "twenty-one characters"] {
        assert_eq!(Profile::new(name, "", &setup).unwrap_err(), Fault::Name(20), "{name:?}");
    }
    assert_eq!(Profile::new(" Zoë 花 ", "", &setup).unwrap().name(), "Zoë 花");
}

#[test]
fn rematches_keep_a_tally_that_a_spectator_sees_too() {
    let mut rig = Rig::seated(2, [profile("Ann", BRAWL), profile("Bob", "modern")]);
    rig.watch();
    rig.mash();
    let mut tally = vec![0; 2];
    let mut seeds = Vec::new();
    for round in 1..=3 {
        rig.begin();
        rig.finish(round);
        if let Conclusion::Played(Verdict::Winner(winner)) = rig.members[0].notes.conclusions[round - 1] {
            tally[winner] += 1;
        }
        seeds.push(rig.members[0].round().start().setup(ANN).seed());
        for member in &rig.members {
            member.assert_true_to_record();
            assert_eq!((member.wins(), member.room.spectators()), (tally.clone(), 1));
            assert_eq!(member.digests(), rig.members[0].digests());
            assert_eq!([ANN, BOB].map(|it| member.round().view(it).rules().spec().well.width), [4, 10]);
        }
    }
    assert!(tally != [0; 2] && seeds[0] != seeds[1]);
}

#[test]
fn for_score_both_get_the_hosts_rules_and_the_same_pieces() {
    let mut rig = Rig::seated(3, [profile("Ann", "nes"), profile("Bob", "modern")]);
    rig.agree(|settings| settings.for_score = true);
    rig.begin();
    rig.run(millis(3000));
    let round = rig.members[1].round();
    assert_eq!(round.start().contest(), Some(Contest::Score));
    assert!(round.start().setup(BOB).rules() == profile("Ann", "nes").setup().rules());
    assert_eq!(round.view(ANN).previews(), round.view(BOB).previews());
}

#[test]
fn a_late_spectator_catches_up_and_sees_the_same_end() {
    let mut rig = Rig::idling();
    rig.run(millis(20_000));
    rig.join(Role::Spectator, profile("Cy", "nes"));
    rig.run(millis(500));
    let [player, spectator] = [0, 2].map(|index| rig.members[index].record().len());
    assert!(player > 1200 && player - spectator < 40, "{player} against {spectator}");
    rig.mash();
    rig.finish(1);
    assert!(rig.members[2].record() == rig.members[0].record());
    rig.members[2].assert_true_to_record();
}

#[test]
fn our_own_game_keeps_its_pace_at_a_ping_of_300_ms() {
    let mut rig = Rig::idling();
    rig.members.iter().for_each(|member| member.line.set_delay(millis(72)));
    rig.run(millis(4000));
    let before = rig.members[0].round().view(ANN).frame();
    rig.run(millis(10_000));
    assert!((599..=601).contains(&(rig.members[0].round().view(ANN).frame() - before)));
    assert_eq!(rig.members[0].room.ping(), Some(millis(288)));
}

#[test]
fn the_side_that_is_ahead_eases_off() {
    let mut rig = Rig::idling();
    rig.members[1].asleep_until = rig.now + millis(450);
    rig.run(millis(20_000));
    let [first, second] = [ANN, BOB].map(|seat| rig.members[seat].round().view(seat).frame());
    assert!(first.abs_diff(second) <= 2, "{first} against {second}");
}

#[test]
fn nobody_is_made_to_play_what_they_did_not_agree_to() {
    let mut rig = Rig::seated(4, [profile("Ann", "modern"), profile("Bob", "modern")]);
    rig.members[1].room.set_ready(true);
    rig.members[0].room.set_profile(profile("Ann", "nes"));
    rig.members[0].room.set_ready(true);
    rig.run(millis(500));
    assert!(rig.members.iter().all(|member| member.room.round().is_none()));

    // The guest agrees while another change is already on its way.
    rig.members[1].line.set_delay(millis(100));
    rig.members[0].room.set_profile(profile("Ann", "tgm1"));
    rig.members[0].room.set_ready(true);
    rig.members[1].room.set_ready(true);
    rig.run(millis(500));
    assert!(rig.members.iter().all(|it| it.room.round().is_none()) && !rig.members[1].room.is_ready());
    rig.members[1].room.set_ready(true);
    rig.run(millis(500));
    assert!(rig.members.iter().all(|it| it.room.round().is_some()));
}

#[test]
fn giving_up_loses_the_round_and_keeps_the_room() {
    let mut rig = Rig::idling();
    rig.members[1].room.resign();
    rig.finish(1);
    for member in &rig.members {
        assert_eq!(member.notes.conclusions, [won_by(ANN)]);
        assert_eq!(member.round().departure(BOB), Some(Cause::Resigned));
        assert_eq!(member.wins(), [1, 0]);
    }
    rig.begin();
    rig.run(millis(2000));
    assert_eq!(rig.members[0].round().stage(), Stage::Playing);
}

#[test]
fn topping_out_together_is_a_draw_on_both_sides() {
    let towers = "well.height = 4\ntiming.fall.unit = 1\n[[piece]]\nname = 'dot'\nshape = '#'";
    let mut rig = Rig::seated(6, [profile("Ann", towers), profile("Bob", towers)]);
    rig.members[1].line.set_delay(millis(100));
    rig.begin();
    rig.finish(1);
    for member in &rig.members {
        assert_eq!(member.notes.conclusions, [Conclusion::Played(Verdict::Draw)]);
        assert_eq!(member.wins(), [0, 0]);
    }
}

#[test]
fn the_countdown_ends_together_on_a_slow_line() {
    let mut rig = Rig::seated(7, [profile("Ann", "modern"), profile("Bob", "modern")]);
    rig.members.iter().for_each(|member| member.line.set_delay(millis(72)));
    rig.members[0].line.set_delay(millis(8));
    rig.run(millis(2000));
    rig.begin();
    rig.run(millis(1000));
    let [Stage::Countdown(first), Stage::Countdown(second)] =
        [0, 1].map(|it| rig.members[it].round().stage())
    else {
        panic!("no countdown")
    };
    assert!(first.abs_diff(second) <= millis(16), "{first:?} against {second:?}");
    assert_eq!(rig.members[0].room.tick_length(), None);
}

#[test]
fn an_opponent_is_drawn_in_the_present_holding_their_last_buttons() {
    let mut rig = Rig::idling();
    let guest = &mut rig.members[1];
    guest.room.step(&[Buttons::NONE, Buttons::DOWN], &mut |_, _| {});
    guest.room.poll(rig.now + millis(12));
    guest.asleep_until = rig.now + millis(1000);
    rig.run(millis(300));
    let round = rig.members[0].round();
    let mut expected = round.confirmed().clone();
    assert!(round.view(ANN).frame() > expected.view(ANN).frame() + 10);
    while expected.view(ANN).frame() < round.view(ANN).frame() {
        expected.step(&[Buttons::NONE, Buttons::DOWN], &mut |_, _| {});
    }
    assert_eq!(round.view(BOB).digest(), expected.view(BOB).digest());
}

#[test]
fn a_spectator_who_slept_through_rounds_is_told_of_each_in_turn() {
    let mut rig = Rig::seated(8, [profile("Ann", BRAWL), profile("Bob", BRAWL)]);
    rig.join(Role::Spectator, profile("Cy", "nes"));
    rig.run(millis(200));
    let spectator = rig.members.pop().unwrap();
    rig.mash();
    for round in 1..=3 {
        rig.begin();
        rig.finish(round);
    }
    rig.members.push(spectator);
    rig.finish(3);
    assert_eq!(rig.members[2].notes.conclusions, rig.members[0].notes.conclusions);
    assert_eq!(rig.members[2].notes.lengths, rig.members[0].notes.lengths);
}

#[test]
fn a_spectator_catches_up_with_a_round_that_is_too_long_for_one_message() {
    let endless = "timing.frame_rate = 240\ntiming.fall.unit = 65536\n[[piece]]\nname = 'dot'\nshape = '#'";
    let mut rig = Rig::seated(1, [profile("Ann", endless)]);
    (0..7).for_each(|_| rig.members[0].room.add_cpu(profile("CPU", endless), "idle"));
    rig.run(millis(100));
    rig.begin();
    rig.run(millis(25_000));
    rig.watch();
    let [player, spectator] = [0, 1].map(|index| rig.members[index].record().len());
    assert!(player > 5000 && player - spectator < 240, "{player} against {spectator}");
}

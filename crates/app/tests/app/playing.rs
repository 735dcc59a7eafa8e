use stackwell_app::{Launch, Pick, scene::Role};
use stackwell_rules::{NoFiles, RuleFile};
use stackwell_sound::{Cue, Effect};

use crate::rig::{Rig, ms};

/// Each piece fills a row of its own.
fn bars(settings: &str) -> Rig {
    let rules =
        "extends = 'lj65-center'\nname = 'Bars'\nwell.width = 4\n[[piece]]\nname = 'bar'\nshape = '####'";
    let mut rig = Rig::with_settings(settings);
    rig.app.play(Launch::new(RuleFile::parse("bars.toml", rules.as_bytes(), &NoFiles).unwrap())).unwrap();
    rig.begun()
}

#[test]
fn a_clear_is_seen_and_heard_and_builds_a_combo() {
    let mut rig = bars("");
    for _ in 0..2 {
        rig.wait(ms(600));
        rig.tap("Space");
        rig.frames(4);
    }
    let field = rig.well(0).field;
    assert!(field.blocks.iter().all(|block| block.glow > 0.5) && !field.bursts.is_empty());
    assert!(field.callouts.iter().any(|callout| callout.text == "Combo 2"));
    assert_eq!([rig.figure("Lines"), rig.figure("Combo")], ["2", "2"]);
    assert!(rig.cues.try_iter().any(|cue| matches!(cue, Cue::Effect(_, Effect::Clear { lines: 1 }))));
}

#[test]
fn flash_and_shake_can_be_turned_off_without_changing_the_game() {
    let mut rigs = [bars(""), bars("[display]\nflash = false\nshake = false")];
    rigs.iter_mut().for_each(|rig| rig.tap("Space"));
    for _ in 0..40 {
        rigs.iter_mut().for_each(|rig| rig.frames(1));
        let calm = rigs[1].well(0).field;
        assert!(
            calm.bursts.is_empty() && calm.shake == [0.0; 2] && calm.blocks.iter().all(|it| it.glow == 0.0)
        );
        assert_eq!(rigs[0].cells(0, Role::Active), rigs[1].cells(0, Role::Active));
    }
}

#[test]
fn a_chosen_seed_deals_the_same_pieces_whatever_the_timing() {
    let counts = |soft_drop: bool| {
        let mut rig = Rig::with_settings("seats.solo.game = 'nes'\nseats.solo.games.nes.level = 18");
        ["Choose game", "NES"].into_iter().for_each(|row| rig.click(row));
        rig.pick("Seed", stackwell_app::Pick::Hover);
        rig.send(stackwell_app::Input::Text('5'));
        rig.click("Start");
        let mut rig = rig.begun();
        let mut dealt = Vec::new();
        while dealt.len() < 6 {
            let blocks = rig.well(0).field.blocks;
            if blocks.iter().filter(|block| block.role == Role::Stack).count() == 4 * dealt.len()
                && let Some(active) = blocks.iter().find(|block| block.role == Role::Active)
            {
                dealt.push(active.tile.letter);
                rig.key("Down", false);
                rig.frames(2);
                rig.key("Down", soft_drop);
            }
            rig.frames(1);
        }
        dealt
    };
    assert_eq!(counts(false), counts(true));
}

#[test]
fn a_switch_that_is_on_is_named_under_the_well() {
    let mut rig = Rig::new();
    ["Choose game", "TAP", "Death", "Start"].into_iter().for_each(|row| rig.click(row));
    assert_eq!(rig.well(0).title, "TAP - Death");
}

#[test]
fn a_restart_keeps_a_given_seed_and_otherwise_takes_a_new_one() {
    let seed = |rig: &mut Rig| {
        rig.tap("R");
        rig.wait(ms(1300));
        rig.play_to_the_end("Space", "Down");
        rig.details().value("Seed").unwrap().to_owned()
    };
    let mut rig = Rig::playing("lj65-center");
    assert_eq!([seed(&mut rig), seed(&mut rig)], ["1", "1"]);
    assert_eq!(rig.app.wake(), None);
    rig.tap("Escape Enter");
    assert_ne!(seed(&mut rig), seed(&mut rig));
}

#[test]
fn versus_has_two_rule_sets_two_sets_of_keys_and_a_tally() {
    let mut rig = Rig::new();
    rig.click("Versus");
    rig.pick("Game", Pick::Next);
    rig.click("Start");
    assert_eq!([rig.well(0).title, rig.well(1).title], ["Player 1: LJ65 Center", "Player 2: LJ65 Bottom"]);
    for tally in ["0 - 1", "0 - 2"] {
        rig.play_to_the_end("W", "S");
        let card = rig.app.scene().dialog.unwrap().card;
        assert_eq!((&*card.title, card.value("Wins")), ("Player 2 wins", Some(tally)));
        assert_eq!(rig.cells(1, Role::Stack), []);
        rig.tap("Enter");
    }
}

#[test]
fn a_player_who_knows_the_hard_drop_is_still_told_of_the_firm_drop() {
    let tells = |rig: &Rig, label: &str| format!("{:?}", rig.well(0).right).contains(label);
    let mut rig = Rig::playing("modern");
    assert!(tells(&rig, "Hard drop"));
    rig.tap("Up");
    assert!(!tells(&rig, "Hard drop"));
    let mut rig = rig.relaunch().launch("tap").begun();
    assert!(tells(&rig, "Firm drop"));
    rig.tap("Up");
    assert!(!tells(&rig, "Firm drop"));
}

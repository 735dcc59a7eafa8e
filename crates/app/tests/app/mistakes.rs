//! Drills from the blunders that a review finds, and the profile.

use stackwell_app::{
    Launch,
    scene::{Element, Role},
};
use stackwell_records::{Archive, MAX_MISTAKES, Store};
use stackwell_rules::{NoFiles, RuleFile};

use crate::rig::{Rig, ms};

/// Four rows are ready for the I that comes first, and the game ends after it.
const READY: &str = "extends = 'modern'\ncontrols.hold = false\nprogress.stage = [{ win.pieces = 1 }]\n\
    start = { board = '#########./#########./#########./#########.', queue = 'IOTL' }";

fn play(rules: &str, keys: &str) -> Rig {
    let mut rig = Rig::new();
    rig.app.play(Launch::new(RuleFile::parse("mine.toml", rules.as_bytes(), &NoFiles).unwrap())).unwrap();
    let mut rig = rig.begun();
    for key in keys.split(' ') {
        rig.tap(key);
        rig.wait(ms(100));
    }
    rig.wait(ms(10_000));
    rig.relaunch()
}

fn review(rig: &mut Rig) {
    rig.home();
    rig.click("Replays");
    rig.tap("Enter R");
    for _ in 0..2000 {
        rig.wait(ms(10));
    }
}

fn waiting(rig: &Rig) -> Vec<String> {
    Archive::new(rig.store.clone()).waiting_mistakes().unwrap()
}

fn open_drill(rig: &mut Rig) {
    rig.home();
    rig.click("Journey");
    rig.click("Your mistakes");
    rig.tap("Enter");
}

fn answer(rig: &mut Rig, keys: &str) -> String {
    rig.tap("Enter");
    for key in keys.split(' ') {
        rig.tap(key);
        rig.wait(ms(100));
    }
    rig.wait(ms(10_000));
    format!("{:?}", rig.app.scene().dialog.expect("a verdict").card)
}

/// The I is laid flat over its well.
const BLUNDER: &str = "Right Right Right Up";

#[test]
fn a_blunder_comes_back_until_it_is_solved_and_then_never_again() {
    let mut rig = play(READY, BLUNDER);
    review(&mut rig);
    review(&mut rig);
    let [id] = &waiting(&rig)[..] else { panic!("{:?}", waiting(&rig)) };
    let path = format!("mistakes/{id}.json");
    let file = rig.store.read(&path).unwrap().unwrap();

    let mut rig = rig.relaunch();
    open_drill(&mut rig);
    assert_eq!(rig.cells(0, Role::Stack).len(), 36);
    assert!(answer(&mut rig, BLUNDER).contains("the move that you made"));
    assert!(answer(&mut rig, "X Up").contains("much better"));
    assert_eq!(waiting(&rig).len(), 1);
    assert!(answer(&mut rig, "Z Right Right Right Right Right Up").contains("Solved"));
    assert_eq!((waiting(&rig).len(), rig.store.exists(&path)), (0, false));

    // Neither another review nor an older backup brings it back.
    review(&mut rig);
    Archive::new(rig.store.clone()).merge_file(&path, &file).unwrap();
    assert_eq!(waiting(&rig).len(), 0);
}

#[test]
fn a_good_move_makes_no_drill() {
    let mut rig = play(READY, "X Right Right Right Right Up");
    review(&mut rig);
    assert_eq!(waiting(&rig).len(), 0);
}

#[test]
fn a_missed_chain_is_a_drill_too() {
    let rules = "extends = 'swap'\ncursor.rows.frames = 0\nprogress.stage = [{ win.lines = 1 }]\n\
        start.board = '..OR../.OYOR./YBYBBR/GGPGPP'";
    let mut rig = play(rules, "Down Down Down Down Down Down X");
    review(&mut rig);
    assert_eq!(waiting(&rig).len(), 1);
    open_drill(&mut rig);
    assert!(format!("{:?}", rig.app.scene().dialog).contains("Make a chain of 4"));
}

#[test]
fn the_drills_of_every_kind_of_game_show_a_move_that_solves_them() {
    for preset in ["lj65-center", "nes", "death", "extreme", "cascade", "capsules"] {
        let mut rig = Rig::playing(preset);
        rig.play_to_the_end("Up", "Down");
        let mut rig = rig.relaunch();
        review(&mut rig);
        assert!(!waiting(&rig).is_empty(), "{preset}");
        open_drill(&mut rig);
        rig.click("Show me");
        let mut banner = None;
        while rig.dialog().is_none() {
            banner = rig.well(0).field.banner;
            rig.wait(ms(200));
        }
        assert_eq!(banner.unwrap().text, "Solved", "{preset}");
    }
}

#[test]
fn a_drill_can_be_forgotten_and_a_full_list_or_a_damaged_file_is_explained() {
    let mut rig = play(READY, BLUNDER);
    (0..MAX_MISTAKES).for_each(|n| rig.store.write(&format!("mistakes/{n}.json"), b"{").unwrap());
    rig.click("Replays");
    rig.tap("Enter R");
    rig.wait(ms(1000));
    assert!(rig.app.scene().notices.concat().contains("50 are waiting already"));

    (1..MAX_MISTAKES).for_each(|n| rig.store.remove(&format!("mistakes/{n}.json")).unwrap());
    review(&mut rig);
    rig.home();
    rig.click("Journey");
    rig.click("Your mistakes");
    assert!(rig.app.scene().menu().unwrap().help().contains("mistakes/0.json"));
    for left in [1, 0] {
        rig.tap("Backspace");
        rig.click("Forget it");
        assert_eq!(waiting(&rig).len(), left);
    }
}

#[test]
fn the_profile_adds_up_stars_and_games_and_leads_to_each_best() {
    let rig = play(READY, "X Right Right Right Right Up");
    rig.store.write("lessons.json", br#"{"version":1,"passed":["kick","flip"]}"#).unwrap();
    rig.store.write("journey.json", br#"{"version":1,"stars":{"kick":3,"tki":200,"later":3}}"#).unwrap();
    let mut rig = rig.relaunch().launch("nes").begun();
    rig.play_to_the_end("Up", "Down");
    let mut rig = rig.relaunch();
    rig.click("Profile");
    let scene = rig.app.scene();
    let Some(Element::Card(card)) = scene.body.last() else { panic!("no card") };
    assert!(card.value("Stars").unwrap().starts_with("7/"));
    assert_eq!(["Games", "Lines", "Days played"].map(|label| card.value(label).unwrap()), ["2", "4", "1"]);
    // The game from a chosen seed was practice, and is no best.
    assert_eq!(scene.menu().unwrap().rows.len(), 2);
    rig.tap("Enter");
    assert_ne!(rig.app.scene().name(), "Profile");
}

#[test]
fn blunders_in_a_row_make_one_drill() {
    let rules = READY.replace("pieces = 1", "pieces = 3").replace("IOTL", "IIIT");
    let mut rig = play(&rules, &[BLUNDER; 3].join(" "));
    review(&mut rig);
    let marks = rig.app.scene().timeline.unwrap().marks;
    assert!(
        marks.iter().filter(|mark| mark.1 == stackwell_app::scene::Tone::Warning).count() > 1,
        "{marks:?}"
    );
    assert_eq!(waiting(&rig).len(), 1);
}

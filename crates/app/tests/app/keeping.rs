//! What is kept stays true, and the player hears of what does not.

use stackwell_app::Pick;
use stackwell_engine::{Match, Setup};
use stackwell_records::{About, Archive, Playback, Recorder, Replay, Store};
use stackwell_rules::RuleFile;

use crate::rig::{Rig, ms};

fn idle_game(seed: u32) -> Replay {
    let setup = Setup::plain(RuleFile::preset("modern").unwrap().rules().clone(), seed);
    let mut recorder = Recorder::new(Match::solo(setup), About::default());
    (0..600).for_each(|_| recorder.step(&[], &mut |_, _| {}));
    recorder.replay()
}

#[test]
fn a_replay_that_no_longer_matches_says_so() {
    let [first, second] = [1, 2].map(|seed| idle_game(seed).to_bytes());
    let header_end = |file: &[u8]| 17 + u32::from_le_bytes(file[9..13].try_into().unwrap()) as usize;
    let spliced = [&first[..header_end(&first)], &second[header_end(&second)..]].concat();
    let (replay, damage) = Replay::read(&spliced).unwrap();
    let mut rig = Rig::new();
    rig.app.watch(replay, damage);
    assert!(rig.app.scene().notices[0].contains("differently from its recording"));
}

#[test]
fn watching_a_replay_leaves_its_file_alone() {
    let mut rig = Rig::new();
    let name = Archive::new(rig.store.clone()).save_replay(&idle_game(1)).unwrap() + ".swr";
    let before = rig.store.read(&format!("replays/{name}")).unwrap();
    rig.click("Replays");
    rig.tap("Enter CloseBracket OpenBracket Up Right");
    rig.wait(ms(1000));
    assert!(rig.app.scene().timeline.is_some());
    let rig = rig.relaunch();
    assert_eq!(rig.store.read(&format!("replays/{name}")).unwrap(), before);
    assert_eq!(rig.store.list("replays").unwrap(), [name]);
}

#[test]
fn the_cpu_is_recorded_as_buttons() {
    let mut rig = Rig::new();
    rig.click("Versus");
    (0..3).for_each(|_| rig.pick("Played by", Pick::Next));
    rig.click("Start");
    let mut rig = rig.begun();
    rig.wait(ms(5000));
    let playback = Playback::new(Archive::new(rig.relaunch().store).unfinished().remove(0).replay);
    assert_eq!(playback.divergence(), None);
    assert!(playback.summary().players[1].pieces > 0);
}

#[test]
fn an_unreadable_unfinished_game_is_told_of_once() {
    let rig = Rig::new();
    rig.store.write("unfinished/game.swr", b"rubbish").unwrap();
    let rig = rig.relaunch();
    assert!(rig.app.scene().notices[0].ends_with("set aside as unfinished/game.swr.damaged."));
    assert!(rig.relaunch().app.scene().notices.is_empty());
}

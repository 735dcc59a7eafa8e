//! Handling that changes in the course of a game.

use std::rc::Rc;

use stackwell_engine::{Handling, PlayerId, Tick};
use stackwell_records::{
    Archive, BoardKey, Class, HandlingRefused, Link, MAX_HANDLING_CHANGES, MemoryStore, Playback, Recorder,
    Replay,
};

use crate::play::{play, recorder, zen};

const PLAYER: PlayerId = PlayerId::FIRST;

fn quick(delay: u16) -> Handling {
    let mut handling = Handling::default();
    handling.shift_delay = Some(delay);
    handling.shift_delay_tenths = 5;
    handling.shift_repeat = Some(0);
    handling
}

/// A game whose handling changes on a snapshot's tick and between two, with its digest at every moment.
fn changing() -> (Recorder, Vec<u32>) {
    let mut game = recorder("modern", "zen", 1);
    let mut digests = vec![game.game().digest()];
    for (tick, held) in (0..2500).zip(crate::play::hands(1)) {
        match tick {
            1024 => game.set_handling(PLAYER, quick(1)).unwrap(),
            1500 => game.set_handling(PLAYER, quick(3)).unwrap(),
            _ => {}
        }
        game.step(&[held], &mut |_, _| {});
        digests.push(game.game().digest());
    }
    (game, digests)
}

#[test]
fn a_shared_replay_is_the_same_game_from_any_tick() {
    let (game, digests) = changing();
    let address = Link::Replay(Box::new(game.replay())).address("").unwrap();
    let Ok(Link::Replay(replay)) = Link::read(&address) else { panic!("no replay") };
    let mut playback = Playback::new(*replay);
    assert_eq!(playback.divergence(), None);
    for tick in [2500, 1024, 1499, 1025, 1501, 1000, 2048, 1500] {
        playback.seek(Tick(tick));
        assert_eq!(playback.game().digest(), digests[tick as usize], "tick {tick}");
    }
    let mut unchanged = recorder("modern", "zen", 1);
    play(&mut unchanged, 1, 2500);
    assert_ne!(unchanged.game().digest(), digests[2500]);
}

#[test]
fn a_rewind_forgets_the_changes_after_it() {
    for (tick, changes, handling) in
        [(1501, 2, quick(3)), (1500, 1, quick(1)), (1024, 0, Handling::default())]
    {
        let mut game = changing().0;
        game.rewind(Tick(tick));
        assert_eq!((game.handling_changes().len(), game.handling(PLAYER)), (changes, handling));
        play(&mut game, 2, 600);
        assert_eq!(Playback::new(Replay::read(&game.replay().to_bytes()).unwrap().0).divergence(), None);
    }
}

#[test]
fn a_game_that_is_killed_resumes_with_its_changes_and_the_one_to_come() {
    let (archive, mut game) = (Archive::new(Rc::new(MemoryStore::default())), zen(1, 300));
    let mut journal = archive.journal(&game);
    for delay in [1, 2] {
        play(&mut game, 3, 300);
        journal.flush(&game).unwrap();
        game.set_handling(PLAYER, quick(delay)).unwrap();
    }
    journal.flush(&game).unwrap();
    drop(journal);
    let (mut resumed, _) = archive.resume(&archive.unfinished()[0]).unwrap();
    [&mut game, &mut resumed].into_iter().for_each(|game| play(game, 4, 300));
    assert_eq!(resumed.replay().to_bytes(), game.replay().to_bytes());
}

#[test]
fn a_change_that_is_never_played_leaves_no_trace() {
    let mut game = recorder("nes", "zen", 1);
    play(&mut game, 1, 100);
    let mut tuned = game.clone();
    tuned.set_handling(PLAYER, quick(1)).unwrap();
    assert_eq!(tuned.replay().to_bytes(), game.replay().to_bytes());
    tuned.set_handling(PLAYER, Handling::default()).unwrap();
    [&mut game, &mut tuned].into_iter().for_each(|game| play(game, 2, 100));
    assert_eq!(tuned.replay().to_bytes(), game.replay().to_bytes());
}

#[test]
fn one_tick_of_other_handling_is_modified_unless_the_rules_leave_it_free() {
    for (preset, class) in [("nes", Class::Modified), ("modern", Class::Faithful)] {
        let mut game = recorder(preset, "zen", 1);
        for handling in [Handling::default(), quick(1), Handling::default()] {
            game.set_handling(PLAYER, handling).unwrap();
            play(&mut game, 1, 1);
        }
        assert_eq!(BoardKey::of_replay(&game.replay()).class, class);
    }
}

#[test]
fn changes_stop_at_their_limit() {
    let mut game = zen(1, 1);
    for delay in 0..MAX_HANDLING_CHANGES as u16 {
        game.set_handling(PLAYER, quick(delay)).unwrap();
        play(&mut game, 1, 1);
    }
    assert_eq!(game.set_handling(PLAYER, quick(0)), Err(HandlingRefused::TooOften));
    assert_eq!(
        Replay::read(&game.replay().to_bytes()).unwrap().0.handling_changes(),
        game.handling_changes()
    );
}

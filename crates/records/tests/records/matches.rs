//! Replays of matches: any number of players, forfeits and placings.

use std::rc::Rc;

use serde_json::Value;
use stackwell_engine::{Buttons, Contest, Match, PlayerId, Rules, Tick, Verdict};
use stackwell_records::{About, Archive, Forfeit, MemoryStore, Playback, Recorder, Replay, Statistics};

use crate::play::{hands, setup};
use crate::replays::{edited, reopened, replaced};

/// Players at three frame rates. In `zen` mode nobody tops out.
fn match_of(players: usize, mode: &str) -> Recorder {
    let setups =
        ["modern", "nes-pal", "nes"].iter().cycle().zip(1..).map(|(name, seed)| setup(name, mode, seed));
    let start = Match::new(setups.take(players).collect(), Contest::Garbage { travel: 8 }).unwrap();
    Recorder::new(start, About::default())
}

fn play(recorder: &mut Recorder, ticks: u32) {
    let seed = u64::from(recorder.game().tick().0);
    let mut players: Vec<_> =
        (0..recorder.game().players().len() as u64).map(|it| hands(seed + it)).collect();
    for _ in 0..ticks {
        let held: Vec<_> = players.iter_mut().map(|hands| hands.next().unwrap()).collect();
        recorder.step(&held, &mut |_, _| {});
    }
}

/// Five players, of whom the fifth leaves at the start, the third on a snapshot's tick and the first later.
fn with_forfeits() -> Recorder {
    let mut recorder = match_of(5, "zen");
    for (player, ticks) in [(4, 1024), (2, 1100), (0, 100)] {
        recorder.forfeit(PlayerId::new(player));
        play(&mut recorder, ticks);
    }
    recorder
}

fn chunk(file: &[u8], wanted: u8) -> Value {
    let mut found = Value::Null;
    edited(file, |kind, json| {
        if kind == wanted {
            found = serde_json::from_slice(json).unwrap();
        }
    });
    found
}

#[test]
fn a_match_of_any_size_plays_again_with_its_placings() {
    for players in 2..=Match::MAX_PLAYERS {
        let mut recorder = match_of(players, "marathon");
        play(&mut recorder, 40);
        recorder.forfeit(PlayerId::new(1));
        while !recorder.game().is_over() {
            play(&mut recorder, 1000);
        }
        let again = reopened(&recorder);
        assert_eq!(again.summary().placings, recorder.game().placings());
        assert_eq!(again.game().placings(), recorder.game().placings());
        assert_eq!(again.summary().verdict, recorder.game().verdict());
        assert_eq!(again.replay().forfeits(), [Forfeit { player: PlayerId::new(1), tick: Tick(40) }]);
        assert_eq!(again.replay().id(), recorder.replay().id());
        let pieces = Statistics::of(again.replay()).into_iter().map(|it| it.pieces);
        assert!(pieces.eq(recorder.game().views().map(|view| view.pieces())));
    }
}

#[test]
fn eight_players_may_change_every_button_on_every_tick() {
    let start = Match::new(vec![setup("modern", "zen", 1); 8], Contest::Score).unwrap();
    let mut recorder = Recorder::new(start, About::default());
    for tick in 0..2100 {
        recorder.step(&[Buttons::from_bits(u16::MAX * (tick % 2)); 8], &mut |_, _| {});
    }
    assert_eq!(reopened(&recorder).end(), Tick(2100));
}

#[test]
fn a_seek_in_either_direction_finds_each_forfeit_at_its_tick() {
    let mut playback = reopened(&with_forfeits());
    for tick in [0, 2124, 1023, 1024, 2123, 1025, 1, 2048, 2224] {
        playback.seek(Tick(tick));
        let expected = [(tick >= 2124).then_some(3), None, (tick >= 1024).then_some(4), None, Some(5)];
        assert_eq!(playback.game().placings(), expected, "tick {tick}");
    }
    let result = playback.replay().describe(playback.summary());
    assert!(result.starts_with("No result. ") && result.ends_with("unfinished, place 5"), "{result}");
}

#[test]
fn a_rewind_takes_back_the_forfeits_from_its_tick_on() {
    for (tick, forfeits) in [(2125, 3), (2124, 2), (1025, 2), (1024, 1), (0, 0)] {
        let mut recorder = with_forfeits();
        recorder.rewind(Tick(tick));
        assert_eq!(recorder.game().placings().iter().flatten().count(), forfeits, "tick {tick}");
        play(&mut recorder, 300);
        assert_eq!(reopened(&recorder).replay().forfeits().len(), forfeits);
    }
}

#[test]
fn a_match_that_is_killed_resumes_with_its_forfeits() {
    let archive = Archive::new(Rc::new(MemoryStore::default()));
    let mut recorder = match_of(4, "zen");
    let mut journal = archive.journal(&recorder);
    for player in [3, 1] {
        play(&mut recorder, 300);
        journal.flush(&recorder).unwrap();
        recorder.forfeit(PlayerId::new(player));
    }
    journal.flush(&recorder).unwrap();
    drop(journal);
    let (resumed, _) = archive.resume(&archive.unfinished()[0]).unwrap();
    assert_eq!(resumed.game().placings(), [None, Some(3), None, Some(4)]);
    assert_eq!(resumed.replay().to_bytes(), recorder.replay().to_bytes());
}

#[test]
fn false_forfeits_and_placings_are_found_out() {
    let file = with_forfeits().replay().to_bytes();
    for (chunk, old, new) in [(b'H', "\"tick\":1024", "\"tick\":1000"), (b'E', "[3,null", "[1,null")] {
        let (replay, _) = Replay::read(&replaced(&file, chunk, old, new)).unwrap();
        assert!(Playback::new(replay).divergence().is_some(), "{new}");
    }
    let refusal = |old, new| Replay::read(&replaced(&file, b'H', old, new)).unwrap_err().to_string();
    assert!(refusal("\"player\":4", "\"player\":5").ends_with("its forfeits do not suit its players"));
    assert!(refusal(r#"{"garbage":{"travel":8}}"#, "null").ends_with("nor 2 to 8 and a contest"));
}

#[test]
fn a_match_of_two_is_written_with_only_the_keys_of_release_1() {
    let mut recorder = match_of(2, "zen");
    play(&mut recorder, 100);
    recorder.forfeit(PlayerId::FIRST);
    let file = recorder.replay().to_bytes();
    let keys = |kind| chunk(&file, kind).as_object().unwrap().keys().cloned().collect::<Vec<_>>();
    assert_eq!(keys(b'H'), ["engine", "about", "contest", "setups"]);
    assert_eq!(keys(b'E'), ["ticks", "players", "verdict", "forfeit", "digest"]);
    assert_eq!(reopened(&recorder).summary().placings, [Some(2), Some(1)]);
}

#[test]
fn a_forfeit_that_release_1_stored_after_the_verdict_still_decides() {
    let mut recorder = match_of(2, "marathon");
    play(&mut recorder, 30_000);
    let Some(Verdict::Winner(winner)) = recorder.game().verdict() else { panic!("one should have won") };
    let loser = recorder.game().target(winner);
    let old = format!(r#""winner":{}}}"#, winner.index());
    let new = format!(r#""winner":{}}},"forfeit":{}"#, loser.index(), winner.index());
    let playback =
        Playback::new(Replay::read(&replaced(&recorder.replay().to_bytes(), b'E', &old, &new)).unwrap().0);
    assert_eq!((playback.divergence(), playback.summary().verdict), (None, Some(Verdict::Winner(loser))));
}

#[test]
fn the_cpu_of_a_release_1_match_is_found_by_its_name() {
    let read = |name: &str, bot, cpus: &[Option<String>]| {
        let mut replay = match_of(2, "zen").replay();
        replay.about.names = vec!["Master CPU".into(), name.into()];
        replay.about.marks.bot = bot;
        replay.about.cpus = cpus.to_vec();
        Replay::read(&replay.to_bytes()).unwrap().0.about.cpus
    };
    assert_eq!(read("Expert CPU", true, &[]), [None, Some("expert".into())]);
    assert_eq!([read("Expert CPU", false, &[]), read("My CPU", true, &[])], [[], []]);
    assert_eq!(read("Expert CPU", true, &[None, None]), [None, None]);
}

#[test]
fn a_new_look_outlasts_a_rewind_and_a_change_of_play_is_refused() {
    let mut recorder = match_of(3, "zen");
    play(&mut recorder, 1500);
    let changed = |recorder: &Recorder, width| -> Vec<_> {
        let specs = recorder.game().setups().iter().map(|setup| setup.rules().spec().clone());
        let rules = specs.map(|mut spec| {
            spec.name = "Renamed".into();
            spec.well.width = width;
            Rules::check(spec).unwrap()
        });
        rules.collect()
    };
    assert!(!recorder.restyle(&changed(&recorder, 12)) && !recorder.restyle(&changed(&recorder, 10)[..2]));
    assert!(recorder.restyle(&changed(&recorder, 10)));
    recorder.rewind(Tick(1100));
    assert!(recorder.game().views().all(|view| view.rules().spec().name == "Renamed"));
    assert_eq!(reopened(&recorder).replay().title(), "Renamed, 3 players");
}

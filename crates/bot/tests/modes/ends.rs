//! Every mode is played to its end, in two rule sets.

use stackwell_engine::{Block, Ending, Event, Rules, Start};
use stackwell_rules::mode_names;

use crate::puzzles::PUZZLES;
use crate::run::{Run, run, run_from};

/// A mode with its parameters, and the presets that it is played in.
type Case = (&'static str, [&'static str; 2]);

/// The bot wins these.
const WON: &[Case] = &[
    ("marathon level=900", ["tgm1", "tap"]),
    ("sprint goal=20", ["nes", "modern"]),
    ("ultra", ["nes", "tgm1"]),
    ("dig", ["nes", "modern"]),
    ("b-type", ["nes", "sega"]),
    ("level-cap effect=halt from=1", ["nes", "gameboy"]),
    ("line-cap effect=halt from=10", ["nes", "nes-pal"]),
    ("setups tries=10", ["nes", "modern"]),
    ("quick-tap tries=10 side=right", ["nes", "tgm1"]),
    ("t-spins tries=10", ["nes", "modern"]),
    ("tap-quantity tries=10", ["nes", "modern"]),
    ("checkerboard rows=3", ["nes", "modern"]),
    ("20g level=900", ["tgm1", "tgm3"]),
    ("normal", ["tap", "modern"]),
    ("tgm-plus level=900", ["tap", "modern"]),
    ("roll seconds=10", ["tgm3", "shirase"]),
    ("cheese", ["modern", "nes"]),
    ("four-wide goal=20", ["modern", "tgm3"]),
    ("perfect-clear goal=10", ["modern", "nes"]),
    ("blitz", ["ace-ars", "sega"]),
    ("invisible goal=10", ["modern", "tgm1"]),
    ("backfire goal=10", ["modern", "league"]),
    ("finesse", ["modern", "nes"]),
    ("finesse-coach goal=10", ["league", "tgm1"]),
    ("ultra", ["capsules", "triples"]),
    ("block-race goal=40", ["pairs", "capsules"]),
    ("germ-hunt germs=4", ["capsules", "pairs"]),
    ("nuisance-dig rows=1", ["pairs", "triples"]),
    ("chain-trainer links=2", ["pairs", "triples"]),
    ("longest-chain pieces=20", ["pairs", "triples"]),
];

/// These are long or endless. The bot clears lines in them, and then pieces are piled up until the game ends.
const LOST: &[Case] = &[
    ("transition", ["nes", "modern"]),
    ("pace", ["nes", "gameboy"]),
    ("steady", ["nes", "modern"]),
    ("killscreen", ["nes", "nes-pal"]),
    ("das-only", ["nes", "gameboy"]),
    ("drought", ["nes", "modern"]),
    ("blind", ["nes", "tgm1"]),
    ("hard-drop", ["nes", "sega"]),
    ("hz", ["nes", "tgm1"]),
    ("input-display", ["nes", "modern"]),
    ("stacking", ["nes", "modern"]),
    ("floor", ["nes", "sticky"]),
    ("crunch", ["nes", "modern"]),
    ("garbage", ["nes", "modern"]),
    ("das-delay", ["nes", "tgm1"]),
    ("low-stack", ["nes", "modern"]),
    ("big", ["tap", "nes"]),
    ("section", ["tgm1", "death"]),
    ("survival seconds=3", ["modern", "nes"]),
    ("nuisance-tide seconds=30", ["pairs", "triples"]),
    ("blind", ["pairs", "capsules"]),
    ("hard-drop", ["pairs", "triples"]),
];

/// These are won by a solution of their own, or have no end. Each has a test below.
const SOLVED: [&str; 8] = [
    "secret-grade",
    "perfect-endless",
    "perfect-trainer",
    "tsd",
    "zen",
    "swap-puzzles",
    "swap-chains",
    "grab-puzzles",
];

fn each(cases: &[Case], works: impl Fn(&mut Run) -> bool) {
    let games = cases.iter().flat_map(|(line, presets)| presets.map(|preset| (preset, line)));
    let failed = games.filter_map(|(preset, line)| {
        let mut run = run(preset, line);
        (!works(&mut run))
            .then(|| format!("{preset} {line}: {:?} at piece {}", run.ending(), run.view().pieces()))
    });
    assert_eq!(failed.collect::<Vec<_>>(), [""; 0]);
}

/// A start with these rows, from the floor up, and these pieces.
pub fn position(rows: &[u32], queue: &str) -> impl FnOnce(&Rules, &mut Start) {
    move |rules, start| {
        let cells = |row: &u32| (0..10).map(|x| (row >> x & 1 == 1).then_some(Block::Garbage(0))).collect();
        start.board = rows.iter().map(cells).collect();
        start.queue = queue.chars().map(|name| rules.kind_named(&name.to_string()).unwrap()).collect();
    }
}

#[test]
fn no_mode_is_left_out() {
    let named = WON.iter().chain(LOST).filter_map(|(line, _)| line.split(' ').next());
    let played: Vec<_> = named.chain(SOLVED).chain(PUZZLES.map(|(mode, ..)| mode)).collect();
    assert_eq!(mode_names().filter(|name| !played.contains(name)).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn the_bot_wins_the_modes_that_have_a_goal() {
    each(WON, |run| run.bot(u32::MAX).ending() == Some(Ending::Finished));
}

#[test]
fn the_endless_modes_are_played_until_the_stack_ends_them() {
    each(LOST, |run| {
        let has_lasted = run.bot_until(|view| view.lines() > 0 && view.pieces() >= 20).ending().is_none();
        has_lasted && matches!(run.dump(60).ending(), Some(Ending::ToppedOut | Ending::Failed))
    });
}

#[test]
fn the_perfect_clear_trainer_is_won_by_solving_and_lost_by_stacking() {
    for preset in ["modern", "nes", "tgm1"] {
        let mut trainer = run(preset, "perfect-trainer goal=6");
        for _ in 0..6 {
            trainer.solve();
        }
        assert_eq!((trainer.ending(), trainer.counters()), (Some(Ending::Finished), vec![6]), "{preset}");
        assert_eq!(run(preset, "perfect-trainer").dump(4).ending(), Some(Ending::Failed), "{preset}");
    }
}

#[test]
fn a_perfect_streak_counts_clears_until_a_fifth_row_is_used() {
    for preset in ["modern", "tgm3"] {
        let mut streak = run_from(preset, "perfect-endless", position(&[0b11; 2], "OOOOOOO"));
        assert_eq!((streak.solve().ending(), streak.counters()), (None, vec![1]), "{preset}");
        assert_eq!(streak.dump(2).ending(), None, "{preset}");
        assert_eq!(streak.dump(1).ending(), Some(Ending::Failed), "{preset}");
    }
}

#[test]
fn t_spin_doubles_win_and_any_other_clear_loses() {
    let slot = [0b11_1110_1111, 0b11_1100_0111, 0b00_0000_1111];
    for preset in ["modern", "league"] {
        let mut double = run_from(preset, "tsd goal=1", position(&slot, "T"));
        assert_eq!(double.clear_most().ending(), Some(Ending::Finished), "{preset}");
        for (rows, piece) in [(&slot[..], "I"), (&[0b00_1111_1111; 2], "O"), (&[0b01_1111_1111; 4], "I")] {
            let mut other = run_from(preset, "tsd", position(rows, piece));
            assert_eq!(other.clear_most().ending(), Some(Ending::Failed), "{preset} {piece}");
        }
    }
}

#[test]
fn the_secret_grade_is_won_by_covering_the_last_hole() {
    let zigzag: Vec<u32> = (0..5).map(|row| 0x3ff & !(1 << row)).collect();
    for preset in ["tgm1", "modern"] {
        let mut run = run_from(preset, "secret-grade rows=5", position(&zigzag, "OI"));
        run.put(|cells, _| cells.contains(&(0, 5)));
        assert_eq!((run.ending(), run.counters()), (None, vec![4]), "{preset}");
        run.put(|cells, _| cells.contains(&(4, 5)) && cells.contains(&(5, 5)));
        assert_eq!(run.ending(), Some(Ending::Finished), "{preset}");
    }
}

#[test]
fn zen_goes_on_from_a_full_well() {
    for preset in ["nes", "modern", "pairs"] {
        let mut zen = run(preset, "zen");
        zen.bot_until(|view| view.lines() > 0).dump(60);
        assert!(zen.ending().is_none() && zen.count(|event| *event == Event::Forgiven) > 0, "{preset}");
    }
}

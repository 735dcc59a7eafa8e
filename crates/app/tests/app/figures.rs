//! Each tradition's own figures, and how puzzles, counts and rolls rank.

use stackwell_app::{
    Launch,
    scene::{Card, Element, Item, Role},
};
use stackwell_engine::Ending;
use stackwell_records::{Archive, Class, Leaderboard, Playback, RollEnd, Tradition, score_table};
use stackwell_rules::{NoFiles, RuleFile};
use stackwell_sound::{Cue, Effect};

use crate::rig::{Rig, ms};
use crate::wells::Watched;

const TIDY_UP: &str = "extends = 'modern'\nname = 'Tidy up'\n[start]\nboard = \"######....\\n######....\"\n\
    queue = 'OO'\n[[progress.stage]]\nwin = { perfect_clears = 1 }\nlose = { pieces = 2 }";
/// Each piece clears a line and so raises the level by two.
const BARS: &str = "well.width = 4\nrandomizer = { picker = 'bag', never_first = [] }\n\
    piece = [{ name = 'I', shape = '####' }]\n\
    progress.levels = { kind = 'pieces', section = 10, last = 20, per_clear = [1] }\n\
    progress.ranking = 'grade'\nlook.medals = {}\n";

fn playing(mut rig: Rig, text: &str) -> Rig {
    rig.app.play(Launch::new(RuleFile::parse("test.toml", text.as_bytes(), &NoFiles).unwrap())).unwrap();
    rig.begun()
}

/// Plays each piece with these keys, and a hard drop.
fn place(rig: &mut Rig, pieces: &[&str]) {
    for keys in pieces {
        while rig.cells(0, Role::Active).is_empty() {
            rig.frames(1);
        }
        for key in keys.split_whitespace().chain(["Space"]) {
            rig.tap(key);
            rig.frames(3);
        }
    }
}

fn results(rig: &mut Rig) -> Card {
    rig.wait(ms(20_000));
    rig.details()
}

fn says(card: &Card, words: &str) -> bool {
    card.items.iter().any(|item| matches!(item, Item::Text(text, _) | Item::Headline { word: text, .. } if text.contains(words)))
}

fn board(rig: &Rig) -> Leaderboard {
    let archive = Archive::new(rig.store.clone());
    let [info] = &archive.boards().unwrap()[..] else { panic!("not one leaderboard") };
    archive.scores_of(info.clone()).unwrap()
}

#[test]
fn a_solved_puzzle_ranks_above_a_failed_one_that_scored_more() {
    let bonus = "\n[[progress.stage.trigger]]\nwhen.misses = 2\npoints = 90000\nsay = 'Nothing was cleared.'";
    let mut rig = playing(Rig::new(), &format!("{TIDY_UP}{bonus}"));
    place(&mut rig, &["", ""]);
    let card = results(&mut rig);
    assert!(card.title == "Failed" && says(&card, "Nothing was cleared.") && !says(&card, "new best"));
    assert_eq!(card.value("All clears"), Some("0/1"));
    rig.tap("Enter");
    let mut rig = rig.begun();
    place(&mut rig, &["Right Right", "Right Right Right Right"]);
    let card = results(&mut rig);
    assert!(card.title == "Finished!" && says(&card, "You did it") && card.value("Old best").is_none());
    let board = board(&rig);
    let ranked: Vec<_> =
        board.ranked().map(|it| (it.figures.ending.unwrap(), it.figures.score > 90_000)).collect();
    assert_eq!(ranked, [(Ending::Finished, false), (Ending::Failed, true)]);
    assert_eq!(board.info.key.class, Class::Faithful);
}

#[test]
fn a_count_ranks_by_the_first_counter_and_survival_by_the_longest_time() {
    let counter = "[[progress.counter]]\nname = 'n'\nlabel = 'Turned'\nof = 'turns'";
    for ranking in ["count", "survival"] {
        let rules = format!(
            "extends = 'modern'\nprogress.ranking = '{ranking}'\nprogress.stage = [{{ lose.pieces = 1 }}]\n{counter}"
        );
        let mut rig = playing(Rig::new(), &rules);
        for (keys, is_best) in [("", false), ("X X", ranking == "survival"), ("X X X", true), ("X", false)] {
            place(&mut rig, &[keys]);
            assert_eq!(says(&results(&mut rig), "new best"), is_best, "{ranking} {keys}");
            rig.tap("Enter");
            rig = rig.begun();
        }
        let (board, mut json) = (board(&rig), Vec::new());
        assert_eq!(board.ranked().len(), 4);
        assert!(board.ranked().map(|it| it.figures.milliseconds).is_sorted_by(|one, next| one > next));
        score_table::write_json(&mut json, &[board], 1).unwrap();
        assert_eq!(String::from_utf8(json).unwrap().contains(r#""count":3"#), ranking == "count");
    }
}

#[test]
fn a_roll_that_is_lost_is_green_and_ranks_under_one_that_is_survived() {
    let rules = format!(
        "{BARS}progress.stage = [{{ level = 20 }}, {{ roll = true, frames = 400, set.clearing.tested = 'none' }}]"
    );
    let mut rig = playing(Rig::new(), &rules);
    while rig.well(0).field.banner.is_none() {
        rig.tap("Space");
        rig.frames(2);
    }
    let card = results(&mut rig);
    assert!(card.title == "Game over" && says(&card, "Green line") && says(&card, "Sections: "), "{card:?}");
    assert!(says(&card, "AC gold, ST gold"), "{card:?}");
    assert!(!rig.cues.try_iter().any(|cue| matches!(cue, Cue::Effect(_, Effect::Victory))));
    rig.tap("Enter");
    let mut rig = rig.begun();
    place(&mut rig, &["Left"; 11]);
    assert!(rig.well(0).left.iter().any(|card| card.title == "Splits"));
    let card = results(&mut rig);
    assert!(card.title == "Finished!" && says(&card, "Orange line") && card.value("Last split").is_some());
    let rolls: Vec<_> = board(&rig).ranked().map(|score| score.figures.roll).collect();
    assert_eq!(rolls, [Some(RollEnd::Survived), Some(RollEnd::Lost)]);
    rig.click("Statistics");
    rig.tap("Right");
    let [Element::Sheet(sheet)] = &rig.app.scene().body[..] else { panic!("no sheet") };
    let Item::Table(sections) = &sheet.items[0] else { panic!("no table") };
    assert!(sections.rows.len() == 2 && sections.rows.iter().all(|row| !row.0.contains(&"–".into())));
}

#[test]
fn the_rolls_of_release_1_are_told_apart_and_still_verify() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/corpus/v1/replays/arcade");
    let mut rolls = Vec::new();
    for entry in std::fs::read_dir(folder).unwrap() {
        let (replay, _) =
            stackwell_records::Replay::read(&std::fs::read(entry.unwrap().path()).unwrap()).unwrap();
        let Some(roll) = replay.roll() else { continue };
        let archive = Archive::new(Rig::new().store);
        let (key, stored) = archive.save(&replay).unwrap().score.unwrap();
        let board = archive.leaderboard(key).unwrap();
        if board.info.ranking == stackwell_engine::spec::Ranking::Grade {
            assert_eq!((stored.figures.roll, board.best().unwrap().figures.roll), (None, Some(roll)));
        }
        let playback = Playback::new(replay);
        assert!(
            playback.divergence().is_none()
                && playback.summary().players[0].to_string().contains(roll.line())
        );
        rolls.push(roll);
    }
    assert!(rolls.contains(&RollEnd::Lost) && rolls.contains(&RollEnd::Survived), "{rolls:?}");
}

#[test]
fn a_result_has_its_own_games_figures_and_no_others() {
    let all =
        ["Four-line rate", "Burns", "Longest drought", "Attack/min (APM)", "Back-to-backs", "Finesse faults"];
    for (preset, own) in [("nes", &all[..3]), ("modern", &all[3..]), ("tgm1", &[])] {
        let mut rig = Rig::playing(preset);
        rig.play_to_the_end("Space", "Down");
        let card = results(&mut rig);
        assert_eq!(
            all.into_iter().filter(|it| card.value(it).is_some()).collect::<Vec<_>>(),
            own,
            "{preset}"
        );
    }
    assert_eq!(Tradition::of(Watched::new("nes", "name = 'Modern'").setup.rules()), Tradition::Classic);
}

#[test]
fn burns_the_longest_drought_and_the_transition_are_counted() {
    let keys = "look.panels = ['score', 'burn', 'drought', 'transition']\nprogress.levels = { kind = 'lines', every = 2 }\n\
        start = { queue = 'OOOIOI', board = \"####..####\\n####..####\" }";
    let game = Watched::new("modern", keys).play("- U 60-");
    let transition = game.value("Score");
    let game = game.play("U 20- U 20- U 20-");
    assert_eq!(["Total burn", "Max drought", "Drought"].map(|it| game.value(it).unwrap()), ["2", "3", "1"]);
    assert!(game.value("Transition") == transition && game.value("Score") != transition);
}

#[test]
fn the_secret_grade_counts_covered_holes_from_five_rows() {
    let grade = |rows: usize| {
        let row = |y: usize| (0..10).map(|x| if x == y.min(18 - y) { '.' } else { '#' }).collect::<String>();
        let board: Vec<_> = (0..=rows).rev().map(row).collect();
        let names: Vec<_> = (1..20).map(|it| it.to_string()).collect();
        Watched::new("tgm1", &format!("look.secret_grades = {names:?}\nstart.board = {:?}", board.join("\n")))
            .value("Secret grade")
    };
    assert_eq!([4, 5, 13].map(grade), [None, Some("5".into()), Some("13".into())]);
}

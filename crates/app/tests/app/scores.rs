use std::rc::Rc;

use stackwell_app::{
    App, Input, Launch, PadButton, PadEvent, Platform,
    scene::{Card, Element, Item, Plot, Role, Table, Tone, Value},
};
use stackwell_records::{Archive, Class, MemoryStore, Score, Store};
use stackwell_rules::{NoFiles, RuleFile};

use crate::faulty::FaultyStore;
use crate::rig::{Rig, ms};

/// A sprint in which each piece clears a line, so that 40 drops finish it.
fn sprint(mut rig: Rig) -> Rig {
    let rules =
        "extends = 'lj65-center'\nname = 'Bars'\nwell.width = 4\n[[piece]]\nname = 'bar'\nshape = '####'";
    let mut launch = Launch::new(RuleFile::parse("bars.toml", rules.as_bytes(), &NoFiles).unwrap());
    launch.settings.mode = Some("sprint".into());
    rig.app.play(launch).unwrap();
    rig.begun()
}

/// Drops pieces, each `wait` milliseconds after it enters.
fn drop_pieces(rig: &mut Rig, pieces: u32, wait: u64) {
    for _ in 0..pieces {
        while rig.cells(0, Role::Active).is_empty() {
            rig.frames(1);
        }
        rig.wait(ms(wait));
        rig.tap("Space");
        rig.frames(3);
    }
}

fn finish(rig: &mut Rig, pieces: u32, wait: u64) -> Card {
    drop_pieces(rig, pieces, wait);
    rig.wait(ms(10_000));
    rig.details()
}

fn finished_sprint() -> Rig {
    let mut rig = sprint(Rig::new());
    finish(&mut rig, 40, 100);
    rig
}

fn type_text(rig: &mut Rig, text: &str) {
    text.chars().for_each(|character| rig.send(Input::Text(character)));
}

fn archive(rig: &Rig) -> Archive {
    Archive::new(rig.store.clone())
}

/// Every score, board by board, best first.
fn scores(rig: &Rig) -> Vec<(Class, Score)> {
    let archive = archive(rig);
    let boards = archive.boards().unwrap().into_iter().map(|info| archive.leaderboard(info.key).unwrap());
    boards
        .flat_map(|it| it.ranked().map(|score| (it.info.key.class, score.clone())).collect::<Vec<_>>())
        .collect()
}

fn names(rig: &Rig) -> Vec<String> {
    scores(rig).into_iter().map(|(_, score)| score.name).collect()
}

fn sheet(rig: &Rig) -> (Vec<Table>, Vec<Plot>) {
    let [Element::Sheet(card)] = &rig.app.scene().body[..] else { panic!("no sheet") };
    let (mut tables, mut plots) = (Vec::new(), Vec::new());
    for item in card.items.clone() {
        match item {
            Item::Table(table) => tables.push(table),
            Item::Plot(plot) => plots.push(plot),
            _ => {}
        }
    }
    (tables, plots)
}

fn row<'a>(table: &'a Table, label: &str) -> &'a [String] {
    &table.rows.iter().find(|(cells, _)| cells[0] == label).expect(label).0[1..]
}

#[test]
fn after_a_kill_the_game_resumes_from_two_seconds_back_and_is_still_faithful() {
    let mut rig = sprint(Rig::new());
    drop_pieces(&mut rig, 20, 100);
    rig.wait(ms(2100));
    // A copy of the files is what a kill would leave.
    let store = Rc::new(MemoryStore::default());
    for name in rig.store.list("unfinished").unwrap() {
        let path = format!("unfinished/{name}");
        store.write(&path, &rig.store.read(&path).unwrap().unwrap()).unwrap();
    }
    let mut rig = Rig::on(store);
    assert_eq!(rig.selected().0, "Resume game");
    rig.tap("Enter");
    assert_eq!([rig.well(0).title, rig.figure("Lines left")], ["Bars - Sprint", "20"]);
    let mut rig = rig.begun();
    assert_eq!(finish(&mut rig, 20, 100).value("Place"), Some("1 of 1"));
    assert_eq!(rig.relaunch().selected().0, "Play");
}

#[test]
fn quitting_keeps_a_game_for_later_and_leaving_or_restarting_ends_it() {
    let mut rig = sprint(Rig::new());
    drop_pieces(&mut rig, 3, 0);
    let mut rig = rig.relaunch();
    assert_eq!(scores(&rig), []);
    rig.click("Resume game");
    rig.tap("R");
    let mut rig = rig.begun();
    drop_pieces(&mut rig, 1, 0);
    rig.tap("Escape");
    rig.click("Leave game");
    let pieces: Vec<_> = scores(&rig).iter().map(|(class, score)| (*class, score.figures.pieces)).collect();
    assert_eq!(pieces, [(Class::Faithful, 3), (Class::Faithful, 1)]);
    assert_eq!(rig.selected().0, "Play");
}

#[test]
fn a_game_with_no_piece_played_leaves_nothing() {
    let mut rig = sprint(Rig::new());
    rig.wait(ms(2500));
    rig.tap("R");
    let rig = rig.begun().relaunch();
    assert_eq!((rig.selected().0, archive(&rig).replays().unwrap().len()), ("Play".into(), 0));
}

#[test]
fn a_set_seed_is_practice_also_after_a_resume_and_a_restart() {
    let mut rig = Rig::playing("lj65-center");
    drop_pieces(&mut rig, 1, 0);
    let mut rig = rig.relaunch();
    rig.click("Resume game");
    rig.tap("R");
    rig.play_to_the_end("Space", "Down");
    assert!(rig.details().value("Place (practice)").is_some());
    assert_eq!(scores(&rig).iter().map(|it| it.0).collect::<Vec<_>>(), [Class::Practice; 2]);
}

#[test]
fn a_match_has_a_replay_and_statistics_but_no_score() {
    let mut rig = Rig::new();
    rig.click("Versus");
    rig.click("Start");
    rig.play_to_the_end("W", "S");
    assert_eq!((archive(&rig).replays().unwrap().len(), scores(&rig).len()), (1, 0));
    rig.click("Statistics");
    assert_eq!(sheet(&rig).0[0].titles().unwrap(), ["Summary", "Player 1", "Player 2"]);
}

#[test]
fn the_score_is_safe_before_the_name_which_is_offered_next_time() {
    let mut rig = finished_sprint();
    assert_eq!((names(&rig), rig.selected().0), (vec![String::new()], "Play again".into()));
    rig.tap("Up R");
    type_text(&mut rig, "Ren\u{1b}ée 山x");
    rig.tap("Backspace Enter");
    assert_eq!(names(&rig), ["Renée 山"]);

    rig.tap("R");
    let mut rig = rig.begun();
    finish(&mut rig, 40, 200);
    assert_eq!(names(&rig), ["Renée 山"; 2]);
    rig.tap("Up");
    assert_eq!(rig.selected().1, Value::Text("Renée 山".into()));
    type_text(&mut rig, "Bo");
    assert_eq!(names(&rig.relaunch()), ["Renée 山", "Bo"]);
}

#[test]
fn a_gamepad_spells_a_name() {
    use PadButton::{East, Left, Right, South, Up, West};
    let mut rig = finished_sprint();
    rig.pad(0, PadEvent::Connected("Pad".into()));
    for button in [Up, South, Right, South, Left, Left, South, South, West, East] {
        [1.0, 0.0].into_iter().for_each(|pressed| rig.pad(0, PadEvent::Button(button, pressed)));
    }
    assert_eq!((names(&rig), rig.selected().0), (vec!["B_A".into()], "Play again".into()));
}

#[test]
fn splits_results_and_statistics_compare_with_the_best() {
    let mut rig = finished_sprint();
    let best = rig.app.scene().dialog.unwrap().card.value("Time").unwrap().to_owned();
    rig.tap("Enter");
    let mut rig = rig.begun();
    drop_pieces(&mut rig, 10, 150);
    drop_pieces(&mut rig, 10, 0);
    let card = rig.well(0).left.into_iter().find(|card| card.title == "Splits").unwrap();
    let [Item::Table(splits)] = &card.items[..] else { panic!("no table") };
    let tones: Vec<_> = splits.rows.iter().map(|row| row.1).collect();
    assert_eq!(tones, [Tone::Warning, Tone::Bright, Tone::Quiet, Tone::Quiet]);
    assert_eq!(row(splits, "40"), [&*best]);
    assert!(row(splits, "10")[0].starts_with("+0.") && row(splits, "20")[0].starts_with("-0."));

    // A step to each side and back is two presses too many, wherever the piece lands.
    rig.wait(ms(1000));
    rig.tap("Left Right");
    rig.frames(5);
    let card = finish(&mut rig, 20, 0);
    assert_eq!([card.value("Place"), card.value("Old best")], [Some("1 of 2"), Some(&*best)]);
    rig.click("Statistics");
    let (tables, plots) = sheet(&rig);
    assert_eq!(row(&tables[0], "Keys/piece (KPP)"), ["1.05", "1.00"]);
    assert_eq!(row(&tables[0], "Finesse faults"), ["2", "0"]);
    assert_eq!(row(&tables[1], "Singles"), ["40", "40"]);
    assert!(plots.len() == 2 && plots.iter().all(|plot| plot.series.len() == 2));
}

#[test]
fn a_long_leaderboard_is_shown_a_page_at_a_time_with_its_progress() {
    let rig = finished_sprint();
    let path = format!("scores/{}.jsonl", archive(&rig).boards().unwrap()[0].key);
    let line = |game: u64| {
        let figures = r#""score":0,"lines":40,"level":0,"pieces":40,"ending":"finished""#;
        let figures = format!(r#"{{{figures},"milliseconds":{}}}"#, 900_000 - game * 10);
        format!(
            r#"{{"version":1,"replay":"g{game}","name":"\u001b[2J{game}","date":{game},"figures":{figures}}}"#
        )
    };
    rig.store.append(&path, (1..5000).map(line).collect::<Vec<_>>().join("\n").as_bytes()).unwrap();
    let mut rig = rig.relaunch();
    rig.click("Scores");
    rig.tap("Enter PageDown Down");
    let (tables, plots) = sheet(&rig);
    assert_eq!((tables[0].rows.len(), tables[0].selected), (10, Some(1)));
    assert_eq!(row(&tables[0], "12")[..2], ["[2J4989", "14:10.11"]);
    assert_eq!(plots[0].title, "Time over 5,000 games");
    assert!(plots[0].series.iter().all(|series| (300..=401).contains(&series.points.len())));
    rig.tap("Enter");
    assert!(rig.app.scene().details().contains(&"Its replay has been deleted.".into()));
    rig.tap("Escape PageUp Up Up");
    assert_eq!(sheet(&rig).0[0].rows[9].0[0], "5,000");
    for first in ["1", "11"] {
        rig.click_hint("Page");
        assert_eq!(sheet(&rig).0[0].rows[0].0[0], first);
    }
}

#[test]
fn the_player_is_told_when_a_save_fails_and_plays_on() {
    let mut platform = Platform::in_memory();
    platform.store = Rc::new(FaultyStore::full());
    let mut rig = Rig { app: App::new(platform), ..Rig::new() };
    rig.advance_to(ms(0));
    let mut rig = sprint(rig);
    rig.wait(ms(2100));
    let told = |rig: &Rig, start| rig.app.scene().notices.iter().any(|it| it.starts_with(start));
    let warns = |card: &Card, start| matches!(card.items.first(), Some(Item::Text(text, Tone::Warning)) if text.starts_with(start));
    assert!(rig.well(0).right.iter().any(|card| warns(card, "Cannot save.")) && !told(&rig, "This game"));
    rig.tap("Escape");
    let pause = rig.app.scene().dialog.unwrap().card;
    assert!(warns(&pause, "This game is not being saved: cannot save unfinished/"));
    rig.tap("Escape");
    let mut rig = rig.begun();
    drop_pieces(&mut rig, 40, 0);
    rig.wait(ms(1000));
    assert!(told(&rig, "The game is not saved yet, and will be tried again: cannot save replays/"));
    let card = finish(&mut rig, 0, 0);
    assert!(card.items.contains(&Item::Text("This game is not saved yet.".into(), Tone::Warning)));
    rig.click("Statistics");
    assert_eq!(row(&sheet(&rig).0[0], "Lines"), ["40"]);
}

#[test]
fn a_score_opens_its_replay_and_a_game_taken_over_from_it_is_practice() {
    let mut rig = finished_sprint();
    rig.click("Leaderboard");
    rig.tap("Enter");
    while rig.figure("Lines left") != "30" {
        rig.frames(1);
    }
    rig.tap("T Enter");
    drop_pieces(&mut rig, 30, 0);
    rig.wait(ms(5000));
    let lines: Vec<_> =
        scores(&rig.relaunch()).iter().map(|(class, it)| (*class, it.figures.lines)).collect();
    assert_eq!(lines, [(Class::Faithful, 40), (Class::Practice, 40)]);
}

use std::collections::HashSet;
use std::rc::Rc;

use stackwell_engine::{Handling, Kind, PlayerId, Setup, Start};
use stackwell_records::{
    Archive, BoardKey, Class, FolderStore, Leaderboard, Marks, MemoryStore, Playback, Position, Store,
    score_table, text,
};

use crate::play::{setup, zen};

const NAMES: [&str; 8] = [
    "Zoe\u{301}",
    "山田太郎",
    "👩‍👩‍👧🇫🇷",
    "=1+1",
    "\u{1b}[2J\u{9b}a\nb\u{202e}",
    "007",
    "a\",b",
    "名名名名名名名名名名名名名",
];

fn named_board() -> Leaderboard {
    let archive = Archive::new(Rc::new(MemoryStore::default()));
    for (seed, name) in (0..).zip(NAMES) {
        archive.rename(&mut archive.save(&zen(seed, 10).replay()).unwrap(), name).unwrap();
    }
    archive.leaderboard(archive.boards().unwrap()[0].key).unwrap()
}

#[test]
fn games_played_differently_never_share_a_board() {
    let (plain, none) = (setup("nes", "marathon", 1), Marks::default());
    let changed = |change: fn(&mut Handling, &mut Start, &mut Marks)| {
        let (mut handling, mut start, mut marks) = (Handling::default(), plain.start().clone(), none);
        change(&mut handling, &mut start, &mut marks);
        BoardKey::of(&Setup::new(plain.rules().clone(), handling, 2, start).unwrap(), marks)
    };
    let faithful = changed(|_, start, _| start.held = stackwell_engine::Buttons::LEFT);
    assert_eq!((faithful, faithful.class), (BoardKey::of(&plain, none), Class::Faithful));
    let practice = [
        changed(|_, start, _| start.queue = vec![Kind::new(6)]),
        changed(|_, start, _| start.score = 1),
        changed(|_, _, marks| marks.set_seed = true),
        changed(|_, _, marks| marks.rewound = true),
        changed(|_, _, marks| marks.assisted = true),
    ];
    assert_eq!(practice.map(|key| key.class), [Class::Practice; 5]);
    let keys = [
        faithful,
        practice[0],
        changed(|handling, _, _| handling.shift_delay = Some(8)),
        changed(|_, start, _| start.level = Some(18)),
        changed(|_, _, marks| marks.bot = true),
        changed(|_, _, marks| marks.imported = true),
        BoardKey::of(&setup("nes", "sprint", 1), none),
        BoardKey::of(&setup("nes-pal", "marathon", 1), none),
    ];
    assert_eq!(HashSet::from(keys).len(), keys.len());
}

#[test]
fn each_ranking_has_its_order_and_a_bad_line_spoils_only_itself() {
    let lines = [
        ("a", 500, 40, 9000, 2, "\"finished\""),
        ("b", 900, 39, 1000, 1, "\"topped-out\""),
        ("c", 100, 40, 8000, 1, "\"finished\""),
        ("d", 500, 3, 7000, 2, "null"),
    ];
    let lines = lines.map(|(name, score, lines, time, grade, ending)| {
        let figures = format!(r#""score":{score},"lines":{lines},"level":0,"pieces":1,"milliseconds":{time}"#);
        format!(r#"{{"version":1,"replay":"{name}","name":"","date":0,"figures":{{{figures},"grade":[{grade},"S"],"ending":{ending}}}}}"#)
    });
    for (ranking, order) in [("score", "badc"), ("time", "cabd"), ("grade", "dabc"), ("lines", "cabd")] {
        let store = Rc::new(MemoryStore::default());
        let info = format!(r#"{{"version":1,"title":"","preset":"","choices":{{}},"ranking":"{ranking}"}}"#);
        store.write("scores/0000000000000001-0-faithful.json", info.as_bytes()).unwrap();
        let file = format!("\u{feff}{}", lines.join("\r\n{\"version\":1,\"repl\r\n"));
        store.write("scores/0000000000000001-0-faithful.jsonl", file.as_bytes()).unwrap();
        let archive = Archive::new(store);
        let board = archive.leaderboard(archive.boards().unwrap()[0].key).unwrap();
        assert_eq!(board.ranked().map(|it| it.replay.as_str()).collect::<String>(), order, "{ranking}");
        assert_eq!((board.unreadable, board.best().unwrap().replay.as_str()), (3, &order[..1]));
    }
}

#[test]
fn a_name_reaches_the_score_the_replay_and_the_next_game() {
    let store = Rc::new(MemoryStore::default());
    let archive = Archive::new(store.clone());
    let mut saved = archive.save(&zen(1, 10).replay()).unwrap();
    archive.rename(&mut saved, " Ada ").unwrap();
    archive.remember_name(" Ada ").unwrap();
    let (key, score) = saved.score.unwrap();
    assert_eq!(archive.leaderboard(key).unwrap().history(), [score]);
    assert_eq!(
        [archive.last_name(), archive.replay(&saved.replay).unwrap().0.about.name(PlayerId::FIRST)],
        ["Ada"; 2]
    );

    let boards = archive.boards().unwrap();
    store.write(&format!("scores/{key}.json"), b"?").unwrap();
    assert_eq!(archive.boards().unwrap(), boards);
}

#[test]
fn names_line_up_in_a_terminal_and_stay_text_in_a_spreadsheet() {
    let (boards, mut table, mut csv) = ([named_board()], Vec::new(), Vec::new());
    score_table::write_text(&mut table, &boards, 10).unwrap();
    let table = String::from_utf8(table).unwrap();
    assert!(!table.contains(|it: char| it.is_control() && it != '\n' || it == '\u{202e}'));
    let widths: Vec<usize> = table.lines().skip(2).map(text::width).collect();
    assert_eq!(widths, [widths[0]; NAMES.len()]);
    assert_eq!([text::width(NAMES[0]), text::width(NAMES[1]), text::width(NAMES[2])], [3, 8, 4]);

    score_table::write_csv(&mut csv, &boards, 10).unwrap();
    let names: Vec<String> =
        csv::Reader::from_reader(&csv[..]).records().map(|it| it.unwrap()[6].to_owned()).collect();
    assert_eq!(names[3..7], ["'=1+1", "[2Ja b", "'007", "a\",b"]);
}

#[test]
fn positions_are_kept_by_name_and_a_bad_one_spoils_only_itself() {
    let store = Rc::new(MemoryStore::default());
    let archive = Archive::new(store.clone());
    for (name, seed) in [("../a", 1), ("A", 2), ("../a", 3), ("gone", 4)] {
        archive
            .save_position(&Position::new(name, "nes", Default::default(), setup("nes", "dig", seed)))
            .unwrap();
    }
    archive.remove_position(&archive.positions().0[2]).unwrap();
    store.write("positions/later.json", br#"{"version":2}"#).unwrap();
    let (positions, errors) = archive.positions();
    assert_eq!(
        positions.iter().map(|it| (&it.name[..], it.setup.seed())).collect::<Vec<_>>(),
        [("../a", 3), ("A", 2)]
    );
    assert!(
        errors.len() == 1 && errors[0].to_string().contains("later.json: it is in version 2"),
        "{errors:?}"
    );
}

#[test]
fn version_1_of_every_format_still_reads() {
    let archive = Archive::new(Rc::new(FolderStore::new(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/samples/records-1"
    ))));
    let names = archive.replays().unwrap();
    assert_eq!(names.len(), 2);
    for name in names {
        let (replay, damage) = archive.replay(&name).unwrap();
        assert!(replay.ticks() > 256);
        assert_eq!((damage, Playback::new(replay).divergence()), (None, None));
    }
    let board = archive.leaderboard(archive.boards().unwrap()[0].key).unwrap();
    let [score] = board.history() else { panic!("there is one score") };
    let (replay, _) = archive.replay(&score.replay).unwrap();
    assert_eq!(BoardKey::of(&replay.start().setups()[0], replay.about.marks), board.info.key);
    assert_eq!(score.figures, replay.summary().unwrap().players[0]);
    assert_eq!([&score.name, &archive.last_name(), &board.info.title], ["Zoë", "Zoë", "NES, marathon"]);
    assert_eq!(archive.positions().0[0].setup.start().queue, [0, 6].map(Kind::new));
}

#[test]
fn a_leaderboard_saved_by_any_editor_is_read_and_added_to() {
    let utf16 = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1 = |text: &str| text.chars().map(|it| it as u8).collect();
    let savings: [fn(&str) -> Vec<u8>; 3] = [utf16, latin1, |text| text.replace('\n', "\r").into()];
    for saved_again in savings {
        let store = Rc::new(MemoryStore::default());
        let archive = Archive::new(store.clone());
        let play = |seed| {
            let mut saved = archive.save(&zen(seed, 10).replay()).unwrap();
            archive.rename(&mut saved, "Zoë").unwrap();
            saved.score.unwrap()
        };
        let (key, first) = play(1);
        let path = format!("scores/{key}.jsonl");
        store.write(&path, &saved_again(&text::decoded(&store.read(&path).unwrap().unwrap()))).unwrap();
        let (_, second) = play(2);
        let board = archive.leaderboard(key).unwrap();
        assert_eq!((board.history(), board.unreadable), (&[first, second][..], 0));
    }
}

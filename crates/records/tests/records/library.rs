//! Renaming, deleting and backing up, and files that this release must leave alone.

use std::io::{Cursor, Read, Write};
use std::rc::Rc;

use stackwell_engine::Match;
use stackwell_records::{
    About, Archive, Backup, FolderStore, Link, MemoryStore, Picked, Playback, Position, Recorder, Restore,
    Restored, RuleFolder, SettingsFile, Store,
};
use stackwell_rules::{Choices, Files, RuleFile};

use crate::play::{play, setup, zen};

fn archive_of(files: &[(&str, &str)]) -> (Archive, Rc<MemoryStore>) {
    let store = Rc::new(MemoryStore::default());
    files.iter().for_each(|(path, text)| store.write(path, text.as_bytes()).unwrap());
    (Archive::new(store.clone()), store)
}

fn text(store: &dyn Store, path: &str) -> String {
    String::from_utf8(store.read(path).unwrap().expect(path)).unwrap()
}

fn backup(archive: &Archive) -> Vec<u8> {
    let mut backup = Backup::new(archive).unwrap();
    while !backup.step().unwrap() {}
    backup.finish().unwrap()
}

fn restore(archive: &Archive, backup: &[u8]) -> Restored {
    let mut restore = Restore::new(archive, backup.to_vec()).unwrap();
    while !restore.step().unwrap() {}
    restore.restored().clone()
}

fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, text) in files {
        zip.start_file(*path, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn position(name: &str, seed: u32) -> Position {
    Position::new(name, "nes", Choices::default(), setup("nes", "dig", seed))
}

fn names(archive: &Archive) -> Vec<String> {
    let board = archive.scores_of(archive.boards().unwrap().remove(0)).unwrap();
    board.history().iter().map(|score| score.name.clone()).collect()
}

fn width(store: &Rc<MemoryStore>, name: &str) -> u8 {
    let folder = RuleFolder::new(store.clone());
    RuleFile::parse(name, &folder.read(name).unwrap(), &folder).unwrap().rules().spec().well.width
}

#[test]
fn a_backup_merges_into_a_used_store_and_replaces_nothing() {
    let (there, _) = archive_of(&[
        ("rules/base.toml", "extends = 'modern'\nwell.width = 6"),
        ("rules/a-child.toml", "extends = 'base' # mine"),
        ("lessons.json", r#"{"version":1,"passed":["kick"]}"#),
        ("journey.json", r#"{"version":1,"stars":{"tki":3,"gtr":1},"solved":["one"]}"#),
        ("settings.toml", "[sound]\nmusic = 1\neffects = 2\n[seats.solo]\ngame = 'rules/base.toml'"),
    ]);
    let (here, store) = archive_of(&[
        ("rules/base.toml", "extends = 'modern'\nwell.width = 8"),
        ("lessons.json", r#"{"version":1,"passed":["flip"]}"#),
        ("journey.json", r#"{"version":1,"stars":{"tki":2,"gtr":2},"solved":["two"]}"#),
        ("settings.toml", "[sound]\nmusic = 3"),
    ]);
    for (archive, seed, name) in [(&there, 1, "Ada"), (&there, 2, "Old"), (&here, 2, "Bo"), (&here, 3, "Cy")]
    {
        archive.rename(&mut archive.save(&zen(seed, 300).replay()).unwrap(), name).unwrap();
        archive.save_position(&position("Position 1", seed)).unwrap();
    }
    let unfinished = zen(4, 300);
    there.journal(&unfinished).suspend(&unfinished).unwrap();

    let file = backup(&there);
    let added = "Added 1 replay, 1 score, 1 position, 2 rule files, 1 unfinished game, 3 other files.";
    assert_eq!(restore(&here, &file).to_string(), added);
    assert_eq!(restore(&here, &file).to_string(), "Everything in the backup is here already.");

    assert_eq!(names(&here), ["Ada", "Bo", "Cy"]);
    for name in here.replays().unwrap() {
        assert_eq!(Playback::new(here.replay(&name).unwrap().0).divergence(), None);
    }
    let positions: Vec<_> = here.positions().0.into_iter().map(|it| (it.name, it.setup.seed())).collect();
    assert_eq!(positions, [("Position 1".into(), 3), ("Position 2".into(), 2)]);
    assert_eq!(["base.toml", "base-2.toml", "a-child.toml"].map(|name| width(&store, name)), [8, 6, 6]);
    assert!(text(&*store, "rules/a-child.toml").contains("# mine"));
    let (progress, _) = here.progress();
    assert_eq!(["flip", "kick", "tki", "gtr"].map(|id| progress.stars_of(id)), [1, 1, 3, 2]);
    assert!(progress.solved.iter().eq(["one", "two"]));
    assert_eq!(here.unfinished()[0].replay.ticks(), 300);
    let (_, settings, _) = SettingsFile::open(&*store);
    assert_eq!((settings.sound.music, settings.sound.effects), (3, 2));
    assert_eq!(settings.seats["solo"].game.as_deref(), Some("rules/base-2.toml"));
}

#[test]
fn a_deleted_score_is_gone_until_a_backup_brings_it_back() {
    let (archive, store) = archive_of(&[]);
    let saved = [(1, "Ada"), (2, "Bo")].map(|(seed, name)| {
        let mut saved = archive.save(&zen(seed, 10).replay()).unwrap();
        archive.rename(&mut saved, name).unwrap();
        saved.score.unwrap()
    });
    let whole = backup(&archive);
    archive.remove_score(saved[0].0, &saved[0].1).unwrap();
    assert_eq!((names(&archive), archive.replays().unwrap().len()), (vec!["Bo".to_owned()], 2));

    let without = backup(&archive);
    assert_eq!(restore(&archive, &whole).scores, 1);
    assert_eq!(restore(&archive, &without).scores, 0);
    assert_eq!(names(&archive), ["Ada", "Bo"]);

    saved.iter().for_each(|(key, score)| archive.remove_score(*key, score).unwrap());
    assert_eq!(store.list("scores").unwrap(), [""; 0]);
}

#[test]
fn a_file_that_is_no_sound_backup_is_refused_or_spoils_only_its_bad_part() {
    let (archive, store) = archive_of(&[]);
    let refusal = |file: Vec<u8>| Restore::new(&archive, file).err().unwrap();
    let manifest = ("stackwell-backup.json", r#"{"version":1}"#);
    assert_eq!(refusal(b"extends = 'nes'".into()), "it is not a Stackwell backup");
    assert_eq!(refusal(zip(&[("photo.jpg", "")])), "it is not a Stackwell backup");
    assert_eq!(refusal(zip(&[manifest])[..40].into()), "it is cut off or damaged");
    assert!(refusal(zip(&[(manifest.0, r#"{"version":2}"#)])).contains("needs a newer Stackwell"));

    let outside = ["../up.toml", "rules/../../up.toml", "/top.toml", "C:\\top.toml"].map(|path| (path, "x"));
    let restored = restore(&archive, &zip(&[&[manifest, ("rules/a.toml", "x")], &outside[..]].concat()));
    assert_eq!((store.paths().unwrap(), restored.faults.len()), (vec!["rules/a.toml".to_owned()], 2));
}

#[test]
fn nothing_that_can_be_shared_names_a_folder() {
    let home = tempfile::TempDir::with_prefix("ada-").unwrap();
    let store = Rc::new(FolderStore::new(home.path()));
    let (archive, own) = (Archive::new(store.clone()), store.locate("rules/mine.toml"));
    store.write("rules/mine.toml", b"extends = 'modern'").unwrap();
    let settings = format!("[seats.solo]\ngame = '{own}'\n[seats.solo.games.'/home/ada-/x.toml']\nlevel = 3");
    store.write("settings.toml", settings.as_bytes()).unwrap();
    for (seed, path) in [(1, &*own), (2, "C:\\Users\\ada-\\mine.toml")] {
        // The first release stored the whole path.
        let mut recorder = zen(seed, 10);
        recorder.about_mut().preset = path.into();
        archive.save(&recorder.replay()).unwrap();
        let mut position = position(&seed.to_string(), seed);
        position.preset = path.into();
        archive.save_position(&position).unwrap();
    }
    let header = |replay: &[u8]| miniz_oxide::inflate::decompress_to_vec(&replay[13..]).unwrap();
    let mut shared = Vec::new();
    for name in archive.replays().unwrap() {
        assert!(
            String::from_utf8(header(&store.read(&format!("replays/{name}.swr")).unwrap().unwrap()))
                .unwrap()
                .contains("ada-")
        );
        shared.push(header(&archive.replay_file(&name).unwrap()));
        shared.push(header(&archive.replay(&name).unwrap().0.to_bytes()));
    }
    shared.extend(archive.positions().0.iter().map(Position::to_bytes));
    shared.push(archive.boards().unwrap().remove(0).preset.into());
    let mut zip = zip::ZipArchive::new(Cursor::new(backup(&archive))).unwrap();
    for index in 0..zip.len() {
        let mut file = Vec::new();
        zip.by_index(index).unwrap().read_to_end(&mut file).unwrap();
        shared.push(if file.starts_with(b"\x89SWR") { header(&file) } else { file });
    }
    let shared: Vec<_> = shared.iter().map(|file| String::from_utf8_lossy(file)).collect();
    assert_eq!(shared.iter().find(|text| text.contains("ada-")), None);
    assert_eq!(shared.iter().filter(|text| text.contains("mine.toml")).count(), 13);
    assert_eq!(About::new(&own, Choices::default(), 0).preset, "mine.toml");
}

#[test]
fn files_from_a_newer_release_are_left_alone_and_explained() {
    let (archive, store) = archive_of(&[]);
    let (key, _) = archive.save(&zen(1, 10).replay()).unwrap().score.unwrap();
    archive.save_position(&position("Mine", 1)).unwrap();
    let newer = r#"{"version":2,"name":{"given":"Ada"}}"#;
    let position_file = format!("positions/{}", store.list("positions").unwrap()[0]);
    let paths = [&format!("scores/{key}.json"), "player.json", "journey.json", &position_file];
    paths.iter().for_each(|path| store.write(path, newer.as_bytes()).unwrap());
    store.append(&format!("scores/{key}.jsonl"), newer.as_bytes()).unwrap();

    archive.save(&zen(2, 10).replay()).unwrap();
    let refusals = [
        archive.remember_name("Bo").unwrap_err(),
        archive.change_progress(|progress| progress.earn("kick", 1)).unwrap_err(),
        archive.save_position(&position("Mine", 2)).unwrap_err(),
    ];
    let board = archive.leaderboard(key).unwrap();
    assert_eq!((board.history().len(), board.unreadable, board.newer), (2, 0, 1));
    let said: Vec<_> = refusals.iter().map(ToString::to_string).chain(archive.remarks(&board)).collect();
    assert_eq!(
        said.iter().filter(|it| it.contains("a newer Stackwell") && it.contains("left alone")).count(),
        5
    );
    assert_eq!(paths.map(|path| text(&*store, path)), [newer; 4]);
    assert!(store.paths().unwrap().iter().all(|path| !path.contains("damaged")));
}

#[test]
fn the_board_of_a_corrected_preset_or_file_stays_and_is_marked() {
    let (archive, _) = archive_of(&[("rules/mine.toml", "extends = 'modern'")]);
    let present = setup("nes", "marathon", 1).rules().clone();
    let mut earlier = present.spec().clone();
    earlier.well.width = 9;
    let earlier = stackwell_engine::Rules::check(earlier).unwrap();
    let seeded = stackwell_records::untimed(&present).unwrap();
    let games = [("nes", present), ("nes", seeded), ("nes", earlier.clone()), ("mine.toml", earlier)];
    let marks = games.map(|(preset, rules)| {
        let game = Match::solo(stackwell_engine::Setup::plain(rules, 1));
        let mut recorder = Recorder::new(game, About::new(preset, Choices::default(), 0));
        play(&mut recorder, 1, 10);
        let (key, _) = archive.save(&recorder.replay()).unwrap().score.unwrap();
        let board = archive.boards().unwrap().into_iter().find(|board| board.key == key).unwrap();
        board.heading().ends_with("(earlier rules)")
    });
    assert_eq!(marks, [false, false, true, true]);
}

#[test]
fn renaming_a_damaged_replay_loses_none_of_it() {
    let (archive, store) = archive_of(&[]);
    let file = zen(1, 5000).replay().to_bytes();
    store.write("replays/cut.swr", &file[..file.len() - 200]).unwrap();
    archive.label_replay("cut", " Best \u{1b}game ").unwrap();
    let (replay, damage) = archive.replay("cut").unwrap();
    assert_eq!((&*replay.label(), replay.ticks(), damage.is_some()), ("Best game", 4096, true));
    assert!(
        store.read("replays/cut.swr").unwrap().unwrap().ends_with(&file[file.len() - 400..file.len() - 200])
    );
}

#[test]
fn a_rule_file_is_kept_with_its_parents_and_renamed_with_its_children() {
    let (_, store) = archive_of(&[("rules/base.toml", "extends = 'modern'\nwell.width = 8")]);
    let folder = RuleFolder::new(store.clone());
    let chain = [("child.toml", "extends = '../far/base'"), ("base.toml", "extends = 'nes'\nwell.width = 6")];
    let chain = chain.map(|(name, text)| (name.to_owned(), text.as_bytes().to_vec()));
    assert_eq!([folder.keep(&chain).unwrap(), folder.keep(&chain).unwrap()], ["child.toml"; 2]);
    assert_eq!(folder.names(), ["base-2.toml", "base.toml", "child.toml"]);

    assert_eq!(folder.rename("base-2.toml", "Six wide").unwrap(), "six-wide.toml");
    assert_eq!(folder.names(), ["base.toml", "child.toml", "six-wide.toml"]);
    assert_eq!(["base.toml", "child.toml"].map(|name| width(&store, name)), [8, 6]);
    assert_eq!(folder.children("six-wide.toml"), ["child.toml"]);
}

#[test]
fn a_game_link_keeps_an_option_of_a_file_that_cannot_travel() {
    let (_, store) = archive_of(&[("rules/base.toml", "extends = 'nes'")]);
    let file = RuleFile::parse("child.toml", b"extends = 'base'", &RuleFolder::new(store)).unwrap();
    let choices = Choices::default().with_mode("sprint").with_option("codes", "TEKEOPAO");
    let wanted = file.resolve(&choices).unwrap().digest();
    let link = Link::Game(file.into(), Picked { choices, level: Some(18), seed: Some(7), set: None })
        .address("")
        .unwrap();
    for text in [link.clone(), format!("[{link}]?"), format!("see {link} and play it")] {
        let Link::Game(file, picked) = Link::read(&text).unwrap() else { panic!("not a game") };
        assert_eq!(file.resolve(&picked.choices).unwrap().digest(), wanted);
        assert_eq!(
            (picked.choices.mode.as_deref(), picked.level, picked.seed),
            (Some("sprint"), Some(18), Some(7))
        );
    }
}

#[test]
fn a_restore_over_damaged_stars_keeps_the_file_and_says_so() {
    let (there, store) = (Archive::new(Rc::new(MemoryStore::default())), Rc::new(MemoryStore::default()));
    there.change_progress(|progress| progress.earn("tki", 2)).unwrap();
    store.write("journey.json", b"{\"version\":1,}").unwrap();
    let here = Archive::new(store.clone());
    let restored = restore(&here, &backup(&there));
    assert!(restored.faults.is_empty() && restored.to_string().contains("journey.json"), "{restored}");
    assert_eq!(text(&*store, "journey.json.damaged"), "{\"version\":1,}");
    assert_eq!(here.progress().0.stars_of("tki"), 2);
}

#[test]
fn what_names_a_restored_theme_or_mode_follows_it_to_its_new_name() {
    let settings = "display.theme = 'sea'\n[seats.solo.games.nes]\nmode = 'race.toml'\nparameters.'race.toml'.laps = '3'";
    let (there, _) = archive_of(&[
        ("themes/sea.toml", "name = 'Theirs'"),
        ("themes/bay.toml", "extends = 'sea'"),
        ("modes/race.toml", "name = 'Theirs'"),
        ("settings.toml", settings),
    ]);
    let own = [("themes/sea.toml", ""), ("modes/race.toml", ""), ("settings.toml", "sound.music = 1")];
    for files in [&own[..2], &own] {
        let (here, store) = archive_of(files);
        restore(&here, &backup(&there));
        assert_eq!(text(&*store, "themes/bay.toml").trim(), r#"extends = "sea-2.toml""#);
        let (_, settings, _) = SettingsFile::open(&*store);
        let game = &settings.seats["solo"].games["nes"];
        assert_eq!(
            (settings.display.theme.as_deref(), game.mode.as_deref()),
            (Some("sea-2"), Some("race-2.toml"))
        );
        assert_eq!(game.parameters["race-2.toml"]["laps"], "3");
        assert_eq!(restore(&here, &backup(&there)), Restored::default());
    }
}

#[test]
fn a_file_with_the_name_of_a_later_preset_keeps_its_children() {
    let files = [
        ("rules/pairs.toml", "extends = 'pairs'\nwell.width = 8"),
        ("rules/child.toml", "extends = 'pairs'"),
    ];
    let (there, store) = archive_of(&files);
    let (here, other) = archive_of(&[("rules/pairs.toml", "extends = 'pairs'\nwell.width = 5")]);
    restore(&here, &backup(&there));
    assert_eq!(width(&other, "child.toml"), 8);

    let folder = RuleFolder::new(store.clone());
    folder.rename("pairs.toml", "Wide").unwrap();
    assert_eq!(width(&store, "child.toml"), 8);
}

#[test]
fn a_restore_names_what_it_can_neither_merge_nor_copy() {
    let files = |text| [("journey.json", text), ("lessons.json", text), ("positions/mine.json", text)];
    let ((there, _), (here, store)) = (archive_of(&files(r#"{"version":2}"#)), archive_of(&files("{}")));
    let restored = restore(&here, &backup(&there));
    let named: Vec<_> = restored.faults.iter().filter_map(|fault| fault.split(' ').next()).collect();
    assert_eq!(named, files("").map(|(path, _)| path));
    assert_eq!(text(&*store, "journey.json"), "{}");
}

#[test]
fn a_restore_takes_the_sound_lines_of_damaged_settings_and_tells_of_the_rest() {
    let manifest = ("stackwell-backup.json", r#"{"version": 1}"#);
    let packed = zip(&[manifest, ("settings.toml", "[sound]\nmusic = loud\neffects = 3\n")]);
    for own in [&[][..], &[("settings.toml", "# Mine")]] {
        let (archive, store) = archive_of(own);
        assert_eq!(
            restore(&archive, &packed).faults,
            ["settings.toml has faulty lines, which were left out"]
        );
        let (_, settings, complaint) = SettingsFile::open(&*store);
        assert_eq!((settings.sound.effects, complaint), (3, None));
        assert_eq!(store.paths().unwrap(), ["settings.toml"]);
    }
}

#[test]
fn a_second_restore_adds_no_copy_of_names_in_a_subfolder_that_differ_only_in_case() {
    for folder in ["rules", "modes", "themes"] {
        let [upper, lower] = ["Old", "old"].map(|name| format!("{folder}/{name}/mine.toml"));
        let manifest = ("stackwell-backup.json", r#"{"version": 1}"#);
        let packed = zip(&[manifest, (&upper, "name = 'A'"), (&lower, "name = 'B'")]);
        let (archive, store) = archive_of(&[]);
        for _ in 0..2 {
            restore(&archive, &packed);
            assert_eq!(store.paths().unwrap().len(), 2, "{folder}");
        }
    }
}

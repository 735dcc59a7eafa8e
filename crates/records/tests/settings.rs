//! The settings file and the stores under it.

use std::fs;

use stackwell_records::{FolderStore, MemoryStore, Settings, SettingsFile, Store};

const FILE: &str = "settings.toml";
const SAMPLE: &str = include_str!("samples/settings-1.toml");

fn holding(bytes: impl AsRef<[u8]>) -> MemoryStore {
    let store = MemoryStore::default();
    store.write(FILE, bytes.as_ref()).unwrap();
    store
}

fn text(store: &dyn Store, path: &str) -> String {
    String::from_utf8(store.read(path).unwrap().unwrap()).unwrap()
}

fn set_music(store: &dyn Store, volume: u8) -> Option<String> {
    let (mut file, mut settings, _) = SettingsFile::open(store);
    settings.sound.music = volume;
    file.save(store, &settings)
}

#[test]
fn version_1_reads_however_it_was_saved() {
    let (_, settings, message) = SettingsFile::open(&holding(SAMPLE));
    assert_eq!(message, None);
    assert_eq!((settings.sound.music, settings.gamepads.four_way), (3, true));
    assert_eq!(
        (settings.display.marks, settings.display.interface_size),
        (stackwell_records::BlockMarks::Letters, 150)
    );
    assert_eq!(settings.seats["solo"].games["nes"].level, Some(18));
    assert_eq!(settings.seats["solo"].games["lj65-center"].options["speed"], "high");
    assert_eq!(settings.controls["all"]["solo"]["left"], ["J", "Pad Left"]);

    let from_notepad = format!("\u{feff}{}", SAMPLE.replace('\n', " \r\n"));
    let from_notepad =
        from_notepad.replace("[sound]", "[Sound]").replace("level", "LEVEL").replace("letters", " Letters");
    let utf16 = from_notepad.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let others = [from_notepad, SAMPLE.replace(" =", "\u{a0}=")];
    for file in others.map(String::into_bytes).into_iter().chain([utf16]) {
        let (_, read, message) = SettingsFile::open(&holding(file));
        assert_eq!((&read, message), (&settings, None));
    }
}

#[test]
fn a_first_save_is_versioned_and_reads_back() {
    let store = MemoryStore::default();
    let (mut file, defaults, _) = SettingsFile::open(&store);
    assert_eq!(file.save(&store, &defaults), None);
    assert_eq!(store.read(FILE).unwrap(), None, "nothing changed, so nothing is written");

    let settings = SettingsFile::open(&holding(SAMPLE)).1;
    assert_eq!(file.save(&store, &settings), None);
    assert!(text(&store, FILE).starts_with("version = 1\n"));
    assert_eq!(SettingsFile::open(&store).1, settings);

    assert_eq!(file.save(&store, &defaults), None);
    assert_eq!(SettingsFile::open(&store).1, defaults);
    assert_eq!(SettingsFile::open(&store).2, None);
}

#[test]
fn a_damaged_file_is_set_aside_and_never_overwritten() {
    let store = MemoryStore::default();
    let cases = [("version = 1\n[sound\n", "damaged"), ("[sound]\nmusic = \"loud\"\n", "damaged-2")];
    for (damaged, suffix) in cases {
        store.write(FILE, damaged.as_bytes()).unwrap();
        let (_, settings, message) = SettingsFile::open(&store);
        assert_eq!(settings, Settings::default());
        let message = message.unwrap();
        assert!(message.contains("line 2") && message.contains(suffix), "{message}");
        assert_eq!(set_music(&store, 1), None);
    }
    for (damaged, suffix) in cases {
        assert_eq!(text(&store, &format!("{FILE}.{suffix}")), damaged);
    }
    assert!(SettingsFile::open(&holding(vec![b' '; (1 << 20) + 1])).2.unwrap().contains("larger than 1 MB"));
}

#[test]
fn a_bad_value_spoils_only_itself() {
    let damaged = SAMPLE.replace("music = 3", "music = 'loud'");
    let (store, mut expected) = (holding(&damaged), SettingsFile::open(&holding(SAMPLE)).1);
    expected.sound.music = Settings::default().sound.music;
    let (_, settings, message) = SettingsFile::open(&store);
    assert!(message.unwrap().ends_with("its other settings were kept."));
    assert_eq!((&settings, text(&store, "settings.toml.damaged")), (&expected, damaged));
    let (_, settings, message) = SettingsFile::open(&store);
    assert_eq!((settings, message), (expected, None));
}

#[test]
fn a_message_about_the_file_is_short_and_cannot_act_on_a_terminal() {
    let unknown: String = (0..500).map(|key| format!("\"\\u001b{key}\" = 1\n")).collect();
    let message = SettingsFile::open(&holding(unknown)).2.unwrap();
    assert!(message.ends_with("does not know: 0, 1, 2, 3, 4, 5, 6, 7."), "{message}");
}

#[test]
fn a_newer_file_is_left_alone() {
    let store = holding("version = 2\nsound = 5\n");
    assert!(SettingsFile::open(&store).2.unwrap().contains("newer"));
    set_music(&store, 1);
    assert_eq!(text(&store, FILE), "version = 2\nsound = 5\n");
}

#[test]
fn two_copies_keep_each_others_changes_and_unknown_keys() {
    let store = holding("version = 1\n[sound]\nreverb = 4\n");
    let (mut file, mut settings, message) = SettingsFile::open(&store);
    assert!(message.unwrap().contains("sound.reverb"));
    set_music(&store, 1);
    settings.sound.effects = 2;
    assert_eq!(file.save(&store, &settings), None);
    let sound = SettingsFile::open(&store).1.sound;
    assert_eq!((sound.music, sound.effects), (1, 2));
    assert!(text(&store, FILE).contains("reverb = 4"));
}

#[test]
fn a_folder_that_cannot_be_used_is_reported() {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path().join("home");
    let store = FolderStore::new(&root);
    let (mut file, mut settings, _) = SettingsFile::open(&store);
    fs::write(&root, "a file, not a folder").unwrap();
    settings.sound.music = 1;
    assert!(file.save(&store, &settings).unwrap().contains(FILE));
}

#[test]
fn both_stores_behave_alike() {
    let folder = tempfile::tempdir().unwrap();
    let stores: [&dyn Store; 2] = [&MemoryStore::default(), &FolderStore::new(folder.path().join("new"))];
    for store in stores {
        assert!(store.list("games").unwrap().is_empty());
        for (path, bytes) in [("games/b", "old"), ("games/b", "new"), ("games/a", ""), ("games/deep/c", "")] {
            store.write(path, bytes.as_bytes()).unwrap();
        }
        assert_eq!(store.list("games").unwrap(), ["a", "b"]);
        store.rename("games/b", "kept/b").unwrap();
        store.remove("games/a").unwrap();
        store.remove("games/a").unwrap();
        assert!(store.list("games").unwrap().is_empty());
        assert_eq!(text(store, "kept/b"), "new");
    }
}

const BY_HAND: &str = r#"# My settings.
version = 1

[Display]   # looks
Shake   = false # it made me ill
panels = { drought = true }

# Quiet, for the evening.
[sound]
MUSIC = 0x3   # was 7

[controls.all.solo]
# For the left hand.
left = [
  'J', # index finger
]
"#;

#[test]
fn a_save_changes_only_the_values_that_changed() {
    for newline in ["\n", "\r\n"] {
        let store = holding(BY_HAND.replace('\n', newline));
        let (mut file, mut settings, _) = SettingsFile::open(&store);
        settings.display.shake = true;
        settings.display.panels.pace = true;
        settings.sound.effects = 4;
        settings.seats.entry("solo".into()).or_default().learned.push("drop".into());
        assert_eq!(file.save(&store, &settings), None);
        let expected = BY_HAND
            .replace("= false", "= true")
            .replace("true }", "true , pace = true }")
            .replace("# was 7\n", "# was 7\neffects = 4\n");
        assert_eq!(
            text(&store, FILE),
            (expected + "\n[seats.solo]\nlearned = [\"drop\"]\n").replace('\n', newline)
        );
        assert_eq!(SettingsFile::open(&store).1, settings);
    }
}

#[test]
fn a_key_that_goes_leaves_its_comments_and_what_others_put_beside_it() {
    let store = holding(BY_HAND);
    let (mut file, mut settings, _) = SettingsFile::open(&store);
    store.write(FILE, format!("{BY_HAND}right = ['L']\n").as_bytes()).unwrap();
    settings.controls.clear();
    assert_eq!(file.save(&store, &settings), None);
    let saved = text(&store, FILE);
    assert!(saved.ends_with("solo]\nright = ['L']\n\n# For the left hand.\n# index finger\n"), "{saved}");
}

#[test]
fn a_save_does_not_undo_a_hand_edit() {
    let store = holding(BY_HAND);
    let (mut file, mut settings, _) = SettingsFile::open(&store);
    store.write(FILE, b"display.flash = false\n").unwrap();
    settings.sound.effects = 4;
    settings.display.demo = false;
    assert_eq!(file.save(&store, &settings), None);
    assert_eq!(text(&store, FILE), "display.flash = false\ndisplay.demo = false\n\n[sound]\neffects = 4\n");
}

#[test]
fn a_typo_while_the_game_runs_is_told_and_changes_wait_for_its_mending() {
    for (right, wrong, told) in
        [("0x3", "loud", "line 10"), ("0x3", "'3'", "line 10"), ("[sound]", "[sound", "line 9")]
    {
        let (store, mistyped) = (holding(BY_HAND), BY_HAND.replace(right, wrong));
        let (mut file, mut settings, _) = SettingsFile::open(&store);
        store.write(FILE, mistyped.as_bytes()).unwrap();
        settings.sound.effects = 4;
        let message = file.save(&store, &settings).unwrap();
        assert!(message.contains(FILE) && message.contains(told), "{message}");
        assert_eq!(file.save(&store, &settings), Some(message));
        assert_eq!((text(&store, FILE), store.exists("settings.toml.damaged")), (mistyped, false));

        store.write(FILE, BY_HAND.replace("0x3", "5").as_bytes()).unwrap();
        assert_eq!(file.save(&store, &settings), None);
        let sound = SettingsFile::open(&store).1.sound;
        assert_eq!((sound.music, sound.effects), (5, 4));
    }
}

#[test]
fn a_key_mistyped_while_the_game_runs_is_named() {
    let store = holding(BY_HAND);
    let (mut file, mut settings, _) = SettingsFile::open(&store);
    store.write(FILE, BY_HAND.replace("MUSIC", "musc").as_bytes()).unwrap();
    settings.sound.effects = 4;
    assert!(file.save(&store, &settings).unwrap().ends_with("sound.musc."));
}

#[test]
fn a_typo_at_the_start_costs_only_its_own_lines() {
    for (right, wrong, mended) in [
        ("MUSIC = 0x3", "MUSIC = 'x'", "# MUSIC = 'x'"),
        ("[sound]\nMUSIC = 0x3", "[sound\nMUSIC = 0x3", "# [sound\n# MUSIC = 0x3"),
        ("MUSIC = 0x3", "MUSIC = [3", "# MUSIC = [3"),
    ] {
        let store = holding(BY_HAND.replace(right, wrong));
        let (_, settings, message) = SettingsFile::open(&store);
        assert!(message.unwrap().contains("settings.toml.damaged") && !settings.display.shake);
        assert_eq!(text(&store, FILE), BY_HAND.replace(right, mended));
    }
}

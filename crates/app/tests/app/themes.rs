//! Themes: each game's own, the player's choice, and files that are followed as they are saved.

use std::{collections::BTreeMap, rc::Rc};

use stackwell_app::{Input, Launch};
use stackwell_records::{Archive, Backup, MemoryStore, Restore, Store};
use stackwell_rules::RuleFile;

use crate::rig::{Rig, ms};

const PNG: &[u8] = include_bytes!("../../../theme/tests/samples/halves.png");

fn theme(rig: &Rig) -> String {
    rig.app.scene().theme.name.clone()
}

fn with_own(file: &str, settings: &str) -> Rig {
    let store = Rc::new(MemoryStore::default());
    store.write("themes/mine.toml", file.as_bytes()).unwrap();
    store.write("settings.toml", format!("[display]\ntheme = 'mine'\n{settings}").as_bytes()).unwrap();
    Rig::on(store)
}

#[test]
fn each_family_has_a_theme_of_its_own_in_any_mode() {
    let mut families = BTreeMap::new();
    for preset in stackwell_rules::presets() {
        let family = RuleFile::preset(preset).unwrap().rules().spec().family.clone();
        let shown = theme(&Rig::new().launch(preset));
        assert_eq!(*families.entry(shown.clone()).or_insert(family.clone()), family, "{shown}");
    }
    assert_eq!(families.len(), 10);
    let (mut rig, mut launch) = (Rig::new(), Launch::new(RuleFile::preset("sega").unwrap()));
    launch.settings.mode = Some("sprint".into());
    rig.app.play(launch).unwrap();
    assert_eq!(theme(&rig), "Ink");
}

#[test]
fn the_stage_is_the_level_or_the_section() {
    for (preset, level, stage) in [("nes", 7, 7), ("modern", 3, 2), ("tgm1", 300, 3)] {
        let rules = RuleFile::preset(preset).unwrap();
        assert_eq!(stackwell_picture::setting(rules.rules(), level).stage, stage, "{preset}");
    }
}

#[test]
fn a_screen_over_a_game_keeps_its_theme_and_the_title_has_the_menus() {
    let mut rig = Rig::playing("nes");
    rig.tap("Escape");
    assert_eq!(theme(&rig), "Cartridge");
    rig.click("Controls");
    assert_eq!((rig.app.scene().wells().count(), &*theme(&rig)), (0, "Cartridge"));
    assert_eq!(theme(&rig.relaunch()), "Dusk");
}

#[test]
fn a_choice_shows_at_once_and_lasts_for_every_game() {
    let mut rig = Rig::new();
    rig.click("Settings");
    rig.click("Theme");
    rig.tap("Right Right");
    assert_eq!((&*theme(&rig), rig.app.scene().wells().count()), ("Neon", 1));
    rig.tap("Left Left Left Left");
    let mut rig = rig.relaunch();
    assert_eq!(theme(&rig), "Ink");
    rig.app.themes().insist("Neon").unwrap();
    assert_eq!(theme(&rig), "Neon");
    assert_eq!(theme(&rig.relaunch().launch("nes")), "Ink");
}

#[test]
fn a_save_shows_in_play_and_a_mistake_leaves_the_last_good_theme() {
    let mut rig = with_own("palette.accent = '#ff0'", "").launch("modern").begun();
    let accent = |rig: &Rig| rig.app.scene().theme.palette.accent;
    let save = |rig: &mut Rig, text: &str| {
        rig.store.write("themes/mine.toml", text.as_bytes()).unwrap();
        rig.wait(ms(700));
        rig.app.scene().notices
    };
    assert_eq!(accent(&rig), [255, 255, 0]);
    assert_eq!(save(&mut rig, "palette.accent = '#0ff'"), ["Reloaded the theme."]);
    let told = save(&mut rig, "[palette]\naccent = 'pink'").pop().unwrap();
    assert!(told.contains("themes/mine.toml:2: pink is not a colour"), "{told}");
    assert_eq!((accent(&rig), rig.dialog()), ([0, 255, 255], None));
    // The editor has the focus, so the game is paused.
    rig.send(Input::FocusLost);
    rig.wait(ms(30_000));
    assert_eq!(rig.app.scene().notices, [told]);
    assert_eq!(save(&mut rig, "palette.accent = '#f0f'"), ["Reloaded the theme."]);
    assert_eq!(accent(&rig), [255, 0, 255]);
}

#[test]
fn a_theme_that_is_broken_or_gone_gives_way_to_the_games_own() {
    let broken = with_own("[palette", "").launch("nes").begun();
    assert!(broken.app.scene().notices[0].contains("mine.toml:1:"));
    let gone = Rig::with_settings("display.theme = 'gone'").launch("nes").begun();
    assert!(gone.app.scene().notices[0].contains("no theme called gone"));
    assert_eq!([theme(&broken), theme(&gone)], ["Cartridge"; 2]);
}

#[test]
fn a_menu_rests_in_the_players_own_theme() {
    let rig = with_own("extends = 'neon'", "");
    assert_eq!((&*theme(&rig), rig.app.wake()), ("mine", None));
}

#[test]
fn the_colour_blind_palette_comes_before_a_themes_colours() {
    for is_blind in [false, true] {
        let rig = with_own("extends = 'pocket'", &format!("colour_blind = {is_blind}"));
        assert_eq!(rig.app.scene().theme.blocks.colours.is_none(), is_blind);
    }
}

#[test]
fn a_theme_opened_with_its_picture_is_kept_and_goes_into_a_backup() {
    let mut rig = Rig::with(|platform| platform.page = Some("https://example.org/".into()));
    let file = b"name = 'Sea'\nbackground.picture = 'sea.png'".to_vec();
    rig.app.open_files(vec![("sea.png".into(), PNG.into()), ("sea.toml".into(), file.clone())]);
    let rig = rig.relaunch();
    assert!(rig.app.scene().theme.background.picture.as_ref().unwrap().image.is_some());

    let mut backup = Backup::new(&Archive::new(rig.store.clone())).unwrap();
    while !backup.step().unwrap() {}
    let other = Rc::new(MemoryStore::default());
    other.write("themes/sea.toml", b"name = 'Another'").unwrap();
    other.write("themes/sea.png", b"another").unwrap();
    let mut restore = Restore::new(&Archive::new(other.clone()), backup.finish().unwrap()).unwrap();
    while !restore.step().unwrap() {}
    assert_eq!(other.list("themes").unwrap(), ["sea-2.toml", "sea.png", "sea.toml"]);
    assert_eq!(
        restore.restored().faults,
        ["themes/sea.png was left out: a different file here has that name"]
    );
    assert_eq!(other.read("themes/sea-2.toml").unwrap(), Some(file));
}

#[test]
fn a_theme_dropped_on_a_desktop_brings_the_files_that_it_names() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sea.toml");
    std::fs::write(&path, "background.picture = 'sea.png'").unwrap();
    std::fs::write(folder.path().join("sea.png"), PNG).unwrap();
    let mut rig = Rig::with(|platform| platform.files = Rc::new(stackwell_rules::Disk));
    rig.send(Input::Dropped(path.to_string_lossy().into(), None));
    assert_eq!((&*theme(&rig), rig.store.list("themes").unwrap().len()), ("sea", 2));
}

#[test]
fn a_built_in_theme_is_copied_to_be_changed_and_the_copy_can_be_deleted() {
    let mut rig = Rig::with_settings("display.theme = 'reef'");
    ["Settings", "Theme", "Copy it", "Make my own copy"].into_iter().for_each(|label| rig.click(label));
    assert_eq!((&*theme(&rig), rig.store.list("themes").unwrap()), ("My Reef", vec!["my-reef.toml".into()]));
    ["Save or delete", "Delete", "Delete the file"].into_iter().for_each(|label| rig.click(label));
    assert_eq!((&*theme(&rig), rig.store.list("themes").unwrap().len()), ("Dusk", 0));
}

//! What is shown in and beside the well.

use stackwell_app::{
    Launch,
    scene::{Art, BlockStyle, Item, Role, Well},
};
use stackwell_engine::{Game, Handling, Match, PlayerId, Rules, Setup, Start};
use stackwell_picture::{self as picture, Animation, Live};
use stackwell_records::{About, DisplaySettings, Recorder, Statistics};
use stackwell_rules::{Choices, NoFiles, RuleFile};
use stackwell_sound::{Cue, Effect, Sound};

use crate::rig::{Rig, ms};

const PANELS: &str = "[display.panels]\nfours = true\npace = true\nburn = true\ndrought = true\n\
    charge = true\ntapping = true\nbuttons = true";

fn file(text: &str) -> RuleFile {
    RuleFile::parse("test.toml", text.as_bytes(), &NoFiles).unwrap()
}

pub fn playing(text: &str, settings: &str) -> Rig {
    let mut rig = Rig::with_settings(settings);
    rig.app.play(Launch::new(file(text))).unwrap();
    rig.begun()
}

/// The first frame of a game that starts with this score.
fn opening(rules: Rules, score: u64) -> Well {
    let mut start = Start::chosen(&rules, None);
    start.score = score;
    let setup = Setup::new(rules, Handling::default(), 1, start).unwrap();
    picture::well(
        &Game::new(&setup).view(&setup),
        &Statistics::new(&setup),
        &Animation::default(),
        &DisplaySettings::default(),
    )
}

fn resolved(preset: &str, choices: Choices) -> Rules {
    RuleFile::preset(preset).unwrap().resolve(&choices).unwrap()
}

fn value<'a>(well: &'a Well, label: &str) -> Option<&'a str> {
    well.left.iter().chain(&well.right).find_map(|card| card.value(label))
}

fn counts(well: &Well) -> Vec<&str> {
    let items = well.right.iter().flat_map(|card| &card.items);
    items.filter_map(|item| if let Item::Count(_, count) = item { Some(&**count) } else { None }).collect()
}

fn art_after(rig: &mut Rig, frames: u32) -> Option<Art> {
    rig.frames(frames);
    rig.well(0).field.art
}

/// An NES game on the frame of its top-out.
fn topped_out(rockets: &str) -> Rig {
    let mut rig = playing(&format!("extends = 'nes'\nlook.rockets = {rockets}\ntiming.fall.frames = 1"), "");
    while rig.well(0).field.banner.is_none() {
        rig.frames(1);
    }
    rig
}

#[test]
fn the_curtain_waits_and_then_falls_a_row_every_four_frames() {
    let mut rig = topped_out("[30000]");
    let covered =
        |art: Option<Art>| art.map_or(0, |art| art.rows.iter().filter(|row| row[0].is_some()).count() / 2);
    assert_eq!([63, 1, 3, 1, 72].map(|frames| covered(art_after(&mut rig, frames))), [0, 1, 1, 2, 20]);
    rig.wait(ms(600));
    assert!(rig.dialog().is_some(), "no rocket was earned");
}

#[test]
fn each_score_has_its_own_rocket_which_lifts_off_and_can_be_skipped() {
    let mut seen = Vec::new();
    for rockets in
        ["[0, 9, 9, 9, 9]", "[0, 0, 9, 9, 9]", "[0, 0, 0, 9, 9]", "[0, 0, 0, 0, 9]", "[0, 0, 0, 0, 0]"]
    {
        let mut rig = topped_out(rockets);
        let standing = art_after(&mut rig, 170).unwrap();
        assert!(!seen.contains(&standing) && rig.well(0).field.blocks.is_empty());
        assert_ne!(art_after(&mut rig, 200).unwrap(), standing);
        let roars = rig.cues.try_iter().filter(|cue| matches!(cue, Cue::Effect(_, Effect::Rocket)));
        assert_eq!((roars.count(), rig.dialog()), (1, None));
        rig.tap("Enter");
        assert!(rig.dialog().is_some());
        seen.push(standing);
    }
}

#[test]
fn the_panels_count_fours_burn_and_pace() {
    // A bar fills a row of this well, and a square four rows.
    let rules = "[well]\nwidth = 4\n[randomizer]\npicker = 'bag'\n[progress]\nstage = [{ lines = 50 }]\n\
        [scoring]\nclears = { kind = 'table', lines = [100, 0, 0, 900] }\n\
        [[piece]]\nname = 'bar'\nshape = '####'\n[[piece]]\nname = 'square'\nshape = '####/####/####/####'";
    let mut rig = playing(rules, PANELS);
    assert_eq!(rig.figure("Fours (TRT)"), "-");
    let mut burns = Vec::new();
    for _ in 0..2 {
        let size = rig.cells(0, Role::Active).len();
        rig.tap("Up");
        rig.frames(30);
        burns.push((size, rig.figure("Burn")));
    }
    burns.sort();
    assert_eq!(burns, [(4, "1".into()), (16, "0".into())]);
    assert_eq!(
        [rig.figure("Fours (TRT)"), rig.figure("Score"), rig.figure("Pace")],
        ["80%", "1,000", "10,000"]
    );
}

#[test]
fn pace_keeps_to_the_cap_and_in_a_race_is_a_time() {
    let after_a_line = |more: &str| {
        let bars =
            "well.width = 4\nprogress.stage = [{ lines = 50 }]\npiece = [{ name = 'bar', shape = '####' }]";
        let scoring = "scoring.clears = { kind = 'table', lines = [100] }";
        let mut rig = playing(&format!("{bars}\n{scoring}\n{more}"), PANELS);
        rig.tap("Up");
        rig.frames(57);
        rig.figure("Pace")
    };
    assert_eq!(
        ["", "scoring.cap = 999", "progress.ranking = 'time'"].map(after_a_line),
        ["5,000", "999", "0:50.00"]
    );
}

#[test]
fn pieces_a_second_are_over_the_whole_game() {
    let mut rig = playing("extends = 'modern'", "display.panels.rate = true");
    for _ in 0..3 {
        rig.tap("Space");
        rig.frames(39);
    }
    assert_eq!((rig.figure("Time"), rig.figure("Pieces/s")), ("0:02.00".into(), "1.50".into()));
}

#[test]
fn the_panels_show_charge_and_taps() {
    let mut rig = playing("extends = 'nes'", PANELS);
    for _ in 0..3 {
        rig.tap("Right");
        rig.frames(5);
    }
    assert_eq!(rig.figure("Taps"), "12.0 Hz");
    rig.key("Left", true);
    rig.frames(8);
    assert_eq!(rig.figure("DAS"), "7/16");
}

#[test]
fn pieces_and_drought_are_counted_as_they_enter_and_again_after_a_seek() {
    let rules = resolved("nes", Choices::default());
    let mut start = Start::chosen(&rules, Some(29));
    start.queue = ["T", "I", "T", "O"].map(|name| rules.kind_named(name).unwrap()).into();
    let game = Match::solo(Setup::new(rules, Handling::default(), 1, start).unwrap());
    let mut recorder = Recorder::new(game, About::new("nes", Choices::default(), 0));
    while recorder.game().view(PlayerId::FIRST).pieces() < 3
        || recorder.game().view(PlayerId::FIRST).active().is_none()
    {
        recorder.step(&[], &mut |_, _| {});
    }
    let mut display = DisplaySettings::default();
    display.panels.drought = true;
    let mut replay = Live::of_replay(recorder.replay(), &Sound::default());
    replay.seek(recorder.game().tick());
    let well = replay.well(PlayerId::FIRST, &display);
    assert_eq!(counts(&well), ["002", "000", "000", "001", "000", "000", "001"]);
    assert_eq!(value(&well, "Drought"), Some("2"));
    // A spectator who comes late has not seen the first pieces.
    let (view, unseen) =
        (recorder.game().view(PlayerId::FIRST), Statistics::new(recorder.game().setup(PlayerId::FIRST)));
    let unwatched = picture::well(&view, &unseen, &Animation::default(), &display);
    assert_eq!(counts(&unwatched), ["-"; 7]);
    assert_eq!(value(&unwatched, "Drought"), Some("-"));
}

#[test]
fn a_key_hides_the_next_piece() {
    let mut rig = Rig::playing("nes");
    let shown =
        |rig: &Rig| matches!(&rig.well(0).right[0].items[0], Item::Piece { shape, .. } if shape.width > 0);
    for expected in [false, true] {
        rig.tap("N");
        assert_eq!(shown(&rig), expected);
    }
}

#[test]
fn a_million_has_a_letter_only_with_its_code() {
    let score = |name, value, points| {
        let well = opening(resolved("nes", Choices::default().with_option(name, value)), points);
        self::value(&well, "Score").unwrap().to_owned()
    };
    assert_eq!(score("codes", "ENEOOGEZ", 999_999), "999,999");
    assert_eq!(score("codes", "ENEOOGEZ", 1_002_030), "A02,030");
    assert_eq!(score("codes", "ENEOOGEZ", 1_499_999), "E99,999");
    assert_eq!(score("uncapped", "on", 1_002_030), "1,002,030");
}

#[test]
fn b_type_garbage_has_the_colours_of_the_level() {
    let choices = Choices::default().with_option("type", "b").with_option("height", "5");
    let blocks = opening(resolved("nes", choices), 0).field.blocks;
    assert!(blocks.len() > 30 && blocks.iter().all(|block| block.tile.style != BlockStyle::Bevel));
}

#[test]
fn each_goal_is_shown() {
    for (preset, mode, label, expected) in [
        ("nes", "sprint", "Lines left", "40"),
        ("modern", "ultra", "Time left", "2:00.00"),
        ("tgm1", "dig", "Rows left", "10"),
        ("ace-ars", "marathon", "Lines left", "150"),
        ("ace-ars", "marathon", "Level time", "2:00.00"),
        ("tgm1", "marathon", "Level", "0/100"),
        ("tgm1", "marathon", "Grade", "9"),
        ("tgm1", "marathon", "Next at", "400"),
    ] {
        let well = opening(resolved(preset, Choices::default().with_mode(mode)), 0);
        assert_eq!(value(&well, label), Some(expected), "{preset} {mode}");
    }
}

#[test]
fn a_section_is_marked_cool_or_regret() {
    for (times, label) in [("cool = [60]", "000 Cool"), ("cool = []\nregret = [0]", "000 Regret")] {
        let rules = format!(
            "extends = 'tgm3'\nwell.width = 4\nprogress.levels.section = 4\nrandomizer.never_first = []\n\
             randomizer.picker = 'bag'\n[progress.grades]\ncool_level = 2\n{times}\n[[piece]]\nname = 'I'\nshape = '####'"
        );
        let mut rig = playing(&rules, "");
        for _ in 0..3 {
            rig.key("Down", true);
            rig.frames(110);
            rig.key("Down", false);
            rig.frames(1);
        }
        assert!(value(&rig.well(0), label).is_some(), "{:?}", rig.well(0).right);
    }
}

#[test]
fn credits_rise_while_the_blocks_fade() {
    let mut rig =
        playing("extends = 'modern'\nprogress.stage = [{ roll = true, frames = 900, fade = 30 }]", "");
    rig.tap("Up");
    rig.frames(10);
    let (stack, first) = (rig.cells(0, Role::Stack), rig.well(0).field.credits[0].clone());
    rig.frames(30);
    assert_eq!((stack.len(), rig.cells(0, Role::Stack).len()), (4, 0));
    assert!(first.text == "Stackwell" && rig.well(0).field.credits[0].y > first.y);
}

#[test]
fn the_song_quickens_with_the_stack_and_each_preview_has_its_sound() {
    assert!(topped_out("[]").cues.try_iter().any(|cue| cue == Cue::Hurry(true)));
    let previews =
        |rig: Rig| rig.cues.try_iter().any(|cue| matches!(cue, Cue::Effect(_, Effect::Preview { .. })));
    assert_eq!(["tgm1", "modern"].map(Rig::playing).map(previews), [true, false]);
}

#[test]
fn the_facings_of_a_piece_share_one_grid() {
    let rules = resolved("nes", Choices::default());
    let shapes = picture::facings(&rules, rules.kind_named("S").unwrap(), &DisplaySettings::default());
    let drawn: Vec<String> = (shapes.iter())
        .map(|shape| {
            shape.tiles.iter().map(|it| if it.2.style == BlockStyle::Faint { '.' } else { '#' }).collect()
        })
        .collect();
    // Three rows of three, from the bottom.
    assert_eq!(drawn, ["##..##...", "..#.##.#."]);
}

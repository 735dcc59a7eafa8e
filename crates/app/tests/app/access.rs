//! Playing without colour, without flashes, and with a screen reader.

use std::collections::HashSet;

use stackwell_app::{
    Pick,
    scene::{Mark, Rgb, Role, Tile, Value},
};
use stackwell_engine::{Block, spec::Hue};
use stackwell_records::{BlockMarks, DisplaySettings, SettingsFile};
use stackwell_rules::{Choices, RuleFile};

use crate::rig::Rig;

/// Full colour vision, and Machado, Oliveira and Fernandes's (2009) matrices for the loss of each kind of cone.
const EYES: [[[f32; 3]; 3]; 4] = [
    [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
    [[0.1523, 1.0526, -0.2049], [0.1145, 0.7863, 0.0992], [-0.0039, -0.0481, 1.0520]],
    [[0.3673, 0.8606, -0.2280], [0.2801, 0.6725, 0.0474], [-0.0118, 0.0429, 0.9689]],
    [[1.2555, -0.0767, -0.1788], [-0.0784, 0.9308, 0.1476], [0.0047, 0.6914, 0.3039]],
];
/// The two steps from linear sRGB to Oklab, in which 0.02 is just noticeable.
const TO_CONES: [[f32; 3]; 3] =
    [[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.6300]];
const TO_OKLAB: [[f32; 3]; 3] =
    [[0.2105, 0.7936, -0.0041], [1.9780, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]];

fn seen(colour: Rgb, eye: [[f32; 3]; 3]) -> [f32; 3] {
    let times =
        |matrix: [[f32; 3]; 3], by: [f32; 3]| matrix.map(|row| (0..3).map(|at| row[at] * by[at]).sum());
    let linear = colour.map(|channel| ((f32::from(channel) / 255.0 + 0.055) / 1.055).powf(2.4));
    let shown = times(eye, linear).map(|channel: f32| channel.clamp(0.0, 1.0));
    times(TO_OKLAB, times(TO_CONES, shown).map(f32::cbrt))
}

/// How far apart the most alike of `tiles` are, for the eye that does worst.
fn least_difference(tiles: &[Tile]) -> f32 {
    let mut least = f32::MAX;
    for eye in EYES {
        let seen: Vec<_> = tiles.iter().map(|tile| seen(tile.color, eye)).collect();
        for (index, one) in seen.iter().enumerate() {
            for other in &seen[..index] {
                least = least.min((0..3).map(|at| (one[at] - other[at]).powi(2)).sum::<f32>().sqrt());
            }
        }
    }
    least
}

/// The name and a block of each piece, or of each colour where those are dealt.
fn pieces(preset: &str, display: &DisplaySettings) -> (Vec<String>, Vec<Tile>) {
    let rules = RuleFile::preset(preset).unwrap().resolve(&Choices::default()).unwrap();
    if rules.has_colours() {
        let tiles = stackwell_picture::Tiles::new(&rules, 0, display);
        return Hue::ALL.map(|hue| (format!("{hue:?}"), tiles.block(Block::Colour(hue)))).into_iter().unzip();
    }
    let tile = |kind| {
        let tiles = stackwell_picture::facings(&rules, kind, display).swap_remove(0).tiles;
        tiles.into_iter().map(|(.., tile)| tile).find(|tile| tile.letter.is_some()).unwrap()
    };
    rules.pieces().iter().zip(rules.kinds()).map(|(piece, kind)| (piece.name().into(), tile(kind))).unzip()
}

#[test]
fn the_colour_blind_palette_keeps_seven_pieces_apart_for_every_eye() {
    let mut display = DisplaySettings::default();
    assert!(least_difference(&pieces("modern", &display).1) < 0.03);
    display.colour_blind = true;
    for preset in stackwell_rules::presets() {
        let tiles = pieces(preset, &display).1;
        let least = least_difference(&tiles[..tiles.len().min(7)]);
        assert!(least > 0.13, "{preset}: {least}");
    }
}

#[test]
fn a_red_piece_stays_red() {
    let mut display = DisplaySettings::default();
    display.colour_blind = true;
    for (preset, red) in [("modern", "Z"), ("tgm1", "I")] {
        let (names, tiles) = pieces(preset, &display);
        assert_eq!(tiles[names.iter().position(|name| name == red).unwrap()].color, [193, 40, 37]);
    }
}

#[test]
fn each_piece_has_its_own_pattern_and_keeps_it_from_game_to_game() {
    let mut display = DisplaySettings::default();
    display.marks = BlockMarks::Patterns;
    for preset in stackwell_rules::presets() {
        let (names, tiles) = pieces(preset, &display);
        let character = |tile: &Tile| match tile.mark {
            Some(Mark::Pattern(pattern)) => pattern.character(),
            None if let Some(emblem) = tile.emblem => emblem.symbol(),
            other => panic!("{preset} has {other:?}"),
        };
        assert_eq!(tiles.iter().map(character).collect::<HashSet<_>>().len(), names.len(), "{preset}");
        let bar = names.iter().position(|name| name == "I");
        assert!(bar.is_none_or(|bar| character(&tiles[bar]) == '='), "{preset}");
    }
}

#[test]
fn the_page_changes_the_game_and_is_remembered() {
    let mut rig = Rig::new();
    rig.app.set_windowed();
    ["Settings", "Accessibility", "Colour-blind palette", "On each block", "Flashes and motion"]
        .into_iter()
        .for_each(|row| rig.click(row));
    assert_eq!(rig.selected().1, Value::Choice("Off".into()));
    rig.pick("Interface size", Pick::Slide(0.6));
    rig.tap("Right Right Right");
    assert_eq!(rig.app.interface_size(), 2.0);

    let rig = rig.relaunch().launch("nes").begun();
    let display = SettingsFile::open(&*rig.store).1.display;
    assert_eq!((display.flash, display.shake, display.colour_blind), (false, false, true));
    let active = rig.well(0).field.blocks.into_iter().find(|block| block.role == Role::Active).unwrap();
    assert!(matches!(active.tile.mark, Some(Mark::Pattern(_))));
}

#[test]
fn a_size_out_of_range_is_brought_within_it() {
    for (written, size) in [(0, 0.75), (9000, 2.0)] {
        assert_eq!(
            Rig::with_settings(&format!("display.interface_size = {written}")).app.interface_size(),
            size
        );
    }
}

#[test]
fn a_system_that_asks_for_calm_gets_it_until_the_player_has_chosen() {
    for (settings, flashes) in [("", false), ("sound.music = 2", true)] {
        let mut rig = Rig::with_settings(settings);
        rig.app.prefer_calm();
        let rig = rig.relaunch();
        assert_eq!(SettingsFile::open(&*rig.store).1.display.flash, flashes);
    }
}

#[test]
fn a_screen_reader_is_told_the_screen_the_row_and_the_figures() {
    let mut rig = Rig::new();
    rig.click("Settings");
    rig.pick("Music", Pick::Hover);
    let scene = rig.app.scene();
    let menu = scene.menu().unwrap();
    assert_eq!(
        (scene.news(), menu.rows[menu.selected].words()),
        (vec!["Settings".into()], "Music: 7".into())
    );
    let mut rig = Rig::playing("modern");
    assert!(rig.app.scene().details().contains(&"Lines: 0".into()));
    rig.tap("Escape");
    assert_eq!(rig.app.scene().name(), "Paused");
}

#[test]
fn a_result_is_the_message_of_its_box() {
    let mut rig = Rig::playing("modern");
    rig.play_to_the_end("Space", "Down");
    rig.details();
    let scene = rig.app.scene();
    assert_eq!(scene.name(), "Game over");
    assert!(scene.message()[0].starts_with("Good try! Score: "), "{:?}", scene.message());
    assert!(scene.message().contains(&"Finesse faults: 0".into()));
    assert!(!scene.details().contains(&"Finesse faults: 0".into()));
}

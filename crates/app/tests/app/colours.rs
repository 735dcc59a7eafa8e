//! What the games that clear by colour look and sound like.

use std::collections::HashSet;

use stackwell_app::scene::{Block, BlockStyle, Element, Emblem, Field, Hand, Role, Scene, Well};
use stackwell_engine::{Block as Made, spec::Hue};
use stackwell_picture::Tiles;
use stackwell_records::DisplaySettings;
use stackwell_sound::{Cue, Effect, EffectSet};

use crate::{looks::playing, wells::Watched};

/// A red pair dropped where it enters sets off a chain of two, which empties the well.
const CHAIN: &str = "start = { board = \"G.....\\nRR....\\nGGG...\", queue = 'RR' }";

fn at(field: &Field, place: (u8, u8), role: Role) -> Block {
    *field.blocks.iter().find(|it| (it.x, it.y) == place && it.role == role).expect("a block")
}

/// The field on each of the next frames, with Down held until the piece locks.
fn film(mut game: Watched, frames: usize) -> Vec<Field> {
    let mut fields = Vec::new();
    for _ in 0..frames {
        game.step(if game.game.view(&game.setup).pieces() == 0 { 'D' } else { '-' });
        fields.push(game.well().field);
    }
    fields
}

fn scene(well: Well) -> Scene {
    Scene { body: vec![Element::Well(well)], ..Scene::default() }
}

#[test]
fn the_way_of_clearing_chooses_the_style_and_each_colour_has_its_own_emblem() {
    for (preset, keys, style) in [
        ("pairs", "", BlockStyle::Blob),
        ("capsules", "", BlockStyle::Pill),
        ("triples", "", BlockStyle::Gem),
        ("swap", "", BlockStyle::Panel),
        ("grab", "", BlockStyle::Bead),
        ("triples", "clearing.by = { kind = 'groups' }", BlockStyle::Blob),
    ] {
        let game = Watched::new(preset, keys);
        let tiles = Tiles::new(game.setup.rules(), 0, &DisplaySettings::default());
        let made = Hue::ALL.map(Made::Colour).into_iter().chain([Made::Wild, Made::Garbage(0)]);
        assert_eq!(made.filter_map(|it| tiles.block(it).emblem).collect::<HashSet<_>>().len(), 8);
        assert_eq!(
            [Made::Colour(Hue::Red), Made::Germ(Hue::Red)].map(|it| tiles.block(it).style),
            [style, BlockStyle::Germ]
        );
    }
}

#[test]
fn only_touching_blocks_of_one_colour_join() {
    let field = Watched::new("pairs", CHAIN).well().field;
    let joins = |place| at(&field, place, Role::Stack).tile.joins;
    assert!(joins((1, 0)).left && joins((1, 0)).right && !joins((1, 0)).up);
    assert!(joins((0, 1)).right && !joins((0, 1)).up && !joins((0, 1)).down);
    assert_eq!(field.fatal, [(2, 11)]);
}

#[test]
fn the_ghost_shows_where_each_half_of_a_pair_will_land() {
    let game =
        Watched::new("pairs", "start = { board = \"..G...\\n..G...\", queue = 'RB YG' }").play("20- A");
    let well = game.well();
    let emblems = [(2, 2), (3, 0)].map(|place| at(&well.field, place, Role::Ghost).tile.emblem);
    assert_eq!(emblems, [Some(Emblem::Heart), Some(Emblem::Circle)]);
    let scene = scene(well);
    assert!(scene.news().contains(&"Column 3: red, blue".into()), "{:?}", scene.news());
    for line in ["green over yellow", "Column 3, from the top: green, green"] {
        assert!(scene.details().contains(&line.into()), "{:?}", scene.details());
    }
}

#[test]
fn a_chain_lights_pops_falls_and_is_counted() {
    let fields = film(Watched::new("pairs", CHAIN), 260);
    let has = |test: fn(&Block) -> bool| fields.iter().position(|it| it.blocks.iter().any(test)).unwrap();
    let order = [has(|it| it.glow > 0.6), has(|it| it.size < 0.5), has(|it| it.lift < 0.0)];
    assert!(order.is_sorted(), "{order:?}");
    let words: HashSet<_> = fields.iter().flat_map(|it| &it.callouts).map(|it| &*it.text).collect();
    assert!(words.contains("Chain 2") && words.contains("All clear!"), "{words:?}");
    assert!(words.iter().all(|it| it.starts_with(['+', 'A']) || *it == "Chain 2"), "{words:?}");
}

#[test]
fn each_link_sounds_a_step_higher_and_calm_settings_keep_the_well_still() {
    let settings = "[display]\nflash = false\nshake = false\npanels = { fours = true, burn = true }";
    let mut rig = playing(&format!("extends = 'pairs'\n{CHAIN}"), settings);
    rig.key("Down", true);
    for frame in 0..260 {
        rig.frames(1);
        if frame == 60 {
            rig.key("Down", false);
        }
        let field = rig.well(0).field;
        assert!(
            field.bursts.is_empty()
                && field.shake == [0.0; 2]
                && field.blocks.iter().all(|it| it.glow <= 0.3)
        );
    }
    let links = rig.cues.try_iter().filter_map(|cue| match cue {
        Cue::Effect(EffectSet::Bubble, Effect::Link { count }) => Some(count),
        _ => None,
    });
    assert_eq!(links.collect::<Vec<_>>(), [1, 2]);
    assert_eq!(["Chain", "Longest"].map(|it| rig.well(0).right[1].value(it) == Some("2")), [true; 2]);
    assert!(
        rig.well(0)
            .left
            .iter()
            .all(|card| ["Fours (TRT)", "Burn", "Lines"].iter().all(|it| card.value(it).is_none()))
    );
}

#[test]
fn nuisance_waits_over_the_well_and_then_falls_from_there() {
    let mut game = Watched::new("pairs", "");
    game.game.receive(&game.setup, 44);
    let field = game.well().field;
    assert_eq!((field.nuisance, field.incoming), (44, 8));
    assert_eq!(field.tray().collect::<Vec<_>>(), [2, 1, 1, 0, 0]);
    let fields = film(game, 110);
    let lowest = |field: &Field| {
        let stones = field.blocks.iter().filter(|it| it.tile.style == BlockStyle::Stone);
        stones.map(|it| f32::from(it.y) + it.lift).reduce(f32::min)
    };
    let heights: Vec<_> = fields.iter().filter_map(lowest).collect();
    assert!(
        heights[0] >= 12.0 && heights.last() == Some(&0.0) && heights.iter().rev().is_sorted(),
        "{heights:?}"
    );
    assert_eq!(fields[109].nuisance, 14);
}

#[test]
fn germs_are_counted_down() {
    let game = Watched::new("capsules", "");
    assert_eq!((game.value("Germs left").as_deref(), game.value("Germs cleared")), (Some("4"), None));
}

#[test]
fn a_swap_slides_and_the_stack_rises_with_its_next_row() {
    let mut game = Watched::new("swap", "start.board = '..RG..'").play("100-");
    let field = game.well().field;
    assert_eq!((field.hand, field.next_row.len()), (Some(Hand::Swap { x: 2, y: 0 }), 6));
    assert!((0.1..0.11).contains(&field.risen()) && field.fatal.is_empty(), "{}", field.risen());
    assert!(scene(game.well()).news().contains(&"Column 3, row 1: red, green".into()));
    game.step('A');
    let [left, right] = [2, 3].map(|x| at(&game.well().field, (x, 0), Role::Stack));
    assert!(left.tile.emblem == Some(Emblem::Triangle) && left.slide > 0.5 && right.slide == -left.slide);
    assert_eq!(game.value("Stop").unwrap(), "0.0");
}

#[test]
fn grabbed_blocks_hang_from_the_ceiling_over_the_grabber() {
    let game = Watched::new("grab", "cursor.rows.frames = 0\nstart.board = \"...G...\\n...R...\\n...R...\"")
        .play("-");
    let field = game.well().field;
    assert!(field.hangs && field.height == 13);
    assert_eq!(field.hand, Some(Hand::Grab { x: 3, reach: 9, carried: None }));
    let [top, middle] = [12, 11].map(|y| at(&field, (3, y), Role::Stack).tile);
    assert!(top.emblem == Some(Emblem::Triangle) && middle.joins.down && !middle.joins.up);
    let news = scene(game.play("D").well()).news();
    assert!(news.contains(&"Column 4: green. Carrying 2 red".into()), "{news:?}");
}

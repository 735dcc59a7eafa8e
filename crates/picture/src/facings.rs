//! Diagrams of how a piece turns, drawn from the rules alone. Each is a [`Shape`] on a faint grid.

use stackwell_engine::{Kind, Placement, Rules};
use stackwell_records::DisplaySettings;

use crate::{Tiles, tiles::GREY};
use stackwell_scene::{BlockStyle, Shape, Tile};

type Cells = Vec<(i32, i32, Tile)>;

/// Every facing of a piece, clockwise from the one in which it enters, and then those of its mirror image.
/// They share one grid, so that they show how the piece moves as it turns.
pub fn facings(rules: &Rules, kind: Kind, display: &DisplaySettings) -> Vec<Shape> {
    let tiles = Tiles::new(rules, rules.spec().progress.first_level, display);
    let count = rules.piece(kind).facings().len() as u8;
    on_one_grid((0..count).map(|facing| tiles.piece(Placement { kind, facing, x: 0, y: 0 })).collect())
}

/// For each of `tries`, the piece there, over an outline of where it came `from`.
pub fn turns(rules: &Rules, from: Placement, tries: &[Placement], display: &DisplaySettings) -> Vec<Shape> {
    let tiles = Tiles::new(rules, rules.spec().progress.first_level, display);
    let outline = |(x, y, tile)| (x, y, Tile { style: BlockStyle::Outline, ..tile });
    let before: Cells = tiles.piece(from).into_iter().map(outline).collect();
    on_one_grid(tries.iter().map(|&at| [tiles.piece(at), before.clone()].concat()).collect())
}

/// Where two tiles of a picture share a cell, the earlier shows.
fn on_one_grid(pictures: Vec<Cells>) -> Vec<Shape> {
    let span = |along: fn(&(i32, i32, Tile)) -> i32| {
        let places = pictures.iter().flatten().map(along);
        places.clone().min().unwrap_or(0)..places.max().unwrap_or(0) + 1
    };
    let (columns, rows) = (span(|cell| cell.0), span(|cell| cell.1));
    let empty = Tile { color: GREY, style: BlockStyle::Faint, ..Tile::default() };
    let draw = |cells: &Cells| {
        let places = rows.clone().flat_map(|y| columns.clone().map(move |x| (x, y)));
        let tiles = places.map(|(x, y)| {
            let tile = cells.iter().find(|cell| (cell.0, cell.1) == (x, y)).map_or(empty, |cell| cell.2);
            ((x - columns.start) as u8, (y - rows.start) as u8, tile)
        });
        Shape { width: columns.len() as u8, height: rows.len() as u8, tiles: tiles.collect() }
    };
    pictures.iter().map(draw).collect()
}

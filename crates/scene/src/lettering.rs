//! Large letters made of blocks, for the logo and the countdown.

use crate::{Rgb, Shape, Tile};

const HEIGHT: u8 = 5;
const LETTERS: [(char, &str); 11] = [
    ('S', "###/#../###/..#/###"),
    ('T', "###/.#./.#./.#./.#."),
    ('A', "###/#.#/###/#.#/#.#"),
    ('C', "###/#../#../#../###"),
    ('K', "#.#/#.#/##./#.#/#.#"),
    ('W', "#...#/#...#/#.#.#/#.#.#/#####"),
    ('E', "###/#../##./#../###"),
    ('L', "#../#../#../#../###"),
    ('1', ".#./##./.#./.#./###"),
    ('2', "###/..#/###/#../###"),
    ('3', "###/..#/.##/..#/###"),
];
const COLORS: [Rgb; 7] = [
    [255, 188, 66],
    [234, 67, 75],
    [162, 85, 232],
    [61, 108, 240],
    [46, 201, 230],
    [76, 201, 80],
    [245, 143, 43],
];

impl Shape {
    /// A block of `color` for each `#` of `drawing`, whose rows are parted by `/` and go from the top.
    pub fn drawn(drawing: &str, color: Rgb) -> Self {
        let rows = drawing.rsplit('/').zip(0..);
        let tile = Tile { color, ..Tile::default() };
        let tiles =
            rows.clone().flat_map(|(row, y)| row.match_indices('#').map(move |(x, _)| (x as u8, y, tile)));
        let width = drawing.find('/').unwrap_or(drawing.len()) as u8;
        Self { width, height: rows.count() as u8, tiles: tiles.collect() }
    }

    /// The game's name.
    pub fn logo() -> Self {
        Self::lettering("STACKWELL").unwrap_or_default()
    }

    /// `text` in blocks, if it is a short word whose letters are all here.
    pub fn lettering(text: &str) -> Option<Self> {
        if !(1..=12).contains(&text.len()) {
            return None;
        }
        let (mut tiles, mut left) = (Vec::new(), 0);
        for (letter, color) in text.chars().zip(COLORS.into_iter().cycle()) {
            let (_, drawing) = LETTERS.iter().find(|known| known.0 == letter)?;
            let tile = Tile { color, letter: Some(letter), ..Tile::default() };
            for (row, y) in drawing.rsplit('/').zip(0..) {
                tiles.extend(row.chars().zip(left..).filter(|cell| cell.0 == '#').map(|(_, x)| (x, y, tile)));
            }
            left += drawing.find('/')? as u8 + 1;
        }
        Some(Self { width: left - 1, height: HEIGHT, tiles })
    }
}

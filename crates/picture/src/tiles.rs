//! What a rule set's blocks and pieces look like.

use stackwell_engine::{
    Block, Kind, Placement, Rules,
    spec::{ClearGravity, Colour, Effect, GhostStyle},
};
use stackwell_records::{BlockMarks, DisplaySettings};

use crate::access;
use stackwell_scene::{BlockStyle, Joins, Mark, Pattern, Rgb, Shape, Tile, theme};

pub(crate) const GREY: Rgb = [112, 116, 136];
const BRACKET: Rgb = [216, 228, 216];

pub struct Tiles<'a> {
    rules: &'a Rules,
    level: u32,
    lettered: bool,
    /// The colour-blind palette's colour for each kind of piece, if the player has asked for it.
    colours: Option<Vec<Rgb>>,
    patterns: Option<Vec<Pattern>>,
}

impl<'a> Tiles<'a> {
    pub fn new(rules: &'a Rules, level: u32, display: &DisplaySettings) -> Self {
        Self {
            rules,
            level,
            lettered: display.marks == BlockMarks::Letters,
            colours: display.colour_blind.then(|| access::colours(rules)),
            patterns: (display.marks == BlockMarks::Patterns).then(|| access::patterns(rules)),
        }
    }

    pub fn block(&self, block: Block) -> Tile {
        let (kind, style) = match block {
            Block::Piece(kind) => (Some(kind), self.rules.piece(kind).tile()),
            Block::Garbage(style) => (None, style),
            Block::Fixed => return Tile { color: theme::WALL, style: BlockStyle::Wall, ..Tile::default() },
            Block::Bracket => return Tile { color: BRACKET, style: BlockStyle::Bracket, ..Tile::default() },
            Block::Item(effect) => return item(effect),
            Block::Colour(_) | Block::Germ(_) | Block::Wild => (None, 0),
        };
        let piece = kind.map(|kind| self.rules.piece(kind));
        let (color, style) = match (self.level_colours(), style) {
            _ if let Some(colours) = &self.colours => {
                (kind.map_or(GREY, |kind| colours[kind]), BlockStyle::Bevel)
            }
            (None, _) | (_, 0) => (piece.map_or(GREY, |piece| rgb(piece.colour())), BlockStyle::Bevel),
            (Some([_, second]), 1) => (second, BlockStyle::Rimmed),
            (Some([first, _]), 2) => (first, BlockStyle::Glint),
            (Some([_, second]), _) => (second, BlockStyle::Glint),
        };
        let initial = piece.and_then(|piece| piece.name().chars().next());
        let letter = initial.filter(char::is_ascii_graphic).map(|it| it.to_ascii_uppercase());
        let pattern = self.patterns.as_ref().zip(kind).map(|(all, kind)| Mark::Pattern(all[kind]));
        let mark = pattern.or(letter.filter(|_| self.lettered).map(Mark::Letter));
        Tile { color, style, joins: Joins::default(), letter, mark }
    }

    /// The level's two colours, in rules that have them.
    pub(crate) fn level_colours(&self) -> Option<[Rgb; 2]> {
        let by_level = &self.rules.spec().look.level_colours;
        by_level.get(self.level as usize % by_level.len().max(1)).map(|pair| pair.map(rgb))
    }

    /// The cells of a piece and their tiles, joined if the rules keep pieces whole.
    pub fn piece(&self, at: Placement) -> Vec<(i32, i32, Tile)> {
        self.piece_of(at, Block::Piece(at.kind))
    }

    /// As [`Tiles::piece`], for one that is made of `block`.
    pub(crate) fn piece_of(&self, at: Placement, block: Block) -> Vec<(i32, i32, Tile)> {
        self.cells(at, block, self.rules.spec().clearing.gravity != ClearGravity::Rows)
    }

    pub(crate) fn ghost(&self, at: Placement, block: Block) -> Vec<(i32, i32, Tile)> {
        let style = match self.rules.spec().look.ghost {
            GhostStyle::Dotted => BlockStyle::Dotted,
            // In a terminal, an outline looks like brackets.
            GhostStyle::Outline if block != Block::Bracket => BlockStyle::Outline,
            _ => BlockStyle::Faint,
        };
        let cells = self.cells(at, block, style != BlockStyle::Faint).into_iter();
        cells.map(|(x, y, tile)| (x, y, Tile { style, mark: None, ..tile })).collect()
    }

    /// The fixed cell at `x`, `y`, which runs into its like and into the well's own walls.
    pub fn fixed(&self, x: u8, y: u8, is_fixed: impl Fn(u8, u8) -> bool) -> stackwell_scene::Block {
        let well = self.rules.well();
        let joins = Joins {
            left: x == 0 || is_fixed(x - 1, y),
            right: x + 1 == well.width || is_fixed(x + 1, y),
            up: y + 1 < well.height && is_fixed(x, y + 1),
            down: y == 0 || is_fixed(x, y - 1),
        };
        let tile = Tile { joins, ..self.block(Block::Fixed) };
        stackwell_scene::Block::new(x, y, tile, stackwell_scene::Role::Fixed)
    }

    /// A white line round a place that is being pointed out.
    pub fn outline(&self, at: Placement) -> Vec<stackwell_scene::Block> {
        self.marked(at, BlockStyle::Outline, [255; 3])
    }

    /// A piece in red, where it should not have gone.
    pub fn misplaced(&self, at: Placement) -> Vec<stackwell_scene::Block> {
        self.marked(at, BlockStyle::Flat, [200, 36, 48])
    }

    fn marked(&self, at: Placement, style: BlockStyle, color: Rgb) -> Vec<stackwell_scene::Block> {
        let block = |(x, y, tile)| {
            stackwell_scene::Block::new(
                x as u8,
                y as u8,
                Tile { style, color, mark: None, ..tile },
                stackwell_scene::Role::Ghost,
            )
        };
        self.cells(at, Block::Piece(at.kind), true).into_iter().map(block).collect()
    }

    fn cells(&self, at: Placement, block: Block, joined: bool) -> Vec<(i32, i32, Tile)> {
        let tile = self.block(block);
        let cells: Vec<_> = self.rules.cells(at).collect();
        let has = |x, y| joined && cells.contains(&(x, y));
        let joins = |x, y| Joins {
            left: has(x - 1, y),
            right: has(x + 1, y),
            up: has(x, y + 1),
            down: has(x, y - 1),
        };
        cells.iter().map(|&(x, y)| (x, y, Tile { joins: joins(x, y), ..tile })).collect()
    }

    /// A piece as it enters the well.
    pub fn shape(&self, kind: Kind) -> Shape {
        self.shape_of(kind, Block::Piece(kind))
    }

    /// As [`Tiles::shape`], for a piece that is made of `block`.
    pub(crate) fn shape_of(&self, kind: Kind, block: Block) -> Shape {
        let cells = self.piece_of(self.rules.piece(kind).entry(), block);
        let left = cells.iter().map(|cell| cell.0).min().unwrap_or(0);
        let bottom = cells.iter().map(|cell| cell.1).min().unwrap_or(0);
        let tiles: Vec<_> =
            cells.iter().map(|&(x, y, tile)| ((x - left) as u8, (y - bottom) as u8, tile)).collect();
        let width = tiles.iter().map(|tile| tile.0 + 1).max().unwrap_or(0);
        Shape { width, height: tiles.iter().map(|tile| tile.1 + 1).max().unwrap_or(0), tiles }
    }

    /// Every piece of the rules.
    pub fn shapes(&self) -> Vec<Shape> {
        self.rules.kinds().map(|kind| self.shape(kind)).collect()
    }
}

/// An item is white, which no piece is, and bears a sign of its effect.
fn item(effect: Effect) -> Tile {
    let sign = match effect {
        Effect::CloseHoles => 'V',
        Effect::Thin => '=',
        _ => '?',
    };
    let mark = Some(Mark::Letter(sign));
    Tile { color: theme::ACCENT, style: BlockStyle::Rimmed, letter: Some(sign), mark, ..Tile::default() }
}

pub(crate) fn rgb(Colour(red, green, blue): Colour) -> Rgb {
    [red, green, blue]
}

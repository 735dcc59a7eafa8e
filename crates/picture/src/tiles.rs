//! What a rule set's blocks and pieces look like.

use stackwell_engine::{
    Block, Dealt, Hues, Kind, Placement, Rules,
    spec::{Colour, Effect, GhostStyle},
};
use stackwell_records::{BlockMarks, DisplaySettings};

use crate::{access, hues};
use stackwell_scene::{BlockStyle, Joins, Mark, Pattern, Rgb, Shape, Tile};

pub(crate) const GREY: Rgb = [112, 116, 136];
const ITEM: Rgb = [255, 188, 66];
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
        if let Some(tile) = self.coloured(block) {
            return tile;
        }
        let (kind, style) = match block {
            Block::Piece(kind) => (Some(kind), self.rules.piece(kind).tile()),
            Block::Garbage(style) => (None, style),
            Block::Fixed => return Tile { color: GREY, style: BlockStyle::Wall, ..Tile::default() },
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
        Tile { color, style, joins: Joins::default(), letter, mark, emblem: None }
    }

    /// A block of rules that deal colours. Its emblem is its pattern, so only a letter is added.
    fn coloured(&self, block: Block) -> Option<Tile> {
        let is_row = matches!(block, Block::Garbage(_)) && !self.rules.has_colours();
        let tile = hues::colour_tile(block).filter(|_| !is_row)?;
        Some(Tile {
            color: block.hue().filter(|_| self.colours.is_some()).map_or(tile.color, access::dealt),
            style: if matches!(block, Block::Colour(_)) { hues::style(self.rules) } else { tile.style },
            mark: block.hue().filter(|_| self.lettered).map(|hue| Mark::Letter(hue.letter())),
            ..tile
        })
    }

    /// Joins the touching blocks of one colour in a stack, where the rules' style has them join.
    pub fn join(blocks: &mut [stackwell_scene::Block]) {
        hues::join(blocks, u8::MAX);
    }

    /// Colours to show a kind of piece in: the rules' own in turn, from the `first`.
    fn sample(&self, kind: Kind, first: usize) -> Hues {
        let blocks = self.rules.cells(self.rules.piece(kind).entry()).count();
        self.rules.spec().colours.hues.iter().copied().cycle().skip(first).take(blocks).collect()
    }

    /// The level's two colours, in rules that have them.
    pub(crate) fn level_colours(&self) -> Option<[Rgb; 2]> {
        let by_level = &self.rules.spec().look.level_colours;
        by_level.get(self.level as usize % by_level.len().max(1)).map(|pair| pair.map(rgb))
    }

    /// The cells of a piece and their tiles, joined if the rules keep pieces whole.
    pub fn piece(&self, at: Placement) -> Vec<(i32, i32, Tile)> {
        self.dealt(at, self.sample(at.kind, 0))
    }

    /// As [`Tiles::piece`], in the colours that it was dealt.
    pub fn dealt(&self, at: Placement, hues: Hues) -> Vec<(i32, i32, Tile)> {
        self.piece_of(at, hues, Block::Piece(at.kind))
    }

    /// As [`Tiles::piece`], for one that is made of `block` unless it has `hues`.
    pub(crate) fn piece_of(&self, at: Placement, hues: Hues, block: Block) -> Vec<(i32, i32, Tile)> {
        let clearing = &self.rules.spec().clearing;
        self.cells(at, hues, block, clearing.gravity.joins() && !clearing.splits)
    }

    pub(crate) fn ghost(&self, at: Placement, hues: Hues, block: Block) -> Vec<(i32, i32, Tile)> {
        let style = match self.rules.spec().look.ghost {
            GhostStyle::Dotted => BlockStyle::Dotted,
            // In a terminal, an outline looks like brackets.
            GhostStyle::Outline if block != Block::Bracket => BlockStyle::Outline,
            _ => BlockStyle::Faint,
        };
        let cells = self.cells(at, hues, block, style != BlockStyle::Faint).into_iter();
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

    /// As [`Tiles::outline`], showing where each of the piece's colours should go.
    pub fn hint(&self, at: Placement, hues: Hues) -> Vec<stackwell_scene::Block> {
        let mut blocks = self.outline(at);
        for (block, (.., tile)) in blocks.iter_mut().zip(self.dealt(at, hues)).filter(|_| !hues.is_empty()) {
            block.tile = Tile { color: tile.color, emblem: tile.emblem, ..block.tile };
        }
        blocks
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
        self.cells(at, Hues::NONE, Block::Piece(at.kind), true).into_iter().map(block).collect()
    }

    fn cells(&self, at: Placement, hues: Hues, block: Block, joined: bool) -> Vec<(i32, i32, Tile)> {
        let tile = |dealt| self.block(if hues.is_empty() { block } else { dealt });
        let cells: Vec<_> = self.rules.blocks(at, hues).map(|(x, y, dealt)| (x, y, tile(dealt))).collect();
        let join = |&(x, y, tile): &(i32, i32, Tile)| {
            let takes = |other: &Tile| joined || hues::flows(&tile) && other.emblem == tile.emblem;
            let has = |x, y| cells.iter().any(|cell| (cell.0, cell.1) == (x, y) && takes(&cell.2));
            let joins =
                Joins { left: has(x - 1, y), right: has(x + 1, y), up: has(x, y + 1), down: has(x, y - 1) };
            (x, y, Tile { joins, ..tile })
        };
        cells.iter().map(join).collect()
    }

    /// A piece as it enters the well.
    pub fn shape(&self, kind: Kind) -> Shape {
        self.dealt_shape(Dealt { kind, hues: self.sample(kind, 0) })
    }

    /// As [`Tiles::shape`], in the colours that it was dealt.
    pub fn dealt_shape(&self, dealt: Dealt) -> Shape {
        self.shape_of(dealt, Block::Piece(dealt.kind))
    }

    /// As [`Tiles::shape`], for a piece that is made of `block`.
    pub(crate) fn shape_of(&self, Dealt { kind, hues }: Dealt, block: Block) -> Shape {
        let cells = self.piece_of(self.rules.piece(kind).entry(), hues, block);
        let left = cells.iter().map(|cell| cell.0).min().unwrap_or(0);
        let bottom = cells.iter().map(|cell| cell.1).min().unwrap_or(0);
        let tiles: Vec<_> =
            cells.iter().map(|&(x, y, tile)| ((x - left) as u8, (y - bottom) as u8, tile)).collect();
        let width = tiles.iter().map(|tile| tile.0 + 1).max().unwrap_or(0);
        Shape { width, height: tiles.iter().map(|tile| tile.1 + 1).max().unwrap_or(0), tiles }
    }

    /// The width and height in which any one of the pieces fits.
    pub fn room(&self) -> (u8, u8) {
        let shapes = self.shapes();
        shapes
            .iter()
            .fold((1, 1), |(width, height), shape| (width.max(shape.width), height.max(shape.height)))
    }

    /// Every piece of the rules, and more of them if that is needed to show every colour.
    /// A game with a cursor has a block of each colour.
    pub fn shapes(&self) -> Vec<Shape> {
        if self.rules.spec().cursor.is_some() {
            let tile = |&hue| vec![(0, 0, self.block(Block::Colour(hue)))];
            let hues = self.rules.spec().colours.hues.iter();
            return hues.map(|hue| Shape { width: 1, height: 1, tiles: tile(hue) }).collect();
        }
        let (mut shapes, mut shown) = (Vec::new(), 0);
        while shapes.is_empty() || shown < self.rules.spec().colours.hues.len() {
            for kind in self.rules.kinds() {
                let hues = self.sample(kind, shown);
                shapes.push(self.dealt_shape(Dealt { kind, hues }));
                shown += hues.len();
            }
        }
        shapes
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
    Tile { color: ITEM, style: BlockStyle::Rimmed, letter: Some(sign), mark, ..Tile::default() }
}

pub(crate) fn rgb(Colour(red, green, blue): Colour) -> Rgb {
    [red, green, blue]
}

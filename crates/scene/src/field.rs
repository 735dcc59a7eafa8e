//! The inside of a well. Places are in cells: x from the left wall, y up from the floor.

use std::time::Duration;

use super::{Emblem, Pattern, Rgb, Tone, theme::Setting, tidy};
use crate::motion::{Burst, Callout, Calm, Ceremony, Herald, Shot};

/// The picture of one well. Only the size, `blocks`, `incoming` and `banner` are needed to play by;
/// the rest is decoration.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Field {
    /// The game that it shows, by which the theme is chosen.
    pub setting: Option<Setting>,
    pub width: u8,
    /// The visible rows.
    pub height: u8,
    /// How many rows above those hold blocks that should be drawn, if there is room.
    pub headroom: u8,
    /// How many times the usual size each cell is drawn, where that is more than once. See [`Field::scale`].
    pub magnified: u8,
    /// The blocks, from back to front.
    pub blocks: Vec<Block>,
    /// Rows of garbage that are waiting to rise.
    pub incoming: u16,
    /// Large words over the middle: the countdown, "Game over".
    pub banner: Option<Banner>,
    /// What was just earned, from the top down. It goes beside the well.
    pub callouts: Vec<Callout>,
    /// Sentences for the painter to wrap, from their row downward. They hide neither the stack nor the piece.
    pub message: Option<Caption>,
    /// The rows that the stack must keep within, where a line is drawn.
    pub limit: Option<u8>,
    /// The columns that are tinted, a bit each.
    pub tinted: u32,
    /// The lines of a credit roll, behind the blocks.
    pub credits: Vec<Caption>,
    /// A picture over the blocks: a curtain, a rocket.
    pub art: Option<Art>,
    pub bursts: Vec<Burst>,
    /// The full rows, a bit each, whose vanishing a burst shows. A painter may draw that in place of their blocks.
    pub clearing: u64,
    pub herald: Option<Herald>,
    pub ceremony: Option<Ceremony>,
    /// Its place in a match, by which other wells' shots find it.
    pub seat: Option<u8>,
    /// The attacks that it has sent.
    pub shots: Vec<Shot>,
    /// How long a run of combos or back-to-backs is going on, from 0 (none) to 1.
    pub streak: f32,
    pub calm: Calm,
    /// Pieces land as they enter.
    pub is_20g: bool,
    /// Its rules lead to that by sections, or begin with it.
    pub is_built_for_20g: bool,
    /// How far the whole well is pushed from its place, right and up.
    pub shake: [f32; 2],
    /// How brightly the background flashes, from 0 to 1.
    pub flash: f32,
    /// How near the stack is to the top, from 0 (no danger) to 1.
    pub danger: f32,
    /// Whether the pointer on its visible rows is reported, as [`Input::Cell`](crate::Input::Cell).
    pub takes_pointer: bool,
    /// The column and row of a cell that the keys move over.
    pub cursor: Option<(u8, u8)>,
    /// The point about which a piece that is being drawn turns.
    pub pivot: Option<[f32; 2]>,
    /// Its blocks are dealt colours, so it cannot be played at a size that has no room for their emblems.
    pub by_colour: bool,
    /// Blocks that are waiting to fall in from above.
    pub nuisance: u32,
    /// The cells that end the game if they are filled.
    pub fatal: Vec<(u8, u8)>,
    /// The cells that a hint points at.
    pub pointed: Vec<(u8, u8)>,
    /// What the player moves, in a game with no falling piece.
    pub hand: Option<Hand>,
    /// The blocks hang from the ceiling.
    pub hangs: bool,
    /// The row that comes next, from under the floor or over the ceiling. Its blocks have `y` = 0.
    pub next_row: Vec<Block>,
    /// How near that row is, from 0 to 1. See [`Field::risen`].
    pub rise: f32,
}

/// What the player moves, in a game with no falling piece.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Hand {
    /// A frame round this cell and the one on its right.
    Swap { x: u8, y: u8 },
    /// A grabber in row 0, with `reach` empty cells over it, and the blocks that it carries.
    Grab { x: u8, reach: u8, carried: Option<(Tile, u8)> },
}

/// One cell's worth of a piece, wherever it is drawn.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Tile {
    pub color: Rgb,
    pub style: BlockStyle,
    /// The neighbours that it is connected to.
    pub joins: Joins,
    /// The letter of the tile's piece, for where colour cannot tell pieces apart. Garbage has none.
    pub letter: Option<char>,
    /// The letter or pattern that the player's settings put on it, even in colour.
    pub mark: Option<Mark>,
    /// The shape that goes with its dealt colour.
    pub emblem: Option<Emblem>,
}

/// What tells a [`Tile`]'s piece from the others without colour.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    /// One letter, in the middle.
    Letter(char),
    /// A small picture.
    Pattern(Pattern),
}

/// The ways to draw a [`Tile`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum BlockStyle {
    /// A face with four sloping edges.
    #[default]
    Bevel,
    Flat,
    /// Flat colour with a white glint at the top left.
    Glint,
    /// White, with a rim of the colour.
    Rimmed,
    /// Only a line round the edge.
    Outline,
    /// Only dots round the edge.
    Dotted,
    /// The colour, faintly.
    Faint,
    /// Part of the well's own wall.
    Wall,
    /// A pair of square brackets.
    Bracket,
    /// A soft ball with eyes, which flows into those that it joins.
    Blob,
    /// A glass ball, with a rod to those that it joins.
    Bead,
    /// Round, but for the sides on which it is joined.
    Pill,
    /// A jewel, cut in the shape of its emblem.
    Gem,
    /// A square with round corners.
    Panel,
    /// A spiky ball that scowls.
    Germ,
    /// A rough grey lump.
    Stone,
}

/// The sides on which a tile runs into the next.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Joins {
    pub left: bool,
    pub right: bool,
    pub up: bool,
    pub down: bool,
}

/// A tile in a well, at column `x` and row `y`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Block {
    pub x: u8,
    pub y: u8,
    pub tile: Tile,
    pub role: Role,
    /// How far toward white the block is lit, from 0 to 1.
    pub glow: f32,
    /// The block's size, from 1 down to 0 as it is cleared.
    pub size: f32,
    /// How many rows above its place the block is drawn, while it slides there.
    pub lift: f32,
    /// How many columns to the right of its place it is drawn, likewise.
    pub slide: f32,
}

/// What a [`Block`] is part of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Stack,
    /// The piece in play.
    Active,
    /// Where the piece in play would land.
    Ghost,
    /// A cell of the well itself, which never moves or clears.
    Fixed,
}

/// A piece outside a well, measured in cells.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Shape {
    pub width: u8,
    pub height: u8,
    /// The piece's tiles, as column, row from the bottom, and tile.
    pub tiles: Vec<(u8, u8, Tile)>,
}

/// A picture in square dots, stretched over a well's visible rows.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Art {
    /// The dots in rows from the floor up, each from the left. `None` lets the well show through.
    pub rows: Vec<Vec<Option<Rgb>>>,
}

/// Large words over a well.
#[derive(Debug, Clone, PartialEq)]
pub struct Banner {
    pub text: String,
    /// How far the banner's entrance has got, from 0 to 1.
    pub age: f32,
}

/// Words at a row of a well, for a while.
#[derive(Debug, Clone, PartialEq)]
pub struct Caption {
    pub text: String,
    pub tone: Tone,
    /// The row that the words have risen to.
    pub y: f32,
    /// How much of the caption's life has passed, from 0 to 1.
    pub age: f32,
}

impl Banner {
    /// A banner that has been on the screen for `time`.
    pub fn shown_for(text: &str, time: Duration) -> Self {
        const ENTRANCE: Duration = Duration::from_millis(250);
        Self { text: text.into(), age: time.div_duration_f32(ENTRANCE).min(1.0) }
    }
}

impl Block {
    /// A block at rest.
    pub fn new(x: u8, y: u8, tile: Tile, role: Role) -> Self {
        Self { x, y, tile, role, glow: 0.0, size: 1.0, lift: 0.0, slide: 0.0 }
    }
}

impl Field {
    /// How many ordinary cells wide and high each of its cells is.
    pub fn scale(&self) -> u8 {
        self.magnified.max(1)
    }

    /// How far above their rows the blocks and the hand stand. Blocks that hang move a whole row at a time.
    pub fn risen(&self) -> f32 {
        if self.hangs { 0.0 } else { self.rise }
    }

    /// The waiting nuisance as symbols, the largest first: 2 is five rows of it, 1 a row and 0 a block.
    pub fn tray(&self) -> impl Iterator<Item = usize> {
        let row = u32::from(self.width.max(1));
        let counts = [(2, self.nuisance / (5 * row)), (1, self.nuisance / row % 5), (0, self.nuisance % row)];
        counts.into_iter().flat_map(|(symbol, count)| (0..count).map(move |_| symbol))
    }

    pub(super) fn tidy(&mut self) {
        self.callouts.iter_mut().for_each(|callout| tidy(&mut callout.text));
        self.credits.iter_mut().chain(&mut self.message).for_each(|caption| tidy(&mut caption.text));
        self.banner.iter_mut().for_each(|banner| tidy(&mut banner.text));
        self.herald.iter_mut().for_each(|herald| tidy(&mut herald.text));
        self.ceremony.iter_mut().for_each(|ceremony| tidy(&mut ceremony.detail));
    }
}

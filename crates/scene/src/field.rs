//! The inside of a well. Places are in cells: x from the left wall, y up from the floor.

use std::time::Duration;

use super::{Pattern, Tone, tidy};

/// A colour, in sRGB.
pub type Rgb = [u8; 3];

/// A colour's place on the colour wheel, in degrees from red.
pub fn hue(color: Rgb) -> f32 {
    let [red, green, blue] = color.map(f32::from);
    (3_f32.sqrt() * (green - blue)).atan2(2.0 * red - green - blue).to_degrees().rem_euclid(360.0)
}

/// The picture of one well. Only the size, `blocks`, `incoming` and `banner` are needed to play by;
/// the rest is decoration.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Field {
    /// Its columns.
    pub width: u8,
    /// Its visible rows.
    pub height: u8,
    /// How many rows above those hold blocks that should be drawn, if there is room.
    pub headroom: u8,
    /// The blocks, from back to front.
    pub blocks: Vec<Block>,
    /// Rows of garbage that are waiting to rise.
    pub incoming: u16,
    /// Large words over the middle: the countdown, "Game over".
    pub banner: Option<Banner>,
    /// What the last locks earned, the newest last.
    pub callouts: Vec<Callout>,
    /// The lines of a credit roll, behind the blocks.
    pub credits: Vec<Callout>,
    /// A picture over the blocks: a curtain, a rocket.
    pub art: Option<Art>,
    /// Specks of light.
    pub sparks: Vec<Spark>,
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
}

/// One cell's worth of a piece, wherever it is drawn.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Tile {
    /// Its colour.
    pub color: Rgb,
    /// How it is drawn.
    pub style: BlockStyle,
    /// The neighbours that it is of one body with.
    pub joins: Joins,
    /// The letter of its piece, for where colour cannot tell pieces apart. Garbage has none.
    pub letter: Option<char>,
    /// What the player has asked to see on it, even in colour.
    pub mark: Option<Mark>,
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
    /// Flat colour.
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
}

/// The sides on which a tile runs into the next.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Joins {
    /// On the left.
    pub left: bool,
    /// On the right.
    pub right: bool,
    /// Above.
    pub up: bool,
    /// Below.
    pub down: bool,
}

/// A tile in a well.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Block {
    /// Its column.
    pub x: u8,
    /// Its row.
    pub y: u8,
    /// What it looks like.
    pub tile: Tile,
    /// What it is part of.
    pub role: Role,
    /// How far toward white it is lit, from 0 to 1.
    pub glow: f32,
    /// Its size, from 1 down to 0 as it is cleared.
    pub size: f32,
    /// How many rows above its place it is drawn, while it slides there.
    pub lift: f32,
}

/// What a [`Block`] is part of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// The stack.
    Stack,
    /// The piece in play.
    Active,
    /// Where that piece would land.
    Ghost,
}

/// A piece outside a well.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Shape {
    /// The columns that it spans.
    pub width: u8,
    /// The rows that it spans.
    pub height: u8,
    /// Its tiles, as column, row from the bottom, and tile.
    pub tiles: Vec<(u8, u8, Tile)>,
}

/// A picture in square dots, stretched over a well's visible rows.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Art {
    /// Its rows from the floor up, each from the left. `None` lets the well show through.
    pub rows: Vec<Vec<Option<Rgb>>>,
}

/// Large words over a well.
#[derive(Debug, Clone, PartialEq)]
pub struct Banner {
    /// The words.
    pub text: String,
    /// How far through its entrance it is, from 0 to 1.
    pub age: f32,
}

/// A few words that rise from a row and fade.
#[derive(Debug, Clone, PartialEq)]
pub struct Callout {
    /// The words.
    pub text: String,
    /// How much they stand out.
    pub tone: Tone,
    /// The row that they are at now.
    pub y: f32,
    /// How far through its life it is, from 0 to 1.
    pub age: f32,
}

/// A small rectangle of light.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Spark {
    /// Its centre.
    pub at: [f32; 2],
    /// Its width and height.
    pub size: [f32; 2],
    /// Its colour.
    pub color: Rgb,
    /// How solid it is, from 0 to 1.
    pub opacity: f32,
}

impl Banner {
    /// Words that have stood for this long.
    pub fn shown_for(text: &str, time: Duration) -> Self {
        const ENTRANCE: Duration = Duration::from_millis(250);
        Self { text: text.into(), age: time.div_duration_f32(ENTRANCE).min(1.0) }
    }
}

impl Block {
    /// A block at rest.
    pub fn new(x: u8, y: u8, tile: Tile, role: Role) -> Self {
        Self { x, y, tile, role, glow: 0.0, size: 1.0, lift: 0.0 }
    }
}

impl Field {
    /// The cell of a field of `size` columns and rows that is nearest a point. The point is given in parts
    /// of the width from the left, and of the height from the top.
    pub fn cell_at((columns, rows): (u8, u8), across: f32, down: f32) -> (u8, u8) {
        let place = |part: f32, count: u8| ((part * f32::from(count)) as u8).min(count.saturating_sub(1));
        (place(across, columns), rows.saturating_sub(1) - place(down, rows))
    }

    pub(super) fn tidy(&mut self) {
        let callouts = self.callouts.iter_mut().chain(&mut self.credits).map(|callout| &mut callout.text);
        callouts.chain(self.banner.as_mut().map(|banner| &mut banner.text)).for_each(tidy);
    }
}

//! How the game looks and sounds. Each struct here is a table of a theme file, and each field a key.

mod background;
mod blocks;
mod colour;
mod effects;
mod frame;
mod palette;
mod read;
mod songs;

use serde::Deserialize;

pub use self::{
    background::{Background, Image, Ink, Layer, Picture, Scenery},
    blocks::{Blocks, PieceColours, Skin},
    colour::{BLACK, Rgb, WHITE, contrast, hue, luminance, mix},
    effects::{Effect, Effects, Layout, NextPlace, Particle, StackLook, Transition, Vanish},
    frame::{Corners, Frame, Guides, Walls},
    palette::Palette,
    songs::{Songs, Track},
};
use crate::Tile;

/// All that a theme file says, with what it extends.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Theme {
    pub name: String,
    pub description: String,
    pub author: String,
    /// The games, families and traditions whose own theme it is. See [`Setting`].
    pub suits: Vec<String>,
    pub palette: Palette,
    pub blocks: Blocks,
    pub frame: Frame,
    pub background: Background,
    pub effects: Effects,
    pub layout: Layout,
    pub transition: Transition,
    pub songs: Songs,
}

impl Theme {
    /// The colour in which `tile` is drawn.
    pub fn tile_colour(&self, tile: &Tile) -> Rgb {
        self.blocks.colour_of(tile, &self.palette)
    }
}

/// What a theme needs to know of a game.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Setting {
    /// What a theme may name in [`Theme::suits`], the closest first: the game, its family, its tradition.
    pub names: [String; 3],
    /// The section, in a game that has them, or else the level. The first is 0.
    pub stage: u32,
}

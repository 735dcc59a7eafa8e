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
    /// Its name in the list of themes.
    pub name: String,
    /// One line for that list.
    pub description: String,
    /// Who made it.
    pub author: String,
    /// Where it is the game's own theme: a list of games' names, families, or the kinds `classic`, `arcade`,
    /// `modern` and `colour`. The closest match wins, and your themes come before the built-in ones.
    pub suits: Vec<String>,
    /// The colours of everything but blocks and scenery.
    pub palette: Palette,
    /// What blocks are made of.
    pub blocks: Blocks,
    /// What is round a well and a panel.
    pub frame: Frame,
    /// What is behind everything. The scenery changes with the level, or in an arcade game with the section.
    /// It moves at 30 pictures a second in a menu. It stands still while the window lacks the focus, or if
    /// **Moving background** or motion is off. In a GIF it changes, but does not move.
    pub background: Background,
    /// What each event throws. Effects follow the display's clock, so they last as long in slow motion as at
    /// full speed. They never change a game's timing or hold up a key.
    pub effects: Effects,
    /// Where Next stands, and how the stack is set off.
    pub layout: Layout,
    /// How one screen of a window gives way to the next, in a quarter of a second.
    pub transition: Transition,
    /// The music. A song is the name of a [built-in one](songs.md), or of a file in the theme's folder: MP3,
    /// Ogg Vorbis, WAV, or a `.txt` in the game's own [notation](songs.md#notation).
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

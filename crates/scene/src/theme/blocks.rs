//! What blocks are made of.

use serde::Deserialize;

use super::{BLACK, Palette, Rgb, hue, luminance, mix, read};
use crate::{BlockStyle, Tile};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Blocks {
    /// How a block is drawn. Blocks that the rules draw in their own way keep that: the NES's, and those of
    /// the colour games.
    pub skin: Skin,
    /// A table of colours, of which each piece takes the one nearest in hue to its own. Without the table, or
    /// with the colour-blind palette on, pieces keep the colours of their rules. Colours that are dealt and
    /// matched never change.
    pub colours: Option<PieceColours>,
}

/// How an ordinary block is drawn. One that the rules give a style of its own keeps that.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Skin {
    /// A face with four sloping edges.
    #[default]
    Bevel,
    Flat,
    /// Flat, with a white glint.
    Glint,
    /// A bright tube round a dim middle.
    Neon,
    /// A clear pane with a slanting gleam.
    Glass,
    /// A soft, glossy sweet.
    Jelly,
    /// Brushed steel, lit from above.
    Metal,
    /// Squares within squares, as on a liquid-crystal screen.
    Lcd,
    /// Glazed clay with a darker rim.
    Tile,
    /// A draughtsman's hatching.
    Hatch,
}

/// What stands in for each colour that rules give. It goes by hue, so that it suits any set of pieces and
/// keeps each game's custom: a red I stays the red piece.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PieceColours {
    #[serde(deserialize_with = "read::colour")]
    pub red: Rgb,
    #[serde(deserialize_with = "read::colour")]
    pub orange: Rgb,
    #[serde(deserialize_with = "read::colour")]
    pub yellow: Rgb,
    #[serde(deserialize_with = "read::colour")]
    pub green: Rgb,
    #[serde(deserialize_with = "read::colour")]
    pub cyan: Rgb,
    #[serde(deserialize_with = "read::colour")]
    pub blue: Rgb,
    #[serde(deserialize_with = "read::colour")]
    pub purple: Rgb,
    #[serde(deserialize_with = "read::colour")]
    pub grey: Rgb,
}

impl Default for PieceColours {
    fn default() -> Self {
        Self {
            red: [234, 67, 75],
            orange: [245, 143, 43],
            yellow: [245, 208, 51],
            green: [76, 201, 80],
            cyan: [46, 201, 230],
            blue: [61, 108, 240],
            purple: [162, 85, 232],
            grey: [112, 116, 136],
        }
    }
}

impl Blocks {
    /// The style in which `tile` is drawn. Some skins are styles that rules can also ask for.
    pub fn style_of(&self, tile: &Tile) -> BlockStyle {
        match (tile.style, self.skin) {
            (BlockStyle::Bevel, Skin::Flat) => BlockStyle::Flat,
            (BlockStyle::Bevel, Skin::Glint) => BlockStyle::Glint,
            (style, _) => style,
        }
    }

    /// The colour in which `tile` is drawn, in a well of `palette`.
    pub fn colour_of(&self, tile: &Tile, palette: &Palette) -> Rgb {
        let is_white = || tile.color.iter().all(|&channel| channel > 200);
        match tile.style {
            BlockStyle::Wall => palette.wall,
            // A dealt colour is part of the rules, and a flat block is a mark.
            _ if tile.emblem.is_some() => tile.color,
            BlockStyle::Flat => tile.color,
            // Hints and brackets are white, to stand out.
            BlockStyle::Outline | BlockStyle::Bracket if is_white() => palette.text,
            BlockStyle::Outline | BlockStyle::Dotted | BlockStyle::Faint if palette.is_light() => {
                let color = self.recolour(tile.color);
                mix(color, BLACK, luminance(color).sqrt() * 0.6)
            }
            _ => self.recolour(tile.color),
        }
    }

    /// The theme's colour for one from the rules. A block that has been darkened stays as much darker.
    pub fn recolour(&self, color: Rgb) -> Rgb {
        /// The brightest channel of a piece, and of garbage, below which it counts as darkened.
        const FULL: [f32; 2] = [200.0, 128.0];
        let Some(own) = &self.colours else { return color };
        let [red, green, blue] = color.map(f32::from);
        let (most, least) = (red.max(green).max(blue), red.min(green).min(blue));
        let is_grey = most - least <= most * 0.25;
        let chosen = match hue(color) as u16 {
            _ if is_grey => own.grey,
            15..40 => own.orange,
            40..72 => own.yellow,
            72..160 => own.green,
            160..205 => own.cyan,
            205..255 => own.blue,
            255..335 => own.purple,
            _ => own.red,
        };
        let light = (most / FULL[usize::from(is_grey)]).min(1.0);
        chosen.map(|channel| (f32::from(channel) * light) as u8)
    }
}

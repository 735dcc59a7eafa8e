//! The colours of everything but blocks and the background's scenery.

use serde::Deserialize;

use super::{Rgb, luminance, mix, read};
use crate::Tone;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Palette {
    /// What is behind everything, where there is no scenery.
    #[serde(deserialize_with = "read::colour")]
    pub background: Rgb,
    /// Panels and menus.
    #[serde(deserialize_with = "read::colour")]
    pub panel: Rgb,
    /// Their edges, and the caps of keys.
    #[serde(deserialize_with = "read::colour")]
    pub border: Rgb,
    /// The inside of a well, and of a text field, a track or a plot.
    #[serde(deserialize_with = "read::colour")]
    pub well: Rgb,
    /// A well's walls and guides.
    #[serde(deserialize_with = "read::colour")]
    pub wall: Rgb,
    /// Words.
    #[serde(deserialize_with = "read::colour")]
    pub text: Rgb,
    /// Labels and help.
    #[serde(deserialize_with = "read::colour")]
    pub muted: Rgb,
    /// The selection, and whatever is worth noticing.
    #[serde(deserialize_with = "read::colour")]
    pub accent: Rgb,
    /// Headings, and the filled part of a meter.
    #[serde(deserialize_with = "read::colour")]
    pub heading: Rgb,
    /// Good news.
    #[serde(deserialize_with = "read::colour")]
    pub green: Rgb,
    /// Danger.
    #[serde(deserialize_with = "read::colour")]
    pub warning: Rgb,
}

impl Palette {
    /// The colours of a theme that gives none.
    pub const PLAIN: Self = Self {
        background: [10, 11, 28],
        panel: [19, 20, 46],
        border: [54, 56, 106],
        well: [6, 7, 18],
        wall: [104, 110, 184],
        text: [240, 240, 252],
        muted: [166, 170, 214],
        accent: [255, 188, 66],
        heading: [72, 214, 200],
        green: [104, 224, 120],
        warning: [255, 92, 108],
    };

    pub fn tone(&self, tone: Tone) -> Rgb {
        match tone {
            Tone::Plain => self.text,
            Tone::Quiet => self.muted,
            Tone::Bright => self.accent,
            Tone::Green => self.green,
            Tone::Warning => self.warning,
        }
    }

    /// A well's walls redden with its [danger](crate::Field::danger).
    pub fn wall_in(&self, danger: f32) -> Rgb {
        mix(self.wall, self.warning, danger)
    }

    /// Whether it has dark text in a pale well.
    pub fn is_light(&self) -> bool {
        luminance(self.well) > luminance(self.text)
    }
}

impl Default for Palette {
    fn default() -> Self {
        Self::PLAIN
    }
}

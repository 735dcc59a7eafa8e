//! The colours of everything but blocks, which bring theirs from the rules.

use crate::Tone;

/// A colour, in sRGB.
pub type Rgb = [u8; 3];

pub const WHITE: Rgb = [255; 3];
pub const BLACK: Rgb = [0; 3];
/// The background shades from this at the top to [`HORIZON`] at the bottom.
pub const BACKGROUND: Rgb = [10, 11, 28];
pub const HORIZON: Rgb = [38, 26, 72];
/// The background of a painter that has no gradients, and does not fill its panels.
pub const FLAT_BACKGROUND: Rgb = [20, 20, 44];
pub const PANEL: Rgb = [19, 20, 46];
pub const BORDER: Rgb = [54, 56, 106];
/// The border of a panel that is not filled, which has to be brighter.
pub const FLAT_BORDER: Rgb = [72, 76, 136];
/// The inside of a well, and of a text field, a track or a plot.
pub const WELL: Rgb = [6, 7, 18];
pub const WALL: Rgb = [104, 110, 184];
pub const TEXT: Rgb = [240, 240, 252];
pub const MUTED: Rgb = [166, 170, 214];
/// The selection, and whatever is worth noticing.
pub const ACCENT: Rgb = [255, 188, 66];
/// Headings, and the filled part of a meter.
pub const HEADING: Rgb = [72, 214, 200];
pub const GREEN: Rgb = [104, 224, 120];
pub const WARNING: Rgb = [255, 92, 108];

pub fn tone(tone: Tone) -> Rgb {
    match tone {
        Tone::Plain => TEXT,
        Tone::Quiet => MUTED,
        Tone::Bright => ACCENT,
        Tone::Green => GREEN,
        Tone::Warning => WARNING,
    }
}

/// A well's walls redden with its [danger](crate::Field::danger).
pub fn wall(danger: f32) -> Rgb {
    mix(WALL, WARNING, danger)
}

/// `from`, moved `amount` of the way to `to`.
pub fn mix(from: Rgb, to: Rgb, amount: f32) -> Rgb {
    let amount = amount.clamp(0.0, 1.0);
    [0, 1, 2].map(|at| (f32::from(from[at]) * (1.0 - amount) + f32::from(to[at]) * amount).round() as u8)
}

/// A colour's place on the colour wheel, in degrees from red.
pub fn hue(color: Rgb) -> f32 {
    let [red, green, blue] = color.map(f32::from);
    (3_f32.sqrt() * (green - blue)).atan2(2.0 * red - green - blue).to_degrees().rem_euclid(360.0)
}

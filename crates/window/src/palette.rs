//! The window's own colours. Blocks bring theirs from the rules.

use eframe::egui::Color32;
use stackwell_app::scene::{Rgb, Tone};

pub(crate) const NIGHT: Color32 = Color32::from_rgb(10, 11, 28);
pub(crate) const DUSK: Color32 = Color32::from_rgb(38, 26, 72);
pub(crate) const PIT: Color32 = Color32::from_rgb(6, 7, 18);
pub(crate) const PANEL: Color32 = Color32::from_rgb(19, 20, 46);
pub(crate) const EDGE: Color32 = Color32::from_rgb(54, 56, 106);
pub(crate) const WALL: Color32 = Color32::from_rgb(104, 110, 184);
pub(crate) const INK: Color32 = Color32::from_rgb(240, 240, 252);
pub(crate) const MIST: Color32 = Color32::from_rgb(166, 170, 214);
pub(crate) const AMBER: Color32 = Color32::from_rgb(255, 188, 66);
pub(crate) const TEAL: Color32 = Color32::from_rgb(72, 214, 200);
pub(crate) const ALARM: Color32 = Color32::from_rgb(255, 92, 108);

pub(crate) fn rgb([red, green, blue]: Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub(crate) fn tone(tone: Tone) -> Color32 {
    match tone {
        Tone::Plain => INK,
        Tone::Quiet => MIST,
        Tone::Bright => AMBER,
        Tone::Warning => ALARM,
    }
}

/// `color` moved toward white by a positive `amount`, or toward black by a negative one.
pub(crate) fn shade(color: Color32, amount: f32) -> Color32 {
    color.lerp_to_gamma(if amount > 0.0 { Color32::WHITE } else { Color32::BLACK }, amount.abs().min(1.0))
}

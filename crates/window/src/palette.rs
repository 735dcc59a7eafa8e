//! The theme's colours, as egui's type.

use eframe::egui::Color32;
use stackwell_scene::{Rgb, Tone, theme};

pub(crate) const BACKGROUND: Color32 = rgb(theme::BACKGROUND);
pub(crate) const WELL: Color32 = rgb(theme::WELL);
pub(crate) const PANEL: Color32 = rgb(theme::PANEL);
pub(crate) const BORDER: Color32 = rgb(theme::BORDER);
pub(crate) const WALL: Color32 = rgb(theme::WALL);
pub(crate) const TEXT: Color32 = rgb(theme::TEXT);
pub(crate) const MUTED: Color32 = rgb(theme::MUTED);
pub(crate) const ACCENT: Color32 = rgb(theme::ACCENT);
pub(crate) const HEADING: Color32 = rgb(theme::HEADING);
pub(crate) const WARNING: Color32 = rgb(theme::WARNING);

pub(crate) const fn rgb([red, green, blue]: Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub(crate) fn tone(tone: Tone) -> Color32 {
    rgb(theme::tone(tone))
}

/// `color` moved toward white by a positive `amount`, or toward black by a negative one.
pub(crate) fn shade(color: Color32, amount: f32) -> Color32 {
    color.lerp_to_gamma(if amount > 0.0 { Color32::WHITE } else { Color32::BLACK }, amount.abs().min(1.0))
}

//! The theme's colours, as egui's type.

use eframe::egui::Color32;
use stackwell_scene::{Rgb, theme};

pub(crate) const CLEAR: Color32 = Color32::TRANSPARENT;
/// What is written on a bright block, in any theme.
pub(crate) const INK: Color32 = Color32::from_rgb(6, 7, 18);

/// A [`theme::Palette`], which says what each colour is for.
#[derive(Clone, Copy)]
pub(crate) struct Palette {
    pub(crate) background: Color32,
    pub(crate) panel: Color32,
    pub(crate) border: Color32,
    pub(crate) well: Color32,
    pub(crate) wall: Color32,
    pub(crate) text: Color32,
    pub(crate) muted: Color32,
    pub(crate) accent: Color32,
    pub(crate) heading: Color32,
    pub(crate) warning: Color32,
    pub(crate) green: Color32,
}

impl Palette {
    pub(crate) fn of(palette: &theme::Palette) -> Self {
        Self {
            background: rgb(palette.background),
            panel: rgb(palette.panel),
            border: rgb(palette.border),
            well: rgb(palette.well),
            wall: rgb(palette.wall),
            text: rgb(palette.text),
            muted: rgb(palette.muted),
            accent: rgb(palette.accent),
            heading: rgb(palette.heading),
            warning: rgb(palette.warning),
            green: rgb(palette.green),
        }
    }
}

pub(crate) const fn rgb([red, green, blue]: Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// `color` moved toward white by a positive `amount`, or toward black by a negative one.
pub(crate) fn shade(color: Color32, amount: f32) -> Color32 {
    color.lerp_to_gamma(if amount > 0.0 { Color32::WHITE } else { Color32::BLACK }, amount.abs().min(1.0))
}

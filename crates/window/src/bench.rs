//! A well above a card.

use eframe::egui::{Rect, pos2};
use stackwell_scene::{Card, Well};

use crate::{canvas::Canvas, card, well};

/// The least and the preferred width, in units.
pub(crate) const WIDTHS: [f32; 2] = [240.0, 480.0];
/// The card's part of the height. It is fixed, so that the well holds still as the card changes.
const UNDER_WELL: f32 = 0.26;
const UNDER_GRID: f32 = 0.38;

pub(crate) fn draw(canvas: &mut Canvas, well: &Well, card: &Card, area: Rect) {
    let is_grid = well.left.is_empty() && well.right.is_empty();
    let height = area.height() * if is_grid { UNDER_GRID } else { UNDER_WELL };
    let top = area.bottom() - height - 8.0 * canvas.unit;
    well::draw(canvas, well, area.with_max_y(top));
    let mut scales = (9..=20).rev().map(|twentieths| twentieths as f32 / 20.0);
    let fits =
        |&scale: &f32| canvas.scaled(scale, |canvas| card::height(canvas, card, area.width())) <= height;
    let scale = scales.find(fits).unwrap_or(0.4);
    canvas.scaled(scale, |canvas| card::draw(canvas, card, pos2(area.left(), top), area.width()));
}

//! A well above a card, or in a room that is wider than it is high, beside it.

use eframe::egui::Rect;
use stackwell_scene::{Card, Pane, Well};

use crate::{canvas::Canvas, card, well};

/// The least and the preferred width, in units.
pub(crate) const WIDTHS: [f32; 2] = [300.0, 480.0];
/// The card's part of the height. It is fixed, so that the well holds still as the card changes.
const UNDER_WELL: f32 = 0.28;
const UNDER_GRID: f32 = 0.38;
/// In units: the least in which a card can be read as it scrolls.
const LOWEST_CARD: f32 = 84.0;

pub(crate) fn draw(canvas: &mut Canvas, well: &Well, card: &Card, area: Rect, pane: &mut Pane) {
    let (is_grid, unit) = (well.left.is_empty() && well.right.is_empty(), canvas.unit);
    let height = (area.height() * if is_grid { UNDER_GRID } else { UNDER_WELL }).max(LOWEST_CARD * unit);
    let (for_well, for_card) = match area.width() > area.height() * 1.1 {
        true => area.split_left_right_at_fraction(0.55),
        false => area.split_top_bottom_at_y(area.bottom() - height.min(area.height() / 2.0)),
    };
    well::draw(canvas, well, for_well);
    card::draw_in(canvas, card, for_card.shrink(3.0 * unit), pane);
}

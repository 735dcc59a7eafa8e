//! A well above a card.

use ratatui::layout::Rect;
use stackwell_scene::{Card, Pane, Well};

use super::{
    canvas::{Canvas, below},
    card, well,
};

pub(super) const LEAST_WIDTH: u16 = 32;
pub(super) const WIDEST: u16 = 64;
const CARD_ROWS: u16 = 8;

/// The card has the room that the well leaves, and all of it if the well does not fit.
pub(super) fn draw(canvas: &mut Canvas, well: &Well, card: &Card, area: Rect, pane: &mut Pane) {
    let above = Rect { height: area.height.saturating_sub(CARD_ROWS + 1), ..area };
    let used = well::scale(well, above.as_size()).map_or(0, |scale| {
        let rows = scale.rows(well.field.height.saturating_add(well.field.headroom)) + 1;
        let own = Rect { height: rows.min(above.height), ..area };
        well::draw(canvas, well, own, scale);
        own.height + 1
    });
    card::scrolling(canvas, card, below(area, used), pane);
}

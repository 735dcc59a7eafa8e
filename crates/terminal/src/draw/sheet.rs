//! A card with the screen to itself.

use ratatui::layout::Rect;
use stackwell_app::{
    Pick,
    scene::{Card, Item},
};

use super::{
    canvas::{Canvas, Lines, below, middle, size},
    card::{self, Packing},
    grid::Scale,
    plot,
};
use crate::pointer::Target;

pub(super) const WIDTH: u16 = 110;
const GAP: u16 = 4;
const NARROWEST_ITEM: u16 = 30;
const TALLEST_PLOT: u16 = 16;

pub(super) fn draw(canvas: &mut Canvas, sheet: &Card, area: Rect) {
    let (look, room) = (canvas.look, area.width.saturating_sub(4));
    let shelves = sheet.shelves(if room >= 2 * NARROWEST_ITEM + GAP { 2 } else { 1 });
    let stride = |shelf: &[Item]| (room + GAP) / size(shelf.len());
    let set = |shelf: &[Item], for_plot: u16| -> Vec<Lines> {
        let [.., tightest] = Packing::all(Scale::NORMAL);
        let each = |item: &Item| match item {
            Item::Plot(_) if for_plot < plot::HEIGHT => Lines::new(),
            Item::Plot(each) => plot::lines(look, each, stride(shelf) - GAP, for_plot),
            _ => card::lines(look, std::slice::from_ref(item), stride(shelf) - GAP, tightest),
        };
        shelf.iter().map(each).collect()
    };
    // With the blank line after it.
    let height = |set: &[Lines]| size(set.iter().map(Vec::len).max().unwrap_or(0)) + 1;
    let fixed = size(shelves.iter().map(|shelf| usize::from(height(&set(shelf, 0)))).sum());
    let plots = size(shelves.iter().filter(|shelf| matches!(shelf[0], Item::Plot(_))).count());
    let for_plot = (area.height.saturating_sub(fixed + 1) / plots.max(1)).min(TALLEST_PLOT);
    let plate = middle(area, area.width, fixed + 1 + plots * for_plot);
    let mut inside = canvas.frame(plate, &sheet.title, look.edge());
    for shelf in shelves {
        let (set, stride) = (set(shelf, for_plot), stride(shelf));
        let taken = height(&set);
        for ((item, lines), place) in shelf.iter().zip(set).zip(0..) {
            show(canvas, item, lines, Rect { x: inside.x + place * stride, width: stride - GAP, ..inside });
        }
        inside = below(inside, taken);
    }
}

/// Draws an item's lines. A table's selected row is kept in sight, and its rows take the pointer.
fn show(canvas: &mut Canvas, item: &Item, mut lines: Lines, area: Rect) {
    if let Item::Table(table) = item
        && let Some(selected) = table.selected
    {
        let titles = lines.len() - table.rows.len();
        let first = (titles + selected + 1).saturating_sub(area.height.into()).min(selected);
        lines.drain(titles..(titles + first).min(lines.len()));
        let rows = below(area, size(titles)).rows().zip(first..table.rows.len());
        canvas.targets.extend(rows.map(|(row, index)| (row, Target::Row(index, Pick::Click))));
    }
    canvas.lines(&lines, area);
}

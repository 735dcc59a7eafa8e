//! A card with the screen to itself.

use ratatui::layout::Rect;
use stackwell_scene::{Card, Item, Pick, layout};

use super::{
    canvas::{Canvas, Lines, below, middle, size},
    card::{self, Packing},
    plot,
};
use crate::pointer::Target;

pub(super) const WIDTH: u16 = 110;
const GAP: u16 = 4;
const NARROWEST_ITEM: u16 = 30;
const TALLEST_PLOT: u16 = 16;

pub(super) fn draw(canvas: &mut Canvas, sheet: &Card, area: Rect) {
    let (look, room) = (canvas.look, area.width.saturating_sub(4));
    let rows = layout::sheet_rows(sheet, room.into(), (2 * NARROWEST_ITEM + GAP).into());
    let stride = |row: &[Item]| (room + GAP) / size(row.len());
    let set = |row: &[Item], for_plot: u16| -> Vec<Lines> {
        let each = |item: &Item| match item {
            Item::Plot(_) if for_plot < plot::HEIGHT => Lines::new(),
            Item::Plot(each) => plot::lines(look, each, stride(row) - GAP, for_plot),
            _ => card::lines(look, std::slice::from_ref(item), stride(row) - GAP, Packing::TIGHTEST),
        };
        row.iter().map(each).collect()
    };
    // A row's height includes the blank line after it.
    let height = |set: &[Lines]| size(set.iter().map(Vec::len).max().unwrap_or(0)) + 1;
    let fixed = size(rows.iter().map(|row| usize::from(height(&set(row, 0)))).sum());
    let plots = size(rows.iter().filter(|row| matches!(row[0], Item::Plot(_))).count());
    let for_plot =
        layout::plot_height(&rows, area.height.saturating_sub(fixed + 1).into(), TALLEST_PLOT.into()) as u16;
    let frame = middle(area, area.width, fixed + 1 + plots * for_plot);
    let mut inside = canvas.frame(frame, &sheet.title, look.border());
    for row in rows {
        let (set, stride) = (set(row, for_plot), stride(row));
        let taken = height(&set);
        for ((item, lines), place) in row.iter().zip(set).zip(0..) {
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
    canvas.lines(lines, area);
}

//! A card with the screen to itself.

use ratatui::layout::Rect;
use stackwell_scene::{Card, Item, Pane, Pick, layout};

use super::{
    canvas::{Canvas, Lines, below, middle, size},
    card::{self, Packing},
    pane, plot,
};
use crate::pointer::Target;

pub(super) const WIDTH: u16 = 110;
const GAP: u16 = 4;
const NARROWEST_ITEM: u16 = 30;
const TALLEST_PLOT: u16 = 16;

pub(super) fn draw(canvas: &mut Canvas, sheet: &Card, area: Rect, pane: &mut Pane) {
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
    let for_plot = for_plot.max(plot::HEIGHT);
    let whole = (fixed + plots * for_plot).saturating_sub(1);
    let view = canvas.frame(middle(area, area.width, whole + 2), &sheet.title, look.border());
    let selected =
        sheet.items.iter().find_map(|item| if let Item::Table(it) = item { it.selected } else { None });
    pane::draw(canvas, pane, view, whole, selected, |canvas, mut inside| {
        for row in rows {
            let (set, stride) = (set(row, for_plot), stride(row));
            let taken = height(&set);
            for ((item, lines), place) in row.iter().zip(set).zip(0..) {
                show(
                    canvas,
                    item,
                    lines,
                    Rect { x: inside.x + place * stride, width: stride - GAP, ..inside },
                );
            }
            inside = below(inside, taken);
        }
    });
}

/// Draws an item's lines. The rows of a table with a selection take the pointer.
fn show(canvas: &mut Canvas, item: &Item, lines: Lines, area: Rect) {
    if let Item::Table(table) = item
        && table.selected.is_some()
    {
        let rows = below(area, size(lines.len() - table.rows.len())).rows().zip(0..table.rows.len());
        canvas.targets.extend(rows.map(|(row, index)| (row, Target::Row(index, Pick::Click))));
    }
    canvas.lines(lines, area);
}

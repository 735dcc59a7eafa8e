//! What makes a well readable at speed: the next pieces over it, and a dim stack with a line round it.

use eframe::egui::{Align2, Rect, pos2, vec2};
use stackwell_scene::{Field, NextAbove, Role, theme::StackLook};

use crate::{block, canvas::Canvas, well::Grid};

/// In ordinary cells: the room round the next piece, and the gap under its plate.
const MARGIN: f32 = 0.3;
const GAP: f32 = 0.25;
/// The size of the pieces after the next.
const LATER: f32 = 0.42;

/// The height that the previews take over a well, in ordinary cells.
pub(crate) fn next_height(above: &NextAbove) -> f32 {
    f32::from(above.rows) + 2.0 * MARGIN + GAP
}

/// Draws the next piece over the columns in which it will enter, and any more on its right. `strip` is their room.
pub(crate) fn next(canvas: &mut Canvas, above: &NextAbove, strip: Rect, cell: f32) {
    let plate = strip.with_max_y(strip.bottom() - GAP * cell);
    canvas.plate(plate, canvas.palette.well, canvas.palette.border);
    let Some((first, later)) = above.shapes.split_first() else { return };
    let columns = (strip.width() / cell).floor();
    let left = strip.center().x - cell * (columns / 2.0 - ((columns - f32::from(first.width)) / 2.0).floor());
    block::shape(canvas, first, pos2(left + cell * f32::from(first.width) / 2.0, plate.center().y), cell);
    let side = plate.width() / 2.0 - 2.2 * cell;
    if side > 1.5 * cell {
        let (at, size) = (plate.left_center() + vec2(0.5 * cell, 0.0), 0.45 * cell / canvas.unit);
        canvas.letter("Next", size, side - 0.6 * cell, at, Align2::LEFT_CENTER, canvas.palette.heading);
    }
    let each = plate.height() / later.len().max(1) as f32;
    for (nth, shape) in later.iter().enumerate() {
        let at = pos2(plate.right() - side / 2.0, plate.top() + each * (nth as f32 + 0.5));
        let size = (LATER * cell).min(side.max(cell) / 5.0).min(each / (f32::from(above.rows) + 0.5));
        block::shape(canvas, shape, at, size);
    }
}

/// Dims the stack, which has just been drawn, and outlines it, as far as the theme and the speed ask.
pub(crate) fn shade_stack(canvas: &mut Canvas, field: &Field, grid: Grid) {
    let look = field.stack_look(&canvas.theme.layout);
    if look == StackLook::Plain || field.ceremony.is_some() {
        return;
    }
    let top = field.height.saturating_add(field.headroom);
    let square =
        |block: &stackwell_scene::Block| grid.square(block.x.into(), f32::from(block.y) + block.lift);
    for block in
        field.blocks.iter().filter(|it| it.role == Role::Stack && it.y < top && !field.is_clearing(it))
    {
        // A block that has just locked is still lit.
        let veil = canvas.palette.well.gamma_multiply(0.5 * (1.0 - block.glow));
        canvas.fill(square(block).scale_from_center(block.size), veil);
    }
    if look == StackLook::Outlined {
        let (line, color) = (canvas.thickness(grid.cell / 14.0), canvas.palette.text);
        for (block, open) in field.outline().filter(|(block, _)| block.y < top) {
            let cell = square(block);
            let sides = [
                cell.with_max_y(cell.top() + line),
                cell.with_min_x(cell.right() - line),
                cell.with_min_y(cell.bottom() - line),
                cell.with_max_x(cell.left() + line),
            ];
            sides.into_iter().zip(open).filter(|it| it.1).for_each(|(side, _)| canvas.fill(side, color));
        }
    }
}

//! Painting the cells of a field, with the pointer, the keys or a gamepad.

use stackwell_scene::{Field, Nav, Touch};

use crate::ui::Event;

/// A column from the left, and a row from the floor.
pub(crate) type Cell = (u8, u8);

/// Cells to fill or to empty.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Stroke {
    pub(crate) cells: Vec<Cell>,
    pub(crate) fill: bool,
    /// Whether it carries on the last stroke, so that one undo should take back both.
    pub(crate) continues: bool,
}

/// A cell cursor. A press flips its cell, and a drag does the same to every cell that it crosses.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Brush {
    pub(crate) at: Cell,
    /// Whether the drag in progress fills cells or empties them.
    filling: Option<bool>,
}

impl Brush {
    /// Makes `field` take the pointer, and shows the cursor in it if it has the keys.
    pub(crate) fn show(self, field: &mut Field, focused: bool) {
        field.takes_pointer = true;
        field.cursor = focused.then_some(self.at);
    }

    /// Follows the pointer and the arrows over `size` columns and rows. Confirm flips a cell and Erase empties it.
    pub(crate) fn event(
        &mut self,
        event: Event,
        size: Cell,
        filled: impl Fn(Cell) -> bool,
    ) -> Option<Stroke> {
        let inside = |(x, y): Cell| (x.min(size.0.saturating_sub(1)), y.min(size.1.saturating_sub(1)));
        let from @ (x, y) = inside(self.at);
        self.at = inside(match (event, event.nav()) {
            (Event::Cell(x, y, _), _) => (x, y),
            (_, Some(Nav::Left)) => (x.saturating_sub(1), y),
            (_, Some(Nav::Right)) => (x + 1, y),
            (_, Some(Nav::Up)) => (x, y + 1),
            (_, Some(Nav::Down)) => (x, y.saturating_sub(1)),
            _ => from,
        });
        let fill = match (event, event.nav()) {
            (Event::Cell(.., Touch::Drag), _) => {
                return Some(Stroke { cells: line(from, self.at), fill: self.filling?, continues: true });
            }
            (Event::Cell(.., Touch::Press), _) | (_, Some(Nav::Confirm)) => !filled(self.at),
            (Event::Cell(.., Touch::Erase), _) | (_, Some(Nav::Erase)) => false,
            (Event::Cell(..), _) => {
                self.filling = None;
                return None;
            }
            _ => return None,
        };
        self.filling = matches!(event, Event::Cell(..)).then_some(fill);
        Some(Stroke { cells: vec![self.at], fill, continues: false })
    }
}

/// The cells after `from`, up to `to`: a quick pointer skips some.
fn line(from: Cell, to: Cell) -> Vec<Cell> {
    let steps = from.0.abs_diff(to.0).max(from.1.abs_diff(to.1));
    let along = |from: u8, to: u8, step: u8| {
        (f32::from(from) + (f32::from(to) - f32::from(from)) * f32::from(step) / f32::from(steps)).round()
            as u8
    };
    (1..=steps).map(|step| (along(from.0, to.0, step), along(from.1, to.1, step))).collect()
}

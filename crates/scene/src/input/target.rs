//! What the pointer does to the things that a painter has drawn.

use crate::{Input, Nav, Pick, Touch};

/// Something that takes the pointer. `Area` is the painter's own type of rectangle.
#[derive(Debug, Clone, Copy)]
pub enum Target<Area> {
    /// A row of the menu, and what a click there does.
    Row(usize, Pick),
    /// A row's slider, and its track.
    Slider(usize, Area),
    /// A shelf of a gallery. A click selects this row of it, and the pointer crosses it with no effect.
    Shelf(usize),
    /// A card that scrolls, which the painter sees to.
    Pane,
    /// A hint or a button that moves through the menus.
    Nav(Nav),
    /// The cells of a field: where they are, and how many columns and rows.
    Cells(Area, (u8, u8)),
}

impl<Area> Target<Area> {
    /// What `touch` does here. `locate` says how far across and down an area the pointer is, from 0 to 1.
    pub fn input(self, touch: Touch, locate: impl Fn(Area) -> [f32; 2]) -> Option<Input> {
        Some(match (self, touch) {
            (Self::Cells(area, (columns, rows)), _) => {
                let [across, down] = locate(area);
                let cell =
                    |part: f32, count: u8| ((part * f32::from(count)) as u8).min(count.saturating_sub(1));
                Input::Cell(cell(across, columns), rows.saturating_sub(1) - cell(down, rows), touch)
            }
            (Self::Row(row, _) | Self::Slider(row, _), Touch::Hover) => Input::Pick(row, Pick::Hover),
            (Self::Row(row, pick), Touch::Press) => Input::Pick(row, pick),
            (Self::Slider(row, track), Touch::Press | Touch::Drag) => {
                Input::Pick(row, Pick::Slide(locate(track)[0].clamp(0.0, 1.0)))
            }
            (Self::Shelf(row), Touch::Press) => Input::Pick(row, Pick::Hover),
            (Self::Nav(nav), Touch::Press) => Input::Nav(nav),
            _ => return None,
        })
    }
}

//! From the mouse to the app's inputs.

use ratatui::{
    crossterm::event::{MouseButton, MouseEvent, MouseEventKind},
    layout::{Position, Rect},
};
use stackwell_app::{Input, Nav, Pick, Touch, scene::Field};

/// What a part of the screen does when it is clicked.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Target {
    Row(usize, Pick),
    Slider(usize),
    Nav(Nav),
    /// The cells of a field of so many columns and rows.
    Cells((u8, u8)),
}

/// `targets` go from back to front.
pub(crate) fn input(mouse: MouseEvent, targets: &[(Rect, Target)]) -> Option<Input> {
    use MouseEventKind::{Down, Drag, Moved, ScrollDown, ScrollUp};

    let at = Position::new(mouse.column, mouse.row);
    let under = targets.iter().rfind(|(area, _)| area.contains(at)).copied();
    Some(match (mouse.kind, under) {
        (ScrollUp, _) => Input::Nav(Nav::Up),
        (ScrollDown, _) => Input::Nav(Nav::Down),
        (kind, Some((area, Target::Cells(size)))) => {
            let touch = match kind {
                Moved => Touch::Hover,
                Down(MouseButton::Left) => Touch::Press,
                Down(MouseButton::Right) => Touch::Erase,
                Drag(_) => Touch::Drag,
                _ => return None,
            };
            let part = |offset: u16, length: u16| (f32::from(offset) + 0.5) / f32::from(length);
            let (x, y) =
                Field::cell_at(size, part(at.x - area.x, area.width), part(at.y - area.y, area.height));
            Input::Cell(x, y, touch)
        }
        (Down(MouseButton::Right), _) => Input::Nav(Nav::Back),
        (Moved, Some((_, Target::Row(row, _) | Target::Slider(row)))) => Input::Pick(row, Pick::Hover),
        (Down(MouseButton::Left), Some((_, Target::Row(row, pick)))) => Input::Pick(row, pick),
        (Down(MouseButton::Left), Some((_, Target::Nav(nav)))) => Input::Nav(nav),
        (Down(MouseButton::Left) | Drag(MouseButton::Left), Some((area, Target::Slider(row)))) => {
            Input::Pick(row, Pick::Slide(f32::from(at.x - area.x) / f32::from(area.width.max(2) - 1)))
        }
        _ => return None,
    })
}

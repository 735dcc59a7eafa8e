//! From the mouse to the app's inputs.

use ratatui::{
    crossterm::event::{MouseButton, MouseEvent, MouseEventKind},
    layout::{Position, Rect},
};
use stackwell_scene::{Input, Nav, Touch};

pub(crate) type Target = stackwell_scene::Target<Rect>;

/// What is under the mouse. `targets` go from back to front.
pub(crate) fn target(mouse: MouseEvent, targets: &[(Rect, Target)]) -> Option<Target> {
    let at = Position::new(mouse.column, mouse.row);
    targets.iter().rfind(|(area, _)| area.contains(at)).map(|&(_, target)| target)
}

pub(crate) fn input(mouse: MouseEvent, targets: &[(Rect, Target)]) -> Option<Input> {
    use MouseEventKind::{Down, Drag, Moved, ScrollDown, ScrollUp};

    let at = Position::new(mouse.column, mouse.row);
    let target = target(mouse, targets);
    let on_cells = matches!(target, Some(Target::Cells(..)));
    let touch = match mouse.kind {
        ScrollUp => return Some(Input::Nav(Nav::Up)),
        ScrollDown => return Some(Input::Nav(Nav::Down)),
        Down(MouseButton::Right) if !on_cells => return Some(Input::Nav(Nav::Back)),
        Down(MouseButton::Right) => Touch::Erase,
        Down(MouseButton::Left) => Touch::Press,
        Drag(button) if on_cells || button == MouseButton::Left => Touch::Drag,
        Moved => Touch::Hover,
        _ => return None,
    };
    // A slider must reach both its ends, while a cell is picked by the middle of a character.
    let part = |offset: u16, length: u16| match on_cells {
        true => (f32::from(offset) + 0.5) / f32::from(length),
        false => f32::from(offset) / f32::from(length.max(2) - 1),
    };
    target?.input(touch, |area| [part(at.x - area.x, area.width), part(at.y - area.y, area.height)])
}

//! A box whose contents are too tall for it. They scroll, and its bottom border says how.

use ratatui::{buffer::Buffer, layout::Rect, text::Line};
use stackwell_scene::{Hint, Nav, Pane};

use super::{
    canvas::{Canvas, size},
    card,
};
use crate::pointer::Target;

/// Shows contents of this `height` in `view`, which has a line to spare under it. `contents` draws them in the
/// area that it is given. A table's `selected` row is brought into sight.
pub(super) fn draw(
    canvas: &mut Canvas,
    pane: &mut Pane,
    view: Rect,
    height: u16,
    selected: Option<usize>,
    contents: impl FnOnce(&mut Canvas, Rect),
) {
    if height <= view.height {
        return contents(canvas, view);
    }
    let whole = Rect { y: 0, height, ..view };
    let (mut buffer, mut targets) = (Buffer::empty(whole), Vec::new());
    let page = &mut Canvas { buffer: &mut buffer, targets: &mut targets, seats: Vec::new(), ..*canvas };
    page.clear(whole);
    contents(page, whole);

    for &(place, target) in &targets {
        if let Target::Row(row, _) = target
            && selected == Some(row)
        {
            pane.show_row(
                row,
                [place.top().saturating_sub(2), place.bottom()].map(f32::from),
                view.height.into(),
            );
        }
    }
    let offset = pane.fit(height.into(), view.height.into(), 1.0) as u16;
    for at in view.intersection(canvas.buffer.area).positions() {
        canvas.buffer[at] = buffer[(at.x, at.y - view.y + offset)].clone();
    }
    canvas.targets.push((view, Target::Pane));
    let in_sight = targets.into_iter().filter(|(place, _)| (offset..offset + view.height).contains(&place.y));
    canvas
        .targets
        .extend(in_sight.map(|(place, target)| (Rect { y: place.y - offset + view.y, ..place }, target)));

    let label = if pane.is_at_end() { "Top ↑ " } else { "More ↓ " };
    let hint = Hint { keys: vec![format!(" {}", pane.key())], label: label.into(), nav: None };
    let line: Line = card::hint(canvas.look, &hint);
    let width = size(line.width()).min(view.width);
    let place = Rect::new(view.right() - width, view.bottom(), width, 1);
    canvas.line(line, place);
    canvas.targets.push((place, Target::Nav(Nav::READ_ON)));
}

//! A gallery: every shelf by name, and beside them the pictures of the one that is selected.

use std::ops::Range;

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};
use stackwell_scene::{Card, Field, Item, Menu, Pick, Picture, Row, Scroll, Tone};

use super::{
    canvas::{Canvas, Lines, below, fit, middle, size, width},
    card,
    grid::{Grid, Scale},
};
use crate::{look::Look, pointer::Target};

const WIDEST: u16 = 140;
/// The columns for a shelf's mark and name, and for its word on who it is for.
const NAME: u16 = 13;
const AUDIENCE: u16 = 20;
/// A picture's columns with its frame, at the least, and the rows inside it at half scale.
const PICTURE: u16 = 14;
const ROWS: u16 = 10;
const DETAILS: u16 = 7;

/// `card` tells more of the selected row.
pub(super) fn draw(canvas: &mut Canvas, menu: &Menu, card: Option<&Card>, room: Rect, scroll: &mut Scroll) {
    let shelves = menu.shelves();
    let Some(open) = shelves.iter().position(|shelf| shelf.contains(&menu.selected)) else { return };
    let room = middle(room, WIDEST, room.height);
    let is_large = room.height >= 2 * ROWS + 3 + DETAILS && room.width >= NAME + AUDIENCE + 4 * PICTURE;
    let tallest = 3 + if is_large { 2 * ROWS } else { ROWS };
    let top = Rect { height: tallest.min(room.height.saturating_sub(3)), ..room };
    let has_audiences = room.width >= NAME + AUDIENCE + PICTURE + 3;
    let list = Rect { width: NAME + if has_audiences { AUDIENCE } else { 0 }, ..top };

    let (stride, count) = ((list.height / size(shelves.len())).clamp(1, 2), usize::from(list.height));
    scroll.body =
        scroll.body.min(open).max((open + 1).saturating_sub(count)).min(shelves.len().saturating_sub(count));
    for ((place, rows), line) in
        shelves.iter().enumerate().skip(scroll.body).zip(list.rows().step_by(stride.into()))
    {
        let (look, heading, is_open) = (canvas.look, &menu.rows[rows.start - 1], place == open);
        let (mark, columns) = (if is_open { '►' } else { ' ' }, usize::from(NAME - 2));
        let name = format!("{mark} {:columns$}", fit(&heading.label, NAME - 3));
        let audience = format!("{:1$}", heading.help, AUDIENCE.into());
        let parts = [(name, Tone::Plain), (audience, Tone::Quiet)];
        canvas.line(
            parts.map(|(text, tone)| Span::styled(text, look.row(is_open, look.tone(tone)))).to_vec(),
            line,
        );
        canvas.targets.push((line, Target::Shelf(if is_open { menu.selected } else { rows.start })));
    }
    let beside = Rect { x: list.right(), width: room.width.saturating_sub(list.width), ..top };
    pictures(canvas, menu, &shelves[open], beside, is_large);

    let mut about = menu.about_selected(card);
    let audience = &menu.rows[shelves[open].start - 1].help;
    about.items.extend((!has_audiences).then(|| Item::Text(audience.clone(), Tone::Quiet)));
    card::scrolling(canvas, &about, below(room, top.height), &mut scroll.pane);
}

/// The pictures of a shelf side by side, a page at a time.
fn pictures(canvas: &mut Canvas, menu: &Menu, rows: &Range<usize>, area: Rect, is_large: bool) {
    let columns = if is_large { 2 * ROWS + 4 } else { PICTURE };
    let each = usize::from(area.width.saturating_sub(4) / columns).max(1);
    let start = menu.selected - (menu.selected - rows.start) % each;
    let page = start..rows.end.min(start + each);
    let strip = middle(area, columns * size(page.len()), area.height);
    for (arrow, row, x) in [("◄", page.start - 1, strip.x.saturating_sub(1)), ("►", page.end, strip.right())]
    {
        if rows.contains(&row) {
            canvas.centre(
                arrow,
                canvas.look.tone(Tone::Bright),
                below(Rect { x, width: 1, ..area }, area.height / 2),
            );
            canvas.targets.push((Rect { x, width: 1, ..area }, Target::Shelf(row)));
        }
    }
    for (index, place) in page.zip(0..) {
        let area = Rect { x: strip.x + place * columns, width: columns, ..strip }.intersection(strip);
        picture(canvas, &menu.rows[index], area, index == menu.selected, is_large);
        canvas.targets.push((area, Target::Row(index, Pick::Click)));
    }
}

fn picture(canvas: &mut Canvas, row: &Row, area: Rect, selected: bool, is_large: bool) {
    let look = canvas.look;
    let frame = Rect { height: area.height.saturating_sub(1), ..area };
    let inside = canvas.frame(frame, "", if selected { look.tone(Tone::Bright) } else { look.border() });
    let mut lines = match &row.picture {
        Some(Picture::Sign(sign)) => {
            Grid::of(sign).lines(look, if is_large { Scale::NORMAL } else { Scale::Half })
        }
        Some(Picture::Well(field, theme)) => miniature(look.themed(theme), field, inside),
        None => Lines::new(),
    };
    // A well that is too tall shows its floor.
    lines.drain(..lines.len().saturating_sub(inside.height.into()));
    let place = middle(inside, inside.width, size(lines.len()));
    canvas.lines(lines.into_iter().map(Line::centered), place);
    let mark = if selected && width(&row.label) + 2 <= area.width { "► " } else { "" };
    let label = fit(&format!("{mark}{}", row.label), area.width - u16::from(!selected).min(area.width));
    canvas.centre(&label, look.row(selected, look.tone(Tone::Plain)), below(area, frame.height));
}

fn miniature(look: Look, field: &Field, room: Rect) -> Lines {
    let mut grid = Grid::new(field.width, field.height).with_board(look.palette.well, field.height);
    field.blocks.iter().for_each(|&block| grid.set(block));
    let fits =
        |scale: &Scale| scale.columns(field.width) <= room.width && scale.rows(field.height) <= room.height;
    grid.lines(look, Some(Scale::NORMAL).filter(fits).unwrap_or(Scale::Half))
}

//! A well of any size, with its panels.

use ratatui::{
    layout::{Rect, Size},
    symbols::border,
    text::{Line, Span},
    widgets::{self, Borders},
};
use stackwell_scene::{
    Block, Field, NextAbove, Role, Shape, Tile, Tone, Well, layout,
    theme::{self, mix},
};

use super::{
    canvas::{Canvas, below, fit, middle, size, width, wrap},
    card,
    grid::{Grid, Scale},
    motion, reading,
};

#[cfg(test)]
mod tests;

/// The widths of a panel, with the gap between it and the well.
const NARROWEST_PANEL: u16 = 11;
const BOXED_PANEL: u16 = 17;
const WIDEST_PANEL: u16 = 21;
const NARROWEST_MESSAGE: u16 = 20;
const LARGEST_CELL: u16 = 4;

/// The scale of the field's own cells. Only an opponent's colours may go without some of their emblems.
fn cells(well: &Well, usual: Scale) -> Scale {
    let scale = usual.times(well.field.scale());
    if well.field.by_colour && !well.rival { scale.max(Scale::Narrow) } else { scale }
}

/// The least room in which `well` can be played at `scale`.
pub(super) fn needs(well: &Well, scale: Scale) -> Size {
    let field = &well.field;
    let blocks = cells(well, scale);
    // Large cells are used only if both panels and the rows where pieces enter still fit.
    let (panels, headroom) = match scale {
        Scale::Rows(2..) => (2 * BOXED_PANEL, field.headroom),
        _ if well.left.is_empty() && well.right.is_empty() => (0, 0),
        _ => (NARROWEST_PANEL, 0),
    };
    Size::new(
        blocks.columns(field.width) + 2 + panels,
        blocks.rows(field.height.saturating_add(headroom)) + 1,
    )
}

/// The largest scale at which `well` fits.
pub(super) fn scale(well: &Well, room: Size) -> Option<Scale> {
    let fits =
        |&scale: &Scale| needs(well, scale).width <= room.width && needs(well, scale).height <= room.height;
    (1..=LARGEST_CELL).rev().map(Scale::Rows).chain([Scale::Half]).find(fits)
}

pub(super) fn draw(canvas: &mut Canvas, well: &Well, area: Rect, usual: Scale) {
    let field = &well.field;
    let has_room_for_emblems = field.by_colour && Scale::Narrow.rows(field.height) < area.height;
    let scale = cells(well, usual).max(if has_room_for_emblems { Scale::Narrow } else { Scale::Half });
    let mut drawn = field.height..=field.height.saturating_add(field.headroom);
    let rows = drawn.rfind(|&rows| scale.rows(rows) < area.height).unwrap_or(field.height);
    let walled = scale.columns(field.width) + 2;
    let spare = area.width.saturating_sub(walled);
    let two_sides = spare >= 2 * BOXED_PANEL;
    let widest = WIDEST_PANEL.max(usual.columns(4) + 5);
    let panel = if two_sides { spare / 2 } else { spare.saturating_sub(1).max(NARROWEST_PANEL).min(spare) }
        .min(widest);
    let left = if two_sides { panel } else { 0 };
    // Beside a low well, the panels reach further down than its floor.
    let next_scale = usual.max(if field.by_colour { Scale::Narrow } else { Scale::Half });
    let fits = |above: &NextAbove| {
        scale.rows(rows) + next_scale.rows(above.rows) < area.height
            && (above.shapes.len() == 1 || two_sides && !field.by_colour)
    };
    let above = well.next_above(&canvas.theme.layout).filter(fits);
    let strip = above.as_ref().map_or(0, |above| next_scale.rows(above.rows));
    let whole = middle(area, left + walled + panel, (strip + scale.rows(rows) + 1).max(20));
    let inside = Rect::new(whole.x + left + 1, whole.y + strip, walled - 2, scale.rows(rows));
    let board = below(inside, inside.height - scale.rows(field.height));

    let color = mix(
        mix(canvas.look.palette.well, canvas.look.palette.warning, field.danger * 0.08),
        theme::WHITE,
        field.flash * 0.45,
    );
    let mut grid = Grid::new(field.width, rows).with_board(color, field.height).with_guides(field);
    // All that follows goes by where the blocks are drawn.
    let field = &Field { blocks: field.blocks_within(rows).into(), ..field.clone() };
    field.blocks.iter().for_each(|&block| grid.set(reading::dimmed(canvas, field, block)));
    canvas.lines(grid.lines(canvas.look, scale), inside);
    reading::outline(canvas, field, board, scale);
    credits(canvas, field, board);
    art(canvas, field, board);
    walls(canvas, well, board, area, scale);
    super::colour_well::draw(canvas, field, board, board.y - inside.y, scale);
    motion::bursts(canvas, field, board);
    super::marks::draw(canvas, field, board, scale);
    canvas.seats.extend(field.seat.map(|seat| (seat, board)));

    let beside = |x| Rect { x, y: whole.y, width: panel.saturating_sub(1), height: area.bottom() - whole.y };
    let mut columns = vec![beside(inside.right() + 2)];
    let right = well.right_of(above.as_ref());
    if two_sides {
        columns.insert(0, beside(whole.x));
        for (cards, place) in [&well.left[..], &right].into_iter().zip(&mut columns) {
            *place = below(*place, board.y - whole.y);
            card::column(canvas, &cards.iter().collect::<Vec<_>>(), *place, usual, true);
        }
    } else {
        let rest = Well { left: well.left.clone(), right: right.into_owned(), ..Well::default() };
        card::column(
            canvas,
            &layout::panels_in_one_column(&rest),
            columns[0],
            usual.min(Scale::NORMAL),
            false,
        );
    }
    if let Some(above) = &above {
        reading::next(canvas, above, field, Rect { y: whole.y, height: strip, ..inside }, next_scale);
    }
    columns.retain(|column| column.width >= NARROWEST_PANEL - 1);
    let aside = message(canvas, field, board, area, scale, !columns.is_empty());
    motion::callouts(canvas, field, aside, &columns);
    if !field.ceremony.as_ref().is_some_and(|it| motion::ceremony(canvas, field, it, board, area)) {
        banner(canvas, field, board, area, usual);
    }
}

/// The left wall shows waiting garbage, and the floor bears the title.
fn walls(canvas: &mut Canvas, well: &Well, board: Rect, area: Rect, scale: Scale) {
    let (look, field) = (canvas.look, &well.field);
    let set = if look.rich() && look.unicode { border::QUADRANT_INSIDE } else { border::PLAIN };
    let block = widgets::Block::new().borders(Borders::ALL - Borders::TOP);
    let outside = Rect::new(board.x - 1, board.y, board.width + 2, board.height + 1);
    let lit = motion::wall_light(canvas, field, look.palette.wall_in(field.danger)).filter(|_| look.rich());
    let style = lit.map_or(look.wall(field.danger), |color| look.fg(color));
    canvas.render(block.border_set(set).border_style(style), outside);
    let incoming = scale.rows(field.incoming.min(field.height.into()) as u8);
    let first = if field.hangs { board.y } else { board.bottom() - incoming };
    for y in first..first + incoming {
        canvas.line(Span::styled("█", look.fg(look.palette.warning)), Rect::new(outside.x, y, 1, 1));
    }
    if !well.title.is_empty() {
        // The title goes under the floor where there is a line to spare.
        let under = board.bottom() + 1 < area.bottom();
        let title = format!(" {} ", fit(&well.title, board.width.saturating_sub(if under { 0 } else { 2 })));
        let place = Rect::new(board.x - 1, board.bottom() + u16::from(under), board.width + 2, 1);
        canvas.centre(&title, look.tone(Tone::Quiet), place);
    }
}

/// The character that a point of the field is in, if it is in the board.
fn locate(field: &Field, board: Rect, [x, y]: [f32; 2]) -> Option<(u16, u16)> {
    let (across, down) = (x / f32::from(field.width), 1.0 - y / f32::from(field.height));
    let inside = (0.0..1.0).contains(&across) && (0.0..1.0).contains(&down);
    inside.then(|| {
        (
            board.x + (across * f32::from(board.width)) as u16,
            board.y + (down * f32::from(board.height)) as u16,
        )
    })
}

/// A credit roll shows only where no block is.
fn credits(canvas: &mut Canvas, field: &Field, board: Rect) {
    for line in &field.credits {
        let Some((_, y)) = locate(field, board, [0.0, line.y]) else { continue };
        let left = board.x + board.width.saturating_sub(width(&line.text)) / 2;
        let row = (board.bottom() - 1 - y) * u16::from(field.height) / board.height;
        for (x, character) in (left..board.right()).zip(line.text.chars()) {
            let column = (x - board.x) * u16::from(field.width) / board.width;
            // At the smallest scale, a character holds two rows.
            let rows = row..=row + u16::from(board.height < field.height.into());
            let covers = |block: &Block| u16::from(block.x) == column && rows.contains(&block.y.into());
            if let Some(cell) = canvas.buffer.cell_mut((x, y)).filter(|_| !field.blocks.iter().any(covers)) {
                cell.set_char(character).set_style(canvas.look.tone(line.tone).not_bold());
            }
        }
    }
}

/// Each character of the board takes the two dots that fall on its halves.
fn art(canvas: &mut Canvas, field: &Field, board: Rect) {
    let Some(art) = &field.art else { return };
    let dot = |x: u16, half: u16| {
        let row = art.rows.get(usize::from(half) * art.rows.len() / usize::from(2 * board.height))?;
        *row.get(usize::from(x) * row.len() / usize::from(board.width))?
    };
    for (x, y) in (0..board.height).flat_map(|y| (0..board.width).map(move |x| (x, y))) {
        let dots = [dot(x, 2 * y), dot(x, 2 * y + 1)];
        if dots != [None; 2] {
            let mut pair = Grid::new(1, 2).with_board(canvas.look.palette.well, 2);
            for (half, color) in (0..).zip(dots).filter_map(|(half, dot)| Some((half, dot?))) {
                pair.set(Block::new(0, half, Tile { color, ..Tile::default() }, Role::Stack));
            }
            let place = Rect::new(board.x + x, board.bottom() - 1 - y, 1, 1);
            canvas.clear(place);
            canvas.lines(pair.lines(canvas.look, Scale::Half), place);
        }
    }
}

/// A message may overhang a narrow well. The piece in play shows through it. One that would cover the stack is
/// returned instead, if there is room for it `aside`.
fn message<'a>(
    canvas: &mut Canvas,
    field: &'a Field,
    board: Rect,
    area: Rect,
    scale: Scale,
    aside: bool,
) -> Option<&'a str> {
    let message = field.message.as_ref()?;
    let (_, y) = locate(field, board, [0.0, message.y])?;
    let place = |block: &Block| {
        let top = board.bottom().saturating_sub(scale.rows(block.y.saturating_add(1)));
        Rect::new(board.x + scale.columns(block.x), top, scale.columns(1), scale.rows(1))
    };
    let piece = field.blocks.iter().filter(|block| block.role == Role::Active).map(place);
    let kept: Vec<_> = (piece.flat_map(Rect::positions))
        .filter_map(|at| Some((at, canvas.buffer.cell(at)?.clone())))
        .collect();
    let columns = board.width.max(NARROWEST_MESSAGE).min(area.width);
    let lines = wrap(&message.text, columns, canvas.look.tone(message.tone));
    let left = (board.x + board.width / 2).saturating_sub(columns / 2);
    let band = Rect::new(left, y, columns, size(lines.len())).clamp(area);
    if aside && field.blocks.iter().any(|block| block.role == Role::Stack && place(block).intersects(band)) {
        return Some(&message.text);
    }
    canvas.clear(band);
    canvas.buffer.set_style(band, canvas.look.bg(canvas.look.palette.well));
    canvas.lines(lines.into_iter().map(Line::centered), band);
    kept.into_iter().for_each(|(at, cell)| canvas.buffer[at] = cell);
    None
}

/// A banner may overhang a narrow well, as far as the edges of `area`.
fn banner(canvas: &mut Canvas, field: &Field, board: Rect, area: Rect, scale: Scale) {
    let look = canvas.look;
    let across = |text: &str, y: u16| {
        let columns = width(text).max(board.width).min(area.width);
        Rect::new((board.x + board.width / 2).saturating_sub(columns / 2), y, columns, 1).clamp(area)
    };
    let Some(banner) = &field.banner else { return };
    let fits =
        |it: &Shape| scale.columns(it.width) < board.width && scale.rows(2 * it.height) <= board.height;
    let large = Shape::lettering(&banner.text).filter(fits);
    // Digits made of blocks would look like part of a high stack.
    if let Some(shape) = large.filter(|_| field.blocks.iter().all(|block| block.y < field.height / 4)) {
        let lines = Grid::of(&shape).lines(look, scale);
        let place = middle(board, scale.columns(shape.width), size(lines.len()));
        canvas.buffer.set_style(place, look.bg(look.palette.well));
        return canvas.lines(lines, place);
    }
    let (row, thick) = (across(&banner.text, board.y + board.height * 2 / 5), u16::from(board.height >= 12));
    let band = Rect { y: row.y - thick, height: 1 + 2 * thick, ..row };
    canvas.clear(band);
    canvas.buffer.set_style(band, look.highlight());
    canvas.centre(&banner.text, look.highlight(), row);
}

//! What a well of colours has besides its stack: the fatal cells, the next row, the hand and waiting nuisance.

use ratatui::{
    buffer::Cell,
    layout::Rect,
    style::{Modifier, Style},
    text::{Line, Span},
};
use stackwell_scene::{Block, Field, Hand, Role, Tone, theme};

use super::{
    canvas::{Canvas, width},
    colour,
    grid::{Grid, Scale},
};

/// `board` is where the field's visible rows are, and `above` how many lines there are over them.
pub(super) fn draw(canvas: &mut Canvas, field: &Field, board: Rect, above: u16, scale: Scale) {
    let look = canvas.look;
    let square = |x: u8, y: u8| {
        let top = board.bottom().saturating_sub(scale.rows(y.saturating_add(1)));
        Rect::new(board.x + scale.columns(x), top, scale.columns(1), scale.rows(1)).intersection(board)
    };
    let is_empty = |x, y| !field.blocks.iter().any(|block| (block.x, block.y) == (x, y));
    for &(x, y) in field.fatal.iter().filter(|&&(x, y)| is_empty(x, y) && scale != Scale::Half) {
        let (cell, cross) = (square(x, y), if scale == Scale::Narrow { "x" } else { "><" });
        canvas.centre(
            cross,
            look.fg(look.palette.warning),
            Rect { y: cell.y + cell.height / 2, height: 1, ..cell },
        );
    }
    for &(x, y) in &field.pointed {
        let cell = square(x, y);
        edit(canvas, Rect { x: cell.right().saturating_sub(1), width: 1, ..cell }, |cell| {
            if scale > Scale::Narrow {
                cell.set_char('!');
            }
            cell.set_style(Style::reset().patch(look.heading()).patch(look.bg(look.palette.well)));
        });
    }
    match field.hand {
        Some(Hand::Swap { x, y }) => cursor(canvas, square(x, y).union(square(x + 1, y)), scale),
        Some(Hand::Grab { x, reach, carried }) => {
            let beam = carried.map_or(look.tone(Tone::Quiet), |(tile, _)| look.fg(tile.color));
            for y in (1..=reach).filter(|&y| is_empty(x, y)) {
                let cell = square(x, y);
                let line = Rect { x: cell.x + cell.width.saturating_sub(1) / 2, width: 1, ..cell };
                edit(canvas, line, |cell| _ = cell.set_char(':').set_style(beam.not_dim()));
            }
            grabber(
                canvas,
                square(x, 0),
                board,
                carried.map(|(tile, count)| (Block::new(0, 0, tile, Role::Stack), count)),
                scale,
            );
        }
        None => {}
    }
    if !field.hangs || above > 0 {
        next_row(
            canvas,
            field,
            Rect { y: if field.hangs { board.y - 1 } else { board.bottom() }, height: 1, ..board },
            scale,
        );
    }
    tray(canvas, field, Rect { y: board.y - above, height: 1, ..board });
}

fn edit(canvas: &mut Canvas, area: Rect, change: impl Fn(&mut Cell)) {
    area.intersection(canvas.buffer.area).positions().for_each(|at| change(&mut canvas.buffer[at]));
}

/// Brackets round two cells, which leave both signs in sight.
fn cursor(canvas: &mut Canvas, both: Rect, scale: Scale) {
    let look = canvas.look;
    let white = look.fg(look.palette.well).patch(look.bg(look.palette.text));
    let style = Style::reset().patch(if look.rich() { white } else { Style::new() }).bold();
    if scale <= Scale::Narrow {
        return edit(canvas, both, |cell| {
            let is_blank = matches!(cell.symbol(), " " | "·");
            cell.set_style(style.add_modifier(Modifier::UNDERLINED));
            if is_blank {
                cell.set_char('_');
            }
        });
    }
    if scale == Scale::NORMAL
        && let Some(sign) = canvas.buffer.cell(both.as_position()).cloned()
    {
        edit(canvas, Rect { x: both.x + 1, width: 1, ..both }, |cell| *cell = sign.clone());
    }
    for (x, bracket) in [(both.x, '['), (both.right().saturating_sub(1), ']')] {
        edit(canvas, Rect { x, width: 1, ..both }, |cell| _ = cell.set_char(bracket).set_style(style));
    }
}

/// An open claw, or the block that it carries with their count beside it.
fn grabber(canvas: &mut Canvas, cell: Rect, board: Rect, carried: Option<(Block, u8)>, scale: Scale) {
    let (look, foot) = (canvas.look, Rect { y: cell.bottom().saturating_sub(1), height: 1, ..cell });
    let Some((block, count)) = carried else {
        let claw = match usize::from(cell.width).checked_sub(2) {
            Some(gap) => format!("\\{}/", "_".repeat(gap)),
            None => "U".into(),
        };
        return canvas.line(Span::styled(claw, look.tone(Tone::Bright).not_dim()), foot);
    };
    let mut grid = Grid::new(1, 1);
    grid.set(block);
    canvas.lines(grid.lines(look, scale), cell);
    let count = count.to_string();
    let x = if cell.right() + width(&count) <= board.right() {
        cell.right()
    } else {
        cell.x.saturating_sub(width(&count))
    };
    canvas.line(
        Span::styled(&*count, look.tone(Tone::Bright).not_dim()),
        Rect { x, width: width(&count), ..foot },
    );
}

/// The next row's signs, dimly, in place of the floor or the ceiling.
fn next_row(canvas: &mut Canvas, field: &Field, line: Rect, scale: Scale) {
    let look = canvas.look;
    for block in &field.next_row {
        let Some(emblem) = block.tile.emblem else { continue };
        let dim = look.bg(theme::mix(look.palette.well, block.tile.color, 0.12 + 0.2 * field.rise));
        let style =
            Style::reset().patch(colour::body(look, &Block { role: Role::Ghost, ..*block })).patch(dim);
        let place = Rect { x: line.x + scale.columns(block.x), width: scale.columns(1), ..line };
        let (sign, columns) = (colour::sign(look, &block.tile, emblem), usize::from(place.width));
        canvas.line(Span::styled(format!("{sign:^columns$}"), style), place);
    }
}

/// As many of the waiting nuisance's symbols as fit, and its count.
fn tray(canvas: &mut Canvas, field: &Field, line: Rect) {
    if field.nuisance == 0 {
        return;
    }
    let (look, count) = (canvas.look, field.nuisance.to_string());
    let symbols = [('o', Tone::Quiet), ('O', Tone::Bright), ('@', Tone::Warning)];
    let room = line.width.saturating_sub(width(&count) + 1);
    let shown = field
        .tray()
        .take(room.into())
        .map(|it| Span::styled(symbols[it].0.to_string(), look.tone(symbols[it].1)));
    let all: Line = shown.chain([Span::styled(format!(" {count}"), look.tone(Tone::Warning))]).collect();
    let place = Rect { width: (all.width() as u16).min(line.width), ..line };
    canvas.clear(place);
    canvas.line(all.right_aligned(), place);
}

//! The small wells of a large match, or a list of them where even those do not fit.

use ratatui::{
    layout::{Rect, Size},
    style::Style,
    text::{Line, Span},
};
use stackwell_scene::{SmallWell, Tone};

use super::{
    canvas::{Canvas, fit, middle, size, width},
    card,
    grid::{Grid, Scale},
};

/// The width of the list.
pub(super) const LEAST_WIDTH: u16 = 12;
/// The columns that a name has, under a well that is narrower.
const NAME: u16 = 9;

/// How the wells are set out.
#[derive(Clone, Copy)]
struct Plan {
    scale: Scale,
    /// The room of each, with its walls and its name.
    each: Size,
    /// From one's left wall to the next's. Short of room, neighbours share a wall.
    pitch: u16,
    columns: u16,
    whole: Size,
}

fn plan(crowd: &[SmallWell], room: Size, scale: Scale) -> Option<Plan> {
    let inside = crowd.iter().map(|it| scale.columns(it.field.width)).max()?.max(NAME);
    let each = Size::new(inside + 2, crowd.iter().map(|it| scale.rows(it.field.height)).max()? + 1);
    let count = size(crowd.len());
    let columns = count.div_ceil((room.height / each.height).clamp(1, 2));
    [each.width + 1, each.width - 1].into_iter().find_map(|pitch| {
        let whole = Size::new((columns - 1) * pitch + each.width, count.div_ceil(columns) * each.height);
        (whole.width <= room.width && whole.height <= room.height).then_some(Plan {
            scale,
            each,
            pitch,
            columns,
            whole,
        })
    })
}

/// The plan for wells that cannot be full size. Colours keep every emblem if there is room.
fn small_plan(crowd: &[SmallWell], room: Size) -> Option<Plan> {
    let has_colours = crowd.iter().all(|it| it.field.by_colour);
    plan(crowd, room, Scale::Narrow).filter(|_| has_colours).or_else(|| plan(crowd, room, Scale::Half))
}

/// The columns that the crowd takes of `room`. Its cells are full size only if it then fits in `ample` columns.
pub(super) fn columns(crowd: &[SmallWell], room: Size, ample: u16) -> u16 {
    let large = plan(crowd, Size::new(ample, room.height), Scale::NORMAL);
    large.or(small_plan(crowd, room)).map_or(LEAST_WIDTH, |plan| plan.whole.width)
}

pub(super) fn draw(canvas: &mut Canvas, crowd: &[SmallWell], area: Rect) {
    let fitting = plan(crowd, area.as_size(), Scale::NORMAL).or(small_plan(crowd, area.as_size()));
    let Some(plan) = fitting else { return list(canvas, crowd, area) };
    let gap = u16::from(plan.whole.height < area.height && plan.whole.height > plan.each.height);
    let whole = middle(area, plan.whole.width, plan.whole.height + gap);
    let mut placed: Vec<_> = (0..).zip(crowd).collect();
    // The target's walls go over any that it shares.
    placed.sort_by_key(|(_, small)| small.is_target);
    let slot = |nth: u16| {
        let (x, y) = (nth % plan.columns * plan.pitch, nth / plan.columns * (plan.each.height + gap));
        Rect::new(whole.x + x, whole.y + y, plan.each.width, plan.each.height)
    };
    for &(nth, small) in &placed {
        well(canvas, small, slot(nth), plan.scale);
    }
    for (nth, small) in placed {
        let board = board(small, slot(nth), plan.scale);
        let rows = plan.scale.rows(small.field.incoming.min(small.field.height.into()) as u8);
        for y in board.bottom() - rows..board.bottom() {
            canvas.line(
                Span::styled("█", canvas.look.fg(canvas.look.palette.warning)),
                Rect::new(board.x - 1, y, 1, 1),
            );
        }
    }
}

fn board(small: &SmallWell, slot: Rect, scale: Scale) -> Rect {
    let (columns, rows) = (scale.columns(small.field.width), scale.rows(small.field.height));
    Rect::new(slot.x + (slot.width - columns) / 2, slot.bottom() - 1 - rows, columns, rows)
}

fn well(canvas: &mut Canvas, small: &SmallWell, slot: Rect, scale: Scale) {
    let (look, field, board) = (canvas.look, &small.field, board(small, slot, scale));
    let mut grid = Grid::new(field.width, field.height).with_board(look.palette.well, field.height);
    field.blocks.iter().for_each(|&block| grid.set(block));
    canvas.lines(grid.lines(look, scale), board);
    canvas.seats.extend(field.seat.map(|seat| (seat, board)));
    let wall = Span::styled(if small.is_target { "┃" } else { "│" }, look.fg(small.edge(&look.palette)));
    for (x, y) in (board.top()..board.bottom()).flat_map(|y| [(board.x - 1, y), (board.right(), y)]) {
        canvas.line(wall.clone(), Rect::new(x, y, 1, 1));
    }
    let across = |y| Rect::new(slot.x + 1, y, slot.width - 2, 1);
    let floor = across(board.bottom());
    canvas.buffer.set_style(floor.intersection(canvas.buffer.area), plate(canvas, small));
    canvas.centre(&name(small, floor.width), plate(canvas, small), floor);
    let quiet = Style::reset().patch(look.tone(Tone::Quiet)).patch(look.bg(look.palette.well));
    canvas.centre(&small.note, quiet, across(board.y));
    if let Some(banner) = &field.banner {
        let row = across(board.y + board.height / 2);
        canvas.clear(row);
        canvas.buffer.set_style(row.intersection(canvas.buffer.area), look.highlight());
        canvas.centre(&banner.text, look.highlight(), row);
    }
}

fn plate(canvas: &Canvas, small: &SmallWell) -> Style {
    canvas.look.fg(small.colour.unwrap_or(small.edge(&canvas.look.palette))).reversed()
}

/// An arrow points at the target, and from an attacker towards the large well. A name that is cut short keeps
/// any number at its end.
fn name(small: &SmallWell, room: u16) -> String {
    let mark = match (small.is_target, small.is_attacker) {
        (true, true) => "↔",
        (true, false) => "►",
        (false, true) => "◄",
        (false, false) => "",
    };
    let name = format!("{mark}{}", small.name);
    let (words, number) = name.split_at(name.trim_end_matches(|it: char| it.is_ascii_digit()).len());
    fit(&(fit(words, room.saturating_sub(width(number))) + number), room)
}

/// For each well its name, and how full it is or how it has ended.
fn list(canvas: &mut Canvas, crowd: &[SmallWell], area: Rect) {
    let (look, room) = (canvas.look, area.width.saturating_sub(1));
    let each = usize::from(area.height) / crowd.len().max(1);
    let lines = crowd.iter().flat_map(|small| {
        let name = name(small, room);
        let padding = " ".repeat((room - width(&name)).into());
        let state = match &small.field.banner {
            Some(banner) => Span::styled(fit(&banner.text, room), look.tone(Tone::Bright)).into(),
            None => Line::from(card::meter(look, small.fullness(), room).to_vec()),
        };
        let note = Span::styled(fit(&small.note, room), look.tone(Tone::Quiet));
        [Span::styled(name + &padding, plate(canvas, small)).into(), state, note.into()]
            .into_iter()
            .take(each.max(1))
    });
    let lines: Vec<_> = lines.collect();
    let place = middle(area, room, size(lines.len()));
    canvas.lines(lines, place);
}

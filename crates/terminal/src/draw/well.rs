//! A well of any size, with its panels.

use ratatui::{
    layout::{Rect, Size},
    style::Style,
    text::Span,
};
use stackwell_app::scene::{Block, Card, Field, Item, Role, Tile, Tone, Well};

use super::{
    canvas::{Canvas, below, fit, middle, size, width},
    card,
    grid::{Grid, Scale},
    lettering,
};
use crate::look::{ALARM, PIT, WHITE, mix};

/// The widths of a panel, with the gap between it and the well.
const NARROWEST_PANEL: u16 = 11;
const BOXED_PANEL: u16 = 17;
const WIDEST_PANEL: u16 = 21;
const LARGEST_CELL: u16 = 4;

/// The least room in which `well` can be played at `scale`.
pub(super) fn needs(well: &Well, scale: Scale) -> Size {
    let field = &well.field;
    // Large cells are a luxury, which must cost neither the panels nor the rows where pieces enter.
    let (panels, headroom) = match scale {
        Scale::Rows(2..) => (2 * BOXED_PANEL, field.headroom),
        _ if well.left.is_empty() && well.right.is_empty() => (0, 0),
        _ => (NARROWEST_PANEL, 0),
    };
    Size::new(scale.columns(field.width) + 2 + panels, scale.rows(field.height.saturating_add(headroom)) + 1)
}

/// The largest scale at which `well` fits.
pub(super) fn scale(well: &Well, room: Size) -> Option<Scale> {
    let fits =
        |&scale: &Scale| needs(well, scale).width <= room.width && needs(well, scale).height <= room.height;
    (1..=LARGEST_CELL).rev().map(Scale::Rows).chain([Scale::Half]).find(fits)
}

pub(super) fn draw(canvas: &mut Canvas, well: &Well, area: Rect, scale: Scale) {
    let field = &well.field;
    let mut drawn = field.height..=field.height.saturating_add(field.headroom);
    let rows = drawn.rfind(|&rows| scale.rows(rows) < area.height).unwrap_or(field.height);
    let walled = scale.columns(field.width) + 2;
    let spare = area.width.saturating_sub(walled);
    let two_sides = spare >= 2 * BOXED_PANEL;
    let widest = WIDEST_PANEL.max(scale.columns(4) + 5);
    let panel = if two_sides { spare / 2 } else { spare.saturating_sub(1).max(NARROWEST_PANEL).min(spare) }
        .min(widest);
    let left = if two_sides { panel } else { 0 };
    // Beside a low well, the panels reach further down than its floor.
    let whole = middle(area, left + walled + panel, (scale.rows(rows) + 1).max(20));
    let inside = Rect::new(whole.x + left + 1, whole.y, walled - 2, scale.rows(rows));
    let pit = below(inside, inside.height - scale.rows(field.height));

    let color = mix(mix(PIT, ALARM, field.danger * 0.08), WHITE, field.flash * 0.45);
    let mut grid = Grid::new(field.width, rows).with_pit(color, field.height);
    field.blocks.iter().for_each(|&block| grid.set(block));
    canvas.lines(&grid.lines(canvas.look, scale), inside);
    credits(canvas, field, pit);
    art(canvas, field, pit);
    walls(canvas, well, pit, area, scale);
    sparks(canvas, field, pit);
    super::marks::draw(canvas, field, pit, scale);
    words(canvas, field, pit, area, scale);

    let beside = |x| Rect { x, y: whole.y, width: panel.saturating_sub(1), height: area.bottom() - whole.y };
    let right = beside(inside.right() + 2);
    if two_sides {
        for (cards, place) in [(&well.left, beside(whole.x)), (&well.right, right)] {
            let place = below(place, pit.y - whole.y);
            card::column(canvas, &cards.iter().collect::<Vec<_>>(), place, scale, true);
        }
    } else {
        let mut cards: Vec<_> = well.left.iter().chain(&well.right).collect();
        // Play depends on the pieces, so they must not be pushed off the end.
        cards.sort_by_key(|card: &&Card| !matches!(card.items.first(), Some(Item::Piece { .. })));
        card::column(canvas, &cards, right, scale.min(Scale::NORMAL), false);
    }
}

/// The left wall shows waiting garbage, and the floor bears the title.
fn walls(canvas: &mut Canvas, well: &Well, pit: Rect, area: Rect, scale: Scale) {
    let (look, field) = (canvas.look, &well.field);
    let style = look.wall(field.danger);
    let [left, right, corner_left, floor, corner_right] = match look.rich() && look.unicode {
        true => ["▐", "▌", "▝", "▀", "▘"],
        false => ["│", "│", "└", "─", "┘"],
    };
    let incoming = scale.rows(field.incoming.min(field.height.into()) as u8);
    for y in pit.top()..pit.bottom() {
        let left = if pit.bottom() - y <= incoming {
            Span::styled("█", look.ink(ALARM))
        } else {
            Span::styled(left, style)
        };
        canvas.put(pit.x - 1, y, &left.into(), 1);
        canvas.put(pit.right(), y, &Span::styled(right, style).into(), 1);
    }
    let floor = format!("{corner_left}{}{corner_right}", floor.repeat(pit.width.into()));
    canvas.put(pit.x - 1, pit.bottom(), &Span::styled(floor, style).into(), pit.width + 2);
    if !well.title.is_empty() {
        // It goes under the floor where there is a line to spare.
        let under = pit.bottom() + 1 < area.bottom();
        let title = format!(" {} ", fit(&well.title, pit.width.saturating_sub(if under { 0 } else { 2 })));
        let place = Rect::new(pit.x - 1, pit.bottom() + u16::from(under), pit.width + 2, 1);
        canvas.centre(&title, look.tone(Tone::Quiet), place);
    }
}

/// The character that a point of the field is in, if it is in the pit.
fn locate(field: &Field, pit: Rect, [x, y]: [f32; 2]) -> Option<(u16, u16)> {
    let (across, down) = (x / f32::from(field.width), 1.0 - y / f32::from(field.height));
    let inside = (0.0..1.0).contains(&across) && (0.0..1.0).contains(&down);
    inside.then(|| {
        (pit.x + (across * f32::from(pit.width)) as u16, pit.y + (down * f32::from(pit.height)) as u16)
    })
}

/// A credit roll shows only where no block is.
fn credits(canvas: &mut Canvas, field: &Field, pit: Rect) {
    for line in &field.credits {
        let Some((_, y)) = locate(field, pit, [0.0, line.y]) else { continue };
        let left = pit.x + pit.width.saturating_sub(width(&line.text)) / 2;
        let row = (pit.bottom() - 1 - y) * u16::from(field.height) / pit.height;
        for (x, character) in (left..pit.right()).zip(line.text.chars()) {
            let column = (x - pit.x) * u16::from(field.width) / pit.width;
            // At the smallest scale, a character holds two rows.
            let rows = row..=row + u16::from(pit.height < field.height.into());
            let covers = |block: &Block| u16::from(block.x) == column && rows.contains(&block.y.into());
            if let Some(cell) = canvas.buffer.cell_mut((x, y)).filter(|_| !field.blocks.iter().any(covers)) {
                cell.set_char(character).set_style(canvas.look.tone(line.tone).not_bold());
            }
        }
    }
}

/// Each character of the pit takes the two dots that fall on its halves.
fn art(canvas: &mut Canvas, field: &Field, pit: Rect) {
    let Some(art) = &field.art else { return };
    let dot = |x: u16, half: u16| {
        let row = art.rows.get(usize::from(half) * art.rows.len() / usize::from(2 * pit.height))?;
        *row.get(usize::from(x) * row.len() / usize::from(pit.width))?
    };
    for (x, y) in (0..pit.height).flat_map(|y| (0..pit.width).map(move |x| (x, y))) {
        let dots = [dot(x, 2 * y), dot(x, 2 * y + 1)];
        if dots != [None; 2] {
            let mut pair = Grid::new(1, 2).with_pit(PIT, 2);
            for (half, color) in (0..).zip(dots).filter_map(|(half, dot)| Some((half, dot?))) {
                pair.set(Block::new(0, half, Tile { color, ..Tile::default() }, Role::Stack));
            }
            let place = Rect::new(pit.x + x, pit.bottom() - 1 - y, 1, 1);
            canvas.clear(place);
            canvas.lines(&pair.lines(canvas.look, Scale::Half), place);
        }
    }
}

/// Only specks are drawn, and only on empty cells: nothing here can be seen through.
fn sparks(canvas: &mut Canvas, field: &Field, pit: Rect) {
    let look = canvas.look;
    for spark in
        field.sparks.iter().filter(|spark| spark.opacity > 0.2 && spark.size[0].max(spark.size[1]) < 0.8)
    {
        let free = !field.blocks.iter().any(|block| [block.x, block.y] == spark.at.map(|at| at as u8));
        if let Some(cell) = locate(field, pit, spark.at).and_then(|at| canvas.buffer.cell_mut(at))
            && free
            && matches!(cell.symbol(), " " | "·")
        {
            cell.set_char(if spark.opacity > 0.6 { '*' } else { '+' }).set_style(look.ink(spark.color));
        }
    }
}

/// Words may overhang a narrow well, as far as the edges of `area`.
fn words(canvas: &mut Canvas, field: &Field, pit: Rect, area: Rect, scale: Scale) {
    let look = canvas.look;
    let across = |text: &str, y: u16| {
        let columns = width(text).max(pit.width).min(area.width);
        Rect::new((pit.x + pit.width / 2).saturating_sub(columns / 2), y, columns, 1).clamp(area)
    };
    for callout in field.callouts.iter().filter(|callout| callout.age < 0.9) {
        let height = callout.y.min(f32::from(field.height) - 0.5).max(0.5);
        if let Some((_, y)) = locate(field, pit, [0.0, height]) {
            let style = Style::reset().patch(look.tone(callout.tone)).patch(look.paper(PIT));
            canvas.centre(&callout.text, style.bold(), across(&callout.text, y));
        }
    }
    let Some(banner) = &field.banner else { return };
    let large =
        lettering::shape(&banner.text).filter(|it| it.width < field.width && 2 * it.height <= field.height);
    // Large figures would pass for part of a stack.
    if let Some(shape) = large.filter(|_| field.blocks.iter().all(|block| block.y < field.height / 4)) {
        let lines = Grid::of(&shape).lines(look, scale);
        let place = middle(pit, scale.columns(shape.width), size(lines.len()));
        canvas.buffer.set_style(place, look.paper(PIT));
        return canvas.lines(&lines, place);
    }
    let (row, thick) = (across(&banner.text, pit.y + pit.height * 2 / 5), u16::from(pit.height >= 12));
    let band = Rect { y: row.y - thick, height: 1 + 2 * thick, ..row };
    canvas.clear(band);
    canvas.buffer.set_style(band, look.highlight());
    canvas.centre(&banner.text, look.highlight(), row);
}

//! Cards and what is in them.

use eframe::egui::{Align, Align2, Pos2, Rect, pos2, vec2};
use stackwell_scene::{Card, Hint, Item, Pane, Shape, layout};

use crate::{block, canvas::Canvas, hint, pane, plot, table};

const PADDING: f32 = 13.0;
const SPACING: f32 = 9.0;
const MOST_ROWS: usize = 60;
/// In a narrower card, which is a panel beside a well, a pair keeps to one line.
const WRAPS_PAIRS: f32 = 135.0;

/// Draws a card from its top left corner, and returns its height.
pub(crate) fn draw(canvas: &mut Canvas, card: &Card, at: Pos2, width: f32) -> f32 {
    let height = height(canvas, card, width);
    canvas.plate(Rect::from_min_size(at, vec2(width, height)), canvas.palette.panel, canvas.palette.border);
    contents(canvas, card, at, width)
}

/// Draws a card from the top of `area`, in which it scrolls if it has to.
pub(crate) fn draw_in(canvas: &mut Canvas, card: &Card, area: Rect, pane: &mut Pane) {
    let height = height(canvas, card, area.width()).min(area.height());
    fill(canvas, card, area.with_max_y(area.top() + height), pane);
}

/// The same on a plate that covers `area`, however little the card says.
pub(crate) fn fill(canvas: &mut Canvas, card: &Card, area: Rect, pane: &mut Pane) {
    canvas.plate(area, canvas.palette.panel, canvas.palette.border);
    let scale = pane::scale(canvas, area.height(), |canvas| height(canvas, card, area.width()));
    canvas.scaled(scale, |canvas| {
        let height = height(canvas, card, area.width());
        pane::draw(canvas, pane, area, height, |canvas, top| {
            contents(canvas, card, Pos2::new(area.left(), top), area.width());
        });
    });
}

pub(crate) fn height(canvas: &mut Canvas, card: &Card, width: f32) -> f32 {
    canvas.measure(|canvas| contents(canvas, card, Pos2::ZERO, width))
}

fn contents(canvas: &mut Canvas, card: &Card, at: Pos2, width: f32) -> f32 {
    let padding = (PADDING * canvas.unit).min(width / 11.0);
    let (mut pen, width) = (at + vec2(padding, padding), width - 2.0 * padding);
    if !card.title.is_empty() {
        pen.y +=
            canvas.letter(&card.title, 12.0, width, pen, Align2::LEFT_TOP, canvas.palette.heading).height()
                + padding;
    }
    pen.y + items(canvas, &card.items, pen, width, Align::LEFT) + padding - at.y
}

/// Draws items downward from `at`, and returns their height. `align` places their texts and figures.
pub(crate) fn items(canvas: &mut Canvas, items: &[Item], at: Pos2, width: f32, align: Align) -> f32 {
    let spacing = SPACING * canvas.unit;
    let mut pen = at;
    for each in items {
        pen.y += item(canvas, each, pen, width, align) + spacing;
    }
    (pen.y - at.y - spacing).max(0.0)
}

fn item(canvas: &mut Canvas, item: &Item, at: Pos2, width: f32, align: Align) -> f32 {
    let unit = canvas.unit;
    let (aligned, anchor) = (at + vec2(width * align.to_factor(), 0.0), Align2([align, Align::TOP]));
    match item {
        Item::Text(text, tone) => canvas
            .place(canvas.layout(text, 15.0, width, MOST_ROWS, align), aligned, anchor, canvas.tone(*tone))
            .height(),
        Item::Figure { label, value, tone } => {
            canvas.letter(label, 10.0, width, aligned, anchor, canvas.palette.muted);
            canvas.letter(value, 23.0, width, aligned + vec2(0.0, 17.0 * unit), anchor, canvas.tone(*tone));
            47.0 * unit
        }
        Item::Headline { word, figures } => crate::headline::draw(canvas, word, figures, at, width),
        Item::Pair(label, value)
            if width >= WRAPS_PAIRS * unit
                && canvas.text_width(label, 15.0) + canvas.text_width(value, 15.0) + 7.0 * unit > width =>
        {
            let (label, value) = (
                canvas.layout(label, 15.0, width, 4, Align::LEFT),
                canvas.layout(value, 15.0, width, MOST_ROWS, Align::RIGHT),
            );
            let under = canvas.place(label, at, Align2::LEFT_TOP, canvas.palette.muted).height();
            under
                + canvas
                    .place(value, at + vec2(width, under), Align2::RIGHT_TOP, canvas.palette.text)
                    .height()
                - 2.0 * unit
        }
        Item::Pair(label, value) => {
            let value = canvas.text(
                value,
                15.0,
                width * if width >= WRAPS_PAIRS * unit { 1.0 } else { 0.65 },
                at + vec2(width, 0.0),
                Align2::RIGHT_TOP,
                canvas.palette.text,
            );
            canvas.text(
                label,
                15.0,
                width - value.width() - 6.0 * unit,
                at,
                Align2::LEFT_TOP,
                canvas.palette.muted,
            );
            15.0 * unit
        }
        Item::Piece { shape, room: (columns, rows) } => {
            let (columns, rows) = (f32::from(*columns).max(1.0), f32::from(*rows).max(1.0));
            // Narrow pieces are those of the colour games, whose emblems need the room.
            let (largest, tallest) = if columns <= 2.0 { (36.0, 96.0) } else { (23.0, 72.0) };
            let cell = (largest * unit).min(width / columns).min(tallest * unit / rows);
            block::shape(canvas, shape, at + vec2(width, rows * cell) / 2.0, cell);
            rows * cell + 3.0 * unit
        }
        Item::Pieces(shapes) => pieces(canvas, shapes, at, width),
        Item::Count(shape, count) => {
            let height = 26.0 * unit;
            let cell =
                (height / f32::from(shape.height.max(2))).min(width / 2.0 / f32::from(shape.width.max(4)));
            block::shape(canvas, shape, at + vec2(width / 4.0, height / 2.0), cell);
            canvas.letter(
                count,
                15.0,
                width / 2.0,
                at + vec2(width, height / 2.0),
                Align2::RIGHT_CENTER,
                canvas.palette.text,
            );
            height
        }
        Item::Meter(filled) => {
            let track = Rect::from_min_size(at, vec2(width, 6.0 * unit));
            canvas.fill(track, canvas.palette.well);
            canvas.fill(track.with_max_x(at.x + width * filled.clamp(0.0, 1.0)), canvas.palette.heading);
            track.height()
        }
        &Item::Hearts { won, of } => hearts(canvas, won, of, at, width),
        Item::Table(each) => table::draw(canvas, each, at, width),
        Item::Plot(each) => {
            plot::draw(canvas, each, Rect::from_min_size(at, vec2(width, plot::HEIGHT * unit)));
            plot::HEIGHT * unit
        }
        Item::Keys(keys) => {
            let spare = width - canvas.measure(|canvas| hint::draw(canvas, keys, at, f32::INFINITY));
            if spare < 0.0 {
                let caps = Hint { label: String::new(), ..keys.clone() };
                hint::draw(canvas, &caps, at + vec2(0.0, hint::HEIGHT * unit / 2.0), width);
                let (label, under) = (canvas.layout(&keys.label, 14.0, width, 4, align), hint::HEIGHT * unit);
                return under
                    + canvas.place(label, aligned + vec2(0.0, under), anchor, canvas.palette.muted).height()
                    - 4.0 * unit;
            }
            hint::draw(
                canvas,
                keys,
                at + vec2(spare * align.to_factor(), hint::HEIGHT * unit / 2.0),
                width + 1.0,
            );
            (hint::HEIGHT - 4.0) * unit
        }
    }
}

fn pieces(canvas: &mut Canvas, shapes: &[Shape], at: Pos2, width: f32) -> f32 {
    let widest = shapes.iter().map(|shape| f32::from(shape.width) + 1.0).fold(1.0, f32::max);
    let cell = match shapes.len() {
        // Up to four pieces are drawn large, as a diagram.
        count @ 0..=4 => (width / widest / count.clamp(1, 2) as f32)
            .min(if width > 320.0 * canvas.unit { 18.0 } else { 26.0 } * canvas.unit),
        5..=12 => {
            // One line of smaller pieces is better than a second with one piece on it.
            let on_one_line = width / shapes.iter().map(|shape| f32::from(shape.width) + 1.0).sum::<f32>();
            if on_one_line >= 10.0 * canvas.unit { on_one_line } else { f32::MAX }.min(14.0 * canvas.unit)
        }
        _ => 8.0 * canvas.unit,
    };
    let line = cell * f32::from(1 + shapes.iter().map(|shape| shape.height).max().unwrap_or(0));
    let span = |shape: &Shape| cell * f32::from(shape.width);
    let mut height = 0.0;
    for row in layout::wrap(shapes, width, cell, span) {
        let mut pen = at + vec2(0.0, height);
        for shape in row {
            block::shape(canvas, shape, pen + vec2(span(shape), line) / 2.0, cell);
            pen.x += span(shape) + cell;
        }
        height += line;
    }
    height.max(line)
}

/// A row of hearts from `at`, with `won` of them full. Returns its height.
fn hearts(canvas: &mut Canvas, won: u8, of: u8, at: Pos2, width: f32) -> f32 {
    const HEART: [&str; 6] = [" ## ## ", "#######", "#######", " ##### ", "  ###  ", "   #   "];
    let dot = (width / (8.0 * f32::from(of) - 1.0)).min(4.0 * canvas.unit);
    for nth in 0..of {
        let color = if nth < won { canvas.palette.warning } else { canvas.palette.border };
        for (y, row) in HEART.iter().enumerate() {
            for (x, _) in row.match_indices('#') {
                let corner = pos2(at.x + (8.0 * f32::from(nth) + x as f32) * dot, at.y + y as f32 * dot);
                canvas.fill(Rect::from_min_size(corner, vec2(dot, dot)), color);
            }
        }
    }
    HEART.len() as f32 * dot
}

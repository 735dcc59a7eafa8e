//! Cards as lines of text, as tightly packed as the room demands.

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};
use stackwell_scene::{Card, Hint, Item, Pane, Shape, Tone, layout};

use super::{
    canvas::{Canvas, Lines, below, fit, size, width, wrap},
    grid::{Grid, Scale},
    pane, plot, table,
};
use crate::look::Look;

/// How the items of a card are packed.
#[derive(Clone, Copy)]
pub(super) struct Packing {
    /// The scale of a card's first piece, and of the rest.
    pieces: [Scale; 2],
    /// The lines of a figure: label and value share one, take two, or have a blank one after them.
    figure_lines: u8,
}

impl Packing {
    pub(super) const TIGHTEST: Self = Self { pieces: [Scale::Half; 2], figure_lines: 1 };

    /// From the loosest to the tightest, with pieces no larger than `largest`.
    fn all(largest: Scale) -> [Self; 6] {
        let (normal, half) = (largest.min(Scale::NORMAL), Scale::Half);
        [
            ([largest; 2], 3),
            ([largest, normal], 3),
            ([normal; 2], 2),
            ([normal, half], 2),
            ([normal, half], 1),
            ([half; 2], 1),
        ]
        .map(|(pieces, figure_lines)| Self { pieces, figure_lines })
    }
}

/// Stacks `cards` in `area`, packing them tighter and then leaving out the last to make them fit.
pub(super) fn column(canvas: &mut Canvas, cards: &[&Card], mut area: Rect, largest: Scale, boxed: bool) {
    let look = canvas.look;
    let room = area.width.saturating_sub(if boxed { 4 } else { 0 });
    let height =
        |card: &Card, lines: &Lines| size(lines.len()) + 1 + u16::from(boxed || !card.title.is_empty());
    // Without boxes, the gap after the last card needs no room.
    let limit = usize::from(area.height) + usize::from(!boxed);
    let mut packed = Vec::new();
    for packing in Packing::all(largest) {
        packed = cards.iter().map(|&card| (card, lines(look, &card.items, room, packing))).collect();
        if packed.iter().map(|(card, lines)| usize::from(height(card, lines))).sum::<usize>() <= limit {
            break;
        }
    }
    for (card, lines) in packed {
        if area.height < 3 {
            return;
        }
        let own = Rect { height: height(card, &lines).min(area.height), ..area };
        let inside = if boxed {
            canvas.frame(own, &card.title, look.border())
        } else {
            canvas.line(Span::styled(fit(&card.title, room), look.heading()), own);
            below(own, u16::from(!card.title.is_empty()))
        };
        canvas.lines(lines, inside);
        area = below(area, own.height);
    }
}

/// Draws a card in a box from the top of `area`. If it does not fit however it is packed, it scrolls.
pub(super) fn scrolling(canvas: &mut Canvas, card: &Card, area: Rect, pane: &mut Pane) {
    let packed = |packing| {
        let mut lines = lines(canvas.look, &card.items, area.width.saturating_sub(4), packing);
        lines.pop_if(|line| line.width() == 0);
        lines
    };
    let fitting =
        Packing::all(Scale::NORMAL).into_iter().map(packed).find(|it| size(it.len()) + 2 <= area.height);
    let lines = fitting.unwrap_or_else(|| packed(Packing::TIGHTEST));
    let height = size(lines.len());
    let view = canvas.frame(
        Rect { height: (height + 2).min(area.height), ..area },
        &card.title,
        canvas.look.border(),
    );
    pane::draw(canvas, pane, view, height, None, |canvas, area| canvas.lines(lines, area));
}

pub(super) fn lines(look: Look, items: &[Item], room: u16, packing: Packing) -> Lines {
    let mut lines = Lines::new();
    let both_pieces =
        |one: &Item, other: &Item| matches!((one, other), (Item::Piece { .. }, Item::Piece { .. }));
    for run in items.chunk_by(both_pieces) {
        let figure = matches!(run, [Item::Figure { .. }]);
        if figure && packing.figure_lines > 2 && lines.last().is_some_and(|line| line.width() > 0) {
            lines.push(Line::default());
        }
        match &run[0] {
            Item::Text(text, tone) => lines.extend(wrap(text, room, look.tone(*tone))),
            Item::Figure { label, value, tone } => {
                let value = Span::styled(value.clone(), look.tone(*tone).bold());
                lines.extend(pair(look, label, value, room, packing.figure_lines > 1));
            }
            Item::Headline { word, figures } => {
                lines.extend(super::headline::lines(look, word, figures, room))
            }
            Item::Pair(label, value) => {
                lines.extend(pair(
                    look,
                    label,
                    Span::styled(value.clone(), look.tone(Tone::Plain)),
                    room,
                    false,
                ));
            }
            Item::Piece { .. } => lines.extend(queue(look, run, room, packing)),
            Item::Pieces(shapes) => {
                let places: Vec<_> =
                    shapes.iter().map(|shape| (shape, (shape.width, shape.height))).collect();
                lines.extend(flow(look, &places, room, packing.pieces[1]));
                lines.push(Line::default());
            }
            Item::Count(shape, count) => {
                let roomy = packing.figure_lines > 1;
                lines.extend((roomy && !lines.is_empty()).then(Line::default));
                lines.extend(super::count::lines(look, shape, count, room, roomy));
            }
            Item::Meter(filled) => lines.push(Line::from(meter(look, *filled, room).to_vec())),
            &Item::Hearts { won, of } => {
                let full = Span::styled("♥ ".repeat(won.into()), look.tone(Tone::Warning));
                let empty = Span::styled("♡ ".repeat(of.saturating_sub(won).into()), look.tone(Tone::Quiet));
                lines.push(Line::from(vec![full, empty]));
            }
            Item::Table(each) => lines.extend(table::lines(look, each, room)),
            Item::Plot(each) => lines.extend(plot::lines(look, each, room, plot::HEIGHT + 2)),
            Item::Keys(keys) if hint(look, keys).width() <= room.into() => lines.push(hint(look, keys)),
            Item::Keys(keys) => {
                lines.push(hint(look, &Hint { label: String::new(), ..keys.clone() }));
                lines.extend(wrap(&keys.label, room, look.tone(Tone::Quiet)));
            }
        }
    }
    lines
}

/// A label with its value at the right of the same line, or else under it. A value is wrapped, never cut.
fn pair(look: Look, label: &str, value: Span, room: u16, stacked: bool) -> Lines {
    let label = Span::styled(fit(label, room), look.tone(Tone::Quiet));
    let taken = width(&label.content) + width(&value.content);
    let gap = |columns: u16| Span::raw(" ".repeat(columns.into()));
    if taken < room && !stacked {
        return vec![Line::from(vec![
            label,
            gap(room - taken),
            Span::styled(value.content.into_owned(), value.style),
        ])];
    }
    let mut lines = wrap(&value.content, room, value.style);
    lines.insert(0, label.into());
    lines
}

pub(super) fn meter(look: Look, filled: f32, room: u16) -> [Span<'static>; 2] {
    let full = (f32::from(room) * filled.clamp(0.0, 1.0)).round() as usize;
    [
        Span::styled("■".repeat(full), look.heading()),
        Span::styled("─".repeat(usize::from(room) - full), look.border()),
    ]
}

pub(super) fn hint(look: Look, hint: &Hint) -> Line<'static> {
    let arrows = [("Left", "←"), ("Right", "→"), ("Up", "↑"), ("Down", "↓")];
    let key = |name: &String| {
        let arrow = arrows.iter().find(|arrow| look.unicode && arrow.0 == name);
        Span::styled(format!("{} ", arrow.map_or(&**name, |arrow| arrow.1)), look.tone(Tone::Bright))
    };
    hint.keys.iter().map(key).chain([Span::styled(hint.label.clone(), look.tone(Tone::Quiet))]).collect()
}

/// A piece, with the columns and rows that it is centred in.
type Place<'a> = (&'a Shape, (u8, u8));

/// Previews go downward, except that small ones share lines.
fn queue(look: Look, items: &[Item], room: u16, packing: Packing) -> Lines {
    let places = items.iter().filter_map(|item| match item {
        Item::Piece { shape, room } => Some((shape, (room.0.max(shape.width), room.1.max(shape.height)))),
        _ => None,
    });
    let places: Vec<_> = places.collect();
    let (first, rest) = places.split_at(1);
    let together = if packing.pieces[1] == Scale::Half { rest.len().max(1) } else { 1 };
    let rest = rest.chunks(together).map(|places| flow(look, places, room, packing.pieces[1]));
    [flow(look, first, room, packing.pieces[0])]
        .into_iter()
        .chain(rest)
        .collect::<Vec<_>>()
        .join(&Line::default())
}

/// Pieces side by side, on as many rows as they need.
fn flow(look: Look, places: &[Place], room: u16, largest: Scale) -> Lines {
    let widest = places.iter().map(|place| place.1.0).max().unwrap_or(0);
    let fits = |scale: &Scale| *scale <= largest && scale.columns(widest) <= room;
    let has_emblems = places.iter().flat_map(|place| &place.0.tiles).any(|(.., tile)| tile.emblem.is_some());
    let least = match has_emblems {
        true if Scale::NORMAL.columns(widest) <= room => Scale::NORMAL,
        true => Scale::Narrow,
        false => Scale::Half,
    };
    let scale = [largest, Scale::Rows(2), Scale::NORMAL].into_iter().find(fits).unwrap_or(least).max(least);
    let columns = |cells| f32::from(scale.columns(cells));
    let rows = layout::wrap(places, room.into(), columns(1), |place| columns(place.1.0));
    rows.iter().map(|places| piece_row(look, places, scale)).collect::<Vec<_>>().join(&Line::default())
}

fn piece_row(look: Look, places: &[Place], scale: Scale) -> Lines {
    let rows = places.iter().map(|place| scale.rows(place.1.1)).max().unwrap_or(0);
    let mut lines = vec![Line::default().centered(); rows.into()];
    let mut left = 0;
    for (shape, (columns, _)) in places {
        let (columns, own) = (usize::from(scale.columns(*columns)), usize::from(scale.columns(shape.width)));
        let down = usize::from(rows - scale.rows(shape.height)) / 2;
        let pad = |line: &mut Line, to: usize| line.push_span(" ".repeat(to.saturating_sub(line.width())));
        for (line, part) in lines[down..].iter_mut().zip(Grid::of(shape).lines(look, scale)) {
            pad(line, left + (columns - own) / 2);
            line.spans.extend(part.spans);
        }
        lines.iter_mut().for_each(|line| pad(line, left + columns));
        left += columns + usize::from(scale.columns(1));
    }
    lines
}

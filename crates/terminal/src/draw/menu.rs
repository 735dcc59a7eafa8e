//! Rows to choose from, with the selected one's help under them.

use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
    widgets::{Block, Borders},
};
use stackwell_scene::{Menu, MenuKind, Pick, Picture, Row, Tone, Value, around_caret, theme::mix};
use unicode_segmentation::UnicodeSegmentation;

use super::{
    canvas::{Canvas, below, fit, middle, size, width, wrap},
    card,
};
use crate::{look::Look, pointer::Target};

const SLIDER: u16 = 11;
/// The width of a menu of a few large choices.
const TILES: u16 = 48;
const NOTES: u16 = 13;
/// The columns at each end of a row, for the mark of the selected one.
const MARGIN: u16 = 2;

/// The width does not depend on the values, so that a menu holds still as they change.
pub(super) fn preferred_width(menu: &Menu) -> u16 {
    let longest = menu.rows.iter().map(|row| width(&row.label)).max().unwrap_or(0);
    if menu.kind() == MenuKind::Tiles {
        return TILES;
    }
    if menu.only_labels() { (longest + 2 * MARGIN).max(26) } else { (longest + 32).clamp(48, 64) }
}

/// The rows that the menu prefers, with room for its longest help.
pub(super) fn preferred_height(menu: &Menu, room: u16) -> u16 {
    size(menu.rows.len()) + help_height(menu, room)
}

fn help_height(menu: &Menu, room: u16) -> u16 {
    let helps = menu.rows.iter().filter(|row| !row.help.is_empty());
    helps.map(|row| 1 + size(wrap(&row.help, room, Style::new()).len())).max().unwrap_or(0)
}

/// `first` is the first row in sight, which is kept from one picture to the next.
pub(super) fn draw(canvas: &mut Canvas, menu: &Menu, area: Rect, first: &mut usize) {
    let count = size(menu.rows.len());
    let for_help =
        help_height(menu, area.width).min((area.height / 3).max(area.height.saturating_sub(count)));
    let visible = count.min(area.height - for_help);
    let columns = if menu.only_labels() { preferred_width(menu) } else { area.width };
    let list = Rect { y: area.y, ..middle(area, columns, visible) };
    *first = menu.scroll(*first, visible.into());
    for ((index, each), place) in menu.rows.iter().enumerate().skip(*first).zip(list.rows()) {
        row(canvas, each, index, (index == menu.selected).then_some(menu.caret), place);
    }
    let more =
        [(*first > 0, "↑", 0), (*first + usize::from(visible) < menu.rows.len(), "↓", visible.max(1) - 1)];
    for (_, arrow, y) in more.into_iter().filter(|more| more.0) {
        canvas.line(Line::from(arrow).right_aligned(), Rect { y: list.y + y, height: 1, ..list });
    }
    let help = wrap(menu.help(), area.width, canvas.look.tone(Tone::Quiet));
    canvas.lines(help.into_iter().map(Line::centered), below(area, visible + 1));
}

/// `caret` is the text cursor, which only the selected row has.
fn row(canvas: &mut Canvas, row: &Row, index: usize, caret: Option<usize>, area: Rect) {
    let look = canvas.look;
    let selected = caret.is_some();
    let room = area.width.saturating_sub(2 * MARGIN);
    if row.value == Value::Heading {
        let rule = Block::new().borders(Borders::TOP).border_style(look.border());
        canvas.render(rule, Rect { width: area.width.saturating_sub(MARGIN), ..area });
        return canvas.line(Span::styled(format!("{} ", fit(&row.label, room)), look.heading()), area);
    }
    // A long label and a long value share the room.
    let for_value = room.saturating_sub(width(&row.label).min(room / 2) + 1);
    let mut parts = value(look, &row.value, caret, for_value);
    let value_width: u16 = parts.iter().map(|(span, _)| width(&span.content)).sum();
    let label = fit(&row.label, room.saturating_sub(value_width + u16::from(value_width > 0)));
    let spare = room.saturating_sub(width(&label) + value_width);
    // The notes of the large choices line up on their left.
    let before =
        if row.picture.is_some() { spare.min(NOTES.saturating_sub(width(&label)).max(1)) } else { spare };
    let gap = " ".repeat(before.into());
    let style = match &row.picture {
        Some(Picture::Sign(sign))
            if let Some((.., tile)) = sign.tiles.first()
                && look.rich() =>
        {
            look.fg(mix(tile.color, look.palette.text, 0.35)).bold()
        }
        _ => look.tone(Tone::Plain),
    };
    let mark = if selected { '►' } else { ' ' };
    let label = Span::styled(format!("{mark} {label}{gap}"), look.row(selected, style));
    parts.insert(0, (label, None));
    parts.push((
        Span::styled(" ".repeat((spare - before + MARGIN).into()), look.row(selected, Style::new())),
        None,
    ));

    canvas.targets.push((area, Target::Row(index, Pick::Click)));
    let mut x = area.x;
    for (span, pick) in parts {
        let place = Rect { x, width: width(&span.content), ..area }.intersection(area);
        canvas.line(span, place);
        canvas.targets.extend(pick.map(|pick| match pick {
            Pick::Slide(_) => (place, Target::Slider(index, place)),
            _ => (place, Target::Row(index, pick)),
        }));
        x += place.width;
    }
}

/// The parts of a value from the left, each with what a click on it does, if that is special.
fn value(look: Look, value: &Value, caret: Option<usize>, room: u16) -> Vec<(Span<'static>, Option<Pick>)> {
    let span = |text: String, style| Span::styled(text, look.row(caret.is_some(), style));
    let text = |text: String, tone| (span(text, look.tone(tone)), None);
    let stepped = |middle: String| {
        let arrow = |arrow: &str, pick| (span(arrow.into(), look.border()), Some(pick));
        vec![arrow(" ◄ ", Pick::Previous), text(middle, Tone::Plain), arrow(" ►", Pick::Next)]
    };
    match value {
        Value::Heading => Vec::new(),
        Value::Action(note) => vec![text(fit(note, room), Tone::Quiet)],
        Value::Choice(choice) => stepped(fit(choice, room.saturating_sub(5))),
        Value::Switch(true) => vec![text("[x] On ".into(), Tone::Plain)],
        Value::Switch(false) => vec![text("[ ] Off".into(), Tone::Quiet)],
        Value::Number { text: number, fraction } => {
            let mut parts = stepped(fit(&format!("{number:>4}"), room.saturating_sub(5)));
            if width(number).max(4) + 5 + SLIDER <= room {
                let bar: String = card::meter(look, *fraction, SLIDER).map(|span| span.content).concat();
                parts.insert(0, (span(bar, look.heading()), Some(Pick::Slide(*fraction))));
            }
            parts
        }
        Value::Text(typed) => {
            let room = room.saturating_sub(1).into();
            let [before, after] = around_caret(typed, caret.unwrap_or(0), room, |part| width(part).into());
            let (cursor, rest) = after.split_at(after.graphemes(true).next().map_or(0, str::len));
            let end = if caret.is_some() && after.is_empty() { '_' } else { ' ' };
            let cursor = (Span::styled(cursor.to_owned(), look.caret()), None);
            vec![text(before.into(), Tone::Plain), cursor, text(format!("{rest}{end}"), Tone::Plain)]
        }
    }
}

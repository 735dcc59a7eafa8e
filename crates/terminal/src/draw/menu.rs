//! Rows to choose from, with the selected one's help under them.

use ratatui::{
    layout::Rect,
    style::Style,
    text::{Line, Span},
};
use stackwell_app::{
    Pick,
    scene::{Menu, Row, Tone, Value},
};
use unicode_truncate::UnicodeTruncateStr;

use super::{
    canvas::{Canvas, below, fit, middle, size, width, wrap},
    card,
};
use crate::pointer::Target;

const SLIDER: u16 = 11;
/// The columns at each end of a row, for the mark of the selected one.
const MARGIN: u16 = 2;

fn only_labels(menu: &Menu) -> bool {
    menu.rows.iter().all(|row| row.value == Value::Action(String::new()))
}

/// It does not depend on the values, so that a menu holds still as they change.
pub(super) fn liked_width(menu: &Menu) -> u16 {
    let longest = menu.rows.iter().map(|row| width(&row.label)).max().unwrap_or(0);
    if only_labels(menu) { (longest + 2 * MARGIN).max(26) } else { (longest + 32).clamp(48, 64) }
}

/// The rows that the menu would like, with room for its longest help.
pub(super) fn liked_height(menu: &Menu, room: u16) -> u16 {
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
    let columns = if only_labels(menu) { liked_width(menu) } else { area.width };
    let list = Rect { y: area.y, ..middle(area, columns, visible) };
    *first = menu.scroll(*first, visible.into());
    for ((index, each), place) in menu.rows.iter().enumerate().skip(*first).zip(list.rows()) {
        row(canvas, each, index, index == menu.selected, place);
    }
    let more =
        [(*first > 0, "↑", 0), (*first + usize::from(visible) < menu.rows.len(), "↓", visible.max(1) - 1)];
    for (_, arrow, y) in more.into_iter().filter(|more| more.0) {
        canvas.put(list.right().max(1) - 1, list.y + y, &arrow.into(), 1);
    }
    let help = wrap(menu.help(), area.width, canvas.look.tone(Tone::Quiet));
    canvas.lines(&help.into_iter().map(Line::centered).collect::<Vec<_>>(), below(area, visible + 1));
}

fn row(canvas: &mut Canvas, row: &Row, index: usize, selected: bool, area: Rect) {
    let look = canvas.look;
    let room = area.width.saturating_sub(2 * MARGIN);
    if row.value == Value::Heading {
        let label = Span::styled(format!("{} ", fit(&row.label, room)), look.heading());
        let rule = Span::styled("─".repeat(area.width.into()), look.edge());
        return canvas.put(area.x, area.y, &Line::from(vec![label, rule]), area.width.saturating_sub(MARGIN));
    }
    // A long label and a long value share the room.
    let for_value = room.saturating_sub(width(&row.label).min(room / 2) + 1);
    let mut parts = value(canvas, &row.value, index, selected, for_value);
    let value_width: u16 = parts.iter().map(|(span, _)| width(&span.content)).sum();
    let label = fit(&row.label, room.saturating_sub(value_width + u16::from(value_width > 0)));
    let gap = " ".repeat(room.saturating_sub(width(&label) + value_width).into());
    let mark = if selected { '►' } else { ' ' };
    parts.insert(0, (Span::styled(format!("{mark} {label}{gap}"), look.tone(Tone::Plain)), None));
    parts.push((Span::raw("  "), None));

    canvas.targets.push((area, Target::Row(index, Pick::Click)));
    let mut x = area.x;
    for (span, target) in parts {
        let place = Rect { x, width: width(&span.content), ..area }.intersection(area);
        let span = if selected { span.style(look.highlight()) } else { span };
        canvas.put(x, area.y, &span.into(), place.width);
        canvas.targets.extend(target.map(|target| (place, target)));
        x += place.width;
    }
}

/// The parts of a value from the left, each with what a click on it does, if that is special.
fn value(
    canvas: &Canvas,
    value: &Value,
    index: usize,
    selected: bool,
    room: u16,
) -> Vec<(Span<'static>, Option<Target>)> {
    let look = canvas.look;
    let text = |text: String, tone| (Span::styled(text, look.tone(tone)), None);
    let stepped = |middle: String| {
        let arrow = |arrow, pick| (Span::styled(arrow, look.edge()), Some(Target::Row(index, pick)));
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
                parts.insert(0, (Span::styled(bar, look.heading()), Some(Target::Slider(index))));
            }
            parts
        }
        Value::Text(typed) => {
            let (end, _) = typed.unicode_truncate_start(room.saturating_sub(1).into());
            vec![text(format!("{end}{}", if selected { '_' } else { ' ' }), Tone::Plain)]
        }
    }
}

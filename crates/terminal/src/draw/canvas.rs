//! The screen, with drawing that is clipped to it, and the measuring of text.

use ratatui::{
    buffer::Buffer,
    layout::{Alignment, Margin, Rect},
    style::Style,
    text::{Line, Span},
};
use stackwell_app::scene::Tone;
use unicode_truncate::UnicodeTruncateStr;
use unicode_width::UnicodeWidthStr;

use crate::{
    look::{Look, NIGHT},
    pointer::Target,
};

pub(super) type Lines = Vec<Line<'static>>;

/// For each ASCII character, those that it stands in for.
const STAND_INS: [(char, &str); 12] = [
    ('+', "┌┐└┘╭╮╰╯┗┛"),
    ('-', "─–—−"),
    ('=', "━"),
    ('|', "│┃"),
    ('#', "█■•"),
    (':', "▒░"),
    ('.', "·…"),
    ('<', "‹◄←"),
    ('>', "›►→"),
    ('^', "↑"),
    ('v', "↓√"),
    ('x', "×"),
];

pub(super) struct Canvas<'a> {
    pub(super) buffer: &'a mut Buffer,
    pub(super) look: Look,
    pub(super) targets: &'a mut Vec<(Rect, Target)>,
}

impl Canvas<'_> {
    /// Draws as much of `line` as fits in `room` columns. Control characters are left out.
    pub(super) fn put(&mut self, x: u16, y: u16, line: &Line, room: u16) {
        if !self.buffer.area.contains((x, y).into()) {
            return;
        }
        // Half of a wide character cannot be shown.
        if let Some(before) = x.checked_sub(1).map(|x| &mut self.buffer[(x, y)])
            && before.symbol().width() > 1
        {
            before.set_char(' ');
        }
        let paper = self.buffer[(x, y)].bg;
        let (end, _) = self.buffer.set_line(x, y, line, room);
        // The cell behind a wide character loses its colours, and shows if that character is replaced.
        for x in x + 1..end {
            if self.buffer[(x - 1, y)].symbol().width() > 1 {
                self.buffer[(x, y)].bg = paper;
            }
        }
    }

    /// Draws `lines` from the top of `area`, each with its own alignment.
    pub(super) fn lines(&mut self, lines: &[Line], area: Rect) {
        for (line, row) in lines.iter().zip(area.rows()) {
            let spare = row.width.saturating_sub(size(line.width()));
            let indent = if line.alignment == Some(Alignment::Center) { spare / 2 } else { 0 };
            self.put(row.x + indent, row.y, line, row.width - indent);
        }
    }

    /// Draws one text in the middle of the top row of `area`.
    pub(super) fn centre(&mut self, text: &str, style: Style, area: Rect) {
        self.lines(&[Line::from(Span::styled(fit(text, area.width), style)).centered()], area);
    }

    pub(super) fn clear(&mut self, area: Rect) {
        let style = Style::reset().patch(self.look.tone(Tone::Plain)).patch(self.look.paper(NIGHT));
        let blank = Line::from(Span::styled(" ".repeat(area.width.into()), style));
        area.rows().for_each(|row| self.put(row.x, row.y, &blank, row.width));
    }

    /// Draws an empty box with a title on its edge, and returns the room inside its edge and margin.
    pub(super) fn frame(&mut self, area: Rect, title: &str, edge: Style) -> Rect {
        // The fonts of text consoles have no round corners.
        let corners =
            if self.look.rich() { ['╭', '╮', '╰', '╯'] } else { ['┌', '┐', '└', '┘'] };
        let across = usize::from(area.width.saturating_sub(2));
        let (rule, gap) = ("─".repeat(across), " ".repeat(across));
        self.clear(area);
        for row in area.rows() {
            let text = match row.y {
                y if y == area.y => format!("{}{rule}{}", corners[0], corners[1]),
                y if y + 1 == area.bottom() => format!("{}{rule}{}", corners[2], corners[3]),
                _ => format!("│{gap}│"),
            };
            self.put(row.x, row.y, &Span::styled(text, edge).into(), row.width);
        }
        if !title.is_empty() {
            let title = format!(" {} ", fit(title, area.width.saturating_sub(4)));
            self.put(area.x + 1, area.y, &Span::styled(title, self.look.heading()).into(), size(across));
        }
        area.inner(Margin::new(2, 1))
    }

    /// Replaces whatever is not ASCII.
    pub(super) fn flatten(&mut self) {
        for cell in self.buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
            let stand_in = STAND_INS.iter().find(|(_, these)| these.contains(cell.symbol()));
            cell.set_char(stand_in.map_or('?', |pair| pair.0));
        }
    }
}

/// A count, as a length on the screen. It leaves room to add a few such lengths up.
pub(super) fn size(count: usize) -> u16 {
    count.min(4096) as u16
}

pub(super) fn width(text: &str) -> u16 {
    size(text.width())
}

/// `text`, cut short with an ellipsis if it is wider than `room`.
pub(super) fn fit(text: &str, room: u16) -> String {
    match room {
        _ if width(text) <= room => text.into(),
        0 => String::new(),
        _ => format!("{}…", text.unicode_truncate(usize::from(room - 1)).0),
    }
}

pub(super) fn wrap(text: &str, room: u16, style: Style) -> Lines {
    let lines = textwrap::wrap(text, usize::from(room.max(2))).into_iter();
    lines.map(|line| Span::styled(line.into_owned(), style).into()).collect()
}

/// The middle `width` by `height` of `area`, or as much of that as there is.
pub(super) fn middle(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

/// What is left of `area` under its first `rows`.
pub(super) fn below(area: Rect, rows: u16) -> Rect {
    let rows = rows.min(area.height);
    Rect { y: area.y + rows, height: area.height - rows, ..area }
}

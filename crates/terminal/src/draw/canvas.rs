//! The screen, with drawing that is clipped to it, and the measuring of text.

use ratatui::{
    buffer::{Buffer, Cell},
    layout::Rect,
    style::{Color, Style},
    text::{Line, Span},
    widgets::{Block, BorderType, Clear, Padding, Widget},
};
use stackwell_scene::{Theme, Tone};
use unicode_truncate::UnicodeTruncateStr;
use unicode_width::UnicodeWidthStr;

use crate::{look::Look, pointer::Target};

pub(super) type Lines = Vec<Line<'static>>;

/// For each ASCII character, those that it stands in for.
const STAND_INS: [(char, &str); 15] = [
    ('+', "┌┐└┘╭╮╰╯┗┛"),
    (' ', "\u{a0}"),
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
    ('*', "♥↔"),
    ('o', "♡"),
];

pub(super) struct Canvas<'a> {
    pub(super) buffer: &'a mut Buffer,
    pub(super) look: Look,
    pub(super) theme: &'a Theme,
    pub(super) targets: &'a mut Vec<(Rect, Target)>,
    /// Where the wells of a match have been drawn, by their seats.
    pub(super) seats: Vec<(u8, Rect)>,
}

impl Canvas<'_> {
    pub(super) fn render(&mut self, widget: impl Widget, area: Rect) {
        widget.render(area.intersection(self.buffer.area), self.buffer);
    }

    /// Draws `line` on the top row of `area`, with its own alignment.
    pub(super) fn line<'a>(&mut self, line: impl Into<Line<'a>>, area: Rect) {
        self.render(printable(line.into()), area);
    }

    /// Draws `lines` from the top of `area`.
    pub(super) fn lines(&mut self, lines: impl IntoIterator<Item = Line<'static>>, area: Rect) {
        lines.into_iter().zip(area.rows()).for_each(|(line, row)| self.line(line, row));
    }

    /// Draws one text in the middle of the top row of `area`.
    pub(super) fn centre(&mut self, text: &str, style: Style, area: Rect) {
        self.line(Span::styled(fit(text, area.width), style).into_centered_line(), area);
    }

    pub(super) fn clear(&mut self, area: Rect) {
        self.render(Clear, area);
        self.buffer.set_style(area, self.look.tone(Tone::Plain).patch(self.look.bg(self.look.palette.panel)));
    }

    /// Draws an empty box with a title on its border, and returns the room inside its border and padding.
    pub(super) fn frame(&mut self, area: Rect, title: &str, border: Style) -> Rect {
        // The fonts of text consoles have no round corners.
        let corners = if self.look.rich() { BorderType::Rounded } else { BorderType::Plain };
        let mut block = Block::bordered().border_type(corners).style(border).padding(Padding::horizontal(1));
        if !title.is_empty() {
            let title = format!(" {} ", fit(title, area.width.saturating_sub(4)));
            block = block.title(printable(Span::styled(title, self.look.heading()).into()));
        }
        self.clear(area);
        self.render(&block, area);
        block.inner(area)
    }

    /// Mends what wide characters leave behind, and replaces characters that this terminal lacks.
    pub(super) fn finish(&mut self) {
        let background = self.look.bg(self.look.palette.panel);
        for mut row in self.buffer.content.chunks_mut(self.buffer.area.width.max(1).into()) {
            while let Some(cell) = row.split_off_first_mut() {
                // The second cell of a wide character has no colours, and shows if the first is overdrawn.
                if cell.bg == Color::Reset {
                    cell.set_style(background);
                }
                if cell.symbol().is_ascii() {
                    continue;
                }
                match row.first_mut().filter(|_| cell.symbol().width() > 1) {
                    Some(second) if *second == Cell::EMPTY => second.bg = cell.bg,
                    // Its second cell was overdrawn, and half of a character cannot be shown.
                    Some(_) => _ = cell.set_char(' '),
                    None => {}
                }
                if !self.look.unicode && !cell.symbol().is_ascii() {
                    let stand_in = STAND_INS.iter().find(|(_, these)| these.contains(cell.symbol()));
                    cell.set_char(stand_in.map_or('?', |pair| pair.0));
                }
            }
        }
    }
}

/// Leaves out characters of no width, such as a change of writing direction, which ratatui would pass on.
fn printable(mut line: Line) -> Line {
    for span in line.spans.iter_mut().filter(|span| !span.content.is_ascii()) {
        let symbols = span.styled_graphemes(Style::new()).map(|grapheme| grapheme.symbol);
        span.content = symbols.filter(|symbol| symbol.width() > 0).collect::<String>().into();
    }
    line
}

/// A count, as a length on the screen. It is capped, so that a sum of a few cannot overflow.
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

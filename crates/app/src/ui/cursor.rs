//! A menu's rows, and the selection that the keys and the pointer move among them.

use stackwell_scene::{Control, Key, Menu, MenuKind, Nav, Pick, Row, Value};
use stackwell_sound::Effect;

use crate::ui::{Change, Context, Event, page::asks_for_more, signs};

/// How far Page Up and Page Down move.
const PAGE_ROWS: usize = 6;

/// Rows, each with what the page calls it. A heading has no name.
pub(crate) struct Rows<Id>(Vec<(Row, Option<Id>)>);

impl<Id> Rows<Id> {
    pub(crate) fn new() -> Self {
        Self(Vec::new())
    }

    pub(crate) fn add(&mut self, id: Id, row: Row) {
        self.0.push((row, Some(id)));
    }

    /// Adds a row that does something, with its line of help.
    pub(crate) fn action(&mut self, id: Id, label: impl Into<String>, help: impl Into<String>) {
        self.add(id, Row::action(label).help(help));
    }

    /// Adds the row that begins the game which the others set up.
    pub(crate) fn start(&mut self, id: Id, help: impl Into<String>) {
        self.add(id, signs::PLAY.row("Start", "").help(help));
    }

    pub(crate) fn heading(&mut self, label: impl Into<String>) {
        self.0.push((Row::new(label, Value::Heading), None));
    }

    /// Begins a shelf of a gallery, with a word on who it is for.
    pub(crate) fn shelf(&mut self, label: &str, audience: &str) {
        self.0.push((Row::new(label, Value::Heading).help(audience), None));
    }

    fn selectable(&self) -> Vec<usize> {
        (0..self.0.len()).filter(|&index| self.0[index].1.is_some()).collect()
    }
}

/// The selection in a list of [`Rows`]. A screen that is more than a [`Page`](super::Page) can keep one of its own.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Cursor {
    row: usize,
    /// The text cursor, as the number of characters after it.
    caret: usize,
}

impl Cursor {
    /// A cursor on the first row whose name is `wanted`, or else on the first row.
    pub(crate) fn on<Id>(rows: &Rows<Id>, wanted: impl Fn(&Id) -> bool) -> Self {
        let row = rows.0.iter().position(|(_, id)| id.as_ref().is_some_and(&wanted));
        Self { row: row.unwrap_or(0), caret: 0 }
    }

    pub(crate) fn go_to_end_of_text(&mut self) {
        self.caret = 0;
    }

    /// The selected index, moved to a row that can be selected, since rows come and go.
    fn index<Id>(self, rows: &Rows<Id>) -> Option<usize> {
        let selectable = rows.selectable();
        selectable.iter().find(|&&index| index >= self.row).or(selectable.last()).copied()
    }

    /// The menu to draw, and the name of its selected row.
    pub(crate) fn menu<Id>(self, mut rows: Rows<Id>) -> (Menu, Option<Id>) {
        let selected = self.index(&rows);
        let id = selected.and_then(|index| rows.0[index].1.take());
        let rows = rows.0.into_iter().map(|(row, _)| row).collect();
        (Menu { rows, selected: selected.unwrap_or(0), caret: self.caret }, id)
    }

    /// Moves the selection, or returns what `event` does to which row. It makes the menu's sounds.
    pub(crate) fn event<Id>(
        &mut self,
        event: Event,
        mut rows: Rows<Id>,
        context: &Context,
    ) -> Option<(Id, Change)> {
        let before = self.index(&rows)?;
        let selectable = rows.selectable();
        let (place, count) = (selectable.binary_search(&before).ok()?, selectable.len());
        let is_gallery = MenuKind::of(rows.0.iter().map(|(row, _)| row)) == MenuKind::Gallery;
        self.row = match (event, event.nav()) {
            (Event::Pick(index, _), _) => selectable.contains(&index).then_some(index)?,
            (_, Some(nav @ (Nav::Up | Nav::Down | Nav::PageUp | Nav::PageDown))) if is_gallery => {
                self.leap(&rows, matches!(nav, Nav::Down | Nav::PageDown));
                self.index(&rows)?
            }
            (_, Some(Nav::Left)) if is_gallery => selectable[(place + count - 1) % count],
            (_, Some(Nav::Right)) if is_gallery => selectable[(place + 1) % count],
            (_, Some(Nav::Left | Nav::Right))
                if let Some(rows_a_column) = context.front_end.rows_a_column
                    && matches!(rows.0[before].0.value, Value::Action(_)) =>
            {
                selectable[place.checked_sub(rows_a_column).unwrap_or(place + rows_a_column).min(count - 1)]
            }
            (_, Some(Nav::Up)) => selectable[(place + count - 1) % count],
            (_, Some(Nav::Down)) => selectable[(place + 1) % count],
            (_, Some(Nav::PageUp)) => selectable[place.saturating_sub(PAGE_ROWS)],
            (_, Some(Nav::PageDown)) => selectable[(place + PAGE_ROWS).min(count - 1)],
            _ => before,
        };
        let (row, id) = rows.0.swap_remove(self.row);
        if self.row != before {
            self.caret = 0;
        } else if let Value::Text(text) = &row.value
            && let Some(change) = self.edit(event, text, context)
        {
            return Some((id?, change));
        }
        let steps = matches!(row.value, Value::Choice(_) | Value::Switch(_) | Value::Number { .. });
        let change = match (event, event.nav()) {
            (Event::Pick(_, Pick::Click), _) | (_, Some(Nav::Confirm)) => Change::Activate,
            (Event::Pick(_, Pick::Previous), _) | (_, Some(Nav::Left)) if steps => Change::Step(-1),
            (Event::Pick(_, Pick::Next), _) | (_, Some(Nav::Right)) if steps => Change::Step(1),
            (Event::Pick(_, Pick::Slide(along)), _) => Change::Slide(along),
            (_, Some(Nav::Erase)) => Change::Erase,
            _ if asks_for_more(event) && matches!(row.value, Value::Action(_)) => Change::More,
            _ => {
                if self.row != before {
                    context.audio.play(Effect::MenuMove);
                }
                return None;
            }
        };
        match change {
            Change::Activate => context.audio.play(Effect::MenuAccept),
            Change::Step(_) => context.audio.play(Effect::MenuMove),
            _ => {}
        }
        Some((id?, change))
    }

    /// Goes to the first row under the next heading, or under the one before this row's.
    fn leap<Id>(&mut self, rows: &Rows<Id>, forwards: bool) {
        let headings = (0..rows.0.len()).filter(|&index| rows.0[index].0.value == Value::Heading);
        let headings: Vec<_> = headings.collect();
        let own = headings.iter().rposition(|&heading| Some(heading) < self.index(rows));
        let step = Change::Step(if forwards { 1 } else { -1 });
        self.row = own.map_or(self.row, |own| headings[step.cycle(own, headings.len())]);
    }

    /// What `event` does in a row of `text`, if it is typing or a move of the text cursor.
    fn edit(&mut self, event: Event, text: &str, context: &Context) -> Option<Change> {
        let within = |caret: usize| text.chars().take(caret).count();
        let caret = within(self.caret);
        let deletes = context.devices.held().contains(&Control::Key(Key::DELETE));
        let change;
        (self.caret, change) = match (event, event.nav()) {
            (Event::Text(letter), _) => (caret, Change::Type { letter, caret }),
            (_, Some(Nav::Erase)) if deletes && caret == 0 => (0, Change::Caret),
            (_, Some(Nav::Erase)) if deletes => (caret - 1, Change::Cut { caret: caret - 1 }),
            (_, Some(Nav::Erase)) => (caret, Change::Cut { caret }),
            (_, Some(Nav::Left)) => (within(caret + 1), Change::Caret),
            (_, Some(Nav::Right)) => (caret.saturating_sub(1), Change::Caret),
            (Event::Press(Control::Key(Key::HOME)), _) => (within(usize::MAX), Change::Caret),
            (Event::Press(Control::Key(Key::END)), _) => (0, Change::Caret),
            (_, Some(Nav::Confirm)) => (0, Change::Activate),
            _ => return None,
        };
        (change != Change::Activate).then_some(change)
    }
}

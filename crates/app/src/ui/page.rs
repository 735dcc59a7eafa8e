//! Screens that are a menu. A [`Page`] lists its rows afresh whenever asked, and is told what was done to one.

use std::time::Duration;

use stackwell_scene::{
    Control, Element, Heading, Hint, Key, Menu, MenuKind, Nav, PadButton, Pick, Row, Scene, Value,
};
use stackwell_sound::Effect;

use crate::ui::{Answer, Context, Event, Screen, Transition, signs};

const PAGE_ROWS: usize = 6;

/// What the player did to a row.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Change {
    /// Enter or a click.
    Activate,
    /// Left (-1) or Right (1), on a choice, switch or number.
    Step(i64),
    /// A number's slider was put this far along, from 0 to 1.
    Slide(f32),
    /// In a text row, a letter to go in before the last `caret` characters.
    Type { letter: char, caret: usize },
    /// In a text row, the erasing of the character before the last `caret`.
    Cut { caret: usize },
    /// In a text row, a move of the text cursor.
    Caret,
    /// Backspace, on any other row.
    Erase,
    /// The key of [`more_hint`], on a row that is an action.
    More,
}

impl Change {
    /// Which of `count` choices follows the one at `index`. They go round.
    pub(crate) fn cycle(self, index: usize, count: usize) -> usize {
        let step = match self {
            Self::Activate => 1,
            Self::Step(step) => step,
            _ => 0,
        };
        (index as i64 + step).rem_euclid(count.max(1) as i64) as usize
    }

    /// What a number in `min..=max` becomes.
    pub(crate) fn number(self, value: i64, min: i64, max: i64) -> i64 {
        match self {
            Self::Step(step) => value.saturating_add(step).clamp(min, max),
            Self::Slide(along) => {
                ((min as f64 + (max as f64 - min as f64) * f64::from(along)).round() as i64).clamp(min, max)
            }
            _ => value,
        }
    }

    /// Types into, or erases from, a text of at most `most` characters.
    pub(crate) fn edit(self, text: &mut String, most: usize) {
        let from_end = |text: &str, count| text.char_indices().nth_back(count).map(|(at, _)| at);
        match self {
            Self::Type { letter, caret } if text.len() < most || text.chars().count() < most => {
                let at = caret.checked_sub(1).map_or(text.len(), |it| from_end(text, it).unwrap_or(0));
                text.insert(at, letter);
            }
            Self::Cut { caret } => drop(from_end(text, caret).map(|at| text.remove(at))),
            _ => {}
        }
    }

    /// What a switch becomes.
    pub(crate) fn switch(self, on: bool) -> bool {
        self.cycle(usize::from(on), 2) == 1
    }
}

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

/// The selection in a list of [`Rows`]. A screen that is more than a [`Page`] can keep one of its own.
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

/// The hints for a menu's selected row, and for leaving it.
pub(crate) fn hints(menu: &Menu, context: &Context) -> Vec<Hint> {
    let on_row = match menu.rows.get(menu.selected).map(|row| &row.value) {
        Some(Value::Action(_) | Value::Text(_)) => context.hint(Nav::Confirm, "Select"),
        _ => context.hint(Nav::Left, "Change"),
    };
    let moves = match menu.kind() {
        MenuKind::Gallery => vec![context.hint(Nav::Up, "Family"), context.hint(Nav::Left, "Game")],
        _ => vec![context.hint(Nav::Up, "Move")],
    };
    [vec![on_row, context.hint(Nav::Back, "Back")], moves].concat()
}

/// Words on the bottom line that name no key.
pub(crate) fn remark(label: impl Into<String>) -> Hint {
    Hint { keys: Vec::new(), label: label.into(), nav: None }
}

/// What a click on the [`more_hint`] sends.
const MORE: Nav = Nav::Command(u8::MAX);

/// The key that leads from a row of any list to what can be done with it.
pub(crate) fn more_hint(context: &Context) -> Hint {
    let key = if context.devices.on_pad { "Pad RS" } else { "M" };
    Hint { keys: vec![key.into()], label: "More".into(), nav: Some(MORE) }
}

pub(crate) fn asks_for_more(event: Event) -> bool {
    match event {
        Event::Press(Control::Key(key)) => key.name() == "M",
        _ => matches!(event, Event::Nav(MORE) | Event::Press(Control::Pad(_, PadButton::RightStick))),
    }
}

pub(crate) trait Page: Sized + 'static {
    /// What the page calls its rows.
    type Id;

    fn rows(&self, rows: &mut Rows<Self::Id>, context: &Context);

    /// Does what a row says, on Enter or a click. The error is for the player.
    fn activate(&mut self, _id: Self::Id, _context: &mut Context) -> Result<Transition, String> {
        Ok(Transition::Stay)
    }

    /// Takes any change to a row, for a page whose rows can be more than activated.
    fn change(&mut self, id: Self::Id, change: Change, context: &mut Context) -> Result<Transition, String> {
        if change == Change::Activate { self.activate(id, context) } else { Ok(Transition::Stay) }
    }

    /// Adds to the scene, whose body so far is the menu alone.
    fn decorate(&self, _scene: &mut Scene, _selected: Option<Self::Id>, _context: &Context) {}

    /// Sees each event before the menu does, and keeps it by returning a transition.
    fn intercept(&mut self, _event: Event, _context: &mut Context) -> Option<Transition> {
        None
    }

    // These five mean what the methods of `Screen` do.
    fn advance(&mut self, _context: &mut Context) {}

    fn wake(&self, _context: &Context) -> Option<Duration> {
        None
    }

    fn answered(&mut self, _answer: Answer, _context: &mut Context) {}

    /// The store may have changed while another screen was on top.
    fn enter(&mut self, context: &mut Context) {
        self.store_changed(context);
    }

    fn store_changed(&mut self, _context: &mut Context) {}

    /// Opens the page, with the first row selected.
    fn open(self, title: impl Into<String>) -> Transition {
        Transition::push(PageScreen { page: self, title: title.into(), cursor: Cursor::default() })
    }

    /// Opens the page, with the first `wanted` row selected.
    fn open_on(self, title: &str, wanted: impl Fn(&Self::Id) -> bool, context: &Context) -> Transition {
        let cursor = Cursor::on(&rows(&self, context), wanted);
        Transition::push(PageScreen { page: self, title: title.into(), cursor })
    }
}

fn rows<P: Page>(page: &P, context: &Context) -> Rows<P::Id> {
    let mut rows = Rows::new();
    page.rows(&mut rows, context);
    rows
}

struct PageScreen<P> {
    title: String,
    page: P,
    cursor: Cursor,
}

impl<P: Page> Screen for PageScreen<P> {
    fn scene(&self, context: &Context) -> Scene {
        let (menu, selected) = self.cursor.menu(rows(&self.page, context));
        let mut scene = Scene {
            heading: Heading::Title(self.title.clone()),
            hints: hints(&menu, context),
            body: vec![Element::Menu(menu)],
            ..Scene::default()
        };
        self.page.decorate(&mut scene, selected, context);
        scene
    }

    fn event(&mut self, event: Event, context: &mut Context) -> Transition {
        if let Some(transition) = self.page.intercept(event, context) {
            return transition;
        }
        if event.nav() == Some(Nav::Back) {
            return context.back();
        }
        let Some((id, change)) = self.cursor.event(event, rows(&self.page, context), context) else {
            return Transition::Stay;
        };
        let outcome = self.page.change(id, change, context);
        context.or_notify(outcome)
    }

    fn advance(&mut self, context: &mut Context) -> Transition {
        self.page.advance(context);
        Transition::Stay
    }

    fn wake(&self, context: &Context) -> Option<Duration> {
        self.page.wake(context)
    }

    fn answered(&mut self, answer: Answer, context: &mut Context) {
        self.page.answered(answer, context);
    }

    fn enter(&mut self, context: &mut Context) {
        self.page.enter(context);
    }

    fn store_changed(&mut self, context: &mut Context) {
        self.page.store_changed(context);
    }
}

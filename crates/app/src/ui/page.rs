//! Screens that are a menu. A [`Page`] lists its rows afresh whenever asked, and is told what was done to one.

use std::time::Duration;

use stackwell_scene::{Control, Element, Heading, Hint, Menu, MenuKind, Nav, PadButton, Scene, Value, Well};

use crate::ui::{Answer, Change, Context, Cursor, Event, Rows, Screen, Transition};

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

/// Adds a well to a page's scene.
pub(crate) fn beside_menu(scene: &mut Scene, mut well: Well, context: &Context) {
    // A terminal of 24 lines has room for a heading or for full-sized cells.
    if !context.front_end.is_window
        && let Heading::Title(title) = std::mem::take(&mut scene.heading)
    {
        well.title = title;
    }
    scene.body.push(Element::Well(well));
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

    /// The text of a row that may be too long to paste a character at a time, and the most bytes that it takes.
    fn long_text(&mut self, _id: Self::Id) -> Option<(&mut String, usize)> {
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

    fn paste(&mut self, pasted: &str, replaces: bool, context: &mut Context) -> bool {
        let (menu, selected) = self.cursor.menu(rows(&self.page, context));
        let Some((text, most)) = selected.and_then(|id| self.page.long_text(id)) else { return false };
        if pasted.len() + if replaces { 0 } else { text.len() } > most {
            context.notify("That is too long to paste here.");
        } else if replaces {
            *text = pasted.into();
            self.cursor.go_to_end_of_text();
        } else {
            let cursor = text.char_indices().rev().take(menu.caret).last().map_or(text.len(), |(at, _)| at);
            text.insert_str(cursor, pasted);
        }
        true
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

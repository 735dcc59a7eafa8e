//! What a screen is. The shell keeps a stack of them, and only the top one runs and shows.

use std::{sync::Arc, time::Duration};

use stackwell_net::Pass;
use stackwell_play::{Action, Course, Edge, Plan, Runner};
use stackwell_rules::Mode;
use stackwell_scene::{Control, Key, Nav, PadButton, Pick, Scene, Touch};

use crate::ui::{Context, Route};

pub(crate) trait Screen {
    fn scene(&self, context: &Context) -> Scene;

    /// Takes an event at `context.now`, to which the screen has already been advanced.
    fn event(&mut self, event: Event, context: &mut Context) -> Transition;

    /// Takes a paste whole, in place of the selected row's text if it `replaces`. If this returns `false`, the
    /// paste is typed a character at a time instead.
    fn paste(&mut self, _text: &str, _replaces: bool, _context: &mut Context) -> bool {
        false
    }

    /// Brings the screen up to `context.now`.
    fn advance(&mut self, _context: &mut Context) -> Transition {
        Transition::Stay
    }

    /// When the screen next changes by itself. `None` lets the processor rest.
    fn wake(&self, _context: &Context) -> Option<Duration> {
        None
    }

    /// Whether it is a menu now, and not a game: held keys repeat as [`Event::Nav`], and the disk may be waited for.
    fn is_menu(&self) -> bool {
        true
    }

    /// The screen above has closed with an answer. [`Screen::enter`] follows.
    fn answered(&mut self, _answer: Answer, _context: &mut Context) {}

    /// The screen has come to the top, for the first time or again.
    fn enter(&mut self, _context: &mut Context) {}

    /// The store has news while the screen is on top: a replay has been fetched, or another tab has written.
    fn store_changed(&mut self, _context: &mut Context) {}

    /// The screen is about to be dropped, perhaps because the program is ending.
    fn leave(&mut self, _context: &mut Context) {}

    /// A link or a file from outside wants to open `next`. Returns what happens now. A screen that others rely
    /// on closes first, or asks, since it would stop running under another.
    fn make_way(&mut self, next: Transition, _context: &mut Context) -> Transition {
        next
    }

    /// What would bring the player back to this screen's room, after a reload.
    fn pass(&self) -> Option<Pass> {
        None
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Event {
    /// A real press, never a repeat. [`Event::nav`] gives its meaning in a menu.
    Press(Control),
    /// It may come without its press, if that went to another screen.
    Release(Control),
    /// The repeat of a held menu key, or a move made with the pointer.
    Nav(Nav),
    Text(char),
    Pick(usize, Pick),
    /// A column and a row. A [`Brush`](super::Brush) makes strokes of these.
    Cell(u8, u8, Touch),
    /// Play cannot fairly go on. It comes before the screen is advanced over a stall.
    Interrupted(Interruption),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Interruption {
    FocusLost,
    PadLost,
    Stalled,
}

impl Event {
    pub(crate) fn nav(self) -> Option<Nav> {
        match self {
            Self::Press(control) => control.nav(),
            Self::Nav(nav) => Some(nav),
            _ => None,
        }
    }

    /// Whether it is Escape, or a click on its hint. A gamepad's way back is not, since in play that is a turn.
    pub(crate) fn is_escape(self) -> bool {
        matches!(self, Self::Press(Control::Key(Key::ESCAPE)) | Self::Nav(Nav::Back))
    }

    /// Whether it cuts short the last look at a game. No key of play does, as the player may still be pressing it.
    pub(crate) fn skips(self) -> bool {
        let confirms = [Self::Press(Control::Key(Key::ENTER)), Self::Nav(Nav::Confirm)].contains(&self);
        confirms || self.is_escape() || matches!(self, Self::Press(Control::Pad(_, PadButton::Start)))
    }

    pub(crate) fn edge(self) -> Option<Edge> {
        match self {
            Self::Press(control) => Some((control, true)),
            Self::Release(control) => Some((control, false)),
            _ => None,
        }
    }

    /// What it is bound to for the people of a match, if it is a press.
    pub(crate) fn action(self, runner: &Runner<impl Course>) -> Option<Action> {
        if let Self::Press(control) = self { runner.action(control) } else { None }
    }
}

/// What a screen asks of the shell.
#[derive(Default)]
pub(crate) enum Transition {
    #[default]
    Stay,
    /// Opens a screen of the same feature.
    Push(Box<dyn Screen>),
    /// Opens a screen of any feature.
    Go(Box<Route>),
    Pop,
    /// Closes the screen, and then does this.
    PopThen(Box<Transition>),
    /// Closes the screen, and answers the one under it.
    Return(Answer),
    Quit,
}

/// What a screen has made for the one that opened it.
pub(crate) enum Answer {
    /// A position to practise.
    Position(Box<Plan>),
    Mode(Arc<Mode>),
}

impl Transition {
    pub(crate) fn push(screen: impl Screen + 'static) -> Self {
        Self::Push(Box::new(screen))
    }

    pub(crate) fn pop_then(next: Self) -> Self {
        Self::PopThen(Box::new(next))
    }
}

impl From<Route> for Transition {
    fn from(route: Route) -> Self {
        Self::Go(Box::new(route))
    }
}

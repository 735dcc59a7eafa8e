//! What a screen is. The app keeps a stack of them, and only the top one runs and shows.

use std::time::Duration;

use crate::{Nav, Pick, context::Context, input::Control, scene::Scene};

pub(crate) trait Screen {
    fn scene(&self, context: &Context) -> Scene;

    /// Takes an event at `context.now`, to which the screen has already been advanced.
    fn event(&mut self, event: Event, context: &mut Context) -> Transition;

    /// Brings the screen up to `context.now`.
    fn advance(&mut self, _context: &mut Context) -> Transition {
        Transition::Stay
    }

    /// When the screen next changes by itself. `None` lets the processor rest.
    fn wake(&self, _context: &Context) -> Option<Duration> {
        None
    }

    /// Whether a menu key that is pressed now and held should repeat, as [`Event::Nav`].
    fn repeats_keys(&self) -> bool {
        true
    }

    /// The screen has come to the top, for the first time or again.
    fn enter(&mut self, _context: &mut Context) {}

    /// The store has news while the screen is on top: a replay has been fetched, or another tab has written.
    fn store_changed(&mut self, _context: &mut Context) {}

    /// The screen is about to be dropped, perhaps because the program is ending.
    fn leave(&mut self, _context: &mut Context) {}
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
    /// A column and a row. A [`Brush`](crate::brush::Brush) makes strokes of these.
    Cell(u8, u8, crate::Touch),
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
}

/// What a screen asks of the stack.
#[must_use]
pub(crate) enum Transition {
    Stay,
    Push(Box<dyn Screen>),
    Pop,
    /// Closes the top screen, and then does this.
    PopThen(Box<Transition>),
    /// Does this once these replays can be read, unless the player has gone elsewhere by then.
    AwaitReplays(Vec<String>, Box<dyn FnOnce(&mut Context) -> Transition>),
    Quit,
}

impl Transition {
    pub(crate) fn push(screen: impl Screen + 'static) -> Self {
        Self::Push(Box::new(screen))
    }

    pub(crate) fn replace(screen: impl Screen + 'static) -> Self {
        Self::pop_then(Self::push(screen))
    }

    pub(crate) fn pop_then(next: Self) -> Self {
        Self::PopThen(Box::new(next))
    }

    pub(crate) fn with_replays(
        names: Vec<String>,
        then: impl FnOnce(&mut Context) -> Self + 'static,
    ) -> Self {
        Self::AwaitReplays(names, Box::new(then))
    }
}

//! The bot's next move in a game with a cursor.

use stackwell_bot::cursor::{Advice, Analysis, Step};
use stackwell_engine::{View, cursor::Pile, spec::Hue};
use stackwell_play::SLICE;
use stackwell_scene::{Card, Item, Tone, Well};

const NODES: u64 = 6000;

/// The stack at rest, and what is being carried.
type About = (Pile, Option<(Hue, u8)>);

#[derive(Default)]
pub(super) struct CursorHint {
    about: Option<About>,
    analysis: Option<Analysis>,
    best: Option<Advice>,
}

fn about(view: &View) -> Option<About> {
    let cursor = view.cursor().filter(|cursor| cursor.is_at_rest() && view.ending().is_none())?;
    Some((cursor.pile(), cursor.carried()))
}

impl CursorHint {
    /// Thinks for one slice, and starts again if the stack has changed.
    pub(super) fn follow(&mut self, view: &View) {
        let about = about(view);
        if about != self.about {
            *self = Self { about, analysis: about.and_then(|_| Analysis::new(view, NODES)), best: None };
        }
        if let Some(done) = self.analysis.take_if(|analysis| analysis.advance(2 * SLICE)) {
            self.best = done.ranking().first().copied();
        }
    }

    pub(super) fn is_thinking(&self) -> bool {
        self.analysis.is_some()
    }

    pub(super) fn show(&self, well: &mut Well, view: &View) {
        let mut items = Vec::new();
        if let Some(best) = self.best.filter(|_| self.about == about(view)) {
            items.push(Item::text(match best.step {
                Step::Swap { .. } => "Swap these",
                Step::Carry { .. } => "Pull this",
                _ => "Throw here",
            }));
            if best.links > 1 {
                items.push(Item::Text(
                    format!("{}-move plan: a chain of {}", best.moves, best.links),
                    Tone::Bright,
                ));
            }
            well.field.pointed.extend(crate::ui::pointed(best.step, view).into_iter().take(
                match best.step {
                    Step::Swap { .. } => 2,
                    _ => 1,
                },
            ));
        } else {
            items.push(Item::Text("...".into(), Tone::Quiet));
        }
        well.add_left(Card::new("Hint", items));
    }
}

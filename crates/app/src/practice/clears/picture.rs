//! What the trainer and the puzzles show.

use stackwell_engine::{Ending, PlayerId, View};
use stackwell_picture::{Animation, Tiles};
use stackwell_play::Phase;
use stackwell_scene::{Banner, Card, Dialog, Element, Hint, Item, Nav, Role, Scene, Shape, Tone, Well};

use super::{Clears, KEYS, Subject, coach::Verdict};
use crate::ui::{Context, Reminder, page, waiting};

impl Clears {
    pub(super) fn picture(&self, context: &Context) -> Scene {
        let reminder = Reminder::solo(&self.live.runner, context);
        let dialog =
            self.menu.map(|cursor| Dialog { card: self.message(), menu: cursor.menu(self.rows()).0 });
        let hints = dialog
            .as_ref()
            .map_or_else(|| hints(&reminder, self.ending().is_some()), |it| page::hints(&it.menu, context));
        let body = vec![Element::Well(self.well(&reminder))];
        Scene { body, dialog, hints, buttons: reminder.buttons(), ..Scene::default() }
    }

    fn title(&self) -> &'static str {
        if matches!(self.course.subject, Subject::Trainer { .. }) { "Perfect clears" } else { "Puzzles" }
    }

    fn last_word(&self) -> Option<&'static str> {
        self.ending().map(|ending| if ending == Ending::Finished { "Solved" } else { "Not yet" })
    }

    fn message(&self) -> Card {
        let is_puzzle = matches!(self.course.subject, Subject::Puzzles { .. });
        let text = match self.ending() {
            Some(Ending::Finished) if is_puzzle && !self.course.rises() => {
                Some("Solve one with no hint to go up a level.")
            }
            None | Some(Ending::Finished) => None,
            Some(Ending::Failed) => Some("The pieces ran out before the well was empty."),
            Some(_) => Some("The stack reached the top."),
        };
        Card::new(self.last_word().unwrap_or(self.title()), text.map(Item::text).into_iter().collect())
    }

    fn well(&self, reminder: &Reminder) -> Well {
        let (display, shown) = (&reminder.context.settings.display, waiting::shown(&self.live.runner));
        let (view, mut well) = (shown.view(PlayerId::FIRST), waiting::well(&self.live, &shown, display));
        if self.ending().is_some_and(|ending| ending != Ending::Finished) {
            // A stack that turned grey would hide where the pieces went.
            let statistics = self.live.runner.statistics(PlayerId::FIRST);
            well.field = stackwell_picture::well(&view, statistics, &Animation::default(), display).field;
        }
        // A terminal has room for no more words than fit under the well.
        let is_roomy = reminder.context.front_end.is_window;
        well.title = if is_roomy { format!("{}: {}", self.title(), self.name) } else { self.title().into() };
        // The only card with no title has the figures of the stage's goal, which the coach gives in words.
        well.left.retain(|card| !card.title.is_empty());
        let place = usize::from(view.rules().spec().controls.hold).min(well.left.len());
        well.left.splice(place..place, [self.advice(&view), self.tally()]);
        if view.coming().next().is_none() && view.rules().spec().sight.previews > 0 {
            // Without its Next panel, the well would jump sideways on a narrow screen.
            let room = Tiles::new(view.rules(), view.level(), display).room();
            well.right.insert(0, Card::new(Well::NEXT, vec![Item::Piece { shape: Shape::default(), room }]));
        }
        well.right.extend(reminder.card());

        let field = &mut well.field;
        if self.maker.is_some() {
            field.blocks.retain(|block| block.role == Role::Fixed);
            for item in well.left.iter_mut().chain(&mut well.right).flat_map(|card| &mut card.items) {
                if let Item::Piece { shape, .. } = item {
                    shape.tiles.clear();
                }
            }
            return well;
        }
        let lines_left = self.lines.saturating_sub(view.lines() as usize);
        field.limit = (lines_left > 0).then_some((view.board().floor() + lines_left) as u8);
        if let Some(word) = self.last_word() {
            field.banner =
                (self.live.runner.phase() == Phase::Over).then(|| Banner { text: word.into(), age: 1.0 });
            if let Some(ceremony) = &mut field.ceremony {
                ceremony.title = word.into();
                ceremony.detail = String::new();
            }
        } else if let Verdict::Possible(step) = self.coach.verdict
            && self.is_hinting(&view)
        {
            field
                .blocks
                .extend(Tiles::new(view.rules(), view.level(), display).hint(step.at, Default::default()));
        }
        well
    }

    fn is_hinting(&self, view: &View) -> bool {
        self.hinted_piece == Some(view.pieces()) && view.active().is_some()
    }

    /// The goal, and what the coach says: in the trainer after each piece, and in a puzzle only when asked.
    fn advice(&self, view: &View) -> Card {
        let is_hinting = self.is_hinting(view);
        let is_coached = matches!(self.course.subject, Subject::Trainer { .. }) && view.pieces() > 0;
        let (text, tone) = match (self.ending(), self.coach.verdict) {
            _ if self.maker.is_some() => ("Dealing...", Tone::Quiet),
            (Some(Ending::Finished), _) => ("Solved", Tone::Green),
            (Some(_), _) => ("Not yet", Tone::Warning),
            _ if !is_hinting && !is_coached => ("Empty the well", Tone::Plain),
            (_, Verdict::Thinking) => ("Thinking...", Tone::Quiet),
            (_, Verdict::Lost) => ("No way left: undo", Tone::Warning),
            (_, Verdict::Possible(step)) if is_hinting && step.hold => ("Hold first", Tone::Bright),
            (_, Verdict::Possible(_)) if is_hinting => ("As outlined", Tone::Bright),
            (_, Verdict::Possible(_)) => ("Still possible", Tone::Green),
        };
        let title = match self.course.subject {
            Subject::Trainer { .. } => "Coach".into(),
            Subject::Puzzles { level, .. } => format!("Level {level}"),
        };
        Card::new(title, vec![Item::Text(text.into(), tone)])
    }

    fn tally(&self) -> Card {
        let solved = format!("{}/{}", self.course.solved, self.course.ended());
        Card::new("", vec![Item::pair("Solved", solved), Item::pair("Streak", self.course.streak)])
    }
}

fn hints(reminder: &Reminder, has_ended: bool) -> Vec<Hint> {
    let context = reminder.context;
    let keys = KEYS.iter().zip(0..).filter_map(|(&(action, label, _), place)| {
        let hint = match action {
            Some(action) => reminder.hint(&[action], label)?,
            None if has_ended => return None,
            // A gamepad's Enter is a turn in play, so there it is in the menu only.
            None if context.devices.on_pad => return None,
            None if context.front_end.on_touch => reminder.hint(&[], label)?,
            None => context.hint(Nav::Confirm, label),
        };
        Some(Hint { nav: Some(Nav::Command(place)), ..hint })
    });
    reminder.pause_hint().into_iter().chain(keys).collect()
}

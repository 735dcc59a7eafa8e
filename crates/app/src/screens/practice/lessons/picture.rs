//! What a lesson's screen shows.

use stackwell_engine::View;

use super::{
    attempt::{Attempt, RETRY, SHOW, State},
    judge::Verdict,
    lesson::Step,
};
use crate::{
    context::Context,
    input::bindings::{Action, Seat},
    page,
    scene::{Banner, Card, Dialog, Element, Field, Hint, Item, Role, Scene, Shape, Tone, Well},
    screens::{
        practice::{menu, standstill},
        reminder::Reminder,
    },
};

impl Attempt {
    pub(super) fn picture(&self, context: &Context) -> Scene {
        let reminder = Reminder { seat: Seat::Solo, bindings: &self.bindings, context };
        let dialog = match &self.state {
            State::Menu(cursor, verdict) => Some(Dialog {
                card: self.message(verdict.as_ref(), &reminder),
                menu: cursor.menu(self.rows(verdict.as_ref())).0,
            }),
            _ => None,
        };
        let hints = dialog.as_ref().map_or_else(|| hints(&reminder), |it| page::hints(&it.menu, context));
        Scene {
            body: vec![Element::Well(self.well(&reminder))],
            dialog,
            hints,
            buttons: reminder.buttons(self.lesson().drill.rules()),
            ..Scene::default()
        }
    }

    /// The steps, with the player's own keys.
    fn steps(&self, reminder: &Reminder) -> Vec<Item> {
        let line = |step: &Step| {
            let actions: Vec<_> = step.keys.iter().map(|named| named.0).collect();
            let unbound = || format!("Set {} under Controls.", actions[0].info().label);
            reminder.hint(&actions, &step.to).map_or_else(|| Item::Text(unbound(), Tone::Warning), Item::Keys)
        };
        self.lesson().script.steps.iter().map(line).collect()
    }

    fn message(&self, verdict: Option<&Verdict>, reminder: &Reminder) -> Card {
        let script = &self.lesson().script;
        match verdict {
            Some(Verdict::Passed) => Card::new("Passed", Vec::new()),
            Some(Verdict::Missed(reason)) => Card::new("Not yet", vec![Item::text(reason)]),
            None => {
                let mut items = vec![Item::text(&script.text)];
                items.extend(self.steps(reminder));
                if !reminder.context.key_releases && !script.held.is_empty() {
                    let note = "This terminal cannot tell that a key is held. In this lesson only, one press holds it.";
                    items.push(Item::Text(note.into(), Tone::Warning));
                }
                Card::new(&script.name, items)
            }
        }
    }

    /// Outlines where the piece belongs, and announces a verdict.
    fn mark(&self, field: &mut Field, view: &View, context: &Context) {
        let (lesson, blocks) = (self.lesson(), &mut field.blocks);
        let outlined = match &self.state {
            State::Ended(_, Some(Verdict::Missed(_))) | State::Menu(_, Some(Verdict::Missed(_))) => {
                // After a clear, the outline would no longer be where it belongs.
                (view.lines() == 0).then(|| view.pieces().saturating_sub(1))
            }
            _ => Some(view.pieces()),
        };
        if matches!(self.state, State::Ended(..) | State::Menu(_, Some(_))) {
            blocks.retain(|block| block.role == Role::Stack);
        }
        if let Some(&place) = outlined.and_then(|piece| lesson.places.get(piece as usize)) {
            let under_piece =
                blocks.iter().position(|block| block.role == Role::Active).unwrap_or(blocks.len());
            blocks.splice(under_piece..under_piece, lesson.drill.tiles(context).outline(place));
        }
        if let State::Ended(_, Some(verdict)) = &self.state {
            let text = if *verdict == Verdict::Passed { "Passed" } else { "Not yet" };
            field.banner = Some(Banner { text: text.into(), age: 1.0 });
        }
    }

    fn well(&self, reminder: &Reminder) -> Well {
        let (lesson, context) = (self.lesson(), reminder.context);
        let glimpse = (self.session.ticks() == 0).then(|| standstill::glimpse(&self.session)).flatten();
        let games = glimpse.as_ref().unwrap_or(self.session.recorder().games());
        let mut well = standstill::well(&self.session, games, self.moves(), context);
        well.title.clone_from(&lesson.script.name);

        let view = games.view(0);
        self.mark(&mut well.field, &view, context);

        let mut goal = vec![Item::text(&lesson.script.goal)];
        match self.state {
            State::Waiting => goal.push(Item::Text("Move to play".into(), Tone::Bright)),
            State::Showing => goal.push(Item::Text("Watch".into(), Tone::Bright)),
            _ => {}
        }
        well.left.insert(0, Card::new("Goal", goal));
        // What the rules would deal after the lesson's own pieces is never played.
        let dealt = view.pieces() as usize + usize::from(view.active().is_some());
        let previews = well.right.iter_mut().flat_map(|card| &mut card.items);
        for preview in previews.skip(lesson.places.len().saturating_sub(dealt)) {
            if let Item::Piece { shape, .. } = preview {
                *shape = Shape::default();
            }
        }
        well.right.push(Card::new("Steps", self.steps(reminder)));
        well
    }
}

fn hints(reminder: &Reminder) -> Vec<Hint> {
    let own = [(Action::Restart, "Retry", RETRY), (Action::Hint, "Show me", SHOW)];
    let hint = |(action, label, nav)| Some(Hint { nav: Some(nav), ..reminder.hint(&[action], label)? });
    menu::opening_hint(reminder).into_iter().chain(own.into_iter().filter_map(hint)).collect()
}

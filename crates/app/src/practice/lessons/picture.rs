//! What a lesson's screen shows.

use stackwell_engine::{PlayerId, View};
use stackwell_play::{Action, Phase};
use stackwell_scene::{Banner, Card, Dialog, Element, Field, Hint, Item, Role, Scene, Shape, Tone, Well};

use super::{
    attempt::{Attempt, RETRY, SHOW, State},
    judge::Verdict,
    lesson::Step,
};
use crate::practice::waiting;
use crate::ui::{Context, Reminder, page};

impl Attempt {
    pub(super) fn picture(&self, context: &Context) -> Scene {
        let reminder = Reminder { bindings: &self.bindings, rules: self.lesson().drill.rules(), context };
        let dialog = match &self.state {
            State::Menu(cursor) => Some(Dialog {
                card: self.message(self.verdict.as_ref(), &reminder),
                menu: cursor.menu(self.rows()).0,
            }),
            _ => None,
        };
        let hints = dialog.as_ref().map_or_else(|| hints(&reminder), |it| page::hints(&it.menu, context));
        Scene {
            body: vec![Element::Well(self.well(&reminder))],
            dialog,
            hints,
            buttons: reminder.buttons(),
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
                if !reminder.context.devices.key_releases && !script.held.is_empty() {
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
        let outlined = match self.verdict {
            // After a clear, the outline would no longer be where it belongs.
            Some(Verdict::Missed(_)) => (view.lines() == 0).then(|| view.pieces().saturating_sub(1)),
            _ => Some(view.pieces()),
        };
        if self.live.runner.is_over() {
            blocks.retain(|block| block.role == Role::Stack);
        }
        if let Some(&place) = outlined.and_then(|piece| lesson.places.get(piece as usize)) {
            let under_piece =
                blocks.iter().position(|block| block.role == Role::Active).unwrap_or(blocks.len());
            blocks.splice(under_piece..under_piece, lesson.drill.tiles(context).outline(place));
        }
        if let (Some(verdict), Phase::Over) = (&self.verdict, self.live.runner.phase()) {
            let text = if *verdict == Verdict::Passed { "Passed" } else { "Not yet" };
            field.banner = Some(Banner { text: text.into(), age: 1.0 });
        }
    }

    fn well(&self, reminder: &Reminder) -> Well {
        let (lesson, context) = (self.lesson(), reminder.context);
        let shown = waiting::shown(&self.live.runner);
        let mut well = waiting::well(&self.live, &shown, context);
        well.title.clone_from(&lesson.script.name);

        let view = shown.view(PlayerId::FIRST);
        self.mark(&mut well.field, &view, context);

        let mut goal = vec![Item::text(&lesson.script.goal)];
        match (self.state, self.live.runner.phase()) {
            (State::Trying, Phase::Paused) => goal.push(Item::Text("Move to play".into(), Tone::Bright)),
            (State::Showing, Phase::Playing) => goal.push(Item::Text("Watch".into(), Tone::Bright)),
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
    reminder.menu_hint("Menu").into_iter().chain(own.into_iter().filter_map(hint)).collect()
}

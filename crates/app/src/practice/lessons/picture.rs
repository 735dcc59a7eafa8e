//! What a lesson's screen shows.

use stackwell_engine::{PlayerId, Target, View};
use stackwell_picture::Animation;
use stackwell_play::{Action, Phase};
use stackwell_scene::{Banner, Card, Dialog, Element, Field, Hint, Item, Role, Scene, Tone, Well};

use super::{
    attempt::{Attempt, RETRY, SHOW, State},
    lesson::Step,
    verdict::Verdict,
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
        let hints =
            dialog.as_ref().map_or_else(|| self.hints(&reminder), |it| page::hints(&it.menu, context));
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
            let Some(first) = step.keys.first() else { return Item::text(&step.to) };
            let unbound = || Item::Text(format!("Set {} under Controls.", first.info().label), Tone::Warning);
            reminder.hint(&step.keys, &step.to).map_or_else(unbound, Item::Keys)
        };
        self.lesson().steps.iter().map(line).collect()
    }

    fn message(&self, verdict: Option<&Verdict>, reminder: &Reminder) -> Card {
        let lesson = self.lesson();
        match verdict {
            Some(Verdict::Passed) => Card::new("Passed", Vec::new()),
            Some(Verdict::Missed(reason)) => Card::new("Not yet", vec![Item::text(reason)]),
            None => {
                let mut items = vec![Item::text(&lesson.text)];
                items.extend(self.steps(reminder));
                if !reminder.context.devices.key_releases && !lesson.held.is_empty() {
                    let note = "This terminal cannot tell that a key is held. In this lesson only, one press holds it.";
                    items.push(Item::Text(note.into(), Tone::Warning));
                }
                Card::new(lesson.name(), items)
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
            blocks.retain(|block| matches!(block.role, Role::Stack | Role::Fixed));
        }
        if let Some(piece) = outlined {
            let under_piece =
                blocks.iter().position(|block| block.role == Role::Active).unwrap_or(blocks.len());
            blocks.splice(under_piece..under_piece, lesson.outline(piece as usize, context));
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
        well.title = lesson.name().into();

        let view = shown.view(PlayerId::FIRST);
        if let Some(Verdict::Missed(_)) = self.verdict {
            // A dialog gives the reason, and a stack that turned grey would hide where the piece went.
            let statistics = self.live.runner.statistics(PlayerId::FIRST);
            well.field =
                stackwell_picture::well(&view, statistics, &Animation::default(), &context.settings.display)
                    .field;
        }
        self.mark(&mut well.field, &view, context);

        hide_targets(&mut well, &view);

        let mut goal = vec![Item::text(lesson.goal())];
        match (self.state, self.live.runner.phase()) {
            (State::Trying, Phase::Paused) => goal.push(Item::Text("Move to play".into(), Tone::Bright)),
            (State::Showing, Phase::Playing) => goal.push(Item::Text("Watch".into(), Tone::Bright)),
            _ => {}
        }
        well.left.insert(0, Card::new("Goal", goal));
        if !lesson.steps.is_empty() {
            well.right.push(Card::new("Steps", self.steps(reminder)));
        }
        well
    }

    fn hints(&self, reminder: &Reminder) -> Vec<Hint> {
        let show = self.has_solution().then_some((Action::Hint, "Show me", SHOW));
        let own = [(Action::Restart, "Retry", RETRY)].into_iter().chain(show);
        let hint = |(action, label, nav)| Some(Hint { nav: Some(nav), ..reminder.hint(&[action], label)? });
        reminder.menu_hint("Menu").into_iter().chain(own.filter_map(hint)).collect()
    }
}

/// Takes out the figures of the stage's conditions, since a lesson gives its goal in words. A clock stays.
fn hide_targets(well: &mut Well, view: &View) {
    let is_told = |target: &Target| target.reading.is_some_and(|reading| !reading.is_clock());
    let labels: Vec<_> = view.targets().filter(is_told).map(|target| target.label).collect();
    let is_target = |item: &Item| {
        matches!(item, Item::Figure { label, tone: Tone::Bright | Tone::Warning, .. }
            if labels.iter().any(|target| label.starts_with(target)))
    };
    well.left.iter_mut().for_each(|card| card.items.retain(|item| !is_target(item)));
    well.left.retain(|card| !card.items.is_empty());
}

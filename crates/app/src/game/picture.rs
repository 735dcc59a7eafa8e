//! What the game's screen shows.

use stackwell_engine::PlayerId;
use stackwell_play::{Action, Phase};
use stackwell_records::KeyColour;
use stackwell_scene::{Card, Element, Hint, Item, Nav, Role, Scene, Tone, Well};

use super::{Play, pause};
use crate::ui::{Context, Reminder, page};

impl Play {
    pub(super) fn picture(&self, context: &Context) -> Scene {
        let (runner, reminder) = (&self.live.runner, Reminder::first(&self.live.runner, context));
        let hint = |action, label| reminder.as_ref()?.hint(&[action], label);
        let restart = hint(Action::Restart, "Restart").filter(|hint| !hint.keys.is_empty());
        let (dialog, hints) = match (runner.phase(), &self.results) {
            (Phase::Paused, _) => {
                let dialog = pause::dialog(self.cursor, &self.plan, self.autosave.trouble.as_deref());
                (Some(dialog.clone()), page::hints(&dialog.menu, context))
            }
            (Phase::Done, Some(results)) => (Some(results.dialog()), results.hints(restart, context)),
            _ if self.stream.is_some() => (None, Vec::new()),
            (Phase::Over, _) => (None, vec![skip_hint("Skip", context)]),
            _ if self.is_watching() => (None, self.watch_hints(context)),
            _ => {
                let show_next =
                    hint(Action::HideNext, "Show next").filter(|_| !context.settings.display.next);
                let pause = reminder.as_ref().and_then(|reminder| reminder.menu_hint("Pause"));
                // The pause has the caveat, which takes longer to read than a countdown lasts.
                let caveat =
                    self.plan.caveat.as_ref().map(|_| page::remark("The pause has a note on this bot"));
                (None, [pause, restart, show_next, caveat, context.limits()].into_iter().flatten().collect())
            }
        };
        // Whoever is editing a rule file has the game paused, and needs longer than a notice lasts.
        let mistake = self.watch.as_ref().and_then(|watch| watch.mistake.clone());
        let is_due =
            |mistake: &String| dialog.is_some() && context.notices.iter().all(|(text, _)| text != mistake);
        let mut display = context.settings.display.clone();
        display.shake &= self.stream.is_none();
        let decorate = |player, well: &mut Well| self.decorate(player, well, context);
        let mut body = self.with_arena(|arena| self.live.arena(arena, &display, context.now, decorate));
        if let Some(race) = &self.race {
            let mut well = race.well(&display);
            self.hide_in_pause(&mut well);
            body.push(Element::Well(well));
        }
        Scene {
            body,
            key_colour: self.stream.map(KeyColour::rgb),
            notices: mistake.filter(is_due).into_iter().collect(),
            buttons: reminder
                .filter(|_| !self.is_watching())
                .map_or(Vec::new(), |reminder| reminder.buttons()),
            dialog,
            hints,
            ..Scene::default()
        }
    }

    fn decorate(&self, player: PlayerId, well: &mut Well, context: &Context) {
        let runner = &self.live.runner;
        if let Some(splits) = &self.splits {
            splits.show(well, &runner.view(player), runner.statistics(player));
        }
        if player == PlayerId::FIRST && self.autosave.trouble.is_some() {
            let warning = Item::Text("Cannot save. Pause to see why.".into(), Tone::Warning);
            well.add_right(Card::new("", vec![warning]));
        }
        if self.stream.is_some() {
            // The panel has the name, and small words would not survive the keying.
            (well.title, well.rival) = Default::default();
        } else {
            well.right.extend(Reminder::of(runner, player, context).and_then(|reminder| reminder.card()));
        }
        if let Some(race) = &self.race {
            well.add_left(race.lead(&runner.view(player)));
        }
        self.hide_in_pause(well);
    }

    /// The stack is hidden during a pause, so that pausing gives no time to plan.
    fn hide_in_pause(&self, well: &mut Well) {
        if self.live.runner.phase() == Phase::Paused {
            well.field.blocks.retain(|block| block.role == Role::Fixed);
            well.field.streak = 0.0;
        }
    }
}

/// The key that cuts something short. It is not a gamepad's A, which the player may still be pressing to turn.
pub(super) fn skip_hint(label: &str, context: &Context) -> Hint {
    let keys = vec![if context.devices.on_pad { "Pad Start" } else { "Enter" }.into()];
    Hint { keys, ..context.hint(Nav::Confirm, label) }
}

//! What the game's screen shows.

use stackwell_engine::PlayerId;
use stackwell_play::{Action, Phase};
use stackwell_scene::{Card, Element, Hint, Item, Nav, Role, Scene, Tone, Well};

use super::{Play, pause};
use crate::ui::{Context, Reminder, page};

impl Play {
    pub(super) fn picture(&self, context: &Context) -> Scene {
        let (runner, reminder) = (&self.live.runner, Reminder::solo(&self.live.runner, context));
        let restart = reminder.hint(&[Action::Restart], "Restart");
        let (dialog, hints) = match (runner.phase(), &self.results) {
            (Phase::Paused, _) => {
                let dialog = pause::dialog(self.cursor, &self.plan, self.autosave.trouble.as_deref());
                (Some(dialog.clone()), page::hints(&dialog.menu, context))
            }
            (Phase::Done, Some(results)) => (Some(results.dialog()), results.hints(restart, context)),
            (Phase::Over, _) => {
                // Not a gamepad's A, which the player may still be pressing to turn.
                let keys = vec![if context.devices.on_pad { "Pad Start" } else { "Enter" }.into()];
                (None, vec![Hint { keys, ..context.hint(Nav::Confirm, "Skip") }])
            }
            _ => {
                let show_next = reminder
                    .hint(&[Action::HideNext], "Show next")
                    .filter(|_| !context.settings.display.next);
                (
                    None,
                    [reminder.menu_hint("Pause"), restart, show_next, context.limits()]
                        .into_iter()
                        .flatten()
                        .collect(),
                )
            }
        };
        // Whoever is editing a rule file has the game paused, and needs longer than a notice lasts.
        let mistake = self.watch.as_ref().and_then(|watch| watch.mistake.clone());
        let is_due =
            |mistake: &String| dialog.is_some() && context.notices.iter().all(|(text, _)| text != mistake);
        let mut wells: Vec<_> = runner.game().players().map(|player| self.well(player, context)).collect();
        if let Some(race) = &self.race {
            let place = wells[0].left.len().min(1);
            wells[0].left.insert(place, race.lead(&runner.view(PlayerId::FIRST)));
            wells.push(race.well(&context.settings.display));
        }
        if runner.phase() == Phase::Paused {
            // The stack is hidden during a pause, so that pausing gives no time to plan.
            wells.iter_mut().for_each(|well| well.field.blocks.retain(|block| block.role == Role::Fixed));
        }
        Scene {
            body: wells.into_iter().map(Element::Well).collect(),
            notices: mistake.filter(is_due).into_iter().collect(),
            buttons: reminder.buttons(),
            dialog,
            hints,
            ..Scene::default()
        }
    }

    fn well(&self, player: PlayerId, context: &Context) -> Well {
        let runner = &self.live.runner;
        let mut well = self.live.well(player, &context.settings.display);
        let reminder = Reminder::of(runner, player, context);
        well.title = self.plan.title(player);
        well.rival = reminder.is_none();
        well.field.banner = self.live.banner(player, self.live.last_word(player), context.now);
        if let Some(splits) = &self.splits {
            splits.show(&mut well, &runner.view(player), runner.statistics(player));
        }
        if player == PlayerId::FIRST && self.autosave.trouble.is_some() {
            let warning = Item::Text("Cannot save. Pause to see why.".into(), Tone::Warning);
            well.right.insert(well.right.len().min(1), Card::new("", vec![warning]));
        }
        well.right.extend(reminder.and_then(|reminder| reminder.card()));
        well
    }
}

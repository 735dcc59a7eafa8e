//! What the game's screen shows.

use std::time::Duration;

use super::{Play, State};
use crate::{
    Nav,
    context::Context,
    input::bindings::Action,
    page, picture,
    scene::{Banner, Card, Element, Hint, Item, Scene, Tone, Well},
    screens::{
        pause,
        reminder::Reminder,
        results::{self, Results},
    },
};

impl Play {
    pub(super) fn picture(&self, context: &Context) -> Scene {
        let body =
            (0..self.session.players.len()).map(|player| Element::Well(self.well(player, context))).collect();
        let dialog = match self.state {
            State::Paused(cursor) => Some(pause::dialog(cursor, self.session.trouble.as_deref())),
            State::Results => self.results.as_ref().map(Results::dialog),
            _ => None,
        };
        let hints = match (&dialog, &self.results) {
            (Some(_), Some(results)) => {
                results.hints(self.key_hint(Action::Restart, "Restart", context), context)
            }
            (Some(dialog), None) => page::hints(&dialog.menu, context),
            (None, _) => self.hints(context),
        };
        let buttons = (0..self.bindings.len()).find_map(|player| {
            let reminder =
                Reminder { seat: self.plan.seat(player)?, bindings: &self.bindings[player], context };
            Some(reminder.buttons(self.session.view(player).rules()))
        });
        Scene { body, dialog, hints, buttons: buttons.unwrap_or_default(), ..Scene::default() }
    }

    fn banner(&self, player: usize, now: Duration) -> Option<Banner> {
        let (text, since) = match self.state {
            State::Countdown { beats, since } => (beats.to_string(), since),
            State::Ended { at } => (results::banner(&self.session, player).into(), at),
            _ => return None,
        };
        Some(Banner::shown_for(&text, now.saturating_sub(since)))
    }

    fn well(&self, player: usize, context: &Context) -> Well {
        let view = self.session.view(player);
        let mut well =
            picture::well(&view, &self.session.players[player].animation, &context.settings.display);
        well.title.clone_from(&self.plan.titles[player]);
        well.rival = player > 0 && self.plan.seat(player).is_none() && self.plan.seat(0).is_some();
        let rocket = picture::ending::shows_rocket(&view, &self.session.players[player].animation);
        well.field.banner = self.banner(player, context.now).filter(|_| !rocket);
        well.left.extend(self.splits.as_ref().map(|splits| splits.card(&view)));
        if player == 0 && self.session.trouble.is_some() {
            let warning = Item::Text("Cannot save. Pause to see why.".into(), Tone::Warning);
            well.right.insert(well.right.len().min(1), Card::new("", vec![warning]));
        }
        if let Some(seat) = self.plan.seat(player) {
            let reminder = Reminder { seat, bindings: &self.bindings[player], context };
            well.right.extend(reminder.card(view.rules()));
        }
        if let State::Paused(_) = self.state {
            // A pause is no time to think in.
            well.field.blocks.clear();
        }
        if let State::Paused(_) | State::Results = self.state {
            well.field.sparks.clear();
            well.field.callouts.clear();
        }
        well
    }

    fn key_hint(&self, action: Action, label: &str, context: &Context) -> Option<Hint> {
        let (seat, bindings) = self.controls().next()?;
        Reminder { seat, bindings, context }.hint(&[action], label)
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        if let State::Ended { .. } = self.state {
            // Not a gamepad's A, which the player may still be pressing to turn.
            let keys = vec![if context.devices.on_pad { "Pad Start" } else { "Enter" }.into()];
            return vec![Hint { keys, ..context.hint(Nav::Confirm, "Skip") }];
        }
        let pause = match context.devices.on_pad {
            true => self
                .key_hint(Action::Pause, "Pause", context)
                .map(|hint| Hint { nav: Some(Nav::Back), ..hint }),
            false => Some(context.hint(Nav::Back, "Pause")),
        };
        pause
            .into_iter()
            .chain(self.key_hint(Action::Restart, "Restart", context))
            .chain(
                self.key_hint(Action::HideNext, "Show next", context)
                    .filter(|_| !context.settings.display.next),
            )
            .chain(context.limits())
            .collect()
    }
}

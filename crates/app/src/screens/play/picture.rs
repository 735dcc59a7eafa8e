//! What the game's screen shows.

use std::time::Duration;

use super::{BEAT, Play, State};
use crate::{
    Nav,
    context::Context,
    input::bindings::Action,
    page, picture,
    scene::{Banner, Element, Hint, Scene, Well},
    screens::{pause, reminder::Reminder, results},
};

impl Play {
    pub(super) fn picture(&self, context: &Context) -> Scene {
        let body =
            (0..self.session.players.len()).map(|player| Element::Well(self.well(player, context))).collect();
        let dialog = match self.state {
            State::Paused(cursor) => Some(pause::dialog(cursor)),
            State::Results(cursor) => Some(results::dialog(&self.session, self.wins, cursor)),
            _ => None,
        };
        let hints = dialog.as_ref().map_or_else(|| self.hints(context), |it| page::hints(&it.menu, context));
        Scene { body, dialog, hints, ..Scene::default() }
    }

    fn banner(&self, player: usize, now: Duration) -> Option<Banner> {
        let (text, since) = match self.state {
            State::Countdown { beats, since } => (beats.to_string(), since),
            State::Ended { at } => (results::banner(&self.session, player).into(), at),
            _ => return None,
        };
        Some(Banner { text, age: (now.saturating_sub(since).div_duration_f32(BEAT) * 2.0).min(1.0) })
    }

    fn well(&self, player: usize, context: &Context) -> Well {
        let view = self.session.view(player);
        let mut well =
            picture::well(&view, &self.session.players[player].animation, &context.settings.display);
        well.title.clone_from(&self.plan.titles[player]);
        well.field.banner = self.banner(player, context.now);
        if let Some(seat) = self.plan.seat(player) {
            let reminder = Reminder { seat, bindings: &self.bindings[player], context };
            well.right.extend(reminder.card(view.rules()));
        }
        if let State::Paused(_) = self.state {
            // A pause is no time to think in.
            well.field.blocks.clear();
        }
        if let State::Paused(_) | State::Results(_) = self.state {
            well.field.sparks.clear();
            well.field.callouts.clear();
        }
        well
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        let Some((seat, bindings)) = self.controls().next() else { return Vec::new() };
        let reminder = Reminder { seat, bindings, context };
        let pause = match context.devices.on_pad {
            true => {
                reminder.hint(&[Action::Pause], "Pause").map(|hint| Hint { nav: Some(Nav::Back), ..hint })
            }
            false => Some(context.hint(Nav::Back, "Pause")),
        };
        pause
            .into_iter()
            .chain(reminder.hint(&[Action::Restart], "Restart"))
            .chain(context.limits())
            .collect()
    }
}

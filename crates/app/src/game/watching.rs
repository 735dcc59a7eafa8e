//! A match that goes on after every person here is out: whose well is large, and skipping to the result.

use std::time::Duration;

use stackwell_engine::PlayerId;
use stackwell_picture::{
    Arena,
    arena::{next_watched, time_out_of_play},
};
use stackwell_play::Phase;
use stackwell_scene::{Hint, Nav};

use super::Play;
use crate::ui::{Context, Event, page};

/// Ticks that a skip plays for each picture.
const SKIPPED_TICKS: u32 = 90;
/// For this long after the last person is out, their keys still do nothing, as they may be pressing them yet.
const SHOCK: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Watching {
    watched: Option<PlayerId>,
    is_skipping: bool,
}

impl Play {
    /// Gives `use_it` the players as this screen sees them.
    pub(super) fn with_arena<T>(&self, use_it: impl FnOnce(&Arena) -> T) -> T {
        let own: Vec<_> = self.plan.seats().map(|(player, _)| player).collect();
        let names = self.live.runner.course.about().shown_names(self.plan.titles.len());
        let (series, watched) = (&self.plan.about.series, self.watching.watched);
        use_it(&Arena { names: &names, games: &self.plan.titles, series, own: &own, watched })
    }

    /// Whether only bots are still playing.
    pub(super) fn is_watching(&self) -> bool {
        let game = self.live.runner.game();
        let is_long_out = |(player, _)| time_out_of_play(game, player).is_some_and(|out| out > SHOCK);
        self.live.runner.phase() == Phase::Playing && self.plan.seats().all(is_long_out)
    }

    /// Only our own CPUs can be hurried. An outside bot takes its own time.
    fn can_skip(&self) -> bool {
        let mut players = self.plan.start.players();
        let is_person = |player| self.plan.seats().any(|(own, _)| own == player);
        players.all(|player| is_person(player) || self.plan.cpu(player).is_some())
    }

    /// Returns whether `event` was a watcher's.
    pub(super) fn watch_event(&mut self, event: Event) -> bool {
        let game = self.live.runner.game();
        match event.nav() {
            _ if !self.is_watching() || event.is_escape() => return false,
            // A gamepad's Start skips, and then pauses.
            _ if event.skips() && self.can_skip() && !self.watching.is_skipping => {
                self.watching.is_skipping = true;
                self.plan.hurry(&mut self.live.runner);
            }
            Some(nav @ (Nav::Left | Nav::Right)) if game.players().len() > 2 => {
                let from = self.with_arena(|arena| arena.followed(game));
                self.watching.watched = Some(next_watched(game, from, if nav == Nav::Left { -1 } else { 1 }));
            }
            _ => return false,
        }
        true
    }

    pub(super) fn watch_hints(&self, context: &Context) -> Vec<Hint> {
        let next = Hint { nav: Some(Nav::Right), ..context.hint(Nav::Left, "Watch another") };
        let skip = match self.watching.is_skipping {
            true => page::remark("Skipping to the result..."),
            false => super::picture::skip_hint("Skip to the result", context),
        };
        let is_crowd = self.plan.titles.len() > 2;
        let pause = (!context.devices.on_pad).then(|| context.hint(Nav::Back, "Pause"));
        [self.can_skip().then_some(skip), is_crowd.then_some(next), pause].into_iter().flatten().collect()
    }

    /// Plays the next stretch of a match that is being skipped, without a sound.
    pub(super) fn skip(&mut self, context: &Context) {
        let runner = &self.live.runner;
        let is_due = runner.phase() == Phase::Playing && runner.wake().is_some_and(|due| due <= context.now);
        if self.watching.is_skipping && is_due {
            let sounds = std::mem::take(&mut self.live.sounds);
            for _ in 0..SKIPPED_TICKS {
                if !self.live.runner.is_over() {
                    self.live.step();
                }
            }
            self.live.sounds = sounds;
            self.autosave.keep(&self.live.runner.course);
            // The time that this took is not to be made up.
            self.live.runner.enter(Phase::Playing, context.now);
        }
    }
}

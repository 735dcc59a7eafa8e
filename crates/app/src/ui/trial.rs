//! A well to try rules or handling in, beside a form. Nothing of it is recorded.

use stackwell_engine::{Match, PlayerId, Setup};
use stackwell_picture::Live;
use stackwell_play::{Action, Keys, Phase, Runner, Seat};
use stackwell_scene::Well;

use crate::ui::{Context, Event, Reminder};

pub(crate) struct Trial {
    pub(crate) live: Live<Match>,
}

impl Trial {
    /// A trial that is paused, with its first piece in sight.
    pub(crate) fn new(setup: &Setup, seat: Seat, context: &Context) -> Self {
        let keys = |_| Some(Keys::source(seat, setup.rules(), &context.settings));
        let mut runner = Runner::new(Match::solo(setup.clone()), keys);
        runner.play(&[]);
        Self { live: Live::new(runner, &context.audio.sound) }
    }

    pub(crate) fn setup(&self) -> &Setup {
        self.live.runner.game().setup(PlayerId::FIRST)
    }

    /// Starts play, as the trial has been given the keyboard's focus.
    pub(crate) fn play(&mut self, context: &Context) {
        self.live.runner.reset_sources(&context.devices, &context.settings);
        self.live.runner.enter(Phase::Playing, context.now);
    }

    pub(crate) fn has_keys(&self) -> bool {
        self.live.runner.phase() != Phase::Paused
    }

    /// Plays `event`, or gives up the keys if it is Escape, Pause or an interruption.
    pub(crate) fn event(&mut self, event: Event, context: &Context) {
        let runner = &mut self.live.runner;
        if event.is_escape()
            || event.action(runner) == Some(Action::Pause)
            || matches!(event, Event::Interrupted(_))
        {
            runner.pause();
        } else if let Some(edge) = event.edge() {
            runner.edge(edge, &context.devices);
        } else if let Event::Cell(x, y, touch) = event {
            runner.point((x, y), touch);
        }
    }

    pub(crate) fn well(&self, context: &Context) -> Well {
        let mut well = self.live.well(PlayerId::FIRST, &context.settings.display);
        well.field.banner = self.live.end_banner(PlayerId::FIRST);
        well
    }

    pub(crate) fn reminder<'a>(&'a self, context: &'a Context) -> Reminder<'a> {
        Reminder::solo(&self.live.runner, context)
    }
}

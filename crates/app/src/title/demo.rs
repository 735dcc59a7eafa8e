//! The game that the bot plays on the title screen. It is silent, and nothing of it is recorded.

use std::time::Duration;

use stackwell_bot::{Aim, Bot, Strength};
use stackwell_engine::{Match, PlayerId, Setup};
use stackwell_picture::Live;
use stackwell_play::{Phase, Runner, SLICE};
use stackwell_scene::Well;
use stackwell_sound::Sound;

use crate::services::Choice;
use crate::ui::{Context, Event, Interruption};

/// It stands still after this long without input, so that the processor can rest.
const PATIENCE: Duration = Duration::from_secs(30);
/// Drawing is most of its cost, so it has fewer pictures than frames.
const BETWEEN_PICTURES: Duration = Duration::from_millis(50);

pub(super) struct Demo {
    live: Live<Match>,
    /// When the demo stops, if it is running.
    until: Option<Duration>,
}

fn played_by_the_bot(setup: Setup, now: Duration) -> Live<Match> {
    let mut skill = Strength::Expert.skill();
    skill.nodes = SLICE;
    skill.reaction = 0;
    let bot = Bot::new(setup.rules(), Aim::Solo);
    let mut runner = Runner::new(Match::solo(setup), |_| Some(Box::new(bot.player(skill))));
    runner.enter(Phase::Playing, now);
    Live::new(runner, &Sound::silent())
}

impl Demo {
    pub(super) fn new(mut choice: Choice, context: &Context) -> Option<Self> {
        choice.handling = Default::default();
        // The demo's seed is not drawn from the generator that seeds real games.
        let setup = choice.setup().ok()?.with_seed(context.date() as u32);
        Some(Self { live: played_by_the_bot(setup, context.now), until: Some(context.now + PATIENCE) })
    }

    pub(super) fn event(&mut self, event: Event, now: Duration) {
        if self.until.is_none() || event == Event::Interrupted(Interruption::Stalled) {
            self.live.runner.enter(self.live.runner.phase(), now);
        }
        match event {
            Event::Interrupted(Interruption::FocusLost) => self.until = None,
            Event::Interrupted(_) | Event::Release(_) => {}
            _ => self.until = Some(now + PATIENCE),
        }
    }

    pub(super) fn advance(&mut self, now: Duration) {
        let Some(until) = self.until else { return };
        self.live.advance(now.min(until), &mut |_, _| {});
        if self.live.runner.phase() == Phase::Done {
            let setup = self.live.runner.game().setup(PlayerId::FIRST);
            self.live = played_by_the_bot(setup.with_seed(setup.seed().wrapping_add(1)), now);
        }
        self.until.take_if(|_| until <= now);
    }

    pub(super) fn wake(&self, now: Duration) -> Option<Duration> {
        self.until.map(|_| now + BETWEEN_PICTURES)
    }

    pub(super) fn well(&self, context: &Context) -> Well {
        let mut display = context.settings.display.clone();
        display.flash = false;
        display.shake = false;
        display.callouts = false;
        let mut well = self.live.well(PlayerId::FIRST, &display);
        well.field.ceremony = None;
        Well { left: Vec::new(), right: Vec::new(), ..well }
    }
}

//! The game that the bot plays on the title screen. It is silent, and nothing of it is recorded.

use std::time::Duration;

use stackwell_bot::{Aim, Bot, Player, Strength};
use stackwell_engine::{Game, Setup};

use super::SLICE;
use crate::{
    choice::Choice,
    context::Context,
    input::bindings::Seat,
    picture::{self, Animation},
    play::pace::Pace,
    scene::{Scene, Well},
    screen::{Event, Interruption, Screen, Transition},
};

/// It stands still after this long without input, so that the processor can rest.
const PATIENCE: Duration = Duration::from_secs(30);
/// Drawing is most of its cost, so it has fewer pictures than frames.
const BETWEEN_PICTURES: Duration = Duration::from_millis(50);
/// Frames between the end of one game and the next.
const LAST_LOOK: u32 = 120;

/// `menu`, with the demo.
pub(crate) fn behind(menu: impl Screen) -> impl Screen {
    Attraction { menu, demo: None }
}

struct Attraction<S> {
    menu: S,
    demo: Option<Demo>,
}

struct Demo {
    setup: Setup,
    game: Game,
    player: Player,
    animation: Animation,
    frames_over: u32,
    /// While it runs: when its frames fall, and when it stops.
    running: Option<(Pace, Duration)>,
}

impl Demo {
    fn new(context: &Context) -> Option<Self> {
        let mut choice = Choice::last(Seat::Solo, context);
        choice.handling = Default::default();
        // The seeds of real games are left alone.
        let setup = choice.setup().ok()?.with_seed(context.date() as u32);
        let mut skill = Strength::Expert.skill();
        (skill.nodes, skill.reaction) = (SLICE, 0);
        let player = Bot::new(setup.rules(), Aim::Solo).player(skill);
        let (game, animation) = (Game::new(&setup), Animation::default());
        Some(Self { setup, game, player, animation, frames_over: 0, running: None })
    }

    fn rouse(&mut self, now: Duration) {
        let fresh = Pace::new(self.setup.rules().spec().timing.frame_rate, now);
        self.running = Some((self.running.map_or(fresh, |(pace, _)| pace), now + PATIENCE));
    }

    fn advance(&mut self, now: Duration) {
        while self.running.as_mut().is_some_and(|(pace, until)| pace.take(now.min(*until))) {
            self.step();
        }
        self.running.take_if(|&mut (_, until)| until <= now);
    }

    fn step(&mut self) {
        if self.frames_over == LAST_LOOK {
            self.setup = self.setup.with_seed(self.setup.seed().wrapping_add(1));
            (self.game, self.animation, self.frames_over) = (Game::new(&self.setup), Animation::default(), 0);
        }
        let (held, mut events) = (self.player.play(&self.game.view(&self.setup), SLICE), Vec::new());
        self.game.step(&self.setup, held, &mut |event| events.push(event));
        let view = self.game.view(&self.setup);
        self.animation.tick(&view, &events);
        self.frames_over += u32::from(view.ending().is_some());
    }

    fn well(&self, context: &Context) -> Well {
        let mut display = context.settings.display.clone();
        (display.flash, display.shake, display.callouts) = (false, false, false);
        let well = picture::well(&self.game.view(&self.setup), &self.animation, &display);
        Well { left: Vec::new(), right: Vec::new(), ..well }
    }
}

impl<S: Screen> Screen for Attraction<S> {
    fn scene(&self, context: &Context) -> Scene {
        Scene { demo: self.demo.as_ref().map(|demo| demo.well(context)), ..self.menu.scene(context) }
    }

    fn event(&mut self, event: Event, context: &mut Context) -> Transition {
        match (&mut self.demo, event) {
            (Some(demo), Event::Interrupted(Interruption::FocusLost)) => demo.running = None,
            (Some(demo), Event::Interrupted(Interruption::Stalled)) => {
                let rate = demo.setup.rules().spec().timing.frame_rate;
                demo.running.iter_mut().for_each(|(pace, _)| *pace = Pace::new(rate, context.now));
            }
            (None, _) | (_, Event::Interrupted(_) | Event::Release(_)) => {}
            (Some(demo), _) => demo.rouse(context.now),
        }
        self.menu.event(event, context)
    }

    fn advance(&mut self, context: &mut Context) -> Transition {
        if !(context.demo && context.settings.display.demo) {
            self.demo = None;
        } else if let Some(demo) = &mut self.demo {
            demo.advance(context.now);
        } else {
            self.demo = Demo::new(context);
            self.demo.iter_mut().for_each(|demo| demo.rouse(context.now));
        }
        self.menu.advance(context)
    }

    fn wake(&self, context: &Context) -> Option<Duration> {
        let running = self.demo.as_ref().and_then(|demo| demo.running);
        running.map(|_| context.now + BETWEEN_PICTURES).into_iter().chain(self.menu.wake(context)).min()
    }

    fn enter(&mut self, context: &mut Context) {
        self.menu.enter(context);
        // Other rules may have been chosen meanwhile.
        self.demo = None;
    }

    fn store_changed(&mut self, context: &mut Context) {
        self.menu.store_changed(context);
    }

    fn leave(&mut self, context: &mut Context) {
        self.menu.leave(context);
    }
}

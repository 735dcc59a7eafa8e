//! A well to try things in. Nothing of it is recorded.

use stackwell_engine::{Game, Setup, View};

use super::{Source, audio, human::Human, pace::Pace};
use crate::{catalog, context::Context, input::bindings::Seat, picture::Animation};

pub(crate) struct Trial {
    setup: Setup,
    game: Game,
    pub(crate) animation: Animation,
    /// Who plays it, and when its frames fall. `None` while it rests.
    pub(crate) player: Option<(Human, Pace)>,
}

impl Trial {
    /// At rest, with its first piece in sight.
    pub(crate) fn new(setup: Setup) -> Self {
        let mut game = Game::new(&setup);
        game.step(&setup, Default::default(), &mut |_| {});
        Self { setup, game, animation: Animation::default(), player: None }
    }

    pub(crate) fn view(&self) -> View<'_> {
        self.game.view(&self.setup)
    }

    pub(crate) fn play(&mut self, seat: Seat, context: &Context) {
        let rules = self.setup.rules();
        let pace = Pace::new(rules.spec().timing.frame_rate, context.now);
        self.player = Some((Human::new(seat, catalog::family(rules), context), pace));
    }

    pub(crate) fn advance(&mut self, context: &Context) {
        while let Some((human, pace)) = &mut self.player
            && pace.take(context.now)
        {
            let (held, mut events) = (human.buttons(&self.game.view(&self.setup)), Vec::new());
            self.game.step(&self.setup, held, &mut |event| events.push(event));
            let view = self.game.view(&self.setup);
            self.animation.tick(&view, &events);
            audio::play(&context.sound, &view, &events);
        }
    }
}

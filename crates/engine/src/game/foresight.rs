//! What a bot needs of the engine: to try buttons out, and to ask what a clear is worth.

use super::{Game, Step, TENTHS};
use crate::{Buttons, Event, Outcome, Setup, View};

/// A copy of a game to try buttons on. It plays as the game would, except that pieces beyond the previews and
/// the holes of garbage yet to rise are made up, and tell nothing of the real ones.
#[derive(Clone, Copy)]
pub struct Foresight<'a> {
    game: Game,
    setup: &'a Setup,
}

/// The timings of the piece in play, in frames, with the player's handling applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Timings {
    /// Frames stepped since it entered, that frame included.
    pub age: u32,
    /// The lock delay, or `None` where a piece locks on a blocked fall.
    pub lock_delay: Option<u32>,
    /// The auto-shift delay (DAS), from a press of Left or Right to the first repeat.
    pub shift_delay: u32,
    /// The auto-repeat rate (ARR), between repeats. 0 goes all the way at once.
    pub shift_repeat: u32,
    /// The wait before the next piece, if this one clears nothing.
    pub entry_delay: u32,
    /// How long full rows are shown.
    pub clear_delay: u32,
}

impl<'a> View<'a> {
    /// A copy of the game to try buttons on.
    pub fn foresee(&self) -> Foresight<'a> {
        let mut game = *self.game;
        game.dealer.forget(self.rules());
        game.incoming.forget_holes();
        game.cursor.rows.forget();
        Foresight { game, setup: self.setup }
    }

    /// The clears since the last piece that cleared nothing.
    pub fn clears_running(&self) -> u32 {
        self.game.totals.run.clears
    }
}

impl Foresight<'_> {
    /// As [`Game::step`].
    pub fn step(&mut self, held: Buttons, listen: &mut dyn FnMut(Event)) {
        self.game.step(self.setup, held, listen);
    }

    /// As [`Game::view`].
    pub fn view(&self) -> View<'_> {
        self.game.view(self.setup)
    }

    /// The timings of the piece in play.
    pub fn timings(&self) -> Timings {
        let Self { mut game, setup } = *self;
        let (timing, handling) = (&setup.rules().variant(game.variant).spec().timing, game.handling);
        let mut frames =
            |own, curve| Step::new(&mut game, setup, Buttons::NONE, &mut |_| {}).handled(own, curve);
        let entry_delay = frames(handling.entry_delay, &timing.entry);
        let clear_delay = frames(handling.clear_delay, &timing.clear);
        Timings {
            age: game.frame.saturating_sub(game.piece.entered),
            lock_delay: game.tempo.lock_delay,
            shift_delay: (game.tempo.shift_delay as u32).div_ceil(TENTHS as u32),
            shift_repeat: (game.tempo.shift_repeat as u32).div_ceil(TENTHS as u32),
            entry_delay,
            clear_delay,
        }
    }

    /// Counts lines as if they had been cleared, so that the level and the speed become what they will be.
    pub fn skip_lines(&mut self, lines: u8) {
        let listen = &mut |_| {};
        let mut step = Step::new(&mut self.game, self.setup, Buttons::NONE, listen);
        (0..lines).for_each(|_| step.count_lines(1));
        step.retime();
    }

    /// Fills in the points and the attack of a clear at the present level, whatever the score's cap. The
    /// earlier clears of its combo are taken to be single lines.
    pub fn appraise(&mut self, clear: Outcome) -> Outcome {
        let (totals, listen) = (self.game.totals, &mut |_| {});
        let step = Step::new(&mut self.game, self.setup, Buttons::NONE, listen);
        step.game.totals.run.clears = clear.combo.saturating_add(1);
        step.game.totals.run.lines =
            step.game.totals.run.clears.max(clear.combo.saturating_add(clear.lines.into()));
        let (points, times) = step.clear_points(&clear, totals.level);
        step.game.totals.back_to_backs = totals.back_to_backs.saturating_add(1);
        let attack = step.attack_of(&clear, 0);
        self.game.totals = totals;
        Outcome { points: points.saturating_mul(times.into()), attack, ..clear }
    }
}

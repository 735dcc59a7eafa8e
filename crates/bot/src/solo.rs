//! Whole games, played frame by frame with all the time to think.

use stackwell_engine::{Buttons, Game, Phase, Setup};

use crate::{Bot, Skill};

/// Under some rules a piece can never lock. It is given this many frames.
const STALLED: u32 = 100_000;

impl Bot {
    /// Plays until the game ends or `most_pieces` have locked and been counted, and returns it as it then stands.
    /// The result depends on nothing but the arguments. `each_piece` is called at every lock.
    pub fn play_out(
        &self,
        setup: &Setup,
        skill: Skill,
        most_pieces: u32,
        mut each_piece: impl FnMut(&Game),
    ) -> Game {
        let (mut game, mut player) = (Game::new(setup), self.player(skill));
        let (mut pieces, mut last_lock) = (0, 0);
        while game.ending().is_none() && game.frame() - last_lock < STALLED && game.frame() < u32::MAX {
            let view = game.view(setup);
            if view.pieces() > pieces {
                (pieces, last_lock) = (view.pieces(), game.frame());
                each_piece(&game);
            }
            if pieces >= most_pieces && matches!(view.phase(), Phase::Entry(_) | Phase::Falling) {
                break;
            }
            let buttons = if pieces < most_pieces { player.play(&view, u64::MAX) } else { Buttons::NONE };
            game.step(setup, buttons, &mut |_| {});
        }
        game
    }
}

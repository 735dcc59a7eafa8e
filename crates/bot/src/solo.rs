//! Whole games, played frame by frame with all the time to think.

use stackwell_engine::{Buttons, Game, Phase, Setup, View};

use crate::{Bot, Skill};

/// Frames after which a piece is given up on, since under some rules it can never lock.
const STALLED: u32 = 100_000;

impl Bot {
    /// Plays until the game ends or `max_pieces` have locked and been counted, and returns it as it then stands.
    /// The result depends on nothing but the arguments. `each_piece` is called at every lock.
    pub fn play_out(
        &self,
        setup: &Setup,
        skill: Skill,
        max_pieces: u32,
        each_piece: impl FnMut(&Game),
    ) -> Game {
        let mut player = self.player(skill);
        play_out_with(setup, max_pieces, |view| Some(player.play(view, u64::MAX)), each_piece)
    }
}

/// As [`Bot::play_out`], for any source of buttons. It also stops when `buttons` gives `None`.
pub fn play_out_with(
    setup: &Setup,
    max_pieces: u32,
    mut buttons: impl FnMut(&View) -> Option<Buttons>,
    mut each_piece: impl FnMut(&Game),
) -> Game {
    let mut game = Game::new(setup);
    let (mut pieces, mut last_lock) = (0, 0);
    while game.ending().is_none() && game.frame() - last_lock < STALLED && game.frame() < u32::MAX {
        let view = game.view(setup);
        if view.pieces() > pieces {
            pieces = view.pieces();
            last_lock = game.frame();
            each_piece(&game);
        }
        let held = match view.phase() {
            _ if pieces < max_pieces => buttons(&view),
            Phase::Entry(_) | Phase::Falling => None,
            Phase::Cursor if view.cursor().is_some_and(|cursor| cursor.is_at_rest()) => None,
            _ => Some(Buttons::NONE),
        };
        let Some(held) = held else { break };
        game.step(setup, held, &mut |_| {});
    }
    game
}

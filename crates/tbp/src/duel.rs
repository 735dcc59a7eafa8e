//! Whole games without a screen. The game waits while a bot thinks, so a slow machine costs no frames.

use stackwell_engine::{Buttons, Contest, Game, Match, Setup, Verdict};

use crate::{Forfeit, Guest};

/// How a match ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Bout {
    pub verdict: Verdict,
    /// The loser's, if it did not top out.
    pub forfeit: Option<Forfeit>,
    /// Pieces that each side locked.
    pub pieces: [u32; 2],
}

/// Plays until the game is over, `max_pieces` have locked, or the bot forfeits.
pub fn solo(guest: &mut Guest, setup: &Setup, max_pieces: u32) -> (Game, Option<Forfeit>) {
    let mut game = Game::new(setup);
    while game.ending().is_none() && game.view(setup).pieces() < max_pieces {
        match guest.play_unhurried(&game.view(setup)) {
            Ok(held) => game.step(setup, held, &mut |_| {}),
            Err(forfeit) => return (game, Some(forfeit)),
        }
    }
    (game, None)
}

/// A match with garbage, on the same pieces. It is a draw once both have locked `max_pieces`.
pub fn duel(guests: &mut [Guest; 2], setup: &Setup, max_pieces: u32) -> Bout {
    let setups = [setup.clone(), setup.clone()];
    let mut contest = Match::new(&setups, Contest::Garbage { travel: 0 });
    loop {
        let views = contest.games().each_ref().map(|game| game.view(setup));
        let pieces = views.map(|view| view.pieces());
        let drawn_out = pieces.iter().all(|&pieces| pieces >= max_pieces).then_some(Verdict::Draw);
        if let Some(verdict) = contest.verdict().or(drawn_out) {
            return Bout { verdict, forfeit: None, pieces };
        }
        let mut held = [Buttons::NONE; 2];
        for (side, guest) in guests.iter_mut().enumerate() {
            match guest.play_unhurried(&views[side]) {
                Ok(buttons) => held[side] = buttons,
                Err(forfeit) => {
                    return Bout { verdict: Verdict::Winner(1 - side), forfeit: Some(forfeit), pieces };
                }
            }
        }
        contest.step(&setups, held, &mut |_, _| {});
    }
}

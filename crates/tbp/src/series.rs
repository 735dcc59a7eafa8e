//! One bot alone, game after game. The game waits while it thinks, so a slow machine costs no frames.

use std::time::Duration;

use rayon::prelude::*;
use stackwell_bot::{Bot, Skill, play_out_with};
use stackwell_engine::{Game, Setup, View};
use stackwell_records::About;

use crate::report::Played;
use crate::tape::Tape;
use crate::{Forfeit, Guest, Report};

const OUR_NAME: &str = "Stackwell bot";

/// Games that differ only in their seeds.
pub struct Series {
    /// The first game. Each of the others has the next seed.
    pub setup: Setup,
    /// How many games there are.
    pub games: u32,
    /// Pieces after which a game is stopped.
    pub max_pieces: u32,
    /// The limits under which the bot plays.
    pub skill: Skill,
    /// What each game's replay is to say of it. Without this, none is recorded.
    pub record: Option<About>,
}

impl Series {
    /// Our bot plays, on all cores. `each_piece` is told a game's seed and its pieces so far.
    pub fn play(
        &self,
        bot: &Bot,
        each_piece: impl Fn(u32, u32) + Sync,
        each_game: impl Fn() + Sync,
    ) -> Report {
        let play = |number| {
            let setup = self.setup_of(number);
            let each_piece = |game: &Game| each_piece(setup.seed(), game.view(&setup).pieces());
            let (mut player, mut tape) =
                (bot.player(self.skill), Tape::new(&setup, self.record.as_ref(), OUR_NAME));
            let buttons = |view: &View| Some(tape.note(player.play(view, u64::MAX)));
            let game = play_out_with(&setup, self.max_pieces, buttons, each_piece);
            each_game();
            Played::new(&game, &setup, self.max_pieces, false, tape)
        };
        Report((0..self.games).into_par_iter().with_max_len(1).map(play).collect())
    }

    /// An outside bot plays, started afresh for each game. `each_game` is told the seed, and any forfeit. The
    /// error is that of a bot that did not start.
    pub fn host(
        &self,
        command: &str,
        think: Duration,
        mut each_game: impl FnMut(u32, Option<&Forfeit>),
    ) -> Result<Report, Forfeit> {
        let host = |number| {
            let setup = self.setup_of(number);
            let mut guest = Guest::launch(command, setup.rules(), think, self.skill)?;
            let mut tape = Tape::new(&setup, self.record.as_ref(), guest.name());
            let (game, forfeit) = solo_on_tape(&mut guest, &setup, self.max_pieces, &mut tape);
            each_game(setup.seed(), forfeit.as_ref());
            Ok(Played::new(&game, &setup, self.max_pieces, forfeit.is_some(), tape))
        };
        (0..self.games).map(host).collect::<Result<_, _>>().map(Report)
    }

    fn setup_of(&self, number: u32) -> Setup {
        self.setup.with_seed(self.setup.seed().wrapping_add(number))
    }
}

/// Plays until the game is over, `max_pieces` have locked and been counted, or the bot forfeits.
pub fn solo(guest: &mut Guest, setup: &Setup, max_pieces: u32) -> (Game, Option<Forfeit>) {
    solo_on_tape(guest, setup, max_pieces, &mut Tape::default())
}

fn solo_on_tape(
    guest: &mut Guest,
    setup: &Setup,
    max_pieces: u32,
    tape: &mut Tape,
) -> (Game, Option<Forfeit>) {
    let mut forfeit = None;
    let buttons = |view: &View| match guest.play_unhurried(view) {
        Ok(held) => Some(tape.note(held)),
        Err(why) => {
            forfeit = Some(why);
            None
        }
    };
    let game = play_out_with(setup, max_pieces, buttons, |_| {});
    (game, forfeit)
}

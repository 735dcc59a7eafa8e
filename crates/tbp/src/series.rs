//! One bot alone, game after game. The game waits while it thinks, so a slow machine costs no frames.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use rayon::prelude::*;
use stackwell_bot::{Aim, Bot, Skill, play_out_with};
use stackwell_engine::{Game, Setup, View};
use stackwell_records::About;

use crate::recording::Recording;
use crate::{Forfeit, OutsideBot, Played};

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
    /// Our bot plays, on all cores, until `stop` is set. `each_piece` is told a game's seed and its pieces so far,
    /// and `each_game` is given each game as it ends or is stopped.
    pub fn play(
        &self,
        bot: &Bot,
        stop: &AtomicBool,
        each_piece: impl Fn(u32, u32) + Sync,
        each_game: impl Fn(Played) + Sync,
    ) {
        let play = |number| {
            let setup = self.setup_of(number);
            let each_piece = |game: &Game| each_piece(setup.seed(), game.view(&setup).pieces());
            let (mut player, mut recording) =
                (bot.player(self.skill), Recording::new(&setup, self.record.as_ref(), OUR_NAME));
            let buttons = |view: &View| (!is_set(stop)).then(|| recording.note(player.play(view, u64::MAX)));
            let game = play_out_with(&setup, self.max_pieces, buttons, each_piece);
            each_game(Played::new(&game, &setup, self.max_pieces, is_set(stop), None, recording));
        };
        // `par_bridge` begins the games in order, so that few results wait for an earlier one.
        self.numbers(stop).par_bridge().for_each(play);
    }

    /// What the protocol cannot tell an outside bot about these games, as [`caveat`](crate::caveat) says it.
    pub fn caveat(&self) -> Option<String> {
        crate::caveat(&Game::new(&self.setup).view(&self.setup), Aim::Solo)
    }

    /// An outside bot plays, started afresh for each game. The error is that of a bot that did not start.
    pub fn host(
        &self,
        command: &str,
        think: Duration,
        stop: &AtomicBool,
        each_game: impl Fn(Played),
    ) -> Result<(), Forfeit> {
        for number in self.numbers(stop) {
            let setup = self.setup_of(number);
            let mut outside = match OutsideBot::launch(command, setup.rules(), think, self.skill) {
                // Ctrl-C ends the bot too, which is no forfeit.
                _ if is_set(stop) => break,
                launched => launched?,
            };
            let mut recording = Recording::new(&setup, self.record.as_ref(), outside.name());
            let (game, forfeit) = solo_recorded(&mut outside, &setup, self.max_pieces, stop, &mut recording);
            each_game(Played::new(&game, &setup, self.max_pieces, is_set(stop), forfeit, recording));
        }
        Ok(())
    }

    fn numbers(&self, stop: &AtomicBool) -> impl Iterator<Item = u32> {
        (0..self.games).take_while(|_| !is_set(stop))
    }

    fn setup_of(&self, number: u32) -> Setup {
        self.setup.with_seed(self.setup.seed().wrapping_add(number))
    }
}

/// Plays until the game is over, `max_pieces` have locked and been counted, or the bot forfeits.
pub fn solo(outside: &mut OutsideBot, setup: &Setup, max_pieces: u32) -> (Game, Option<Forfeit>) {
    solo_recorded(outside, setup, max_pieces, &AtomicBool::new(false), &mut Recording::default())
}

pub(crate) fn is_set(flag: &AtomicBool) -> bool {
    flag.load(Ordering::Relaxed)
}

fn solo_recorded(
    outside: &mut OutsideBot,
    setup: &Setup,
    max_pieces: u32,
    stop: &AtomicBool,
    recording: &mut Recording,
) -> (Game, Option<Forfeit>) {
    let mut forfeit = None;
    let buttons = |view: &View| match outside.play_unhurried(view) {
        _ if is_set(stop) => None,
        Ok(held) => Some(recording.note(held)),
        Err(why) => {
            forfeit = Some(why);
            None
        }
    };
    let game = play_out_with(setup, max_pieces, buttons, |_| {});
    (game, forfeit)
}

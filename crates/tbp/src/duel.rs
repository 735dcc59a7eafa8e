//! Two bots against each other. The game waits while they think, so a slow machine costs no frames.

use std::fmt;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use stackwell_bot::Skill;
use stackwell_engine::spec::SoftDrop;
use stackwell_engine::{Buttons, Contest, Handling, Match, PieceSet, Rules, Setup, Start, Verdict};

use crate::series::is_set;
use crate::{Forfeit, OutsideBot};

/// The least time that a piece takes, so that a simple move is no quicker than a clever one.
const PIECE_SECONDS: f32 = 0.4;

/// Matches with garbage between two outside bots, on the same pieces.
pub struct BotMatch {
    /// The rules, as [`protocol_rules`](crate::protocol_rules) gives them.
    pub rules: Rules,
    /// The order of the pieces, in place of the rules' own. It must [suit](PieceSet::suits) them.
    pub set: Option<PieceSet>,
    /// The command that starts each bot.
    pub commands: [String; 2],
    /// The time that each has for a piece.
    pub think: Duration,
    /// A match is drawn once both have locked this many pieces.
    pub max_pieces: u32,
}

/// How one match ended. It displays as a line.
#[derive(Clone, Debug)]
pub struct MatchResult {
    names: [String; 2],
    verdict: Verdict,
    /// Why the loser forfeited, if it did not top out.
    forfeit: Option<Forfeit>,
    pieces: Vec<u32>,
}

/// The wins and draws so far. It displays as a line.
#[derive(Clone, Debug, Default)]
pub struct Standings {
    names: [String; 2],
    wins: [u32; 2],
    draws: u32,
}

impl BotMatch {
    /// Starts both bots afresh, and plays one match, unless `stop` is set first. The error is that of a bot that
    /// did not start.
    pub fn play(&self, seed: u32, stop: &AtomicBool) -> Result<Option<MatchResult>, Forfeit> {
        let mut handling = Handling::default();
        handling.soft_drop = Some(SoftDrop::INSTANT);
        let mut skill = Skill::default();
        skill.linger = PIECE_SECONDS;
        let mut start = Start::default();
        start.set = self.set.filter(|_| PieceSet::suits(&self.rules));
        let setup = Setup::new(self.rules.clone(), handling, seed, start).expect("any rules allow these");
        let launch = |command| OutsideBot::launch(command, &self.rules, self.think, skill);
        let mut bots = [launch(&self.commands[0])?, launch(&self.commands[1])?];
        let mut names = bots.each_ref().map(|outside| outside.name().to_owned());
        if names[0] == names[1] {
            names = [1, 2].map(|side| format!("{} #{side}", names[0]));
        }

        let mut game = Match::new(vec![setup; 2], Contest::Garbage { travel: 0 }).expect("two can play");
        let mut forfeit = None;
        loop {
            let pieces: Vec<_> = game.views().map(|view| view.pieces()).collect();
            let drawn_out = pieces.iter().all(|&pieces| pieces >= self.max_pieces).then_some(Verdict::Draw);
            if let Some(verdict) = game.verdict().or(drawn_out) {
                return Ok(Some(MatchResult { names, verdict, forfeit, pieces }));
            }
            let mut held = [Buttons::NONE; 2];
            for player in game.players() {
                match bots[player].play_unhurried(&game.view(player)) {
                    // Ctrl-C ends the bots too, which is no forfeit.
                    _ if is_set(stop) => return Ok(None),
                    Ok(buttons) => held[player] = buttons,
                    Err(cause) => {
                        game.retire(player);
                        forfeit = Some(cause.without_folders());
                        break;
                    }
                }
            }
            game.step(&held, &mut |_, _| {});
        }
    }
}

impl fmt::Display for MatchResult {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.verdict {
            Verdict::Winner(side) => {
                write!(out, "{} wins after {} pieces", self.names[side], self.pieces[side])?
            }
            _ => write!(out, "drawn")?,
        }
        self.forfeit.as_ref().map_or(Ok(()), |forfeit| write!(out, " ({forfeit})"))
    }
}

impl Standings {
    /// Whether no match has been counted.
    pub fn is_empty(&self) -> bool {
        self.wins == [0; 2] && self.draws == 0
    }

    /// Counts one more match.
    pub fn add(&mut self, result: MatchResult) {
        self.names = result.names;
        match result.verdict {
            Verdict::Winner(side) => self.wins[side] += 1,
            _ => self.draws += 1,
        }
    }
}

impl fmt::Display for Standings {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { names, wins, draws } = self;
        write!(out, "{}: {}, {}: {}, drawn: {draws}", names[0], wins[0], names[1], wins[1])
    }
}

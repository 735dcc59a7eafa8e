//! Two bots against each other.
//!
//! # Duels
//!
//! Both bots run as processes. They get the same pieces, and the same time for each. The game stands still
//! while a bot thinks, so a slow machine costs no frames. The level does not rise, the soft drop is one row a
//! frame, and each piece takes at least 0.4 seconds of game time.
//!
//! A bot is asked for its move after 0.3 of those seconds, unless gravity is too fast to wait. In `modern`,
//! an attack rises at the receiver's next lock, so one that comes after the bot has chosen cannot be
//! answered. Duels between bots that never see garbage coming are about half as long.
//!
//! If both bots give the same name, the bot of `--bot` is #1. A path in a bot's name or last words is cut
//! down to its last part, so that results can be shared. To repeat a duel of our own bot exactly, give
//! `stackwell tbp --nodes N` as both commands, with `--think 0`.

use std::fmt;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde::Serialize;
use stackwell_bot::{Aim, Skill};
use stackwell_engine::spec::{Ratio, SoftDrop};
use stackwell_engine::{
    Buttons, Contest, Game, Handling, Match, PieceSet, PlayerId, Rules, Setup, Start, Verdict, View,
};
use stackwell_records::{About, Recorder, Replay};

use crate::report::{MAX_PIECES, ending_name};
use crate::series::is_set;
use crate::{Forfeit, OutsideBot};

/// The least time that a piece takes, so that a move of few keys is no quicker than one of many.
const PIECE_SECONDS: f32 = 0.4;
/// A bot is asked only this late. Garbage that comes after it has chosen rises unseen, and soon ends the match.
const ASKED_AFTER_SECONDS: f64 = 0.3;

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
    /// What each match's replay is to say of it, besides the bots' names.
    pub about: About,
}

/// How one match ended. It displays as a line.
#[derive(Clone, Debug, Serialize)]
pub struct MatchResult {
    /// What decided its pieces.
    pub(crate) seed: u32,
    /// 0 or 1, or `null` for a draw.
    pub(crate) winner: Option<usize>,
    /// `topped-out`, `max-pieces`, `forfeit` or `out-of-reach`.
    ending: &'static str,
    /// Why the loser could not go on, if that is how it ended.
    pub(crate) forfeit: Option<Forfeit>,
    /// Its length in frames.
    frames: u32,
    /// What each bot did.
    pub(crate) players: [Figures; 2],
    /// The match.
    #[serde(skip)]
    pub replay: Replay,
}

/// What one bot did in a match.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Figures {
    /// The name that the bot gave.
    pub name: String,
    /// The pieces that it locked.
    pieces: u32,
    /// The lines that it cleared.
    lines: u32,
    /// All its rows of attack, before cancelling.
    attack: u32,
    /// The same after cancelling.
    sent: u32,
}

impl BotMatch {
    /// What the protocol cannot tell the bots about these matches, as [`caveat`](crate::caveat) says it.
    pub fn caveat(&self) -> Option<String> {
        let setup = self.setup(0);
        crate::caveat(&Game::new(&setup).view(&setup), Aim::Versus)
    }

    fn setup(&self, seed: u32) -> Setup {
        let mut handling = Handling::default();
        // A faster drop cannot stop in mid-air, and a move from there would have to wait for gravity.
        handling.soft_drop = Some(SoftDrop::Rows(Ratio::whole(1)));
        let mut start = Start::default();
        start.set = self.set.filter(|_| PieceSet::suits(&self.rules));
        Setup::new(self.rules.clone(), handling, seed, start).expect("any rules allow these")
    }

    /// Starts both bots afresh, and plays one match, unless `stop` is set first. The error is that of a bot that
    /// did not start.
    pub fn play(&self, seed: u32, stop: &AtomicBool) -> Result<Option<MatchResult>, Forfeit> {
        let mut skill = Skill::default();
        skill.linger = PIECE_SECONDS;
        let launch = |side: usize| OutsideBot::launch(&self.commands[side], &self.rules, self.think, skill);
        let mut bots = match launch(0).and_then(|first| Ok([first, launch(1)?])) {
            // Ctrl-C ends the bots too, which is no forfeit.
            _ if is_set(stop) => return Ok(None),
            launched => launched?,
        };
        if bots[0].name() == bots[1].name() {
            bots.iter_mut().zip(1..).for_each(|(bot, side)| bot.add_number(side));
        }
        let mut about = self.about.clone();
        about.names = bots.iter().map(|bot| bot.name().to_owned()).collect();
        about.marks.bot = true;
        about.marks.set_seed = true;

        let start =
            Match::new(vec![self.setup(seed); 2], Contest::Garbage { travel: 0 }).expect("two can play");
        let (mut recorder, mut forfeit) = (Recorder::new(start, about), None);
        let is_drawn_out = |game: &Match| game.views().all(|view| view.pieces() >= self.max_pieces);
        while !recorder.game().is_over() && !is_drawn_out(recorder.game()) {
            let mut held = [Buttons::NONE; 2];
            for player in recorder.game().players() {
                let view = recorder.game().view(player);
                if is_early(&view) {
                    continue;
                }
                match bots[player].play_unhurried(&view) {
                    _ if is_set(stop) => return Ok(None),
                    Ok(buttons) => held[player] = buttons,
                    Err(cause) => {
                        recorder.forfeit(player);
                        forfeit = Some(cause.without_folders());
                        break;
                    }
                }
            }
            recorder.step(&held, &mut |_, _| {});
        }
        Ok(Some(MatchResult::of(&recorder, forfeit)))
    }
}

/// Whether the piece in play is to be left alone for now. One that would fall a row meanwhile never is.
fn is_early(view: &View) -> bool {
    let number = |ratio: Ratio| f64::from(ratio.numerator()) / f64::from(ratio.denominator());
    let frames = ASKED_AFTER_SECONDS * number(view.rules().spec().timing.frame_rate);
    let has_time = view.active().is_some() && number(view.gravity()) * frames < 1.0;
    // A piece that the hold has brought in is already being steered.
    let is_swapped = view.rules().spec().controls.hold && !view.can_hold();
    has_time && !is_swapped && f64::from(view.foresee().timings().age) < frames
}

impl MatchResult {
    fn of(recorder: &Recorder, forfeit: Option<Forfeit>) -> Self {
        let game = recorder.game();
        let figures = |player| {
            let (view, standing) = (game.view(player), game.standing(player));
            Figures {
                name: recorder.about().names[player].clone(),
                pieces: view.pieces(),
                lines: view.lines(),
                attack: standing.attack,
                sent: standing.sent,
            }
        };
        let ending = game.views().find_map(|view| view.ending()).map_or(MAX_PIECES, ending_name);
        Self {
            seed: game.setup(PlayerId::FIRST).seed(),
            winner: match game.verdict() {
                Some(Verdict::Winner(side)) => Some(side.index()),
                _ => None,
            },
            ending: forfeit.as_ref().map_or(ending, Forfeit::ending),
            forfeit,
            frames: game.tick().0,
            players: [0, 1].map(PlayerId::new).map(figures),
            replay: recorder.replay(),
        }
    }
}

impl fmt::Display for MatchResult {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.winner.map(|side| &self.players[side]) {
            Some(Figures { name, pieces, .. }) => write!(out, "{name} wins after {pieces} pieces")?,
            None => write!(out, "drawn")?,
        }
        self.forfeit.as_ref().map_or(Ok(()), |forfeit| write!(out, " ({forfeit})"))
    }
}

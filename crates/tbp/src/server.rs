//! Our bot, for another game.
//!
//! # Our bot in another game
//!
//! Our bot thinks on one core, from the moment that it knows a position until it is asked for a move. It
//! plays to attack, and uses no half turn. A message that makes no sense gets a warning on standard error,
//! and the bot then has no moves until the next `start`.
//!
//! With `--nodes N` it thinks only when it is asked, and judges about `N` stacks. The same messages then get
//! the same answers, whatever their timing.

use std::io::{self, Read, Write};
use std::sync::mpsc::TryRecvError;
use std::time::{Duration, Instant};

use serde_json::json;
use stackwell_bot::{Analysis, Bot, Position};
use stackwell_engine::spec::ClearGravity;
use stackwell_engine::{Links, Rules};

use crate::dialect::Dialect;
use crate::message::{FromBot, GARBAGE, HEIGHT, INCOMING, Move, Start, ToBot, WIDTH};
use crate::wire;

const MAX_QUEUE: usize = 1000;
/// Moves in one suggestion.
const SUGGESTED: usize = 16;

/// How much our bot thinks about each suggestion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thinking {
    /// Whenever it has a position and nothing to read, and for at least this long.
    AtLeast(Duration),
    /// Only when it is asked, and for about this many stacks, so that its answers depend on the messages alone.
    Nodes(u64),
}

/// Speaks the protocol until `quit` or the end of the input. A message that makes no sense is passed to
/// `complain`, and leaves the bot with no position until the next `start`.
pub fn serve(
    bot: &Bot,
    rules: &Rules,
    thinking: Thinking,
    input: impl Read + Send + 'static,
    mut output: impl Write,
    mut complain: impl FnMut(&str),
) -> io::Result<()> {
    let dialect = Dialect::new(rules).map_err(io::Error::other)?;
    let (name, author) = ("Stackwell".to_owned(), "The Stackwell developers".to_owned());
    let version = env!("CARGO_PKG_VERSION").to_owned();
    wire::say(&mut output, &FromBot::Info { name, version, author, features: vec![INCOMING.to_owned()] })?;

    let inbox = wire::listen::<ToBot>(input);
    let (mut position, mut analysis) = (None, None::<Analysis>);
    // A search begun between a move and the next preview would be thrown away.
    let mut has_just_moved = false;
    loop {
        let mut heard = inbox.try_recv();
        if let (Err(TryRecvError::Empty), Some(position), None) = (&heard, &position, &analysis)
            && let Thinking::AtLeast(think) = thinking
            && !has_just_moved
        {
            let began = Instant::now();
            analysis = Some(bot.analyse_until(position, || {
                if matches!(heard, Err(_) | Ok(Ok(ToBot::Unknown))) {
                    heard = inbox.try_recv();
                }
                match &heard {
                    Ok(Ok(ToBot::Suggest)) => began.elapsed() >= think,
                    Ok(Ok(ToBot::Unknown)) | Err(TryRecvError::Empty) => false,
                    _ => true,
                }
            }));
        }
        let Ok(message) = heard.or_else(|_| inbox.recv()) else { return Ok(()) };
        has_just_moved = matches!(message, Ok(ToBot::Play { .. }));
        let changed = match message {
            Ok(ToBot::Quit) => return Ok(()),
            Ok(ToBot::Unknown) => continue,
            Ok(ToBot::Rules { .. }) => {
                wire::say(&mut output, &FromBot::Ready)?;
                continue;
            }
            Ok(ToBot::Suggest) => {
                analysis = analysis.or_else(|| Some(search(bot, position.as_ref()?, thinking)));
                wire::say(&mut output, &suggestion(&dialect, analysis.as_ref()))?;
                continue;
            }
            Ok(ToBot::Stop) => Ok(None),
            Ok(ToBot::Start(start)) => begin(&dialect, &start).map(Some),
            Ok(ToBot::Play { chosen }) => {
                position.map(|position| play(bot, &dialect, position, chosen)).transpose()
            }
            Ok(ToBot::Incoming { rows }) => {
                position.iter_mut().for_each(|position| position.pending_garbage = rows);
                Ok(position)
            }
            Ok(ToBot::NewPiece { piece }) => {
                position.map(|position| enqueue(&dialect, position, piece)).transpose()
            }
            Err(why) => Err(why),
        };
        position = changed.inspect_err(|why| complain(why)).unwrap_or_default();
        analysis = None;
    }
}

fn search(bot: &Bot, position: &Position, thinking: Thinking) -> Analysis {
    let began = Instant::now();
    match thinking {
        Thinking::AtLeast(think) => bot.analyse_until(position, || began.elapsed() >= think),
        Thinking::Nodes(nodes) => bot.choose(position, nodes),
    }
}

fn suggestion(dialect: &Dialect, analysis: Option<&Analysis>) -> FromBot {
    let ranking = analysis.map(Analysis::ranking).unwrap_or_default();
    let moves = ranking.iter().filter_map(|advice| dialect.name_move(advice.at, advice.spin));
    let move_info = json!({ "nodes": analysis.map_or(0, Analysis::nodes) });
    FromBot::Suggestion { moves: moves.take(SUGGESTED).collect(), move_info }
}

fn begin(dialect: &Dialect, start: &Start) -> Result<Position, String> {
    if start.board.len() > HEIGHT || start.board.iter().any(|row| row.len() != WIDTH) {
        return Err(format!("`board` must have at most {HEIGHT} rows of {WIDTH} cells"));
    }
    let row = |cells: &Vec<Option<String>>| {
        cells.iter().rev().fold(0, |row, cell| row << 1 | u32::from(cell.is_some()))
    };
    let mut position = Position::new(&start.board.iter().map(row).collect::<Vec<_>>(), &[]);
    if dialect.rules.spec().clearing.gravity == ClearGravity::Cascade {
        position = position.with_links(links(&start.board));
    }
    position.hold = start.hold.map(|letter| dialect.kind(letter)).transpose()?;
    position.combo = start.combo;
    position.back_to_back = start.back_to_back;
    start.queue.iter().try_fold(position, |position, &piece| enqueue(dialect, position, piece))
}

/// Which blocks fall together. The protocol gives only letters, so those that touch and have one letter are
/// taken for a piece. Each row of garbage is a piece of its own.
fn links(board: &[Vec<Option<String>>]) -> Links {
    let letter = |x: usize, y: usize| board.get(y)?.get(x)?.as_deref();
    let joined = |y: usize, right: usize, up: usize| {
        let is_joined = |&x: &usize| {
            letter(x, y)
                .is_some_and(|own| letter(x + right, y + up) == Some(own) && (up == 0 || own != GARBAGE))
        };
        (0..WIDTH).filter(is_joined).fold(0, |row, x| row | 1 << x)
    };
    (0..board.len()).map(|y| [joined(y, 1, 0), joined(y, 0, 1)]).collect()
}

/// The protocol says which piece is used. What it does to the stack is for the rules to say.
fn play(bot: &Bot, dialect: &Dialect, mut position: Position, chosen: Move) -> Result<Position, String> {
    position.pending_garbage = 0;
    let is_locked =
        dialect.take(&mut position, chosen).is_some_and(|(at, spin)| bot.lock(&mut position, at, spin));
    is_locked.then_some(position).ok_or_else(|| format!("the move {} cannot be played here", json!(chosen)))
}

fn enqueue(dialect: &Dialect, mut position: Position, piece: char) -> Result<Position, String> {
    if position.queue.len() >= MAX_QUEUE {
        return Err(format!("the queue is too long: the limit is {MAX_QUEUE} pieces"));
    }
    position.queue.push(dialect.kind(piece)?);
    Ok(position)
}

#[cfg(test)]
mod tests {
    use stackwell_bot::Aim;
    use stackwell_rules::RuleFile;

    use super::*;

    #[test]
    fn under_cascade_gravity_the_pieces_of_the_first_board_fall_apart() {
        let rules = RuleFile::preset("cascade").unwrap().rules().clone();
        let (bot, dialect) = (Bot::new(&rules, Aim::Versus), Dialect::new(&rules).unwrap());
        let row = |text: &str| text.chars().map(|it| (it != '.').then_some(it)).collect::<Vec<_>>();
        // Once the second row clears, the J rests on the garbage, and the L beside it has nothing under it.
        let board = ["G.........", "GGGGGG....", "JLL......."].map(row);
        let start = serde_json::from_value(json!({ "queue": ["I"], "board": board })).unwrap();
        let flat = json!({ "location": { "type": "I", "orientation": "north", "x": 7, "y": 1 } });
        let position = begin(&dialect, &start).unwrap();
        let position = play(&bot, &dialect, position, serde_json::from_value(flat).unwrap()).unwrap();
        assert_eq!(position.rows, [0b111, 0b1]);
    }
}

//! An outside bot, at the controls of one of our games.
//!
//! # An outside bot in our game
//!
//! The bot's command is split into words as a shell would split it, and is run without a shell. The bot is
//! sent `start`, with the state of the bag in a 7-bag game, and then `play` and `new_piece`. After garbage
//! has risen, it is sent `stop` and a new `start`. Stackwell presses real buttons for the first suggested
//! move that the piece can reach in time.
//!
//! In rules without hold, the bot gets a new `start` for each piece, with a twin of that piece in the hold.
//! So whichever of the two it chooses is the piece in play. Its plans still count on the twin, so it plays
//! worse than it could. In rules with no preview, the same trick keeps it from using the hold.

use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use serde_json::json;
use stackwell_bot::{Aim, Autopilot, Bot, Position, Skill};
use stackwell_engine::{Block, Buttons, Kind, Rules, View};

use crate::dialect::Dialect;
use crate::forfeit::{Forfeit, without_folders};
use crate::message::{FromBot, GARBAGE, HEIGHT, INCOMING, Move, Start, ToBot, WIDTH};
use crate::process::Process;
use crate::standard::{self, SEVEN_BAG};
use crate::wire::printable;

/// How long a bot has for any answer.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(5);
/// A bot that has only just begun may have no move yet, so it is asked this many times more.
const RETRIES: u8 = 3;
const RETRY_AFTER: Duration = Duration::from_millis(100);
/// Moves of one suggestion that are tried.
const MAX_MOVES: usize = 64;

/// An outside bot's process, with an autopilot to make its moves.
pub struct OutsideBot {
    name: String,
    process: Process,
    dialect: Dialect,
    autopilot: Autopilot,
    think: Duration,
    /// It has asked to be told of waiting garbage.
    heeds_garbage: bool,
    state: State,
    /// What the bot has been told, if it has a game.
    told: Option<Position>,
    /// Every piece seen since the game began, while none has been missed.
    dealt: Option<Vec<Kind>>,
    /// The frame last seen, and the pieces locked by then.
    seen: (u32, u32),
    /// Answers still to come about pieces that are gone.
    stale_answers: u32,
}

#[derive(Clone, Copy)]
enum State {
    Idle,
    Thinking { until: Instant, retries: u8 },
    Asked { deadline: Instant, retries: u8 },
}

impl OutsideBot {
    /// Starts the bot and greets it, which may take seconds. It gets `think` for each piece, and its moves are
    /// made with `skill`'s tapping rate and pace.
    pub fn launch(command: &str, rules: &Rules, think: Duration, skill: Skill) -> Result<Self, Forfeit> {
        let name = format!("`{}`", printable(command));
        let mut outside = Self {
            dialect: Dialect::new(rules).map_err(Forfeit::Rules)?,
            process: Process::start(command).map_err(|why| Forfeit::Fault { bot: name.clone(), why })?,
            autopilot: Bot::new(rules, Aim::Versus).autopilot(skill),
            name,
            think,
            heeds_garbage: false,
            state: State::Idle,
            told: None,
            dealt: Some(Vec::new()),
            seen: (0, 0),
            stale_answers: 0,
        };
        outside.greet().map_err(|why| outside.forfeit(why))?;
        // Its name goes into replays and results, where the command, or its own path, would show a local folder.
        outside.name = without_folders(&outside.name);
        Ok(outside)
    }

    /// The bot's name as it gave it, or else its command, without folders.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Tells it apart from another bot of the same name.
    pub(crate) fn add_number(&mut self, number: u8) {
        self.name = format!("{} #{number}", self.name);
    }

    /// The buttons for the next frame of a game that does not wait: while the bot thinks, none. It never
    /// blocks. A new game may follow an old one.
    pub fn play(&mut self, view: &View) -> Result<Buttons, Forfeit> {
        self.advance(view, false).map(Option::unwrap_or_default)
    }

    /// The buttons for the next frame of a game that waits for the bot.
    pub(crate) fn play_unhurried(&mut self, view: &View) -> Result<Buttons, Forfeit> {
        loop {
            if let Some(buttons) = self.advance(view, true)? {
                return Ok(buttons);
            }
        }
    }

    fn forfeit(&self, why: String) -> Forfeit {
        Forfeit::Fault { bot: self.name.clone(), why }
    }

    fn greet(&mut self) -> Result<(), String> {
        let deadline = Instant::now() + 2 * ANSWER_TIMEOUT;
        loop {
            match self.hear(deadline, true)? {
                Some(FromBot::Info { name, features, .. }) => {
                    self.heeds_garbage = features.iter().any(|feature| feature == INCOMING);
                    self.name = printable(&name);
                    let randomizer = standard::randomizer(&self.dialect.rules);
                    self.process.send(ToBot::Rules { randomizer: Some(randomizer.into()) });
                }
                Some(FromBot::Ready) => return Ok(()),
                _ => {}
            }
        }
    }

    fn hear(&mut self, deadline: Instant, waits: bool) -> Result<Option<FromBot>, String> {
        let left = deadline.saturating_duration_since(Instant::now());
        match self.process.inbox.recv_timeout(if waits { left } else { Duration::ZERO }) {
            Ok(Ok(FromBot::Error { reason })) => Err(format!("it refused to play ({})", printable(&reason))),
            Ok(Ok(answer @ FromBot::Suggestion { .. })) if matches!(self.state, State::Asked { .. }) => {
                Ok(Some(answer))
            }
            Ok(Err(why)) => Err(format!("its output is not the protocol: {why}")),
            Err(RecvTimeoutError::Disconnected) => Err(self.process.death()),
            _ if left.is_zero() => Err("it did not answer in time".to_owned()),
            heard => Ok(heard.ok().and_then(Result::ok)),
        }
    }

    /// `None` while the bot is thinking.
    fn advance(&mut self, view: &View, waits: bool) -> Result<Option<Buttons>, Forfeit> {
        self.observe(view);
        if let Some(buttons) = self.autopilot.play(view) {
            return Ok(Some(buttons));
        }
        let Some(position) = Position::seen(view) else { return Ok(Some(Buttons::NONE)) };
        match self.state {
            State::Idle => {
                self.tell(view, position);
                self.state = State::Thinking { until: Instant::now() + self.think, retries: RETRIES };
            }
            State::Thinking { until, retries } if waits || Instant::now() >= until => {
                std::thread::sleep(until.saturating_duration_since(Instant::now()));
                self.process.send(ToBot::Suggest);
                self.state = State::Asked { deadline: Instant::now() + ANSWER_TIMEOUT + self.think, retries };
            }
            State::Thinking { .. } => {}
            State::Asked { deadline, retries } => {
                match self.hear(deadline, waits).map_err(|why| self.forfeit(why))? {
                    Some(FromBot::Suggestion { .. }) if self.stale_answers > 0 => self.stale_answers -= 1,
                    Some(FromBot::Suggestion { moves, .. }) if moves.is_empty() && retries > 0 => {
                        self.state =
                            State::Thinking { until: Instant::now() + RETRY_AFTER, retries: retries - 1 };
                    }
                    Some(FromBot::Suggestion { moves, .. }) => {
                        self.obey(view, &moves)?;
                        self.state = State::Idle;
                        return Ok(self.autopilot.play(view));
                    }
                    _ => {}
                }
            }
        }
        Ok(None)
    }

    /// Notices a new game, and a piece that locked while the bot was thinking about it.
    fn observe(&mut self, view: &View) {
        let (frame, pieces) = std::mem::replace(&mut self.seen, (view.frame(), view.pieces()));
        let restarted = view.frame() < frame;
        if restarted {
            self.dealt = Some(Vec::new());
            self.autopilot.reset();
        }
        if restarted || view.pieces() != pieces {
            self.stale_answers += u32::from(matches!(self.state, State::Asked { .. }));
            self.state = State::Idle;
        }
    }

    /// Tells the bot the new pieces if that is all it lacks, and otherwise the whole position.
    fn tell(&mut self, view: &View, mut position: Position) {
        let dealt_before = view.pieces() as usize + usize::from(position.hold.is_some());
        self.dealt = self.dealt.take().and_then(|mut dealt| {
            dealt.extend(position.queue.get(dealt.len().checked_sub(dealt_before)?..)?);
            Some(dealt)
        });
        // The protocol cannot forbid a hold. But if the hold has a twin of the piece in play, every move is one for
        // that piece. Nor can a bot name a move for a piece that it cannot see.
        if !position.can_hold || position.hold.is_none() && position.queue.len() == 1 {
            position.hold = position.queue.first().copied();
        }
        let letters =
            |kinds: &[Kind]| kinds.iter().map(|&kind| self.dialect.letter(kind)).collect::<Vec<_>>();
        let is_current = |told: &&Position| {
            (&told.rows, told.hold) == (&position.rows, position.hold)
                && position.queue.starts_with(&told.queue)
        };
        if let Some(told) = self.told.as_ref().filter(is_current) {
            for piece in letters(&position.queue[told.queue.len()..]) {
                self.process.send(ToBot::NewPiece { piece });
            }
        } else {
            if self.told.is_some() {
                self.process.send(ToBot::Stop);
            }
            let cell = |x, y| match view.board().block(x, y)? {
                Block::Piece(kind) => Some(self.dialect.letter(kind).to_string()),
                _ => Some(GARBAGE.to_owned()),
            };
            let has_bag = standard::randomizer(&self.dialect.rules) == SEVEN_BAG;
            let in_bag = self.dealt.as_ref().filter(|_| has_bag).map(|dealt| {
                let drawn = &dealt[dealt.len() - dealt.len() % 7..];
                (0..7).map(Kind::new).filter(|kind| !drawn.contains(kind)).collect::<Vec<_>>()
            });
            self.process.send(ToBot::Start(Start {
                hold: position.hold.map(|kind| self.dialect.letter(kind)),
                queue: letters(&position.queue),
                combo: position.combo,
                back_to_back: position.back_to_back,
                board: (0..HEIGHT).map(|y| (0..WIDTH).map(|x| cell(x, y)).collect()).collect(),
                randomizer: in_bag.map(|kinds| json!({ "type": SEVEN_BAG, "bag_state": letters(&kinds) })),
            }));
        }
        if self.heeds_garbage && position.pending_garbage > 0 {
            self.process.send(ToBot::Incoming { rows: position.pending_garbage });
        }
        self.told = Some(position);
    }

    /// Starts to steer to the first suggested move that can be made.
    fn obey(&mut self, view: &View, moves: &[Move]) -> Result<(), Forfeit> {
        let (dialect, autopilot) = (&self.dialect, &mut self.autopilot);
        let is_possible = |chosen: &&Move| {
            let placed = dialect.place(**chosen).filter(|(at, _)| dialect.rules.fits(view.board(), *at));
            placed.is_some_and(|(at, spin)| autopilot.steer_to(view, at, spin))
        };
        let Some(&chosen) = moves.iter().take(MAX_MOVES).find(is_possible) else {
            return Err(self.refusal(moves));
        };
        self.process.send(ToBot::Play { chosen });
        if self.told.as_mut().is_some_and(|told| dialect.play(told, chosen).is_none()) {
            self.told = Some(Position::default());
        }
        Ok(())
    }

    /// Why none of `moves` was made. The bot is not to blame if one is legal by all that it was told.
    fn refusal(&self, moves: &[Move]) -> Forfeit {
        let is_legal = |chosen: &&Move| {
            self.told.as_ref().is_some_and(|told| {
                self.dialect.play(&mut told.clone(), **chosen).is_some()
                    && standard::allows(&told.rows, **chosen)
            })
        };
        match (moves.iter().take(MAX_MOVES).find(is_legal), moves.first()) {
            (Some(legal), _) => {
                Forfeit::OutOfReach { bot: self.name.clone(), chosen: legal.location.to_string() }
            }
            (None, Some(first)) => self.forfeit(format!("it named an impossible move: {}", first.location)),
            (None, None) => self.forfeit("it has no move to suggest".to_owned()),
        }
    }
}

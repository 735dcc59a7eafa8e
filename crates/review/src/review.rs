//! Going through a replay, and comparing each move with the bot's.
//!
//! # The review
//!
//! `--review` is the replay viewer's review, of every player. One release always gives the same verdicts on
//! the same file.
//!
//! The bot looks at the piece and three previews. It considers the moves that 10 taps a second can make, or
//! 30 if the played move needed more. It has no opinion of a move that it could not have made, or under which
//! garbage rose. With a cursor, only the first move after a rest is judged, and only if something clears
//! before the next rest.

use stackwell_bot::{Analysis, Bot, Position};
use stackwell_engine::{Event, Game, Match, Placement, PlayerId, Spin, Tick};
use stackwell_records::Replay;

use crate::chains::Chains;
use crate::finding::MISTAKE;
use crate::{Comparison, Finding, HUMAN_TAPS, bot_for, within_reach};

const NODES: u64 = 3000;
/// The piece in play and the previews that a move is judged by. A person plans no further.
const PIECES_AHEAD: usize = 4;
/// A move that needed faster taps than advice asks for is compared with all that these reach.
const FASTEST_TAPS: f32 = 30.0;
/// Playing a tick takes about as long as judging this many stacks.
const TICK_COST: u64 = 8;

/// A piece that has come into play, or is about to.
struct Turn {
    player: PlayerId,
    /// The player's pieces before it.
    number: u32,
    /// `None` while it is only foreseen. It may then lock on the very tick that it enters.
    entered: Option<Tick>,
    /// The position as seen at each of several tapping speeds, the slowest last.
    positions: Vec<Position>,
    game: Box<Game>,
}

/// A piece that has locked.
struct Made {
    turn: Turn,
    /// The last tick before the lock.
    until: Tick,
    played: Placement,
    spin: Spin,
    analysis: Option<Analysis>,
}

/// A player who is reviewed.
struct Subject {
    bot: Bot,
    /// The piece that has yet to lock.
    turn: Option<Turn>,
    /// The piece that has locked, until it is counted and its spin is known.
    uncounted: Option<Made>,
    chains: Chains,
}

/// The bot's review of a replay. It goes as far as it is told to, and finds the same however the work is sliced.
pub struct Review {
    game: Match,
    subjects: Vec<Subject>,
    unjudged: Vec<Made>,
    has_ended: bool,
}

impl Review {
    /// A review of the first `players` of the replay.
    pub fn new(replay: &Replay, players: usize) -> Self {
        let game = replay.start().clone();
        let subject = |player| Subject {
            bot: bot_for(&game, player),
            turn: None,
            uncounted: None,
            chains: Chains::default(),
        };
        let subjects = game.players().take(players).map(subject).collect();
        Self { subjects, game, unjudged: Vec::new(), has_ended: false }
    }

    /// The moment of the replay that it has come to.
    pub fn tick(&self) -> Tick {
        self.game.tick()
    }

    /// Whether it has been through the whole replay.
    pub fn is_done(&self) -> bool {
        self.has_ended && self.unjudged.is_empty()
    }

    /// Whether nothing more will be found about the move of this player that has this number, from 0.
    pub(crate) fn has_passed(&self, player: PlayerId, number: u32) -> bool {
        let (view, subject) = (self.game.view(player), &self.subjects[player]);
        let settled = match &subject.uncounted {
            _ if view.rules().has_cursor() => subject.chains.settled,
            Some(made) => made.turn.number,
            None => view.pieces(),
        };
        self.unjudged.is_empty() && (self.has_ended || settled > number)
    }

    /// Works for about as long as it takes to judge `nodes` stacks. A move that the bot could not have made, or
    /// whose stack changed under it, is passed over.
    pub fn advance(&mut self, replay: &Replay, mut nodes: u64, found: &mut dyn FnMut(Finding)) {
        while nodes > 0 && !self.is_done() {
            let spent = match self.unjudged.pop() {
                Some(next) => self.judge(next, nodes, found),
                None => {
                    self.look(found);
                    self.step(replay);
                    TICK_COST
                }
            };
            nodes = nodes.saturating_sub(spent.max(1));
        }
    }

    /// Notes each player's position between two ticks.
    fn look(&mut self, found: &mut dyn FnMut(Finding)) {
        for (subject, player) in self.subjects.iter_mut().zip(self.game.players()) {
            let view = self.game.view(player);
            if view.rules().has_cursor() {
                subject.chains.follow(&self.game, player).into_iter().for_each(&mut *found);
                continue;
            }
            let entered = view.active().map(|_| self.game.tick());
            if subject.turn.as_ref().is_none_or(|turn| turn.entered.is_none() && entered.is_some()) {
                let reached = [FASTEST_TAPS, HUMAN_TAPS].map(|taps| within_reach(&subject.bot, &view, taps));
                let mut positions: Vec<_> = reached.into_iter().flatten().collect();
                positions.iter_mut().for_each(|position| position.queue.truncate(PIECES_AHEAD));
                subject.turn = (!positions.is_empty()).then(|| {
                    let game = Box::new(*self.game.game(player));
                    Turn { player, number: view.pieces(), entered, positions, game }
                });
            }
        }
    }

    /// Plays a tick, if there is one, and notes the pieces that lock.
    fn step(&mut self, replay: &Replay) {
        let Self { game, subjects, unjudged, has_ended } = self;
        let until = game.tick();
        *has_ended = !replay.step(game, &mut |player, event| {
            let Some(Subject { turn, uncounted, chains, .. }) = subjects.get_mut(player.index()) else {
                return;
            };
            match event {
                Event::Locked(played) => {
                    *uncounted = turn.take().map(|turn| Made {
                        turn,
                        until,
                        played,
                        spin: Spin::None,
                        analysis: None,
                    });
                }
                Event::Counted(outcome) => {
                    chains.hear(outcome);
                    unjudged.extend(uncounted.take().map(|made| Made { spin: outcome.spin, ..made }));
                }
                Event::Over(_) => unjudged.extend(uncounted.take()),
                // The stack is no longer the one that the piece came in over.
                Event::GarbageRose { .. } => *turn = None,
                _ => {}
            }
        });
        if *has_ended {
            unjudged.extend(subjects.iter_mut().filter_map(|subject| subject.uncounted.take()));
        }
    }

    /// Spends about `nodes` at most on a move, and returns how many.
    fn judge(&mut self, mut made: Made, nodes: u64, found: &mut dyn FnMut(Finding)) -> u64 {
        let bot = &self.subjects[made.turn.player].bot;
        let begin = || Some(bot.analyse(&made.turn.positions.pop()?, NODES));
        let Some(mut analysis) = made.analysis.take().or_else(begin) else { return 0 };
        let before = analysis.nodes();
        let done = analysis.advance(nodes);
        let spent = analysis.nodes() - before;
        if !done {
            self.unjudged.push(Made { analysis: Some(analysis), ..made });
        } else if let Some(own) = analysis.judge(made.played, made.spin) {
            let (ranking, Turn { player, number, entered, game, .. }) = (analysis.ranking(), made.turn);
            let best = ranking[0];
            let good = ranking.iter().filter(|it| best.value - it.value < MISTAKE).map(|it| it.at).collect();
            found(Finding {
                player,
                moves: number..number + 1,
                entered,
                until: made.until,
                game,
                loss: best.value - own.value,
                comparison: Comparison::Place { played: made.played, best, good },
            });
        } else {
            self.unjudged.push(made);
        }
        spent
    }
}

//! Going through a replay for its worst moves.

use stackwell_bot::{Advice, Analysis, Bot, Position};
use stackwell_engine::{Event, Game, Match, Placement, PlayerId, Spin, Tick};
use stackwell_play::{HUMAN_TAPS, SLICE, bot_for, within_reach};
use stackwell_records::{MistakeMoves, Replay};
use stackwell_scene::{Card, Item, Tone};

use super::{
    blunders::{Better, Blunder},
    missed_chains::MissedChains,
    viewer::Mark,
};

const NODES: u64 = 3000;
/// The piece in play and the previews that a move is judged by. A person plans no further.
const PIECES_AHEAD: usize = 4;
/// A move that needed faster taps than advice asks for is compared with all that these reach.
const FASTEST_TAPS: f32 = 30.0;
/// Playing a tick takes about as long as judging this many stacks.
const TICK_COST: u64 = 8;
/// The least loss that counts as a mistake, in the bot's values, where a new hole costs about 20.
const MISTAKE: f32 = 10.0;
const BLUNDER: f32 = 40.0;
const MOST_MARKS: usize = 10;

/// A piece that has come into play, or is about to.
struct Turn {
    player: PlayerId,
    /// `None` while it is only foreseen. It may then lock on the very tick that it enters.
    entered: Option<Tick>,
    /// The position as seen at each of several tapping speeds, the slowest last.
    positions: Vec<Position>,
    game: Box<Game>,
}

/// A piece that has locked.
struct Move {
    turn: Turn,
    /// The last tick before the lock.
    until: Tick,
    played: Placement,
    spin: Spin,
    analysis: Option<Analysis>,
}

struct Fault {
    of: Move,
    better: Advice,
    /// The moves that would have been no mistake, the best first.
    good: Vec<Placement>,
    loss: f32,
}

pub(super) struct Review {
    game: Match,
    /// A bot for each player who is reviewed.
    bots: Vec<Bot>,
    /// For every player, the piece that has yet to lock.
    turns: Vec<Option<Turn>>,
    unjudged: Vec<Move>,
    /// For every player, in case they have a cursor.
    chains: Vec<MissedChains>,
    faults: Vec<Fault>,
    judged: u32,
    /// How much of the replay has been reviewed, from 0 to 1.
    progress: f32,
    done: bool,
}

impl Review {
    pub(super) fn new(replay: &Replay) -> Self {
        let game = replay.start().clone();
        // In a match with bots, only the first game is a person's.
        let people = game.players().take(if replay.about.marks.bot { 1 } else { Match::MAX_PLAYERS });
        Self {
            bots: people.map(|player| bot_for(&game, player)).collect(),
            turns: game.players().map(|_| None).collect(),
            chains: game.players().map(|_| MissedChains::default()).collect(),
            game,
            unjudged: Vec::new(),
            faults: Vec::new(),
            judged: 0,
            progress: 0.0,
            done: false,
        }
    }

    pub(super) fn is_done(&self) -> bool {
        self.done
    }

    /// Works for a slice, or for several if no game is being shown meanwhile. The marks come once, at the end.
    pub(super) fn advance(&mut self, replay: &Replay, at_leisure: bool) -> Option<Vec<Mark>> {
        let mut nodes = if at_leisure { 6 * SLICE } else { SLICE };
        while nodes > 0 && !self.done {
            let spent = if let Some(next) = self.unjudged.pop() {
                self.judge(next, nodes)
            } else if self.step(replay) {
                TICK_COST
            } else {
                self.done = true;
                return Some(self.marks());
            };
            nodes = nodes.saturating_sub(spent.max(1));
        }
        None
    }

    /// Plays a tick, if there is one, and notes the pieces that enter and lock.
    fn step(&mut self, replay: &Replay) -> bool {
        let tick = self.game.tick();
        for (bot, player) in self.bots.iter().zip(self.game.players()) {
            let view = self.game.view(player);
            if view.rules().has_cursor() {
                self.chains[player].follow(&self.game, player);
                continue;
            }
            let entered = view.active().map(|_| tick);
            if self.turns[player].as_ref().is_none_or(|turn| turn.entered.is_none() && entered.is_some()) {
                let reached = [FASTEST_TAPS, HUMAN_TAPS].map(|taps| within_reach(bot, &view, taps));
                let mut positions: Vec<_> = reached.into_iter().flatten().collect();
                positions.iter_mut().for_each(|position| position.queue.truncate(PIECES_AHEAD));
                let game = Box::new(*self.game.game(player));
                self.turns[player] =
                    (!positions.is_empty()).then_some(Turn { player, entered, positions, game });
            }
        }
        let has_cursor: Vec<_> = self.game.views().map(|view| view.rules().has_cursor()).collect();
        let (turns, unjudged) = (&mut self.turns, &mut self.unjudged);
        self.progress = tick.0 as f32 / replay.ticks().max(1) as f32;
        replay.step(&mut self.game, &mut |player, event| match event {
            Event::Counted(_) if has_cursor[player] => self.chains[player].hear(event),
            Event::Locked(played) => {
                let made = |turn| Move { turn, until: tick, played, spin: Spin::None, analysis: None };
                unjudged.extend(turns[player].take().map(made));
            }
            Event::Counted(outcome) if outcome.link == 0 => {
                let made = unjudged.iter_mut().filter(|made| made.turn.player == player);
                made.for_each(|made| made.spin = outcome.spin);
            }
            // The stack is no longer the one that the piece came in over.
            Event::GarbageRose { .. } => turns[player] = None,
            _ => {}
        })
    }

    /// Spends about `nodes` at most on a move, and returns how many.
    fn judge(&mut self, mut made: Move, nodes: u64) -> u64 {
        let bot = &self.bots[made.turn.player];
        let begin = || Some(bot.analyse(&made.turn.positions.pop()?, NODES));
        let Some(mut analysis) = made.analysis.take().or_else(begin) else { return 0 };
        let before = analysis.nodes();
        let done = analysis.advance(nodes);
        let spent = analysis.nodes() - before;
        if !done {
            self.unjudged.push(Move { analysis: Some(analysis), ..made });
        } else if let Some(played) = analysis.judge(made.played, made.spin) {
            let better = analysis.ranking()[0];
            let loss = better.value - played.value;
            self.judged += 1;
            if loss >= MISTAKE {
                let good = analysis.ranking().into_iter().filter(|it| better.value - it.value < MISTAKE);
                self.faults.push(Fault { of: made, better, good: good.map(|it| it.at).collect(), loss });
                self.faults.sort_by(|one, other| other.loss.total_cmp(&one.loss));
                self.faults.truncate(MOST_MARKS);
            }
        } else {
            self.unjudged.push(made);
        }
        spent
    }

    fn marks(&self) -> Vec<Mark> {
        let mark = |(place, Fault { of, better, loss, .. }): (usize, &Fault)| {
            let (word, tone) =
                if *loss >= BLUNDER { ("Blunder", Tone::Warning) } else { ("Mistake", Tone::Bright) };
            let rank = if place == 0 { "the worst".into() } else { format!("no. {}", place + 1) };
            let is_coloured = !better.hues.is_empty();
            let played = if is_coloured { "" } else { " Red was played." };
            let advice = match (better.hold, better.at.kind == of.played.kind) {
                (true, _) if is_coloured => "Hold, then the outline",
                (false, _) if is_coloured => "The outline",
                (true, false) => "Hold, then white",
                (false, false) => "No hold, and white",
                (_, true) => "White",
            };
            Mark {
                ticks: of.turn.entered.unwrap_or(of.until)..=of.until,
                player: of.turn.player,
                tone,
                note: format!("{word}, {rank}.{played} {advice} is better."),
                moves: Some((of.played, *better)),
                pointed: Vec::new(),
            }
        };
        let mut missed: Vec<_> = self.chains.iter().flat_map(|chains| &chains.missed).collect();
        missed.sort_by_key(|(links, _)| std::cmp::Reverse(*links));
        let missed = missed.into_iter().take(MOST_MARKS).map(|(_, mark)| mark.clone());
        self.faults.iter().enumerate().map(mark).chain(missed).collect()
    }

    /// The positions of the moves that are marked as blunders.
    pub(super) fn blunders(&self) -> Vec<Blunder> {
        let blunder = |Fault { of, good, .. }: &Fault| {
            let better = Better::Place(MistakeMoves { played: Some(of.played), good: good.clone() });
            Some(Blunder {
                player: of.turn.player,
                tick: of.turn.entered?,
                game: of.turn.game.clone(),
                better,
            })
        };
        let of_pieces = self.faults.iter().filter(|fault| fault.loss >= BLUNDER).filter_map(blunder);
        let of_cursors = self.chains.iter().flat_map(|chains| &chains.blunders).take(MOST_MARKS).cloned();
        of_pieces.chain(of_cursors).collect()
    }

    /// How far the review has got, or what it found.
    pub(super) fn card(&self) -> Card {
        let missed: usize = self.chains.iter().map(|chains| chains.missed.len()).sum();
        let judged = self.judged + self.chains.iter().map(|chains| chains.judged).sum::<u32>();
        let outcome = match self.faults.len() + missed.min(MOST_MARKS) {
            _ if !self.done => Item::Meter(self.progress),
            0 => Item::text("No mistakes"),
            marked => Item::pair("Marked", marked),
        };
        Card::new("Review", vec![outcome, Item::pair("Moves", judged)])
    }
}

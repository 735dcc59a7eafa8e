//! A network's search, for a game with one preview and no hold.
//!
//! It values each move for each piece that the preview may show. Then, in rounds, it plays further on from the
//! moves that are nearly best, through every order of pieces. A move that is plainly best costs little.

use std::sync::Arc;

use stackwell_engine::Kind;

use crate::cpu::at_full_speed;
use crate::evaluate::{NETWORK_SCALE, Networked};
use crate::judge::{DISCOUNT, Judge, Moves, SIFTED, Turn};
use crate::model::Model;
use crate::network::{HEADS, Heads, blend};
use crate::pending::{Ranking, Sliced};
use crate::position::Position;
use crate::search::Choice;

/// How far behind the best a move may be, and still be looked into by each round.
const MARGINS: [f32; 3] = [1.0, 0.2, 0.05];
/// The share by which the margins grow for each point that is at risk.
const MARGIN_AT_RISK: f32 = 0.25;

/// A move and a preview, as numbers in the list of moves and among the network's heads.
type Case = (usize, usize);

pub(crate) struct Lookahead {
    model: Arc<Model>,
    network: Networked,
    reaction: i32,
    turn: Turn,
    /// The chance of each preview.
    odds: Heads,
    moves: Moves,
    spare: Moves,
    /// The round under way, which looks this many pieces further; the cases that it takes, and their new values.
    round: usize,
    cases: Vec<Case>,
    values: Vec<f32>,
    effort: u64,
    nodes: u64,
}

impl Lookahead {
    /// Whether a position with this many pieces in sight, once the preview is read, is one for this search.
    pub fn suits(model: &Model, pieces: usize) -> bool {
        pieces == 2 && model.kinds.len() <= HEADS && !model.rules.spec().controls.hold
    }

    /// The position has its timing, the piece in play, and the preview if that has been read.
    pub fn new(
        model: &Arc<Model>,
        network: Networked,
        position: &Position,
        reaction: u32,
        effort: u64,
    ) -> Self {
        let turn = Turn { field: position.state(model).field, kind: position.queue[0], lines: 0 };
        let certain = |kind: &Kind| std::array::from_fn(|head| f32::from(head == kind.index()));
        let mut search = Self {
            model: model.clone(),
            network,
            reaction: reaction.min(1000) as i32,
            turn,
            odds: position.queue.get(1).map_or(*model.heads_after(turn.kind), certain),
            moves: Moves::default(),
            spare: Moves::default(),
            round: 0,
            cases: Vec::new(),
            values: Vec::new(),
            effort,
            nodes: 0,
        };
        if let Some((pace, start)) = &position.timing {
            let judge = search.network.judge(model, search.reaction);
            at_full_speed(
                #[inline(always)]
                || judge.weigh_from(&turn, pace, start, &mut search.moves),
            );
        }
        search.nodes = search.moves.list.len() as u64;
        search.begin_round();
        search
    }

    fn heads(&self) -> impl Iterator<Item = usize> + use<> {
        let odds = self.odds;
        (0..HEADS).filter(move |&head| odds[head] > 0.0)
    }

    /// Chooses the cases to look further into: those closest to being played, as many as there is effort for.
    fn begin_round(&mut self) {
        let was_taken = std::mem::take(&mut self.cases);
        let Some(&margin) = MARGINS.get(self.round) else { return };
        self.round += 1;
        let values = || self.moves.list.iter().map(|it| &it.prospects.values);
        let bests: Heads = std::array::from_fn(|head| values().map(|it| it[head]).fold(f32::MIN, f32::max));
        let best_blend = values().map(|it| blend(it, &self.odds)).fold(f32::MIN, f32::max);
        // A move is played if it is best for the preview, or is best on average and cannot be changed in time.
        let mut regrets = Vec::new();
        for (index, values) in values().enumerate() {
            let on_average = best_blend - blend(values, &self.odds);
            let cases = self.heads().filter(|&head| self.round == 1 || was_taken.contains(&(index, head)));
            regrets.extend(cases.map(|head| (on_average.min(bests[head] - values[head]), (index, head))));
        }
        // Values are rougher where the stack is in trouble.
        let trouble =
            self.moves.list.iter().map(|it| blend(&it.prospects.risks, &self.odds)).fold(1.0, f32::min);
        let margin = margin * (1.0 + MARGIN_AT_RISK * trouble * self.network.ahead[0].context.stake);
        regrets.retain(|&(regret, _)| regret <= margin);
        regrets.sort_by(|a, b| a.0.total_cmp(&b.0));
        let turns: u64 = (0..self.round as u32).map(|depth| (self.model.kinds.len() as u64).pow(depth)).sum();
        let affordable = self.effort.saturating_sub(self.nodes) / (turns * self.model.typical_landings());
        regrets.truncate(affordable.try_into().unwrap_or(usize::MAX));
        // A case with no rival for its preview has nothing to be compared with.
        let has_rival = |&(index, head): &Case| regrets.iter().any(|(_, it)| it.1 == head && it.0 != index);
        self.cases = regrets.iter().map(|&(_, case)| case).filter(has_rival).collect();
    }

    /// Takes the round's values. The cases that it left out stay as far behind as they were, or further.
    fn end_round(&mut self) {
        let found: Vec<_> = self.cases.iter().copied().zip(self.values.drain(..)).collect();
        for head in self.heads() {
            let (list, taken) = (&mut self.moves.list, || found.iter().filter(|((_, it), _)| *it == head));
            let before = taken().map(|&((index, _), _)| list[index].prospects.values[head]).reduce(f32::max);
            let Some((before, after)) = before.zip(taken().map(|&(_, value)| value).reduce(f32::max)) else {
                continue;
            };
            list.iter_mut().for_each(|it| it.prospects.values[head] += after - before);
            taken().for_each(|&((index, _), value)| list[index].prospects.values[head] = value);
        }
        self.begin_round();
    }
}

/// What a turn is worth, when the moves that the network likes are played for `depth` more pieces.
fn worth(judge: &Judge, turn: &Turn, depth: usize, moves: &mut Moves, turns: &mut u64) -> f32 {
    *turns += 1;
    let verdict = at_full_speed(
        #[inline(always)]
        || {
            judge.weigh(turn, SIFTED, moves);
            judge.choose(turn, moves)
        },
    );
    let Some(verdict) = verdict else { return judge.loss(turn.lines) };
    if depth == 0 {
        return verdict.value;
    }
    let picks = verdict.picks.map(|pick| (moves.list[pick].landing, moves.list[pick].gain));
    let cases = judge.model.rules.kinds().zip(judge.model.odds_after(turn.kind)).zip(picks);
    let value = |((kind, chance), (landing, gain)): ((Kind, &f32), (_, f32))| {
        chance * (gain + DISCOUNT * worth(judge, &judge.after(turn, landing, kind), depth - 1, moves, turns))
    };
    cases.map(value).sum()
}

impl Sliced for Lookahead {
    /// The number of the preview, among those that are possible, and the move.
    type Move = (usize, Choice);

    fn advance(&mut self, mut nodes: u64) -> u64 {
        while nodes > 0
            && let Some(&(index, head)) = self.cases.get(self.values.len())
        {
            let (judge, it, mut turns) =
                (self.network.judge(&self.model, self.reaction), self.moves.list[index], 0);
            let turn = judge.after(&self.turn, it.landing, Kind::new(head));
            let value = worth(&judge, &turn, self.round - 1, &mut self.spare, &mut turns);
            self.values.push(it.gain + DISCOUNT * value);
            let judged = turns * self.model.typical_landings();
            self.nodes += judged;
            nodes = nodes.saturating_sub(judged);
            if self.values.len() == self.cases.len() {
                self.end_round();
            }
        }
        nodes
    }

    fn is_done(&self) -> bool {
        self.cases.is_empty()
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }

    fn ranking(&self) -> Ranking<Self::Move> {
        let mut ranking = Vec::new();
        for (preview, head) in self.heads().enumerate() {
            ranking.extend(self.moves.list.iter().map(|it| {
                (
                    (preview, Choice { hold: false, landing: it.landing }),
                    NETWORK_SCALE * it.prospects.values[head],
                )
            }));
        }
        ranking.sort_by(|a, b| b.1.total_cmp(&a.1));
        ranking
    }
}

/// Parts a search's ranking into one for each preview.
pub(crate) fn by_preview(ranking: Ranking<(usize, Choice)>) -> Vec<Ranking> {
    let mut rankings = Vec::new();
    for ((preview, choice), value) in ranking {
        rankings.resize_with(rankings.len().max(preview + 1), Vec::new);
        rankings[preview].push((choice, value));
    }
    rankings
}

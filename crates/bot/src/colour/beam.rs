//! A beam search through the pieces in sight, and on from there through several made-up queues.

use std::collections::HashSet;

use stackwell_engine::colour::Stack;
use stackwell_engine::spec::{Arrival, Hue, HueDeal};
use stackwell_engine::{Dealt, Kind, Rules};

use super::style::Style;
use super::well::Well;
use super::{Move, Sight};
use crate::Aim;
use crate::pending::Sliced;

/// The value of losing, and what each piece that is played first adds to it.
const LOST: f32 = -100_000.0;
const LIFE: f32 = 10_000.0;
/// The most that one made-up queue counts against a move.
const WORST_LUCK: f32 = 200.0;
/// Pieces that can be played before garbage that is not yet due.
const GRACE: usize = 2;
/// The value of each unit of garbage that is still to come in.
const WAITING: f32 = -2.5;
/// More effort than this is not used, which bounds the memory.
const MOST_NODES: u64 = 1 << 20;

/// What a search is for, and how hard it tries.
#[derive(Clone, Copy)]
pub(crate) struct Brief {
    pub aim: Aim,
    /// The longest chain that is waited for.
    pub chain: u8,
    pub nodes: u64,
    /// Every move is followed through the pieces in sight and no further, so that their values can be compared.
    pub follows_all: bool,
}

/// A search in a well of any size.
pub(crate) struct Search(Box<dyn Sliced<Move = Move>>);

impl Search {
    pub fn new(rules: &Rules, sight: &Sight, brief: Brief) -> Self {
        Self(match &sight.board.0 {
            board if Stack::<1>::fits(board) => Box::new(Beam::<1>::new(rules, sight, brief)),
            board if Stack::<4>::fits(board) => Box::new(Beam::<4>::new(rules, sight, brief)),
            _ => Box::new(Beam::<16>::new(rules, sight, brief)),
        })
    }
}

impl Sliced for Search {
    type Move = Move;

    fn advance(&mut self, nodes: u64) -> u64 {
        self.0.advance(nodes)
    }

    fn is_done(&self) -> bool {
        self.0.is_done()
    }

    fn nodes(&self) -> u64 {
        self.0.nodes()
    }

    fn ranking(&self) -> Vec<(Move, f32)> {
        self.0.ranking()
    }
}

/// A line of play.
#[derive(Clone, Copy)]
struct Line<const N: usize> {
    stack: Stack<N>,
    /// Its first move.
    root: usize,
    /// The places in the queue of the next piece and of the held one.
    next: usize,
    hold: Option<usize>,
    pending: u32,
    reward: f32,
    value: f32,
    /// It has reached its goal or lost, and keeps its value.
    is_over: bool,
}

struct Beam<const N: usize> {
    well: Well<N>,
    style: Style,
    brief: Brief,
    roots: Vec<Move>,
    /// How each piece can lie: any held piece, those in sight, and those made up.
    queue: Vec<Vec<Move>>,
    in_sight: usize,
    /// Pieces that are played before garbage comes in.
    grace: usize,
    random: fastrand::Rng,
    /// Pieces played by the lines of `beam`, and by those of `trunk`, from which each made-up queue is played.
    depth: usize,
    trunk_depth: usize,
    effort: Effort,
    /// Worst first. Each is taken off as it is played on.
    beam: Vec<Line<N>>,
    children: Vec<Line<N>>,
    seen: HashSet<u64>,
    trunk: Vec<Line<N>>,
    /// By first move, how far its best line is behind the best of all: now, at the trunk, and over the made-up queues.
    regrets: Vec<f32>,
    trunk_regrets: Vec<f32>,
    total_regrets: Vec<f32>,
    queues_played: usize,
    nodes: u64,
}

/// How a search's nodes are shared out.
struct Effort {
    /// Lines that are kept for a piece in sight, and for one that is made up.
    width: usize,
    guess_width: usize,
    /// Made-up queues, and the pieces in each.
    queues: usize,
    horizon: usize,
}

impl Effort {
    /// `lines` is how many lines can be played on in all.
    fn new(lines: usize, depth: usize, horizon: usize) -> Self {
        let steps = depth.saturating_sub(1).max(1);
        // Made-up queues only mislead unless there are several, each with several lines.
        if horizon == 0 || lines < 24 * horizon {
            return Self { width: (lines / steps).max(1), guess_width: 0, queues: 0, horizon: 0 };
        }
        let guessed = lines * 3 / 4 / horizon;
        let queues = (guessed as f32 / 3.0).sqrt().round() as usize;
        Self { width: (lines / 3 / steps).max(1), guess_width: guessed / queues, queues, horizon }
    }
}

impl<const N: usize> Beam<N> {
    /// A larger well takes longer to judge, and so counts as several stacks.
    const COST: u64 = N as u64;

    fn new(rules: &Rules, sight: &Sight, brief: Brief) -> Self {
        let timing = sight.timing.as_ref();
        let well = Well::new(rules, &sight.board.0, timing.map_or(0, |timing| timing.fall));
        let stack = Stack::of(&sight.board.0, rules);
        let style = Style::of(&well, &stack, sight, brief);
        let queue: Vec<_> = sight.hold.iter().chain(&sight.queue).map(|&dealt| well.lies(dealt)).collect();
        let (next, hold) = (usize::from(sight.hold.is_some()), sight.hold.map(|_| 0));
        let start = Line {
            stack,
            root: 0,
            next,
            hold,
            pending: sight.pending,
            reward: 0.0,
            value: 0.0,
            is_over: false,
        };
        let moves = queue.iter().map(Vec::len).max().unwrap_or(1)
            * well.width
            * (1 + usize::from(rules.spec().controls.hold));
        let lines = (brief.nodes.min(MOST_NODES) / Self::COST) as usize / moves;
        let horizon = if brief.follows_all || sight.is_ending { 0 } else { style.horizon() };
        let mut beam = Self {
            effort: Effort::new(lines, sight.queue.len(), horizon),
            grace: if timing.is_some_and(|timing| !timing.is_garbage_due) { GRACE } else { 0 },
            random: fastrand::Rng::with_seed(start.key()),
            in_sight: queue.len(),
            trunk_depth: sight.queue.len(),
            well,
            style,
            brief,
            queue,
            roots: Vec::new(),
            depth: 0,
            beam: Vec::new(),
            children: Vec::new(),
            seen: HashSet::default(),
            trunk: Vec::new(),
            regrets: Vec::new(),
            trunk_regrets: Vec::new(),
            total_regrets: Vec::new(),
            queues_played: 0,
            nodes: 0,
        };
        beam.roots = match timing {
            _ if sight.queue.is_empty() => Vec::new(),
            Some(timing) => timing.moves.clone(),
            None => beam.moves(&start, sight.can_hold),
        };
        // A hold that brings in a preview is no move for one who has not looked at it.
        beam.roots.retain(|root| !root.hold || hold.is_some() || sight.queue.len() > 1);
        beam.regrets = vec![0.0; beam.roots.len()];
        beam.total_regrets = beam.regrets.clone();
        for (root, made) in beam.roots.clone().iter().enumerate() {
            beam.play(&Line { root, ..start }, made);
        }
        beam.end_level();
        beam
    }

    fn moves(&self, line: &Line<N>, can_hold: bool) -> Vec<Move> {
        let mut moves = Vec::with_capacity(32);
        let by_hold = can_hold.then(|| line.hold.unwrap_or(line.next + 1));
        for (place, hold) in [(Some(line.next), false), (by_hold, true)] {
            if let Some(lies) = place.and_then(|place| self.queue.get(place)) {
                self.well.drops(&line.stack, lies, hold, &mut moves);
            }
        }
        moves
    }

    fn play_on(&mut self, line: &Line<N>) {
        if line.is_over || line.next >= self.queue.len() {
            return self.children.push(*line);
        }
        let moves = self.moves(line, self.well.rules.spec().controls.hold);
        if moves.is_empty() {
            self.children.push(line.lost(self.depth));
        }
        moves.iter().for_each(|made| self.play(line, made));
    }

    fn play(&mut self, parent: &Line<N>, made: &Move) {
        let (well, garbage, mut line) = (&self.well, &self.well.rules.spec().garbage, *parent);
        self.nodes += Self::COST;
        line.next += 1 + usize::from(made.hold && parent.hold.is_none());
        line.hold = if made.hold { Some(parent.next) } else { parent.hold };
        let chain = well.lock(&mut line.stack, made);
        let attack = well.attack(&chain);
        line.pending = line.pending.saturating_sub(if garbage.cancels { attack } else { 0 });
        if line.pending > 0 && self.depth >= self.grace && garbage.arrives == (Arrival::Falls {}) {
            let falling = line.pending.min(garbage.cap.map_or(u32::MAX, u32::from));
            well.bury(&mut line.stack, falling);
            line.pending -= falling;
        }
        if well.is_fatal(&line.stack, made) {
            return self.children.push(line.lost(self.depth));
        }
        let apart = if self.brief.follows_all || self.depth == 0 { line.root as u64 } else { 0 };
        if !self.seen.insert(line.key() ^ apart ^ u64::from(chain.links) << 32) {
            return;
        }
        line.reward += self.style.reward(&chain, if self.brief.aim == Aim::Versus { attack } else { 0 });
        line.value = line.reward + self.style.judge(well, &line.stack);
        if let Some(value) =
            self.style.goal(well, &line.stack, &chain, self.depth).filter(|&it| it > line.value)
        {
            (line.value, line.is_over) = (value, true);
        }
        line.value += WAITING * line.pending.min(1000) as f32;
        self.children.push(line);
    }

    /// Keeps the best children as the next beam, and goes on to the next queue after the last piece of one.
    fn end_level(&mut self) {
        self.depth += 1;
        self.seen.clear();
        let mut order: Vec<_> = self.children.iter().map(|line| line.value).zip(0..).collect();
        order.sort_unstable_by(|a: &(f32, usize), b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        let width = if self.depth < self.trunk_depth { self.effort.width } else { self.effort.guess_width };
        let (mut is_present, mut worst) = (vec![false; self.roots.len()], 0.0);
        for &(value, index) in &order {
            let line = &self.children[index];
            let is_best_of_root = !std::mem::replace(&mut is_present[line.root], true);
            if is_best_of_root {
                self.regrets[line.root] = order[0].0 - value;
            }
            let has_room = self.beam.len() < width;
            if has_room || is_best_of_root && self.brief.follows_all {
                self.beam.push(*line);
            }
            if is_best_of_root && value > LOST / 2.0 {
                worst = order[0].0 - value;
            }
        }
        // A move that has dropped out of the beam is taken to be no better than any that is still in it.
        let dropped = self.regrets.iter_mut().zip(is_present).filter(|(_, is_present)| !is_present);
        dropped.for_each(|(regret, _)| *regret = regret.max(worst + 0.01));
        self.children.clear();
        self.beam.reverse();
        if self.depth == self.trunk_depth {
            self.trunk = std::mem::take(&mut self.beam);
            self.trunk_regrets = self.regrets.clone();
        } else if self.depth == self.trunk_depth + self.effort.horizon {
            for ((total, regret), known) in
                self.total_regrets.iter_mut().zip(&self.regrets).zip(&self.trunk_regrets)
            {
                *total += regret.min(WORST_LUCK).max(known - WORST_LUCK);
            }
            self.queues_played += 1;
            self.beam.clear();
        } else {
            return;
        }
        if self.queues_played < self.effort.queues {
            self.make_up_queue();
            self.depth = self.trunk_depth;
            self.beam.clone_from(&self.trunk);
            self.regrets.clone_from(&self.trunk_regrets);
        }
    }

    /// Deals colours from a bag, so that no queue is all luck.
    fn make_up_queue(&mut self) {
        let (rules, mut bag) = (&self.well.rules, Vec::new());
        let colours = &rules.spec().colours;
        self.queue.truncate(self.in_sight);
        for _ in 0..=self.effort.horizon {
            let kind = Kind::from(self.random.u8(..rules.pieces().len() as u8));
            let mut last = None;
            let mut draw = |_| {
                if bag.is_empty() {
                    bag.clone_from(&colours.hues);
                    self.random.shuffle(&mut bag);
                }
                last = last.filter(|_| colours.deal == HueDeal::Whole {}).or_else(|| bag.pop());
                last
            };
            let hues = rules.cells(rules.piece(kind).entry()).filter_map(&mut draw).collect();
            self.queue.push(self.well.lies(Dealt { kind, hues }));
        }
    }
}

impl<const N: usize> Line<N> {
    fn lost(self, depth: usize) -> Self {
        Self { value: LOST + LIFE * depth.min(4) as f32, is_over: true, ..self }
    }

    /// The same for lines that have come to the same position.
    fn key(&self) -> u64 {
        let mix = |key: u64, word: u64| (key ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
        let start = mix(self.next as u64, self.hold.map_or(0, |place| place as u64 + 1) << 8);
        let words = Hue::ALL.into_iter().flat_map(|hue| self.stack.of_hue(hue).0);
        words.fold(start, |key, word| mix(mix(key, word as u64), (word >> 64) as u64))
    }
}

impl<const N: usize> Sliced for Beam<N> {
    type Move = Move;

    fn advance(&mut self, nodes: u64) -> u64 {
        let limit = self.nodes.saturating_add(nodes);
        while self.nodes < limit
            && let Some(line) = self.beam.pop()
        {
            self.play_on(&line);
            if self.beam.is_empty() {
                self.end_level();
            }
        }
        limit.saturating_sub(self.nodes)
    }

    fn is_done(&self) -> bool {
        self.beam.is_empty()
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }

    fn ranking(&self) -> Vec<(Move, f32)> {
        let regret = |root: usize| match self.queues_played {
            0 => self.regrets[root],
            played => (self.total_regrets[root] + self.trunk_regrets[root]) / (played + 1) as f32,
        };
        let mut ranking: Vec<_> =
            self.roots.iter().enumerate().map(|(root, &made)| (made, -regret(root))).collect();
        ranking.sort_by(|a, b| b.1.total_cmp(&a.1));
        ranking
    }
}

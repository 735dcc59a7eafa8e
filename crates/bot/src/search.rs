//! A beam search over the known pieces and hold, and then over the odds of the first unknown one.
//!
//! It goes a node at a time, so it can be run in slices, and gives the same answer on any number of threads.

mod branch;

use std::collections::HashSet;
use std::sync::Arc;

use rayon::prelude::*;
use stackwell_engine::Kind;

use self::branch::{Child, Node, Task};
use crate::evaluate::Evaluator;
use crate::falling::Joins;
use crate::model::{Model, State};
use crate::pace::Pace;
use crate::pending::{Ranking, Sliced};
use crate::position::Position;
use crate::reach::{Landing, SearchStart};

/// With more pieces than this in sight, the odds of the next add too little for their cost.
const GUESSES_UP_TO: usize = 3;
/// More previews than this are not searched.
const DEEPEST: usize = 32;
const WIDEST: u64 = 1 << 16;

/// One move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Choice {
    pub hold: bool,
    pub landing: Landing,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Effort {
    /// About how many stacks to judge.
    pub nodes: u64,
    /// How many of the first moves are followed to the end, however poor they look.
    pub followed: usize,
    /// Whether to look at the first unknown piece.
    pub guesses: bool,
}

/// A first move, and how it stood at the deepest layer that still followed it.
#[derive(Clone, Copy)]
struct Root {
    choice: Choice,
    depth: usize,
    /// How far its best line was behind the best of all, at that depth.
    regret: f32,
}

pub(crate) struct Search {
    task: Task,
    effort: Effort,
    width: usize,
    guessed_width: usize,
    /// Pieces placed in each node of `layer`.
    depth: usize,
    layer: Vec<Node>,
    expanded: usize,
    children: Vec<Child>,
    roots: Vec<Root>,
    best: f32,
    nodes: u64,
}

impl Search {
    /// The position's pieces must be those of the model.
    pub fn new(model: &Arc<Model>, evaluator: Evaluator, position: &Position, effort: Effort) -> Self {
        let queue = position.queue[..position.queue.len().min(DEEPEST)].to_vec();
        let first = Node { state: position.state(model), hold: position.hold, next: 0, reward: 0.0, root: 0 };
        Self::from_node(model, evaluator, position.timing, queue, first, position.can_hold, effort)
    }

    /// For a game that is played on the model alone.
    pub fn of_state(
        model: &Arc<Model>,
        evaluator: Evaluator,
        pace: Pace,
        queue: Vec<Kind>,
        (state, hold): (State, Option<Kind>),
        effort: Effort,
    ) -> Self {
        let first = Node { state, hold, next: 0, reward: 0.0, root: 0 };
        Self::from_node(model, evaluator, Some((pace, SearchStart::ENTRY)), queue, first, true, effort)
    }

    fn from_node(
        model: &Arc<Model>,
        evaluator: Evaluator,
        timing: Option<(Pace, SearchStart)>,
        queue: Vec<Kind>,
        first: Node,
        may_hold_first: bool,
        effort: Effort,
    ) -> Self {
        let for_a_piece = model.typical_landings();
        let for_a_node = for_a_piece * (1 + u64::from(model.rules.spec().controls.hold));
        let guesses = effort.guesses && (1..=GUESSES_UP_TO).contains(&queue.len());
        let for_guesses = if guesses { effort.nodes.saturating_mul(3) / 4 } else { 0 };
        let guessed_width = (for_guesses / (for_a_piece * model.kinds.len() as u64)).min(WIDEST) as usize;
        // Looking at the unknown piece decides nothing unless at least two lines of play are compared.
        let guessed_width = if guessed_width < 2 { 0 } else { guessed_width };
        let for_layers = effort.nodes - if guessed_width > 0 { for_guesses } else { 0 };
        let width = for_layers / (for_a_node * queue.len().saturating_sub(1).max(1) as u64);
        Self {
            layer: if queue.is_empty() { Vec::new() } else { vec![first] },
            task: Task { model: model.clone(), evaluator, timing, queue, may_hold_first },
            effort,
            width: width.clamp(1, WIDEST) as usize,
            guessed_width,
            depth: 0,
            expanded: 0,
            children: Vec::new(),
            roots: Vec::new(),
            best: 0.0,
            nodes: 0,
        }
    }

    /// Credits the first moves with a finished layer's children, and makes the best of those the next layer.
    fn descend(&mut self) {
        let (parents, mut children) = (std::mem::take(&mut self.layer), std::mem::take(&mut self.children));
        self.depth += 1;
        self.expanded = 0;
        let better_first = |a: &Child, b: &Child| b.value.total_cmp(&a.value);
        let Some(best) = children.iter().copied().min_by(better_first) else { return };
        let first = self.depth == 1;
        if first {
            children.sort_by(better_first);
            self.roots =
                children.iter().map(|child| Root { choice: child.choice, depth: 0, regret: 0.0 }).collect();
        }
        self.best = best.value;
        let mut champions = vec![None; self.effort.followed.min(self.roots.len())];
        for (index, child) in children.iter().enumerate() {
            let number = if first { index } else { parents[child.parent as usize].root.into() };
            let (root, regret) = (&mut self.roots[number], best.value - child.value);
            if root.depth < self.depth || regret < root.regret {
                root.depth = self.depth;
                root.regret = regret;
                if let Some(champion) = champions.get_mut(number) {
                    *champion = Some(*child);
                }
            }
        }
        let width = match self.depth.cmp(&self.task.queue.len()) {
            std::cmp::Ordering::Less => self.width,
            std::cmp::Ordering::Equal if self.guessed_width > 0 => self.guessed_width,
            _ => return,
        };
        // Keeping twice the beam width leaves enough once lines of play that meet are merged.
        if !first && children.len() > 2 * width {
            children.select_nth_unstable_by(2 * width, better_first);
            children.truncate(2 * width);
        }
        children.sort_by(better_first);
        let mut met = HashSet::with_capacity(width + champions.len());
        let champions =
            champions.into_iter().enumerate().filter_map(|(index, child)| Some((true, index, child?)));
        for (champion, index, child) in
            champions.chain((0..).zip(children).map(|(index, child)| (false, index, child)))
        {
            if !champion && self.layer.len() >= width + self.effort.followed.min(self.roots.len()) {
                break;
            }
            let Some(mut node) = self.task.after(&parents[child.parent as usize], child.choice) else {
                continue;
            };
            if first {
                node.root = index as u16;
            }
            let State { field, joins, run, run_lines, back_to_back, pending, lift, .. } = &node.state;
            let stack = field.fingerprint() ^ joins.as_ref().map_or(0, Joins::fingerprint);
            if met.insert((stack, node.hold, [*run, *run_lines], *back_to_back, [*pending, *lift]))
                || champion
            {
                self.layer.push(node);
            }
        }
    }
}

impl Sliced for Search {
    type Move = Choice;

    fn advance(&mut self, mut nodes: u64) -> u64 {
        while nodes > 0 && !self.is_done() {
            let parent = self.expanded;
            let judged = self.task.expand(&self.layer[parent], parent as u32, self.depth, &mut self.children);
            self.nodes += judged;
            nodes = nodes.saturating_sub(judged.max(1));
            self.expanded += 1;
            if self.expanded == self.layer.len() {
                self.descend();
            }
        }
        nodes
    }

    fn finish(&mut self) {
        while !self.is_done() {
            let expand = |(mut children, nodes): (Vec<Child>, u64), (parent, node): (usize, &Node)| {
                let judged = self.task.expand(node, parent as u32, self.depth, &mut children);
                (children, nodes + judged)
            };
            let left = self.layer.par_iter().enumerate().skip(self.expanded);
            for (children, nodes) in left.fold(Default::default, expand).collect::<Vec<_>>() {
                self.children.extend(children);
                self.nodes += nodes;
            }
            self.descend();
        }
    }

    fn is_done(&self) -> bool {
        self.layer.is_empty()
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }

    /// A move that the search gave up is valued by how far behind it was then, and never above one that was
    /// followed further.
    fn ranking(&self) -> Ranking {
        let mut roots = self.roots.clone();
        roots.sort_by(|a, b| b.depth.cmp(&a.depth).then(a.regret.total_cmp(&b.regret)));
        let valued = |regret: &mut f32, root: Root| {
            *regret = regret.max(root.regret);
            Some((root.choice, self.best - *regret))
        };
        roots.into_iter().scan(0.0, valued).collect()
    }
}

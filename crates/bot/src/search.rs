//! A beam search over the known pieces and hold, and then over the odds of the first unknown one.
//!
//! It goes a node at a time, so it can be run in slices, and gives the same answer on any number of threads.

use std::cell::RefCell;
use std::collections::HashSet;
use std::sync::Arc;

use rayon::prelude::*;
use stackwell_movegen::Stack;

use crate::cpu::at_full_speed;
use crate::judge::Judge;
use crate::model::{Model, State};
use crate::network::{HEADS, Heads};
use crate::pace::Pace;
use crate::position::{Position, outset_by_hold};
use crate::reach::{Landing, Outset, Reach};

/// With more pieces than this in sight, the odds of the next add too little for their cost.
const GUESSES_UP_TO: usize = 3;
/// More previews than this are not searched.
const DEEPEST: usize = 32;
const WIDEST: u64 = 1 << 16;

thread_local! {
    static REACH: RefCell<Reach> = RefCell::default();
}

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

#[derive(Clone, Copy)]
struct Node {
    state: State,
    hold: Option<u8>,
    /// The place in the queue of the piece that comes next.
    next: usize,
    reward: f32,
    root: u16,
}

#[derive(Clone, Copy)]
struct Child {
    value: f32,
    parent: u32,
    choice: Choice,
}

/// A first move, and the last that the search saw of it.
#[derive(Clone, Copy)]
struct Root {
    choice: Choice,
    depth: usize,
    /// How far its best line was behind the best of all, at that depth.
    regret: f32,
}

/// What stays the same throughout a search.
struct Task {
    model: Arc<Model>,
    judge: Judge,
    hurry: Option<(Pace, Outset)>,
    queue: Vec<u8>,
    may_hold_first: bool,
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
    pub nodes: u64,
}

impl Task {
    /// The node after the piece for this move is taken from the queue or the hold, and that piece.
    #[inline(always)]
    fn take(&self, node: &Node, hold: bool) -> Option<(Option<u8>, usize, u8)> {
        let current = self.queue.get(node.next).copied();
        match node.hold {
            _ if !hold => Some((node.hold, node.next + 1, current?)),
            Some(held) => (current != Some(held)).then_some((current, node.next + 1, held)),
            None => Some((current, node.next + 2, *self.queue.get(node.next + 1)?)),
        }
    }

    fn after(&self, node: &Node, choice: Choice) -> Option<Node> {
        let (hold, next, _) = self.take(node, choice.hold)?;
        let mut node = Node { hold, next, ..*node };
        let lock = self.model.lock(&mut node.state, choice.landing);
        node.reward += self.judge.reward(&lock);
        (!lock.fatal).then_some(node)
    }

    /// The node's stack for the move generator, if time sets no limit to its moves.
    #[inline(always)]
    fn at_leisure(&self, node: &Node, first: bool) -> Option<Stack> {
        let unhurried = self.hurry.is_none_or(|(pace, _)| !first && pace.is_leisurely());
        unhurried.then(
            #[inline(always)]
            || node.state.field.stack(&self.model.rules),
        )
    }

    #[inline(always)]
    fn find(&self, node: &Node, stack: Option<&Stack>, kind: u8, outset: &Outset, reach: &mut Reach) {
        match (stack, &self.hurry) {
            (Some(stack), _) => reach.search_at_leisure(&self.model, stack, kind),
            (None, hurry) => {
                let pace = hurry.as_ref().map_or(&Pace::LEISURE, |(pace, _)| pace);
                reach.search(&self.model, pace, &node.state.field, kind, outset);
            }
        }
    }

    /// `coming` has the chances of the piece after this one.
    #[inline(always)]
    fn value(&self, node: &Node, landing: Landing, coming: &Heads) -> f32 {
        let (model, judge, mut state) = (&*self.model, &self.judge, node.state);
        let lock = model.lock(&mut state, landing);
        node.reward
            + if lock.fatal { judge.loss() } else { judge.reward(&lock) + judge.value(model, &state, coming) }
    }

    /// Adds a node's children to the list, and returns how many stacks that judged.
    fn expand(&self, node: &Node, parent: u32, depth: usize, children: &mut Vec<Child>) -> u64 {
        REACH.with_borrow_mut(|reach| {
            at_full_speed(
                #[inline(always)]
                || match depth < self.queue.len() {
                    true => self.branch(node, parent, depth == 0, reach, children),
                    false => self.guess(node, parent, reach, children),
                },
            )
        })
    }

    #[inline(always)]
    fn branch(
        &self,
        node: &Node,
        parent: u32,
        first: bool,
        reach: &mut Reach,
        children: &mut Vec<Child>,
    ) -> u64 {
        let before = children.len();
        let may_hold = self.model.rules.spec().controls.hold && (self.may_hold_first || !first);
        let outset = self.hurry.filter(|_| first).map_or(Outset::ENTRY, |(_, outset)| outset);
        let stack = self.at_leisure(node, first);
        for hold in [false, true].into_iter().filter(|&hold| may_hold || !hold) {
            let Some((_, next, kind)) = self.take(node, hold) else { continue };
            let outset = if hold { outset_by_hold(&outset) } else { outset };
            let certain =
                |&kind: &u8| std::array::from_fn(|head| f32::from(head == usize::from(kind) % HEADS));
            let coming = self.queue.get(next).map_or(*self.model.heads_after(kind), certain);
            self.find(node, stack.as_ref(), kind, &outset, reach);
            for &landing in &reach.landings {
                children.push(Child {
                    value: self.value(node, landing, &coming),
                    parent,
                    choice: Choice { hold, landing },
                });
            }
        }
        (children.len() - before) as u64
    }

    /// Gives the node one child, whose value is what can be expected of the first unknown piece.
    #[inline(always)]
    fn guess(&self, node: &Node, parent: u32, reach: &mut Reach, children: &mut Vec<Child>) -> u64 {
        let odds = self.model.odds_after(self.queue[self.queue.len() - 1]);
        let (mut bests, mut nodes) = (vec![node.reward + self.judge.loss(); odds.len()], 0);
        let stack = self.at_leisure(node, false);
        for (kind, best) in (0..).zip(&mut bests) {
            self.find(node, stack.as_ref(), kind, &Outset::ENTRY, reach);
            for &landing in &reach.landings {
                *best = best.max(self.value(node, landing, self.model.heads_after(kind)));
            }
            nodes += reach.landings.len() as u64;
        }
        let held = node.hold.map_or(f32::MIN, |kind| bests[usize::from(kind)]);
        let value = odds.iter().zip(bests).map(|(chance, best)| chance * best.max(held)).sum();
        children.push(Child { value, parent, choice: Choice::default() });
        nodes
    }
}

impl Search {
    /// The position's pieces must be those of the model.
    pub fn new(model: &Arc<Model>, judge: Judge, position: &Position, effort: Effort) -> Self {
        let queue = position.queue[..position.queue.len().min(DEEPEST)].to_vec();
        let first = Node { state: position.state(model), hold: position.hold, next: 0, reward: 0.0, root: 0 };
        Self::from_node(model, judge, position.hurry, queue, first, position.can_hold, effort)
    }

    /// For a game that is played on the model alone.
    pub fn of_state(
        model: &Arc<Model>,
        judge: Judge,
        pace: Pace,
        queue: Vec<u8>,
        (state, hold): (State, Option<u8>),
        effort: Effort,
    ) -> Self {
        let first = Node { state, hold, next: 0, reward: 0.0, root: 0 };
        Self::from_node(model, judge, Some((pace, Outset::ENTRY)), queue, first, true, effort)
    }

    fn from_node(
        model: &Arc<Model>,
        judge: Judge,
        hurry: Option<(Pace, Outset)>,
        queue: Vec<u8>,
        first: Node,
        may_hold_first: bool,
        effort: Effort,
    ) -> Self {
        let for_a_piece = model.typical_landings();
        let for_a_node = for_a_piece * (1 + u64::from(model.rules.spec().controls.hold));
        let guesses = effort.guesses && (1..=GUESSES_UP_TO).contains(&queue.len());
        let for_guesses = if guesses { effort.nodes * 3 / 4 } else { 0 };
        let guessed_width = (for_guesses / (for_a_piece * model.kinds.len() as u64)).min(WIDEST) as usize;
        // A guess at one line alone decides nothing.
        let guessed_width = if guessed_width < 2 { 0 } else { guessed_width };
        let for_layers = effort.nodes - if guessed_width > 0 { for_guesses } else { 0 };
        let width = for_layers / (for_a_node * queue.len().saturating_sub(1).max(1) as u64);
        Self {
            layer: if queue.is_empty() { Vec::new() } else { vec![first] },
            task: Task { model: model.clone(), judge, hurry, queue, may_hold_first },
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

    pub fn is_done(&self) -> bool {
        self.layer.is_empty()
    }

    /// Judges about this many stacks, and returns how many of them were not needed.
    pub fn advance(&mut self, mut nodes: u64) -> u64 {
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

    pub fn finish_on_all_cores(&mut self) {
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
                (root.depth, root.regret) = (self.depth, regret);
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
        // Twice the width leaves enough once lines that meet are merged.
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
            let State { field, run, back_to_back, .. } = &node.state;
            if met.insert((field.fingerprint(), node.hold, *run, *back_to_back)) || champion {
                self.layer.push(node);
            }
        }
    }

    /// The first moves and their values, best first. A move that the search gave up is valued by how far
    /// behind it was then, and never above one that was followed further.
    pub fn ranking(&self) -> Vec<(Choice, f32)> {
        let mut roots = self.roots.clone();
        roots.sort_by(|a, b| b.depth.cmp(&a.depth).then(a.regret.total_cmp(&b.regret)));
        let valued = |regret: &mut f32, root: Root| {
            *regret = regret.max(root.regret);
            Some((root.choice, self.best - *regret))
        };
        roots.into_iter().scan(0.0, valued).collect()
    }
}

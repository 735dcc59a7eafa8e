//! The moves that lead on from one node of a search, and what each is worth.

use std::cell::RefCell;
use std::sync::Arc;

use stackwell_engine::Kind;
use stackwell_movegen::Stack;

use super::Choice;
use crate::cpu::at_full_speed;
use crate::evaluate::Evaluator;
use crate::model::{Model, State};
use crate::network::{HEADS, Heads};
use crate::pace::Pace;
use crate::position::start_by_hold;
use crate::reach::{Landing, Reach, SearchStart};

thread_local! {
    static REACH: RefCell<Reach> = RefCell::default();
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub state: State,
    pub hold: Option<Kind>,
    /// The place in the queue of the piece that comes next.
    pub next: usize,
    pub reward: f32,
    pub root: u16,
}

#[derive(Clone, Copy)]
pub(super) struct Child {
    pub value: f32,
    pub parent: u32,
    pub choice: Choice,
}

/// What stays the same throughout a search.
pub(super) struct Task {
    pub model: Arc<Model>,
    pub evaluator: Evaluator,
    pub timing: Option<(Pace, SearchStart)>,
    pub queue: Vec<Kind>,
    pub may_hold_first: bool,
}

impl Task {
    /// The node after the piece for this move is taken from the queue or the hold, and that piece.
    #[inline(always)]
    fn take(&self, node: &Node, hold: bool) -> Option<(Option<Kind>, usize, Kind)> {
        let current = self.queue.get(node.next).copied();
        match node.hold {
            _ if !hold => Some((node.hold, node.next + 1, current?)),
            Some(held) => (current != Some(held)).then_some((current, node.next + 1, held)),
            None => Some((current, node.next + 2, *self.queue.get(node.next + 1)?)),
        }
    }

    /// The node after a move, or `None` if the move ends the game.
    pub fn after(&self, node: &Node, choice: Choice) -> Option<Node> {
        let (hold, next, _) = self.take(node, choice.hold)?;
        let mut node = Node { hold, next, ..*node };
        let lock = self.model.lock(&mut node.state, choice.landing);
        node.reward += self.evaluator.reward(&lock);
        // Risen garbage is not in the field, so the next piece would find room that is not there.
        let is_buried = node.state.lift > 0 && self.model.is_blocked_out(&node.state);
        (!lock.fatal && !is_buried).then_some(node)
    }

    /// The node's stack for the move generator, if time sets no limit to its moves.
    #[inline(always)]
    fn at_leisure(&self, node: &Node, first: bool) -> Option<Stack> {
        let unhurried = self.timing.is_none_or(|(pace, _)| !first && pace.is_leisurely());
        unhurried.then(
            #[inline(always)]
            || node.state.field.stack(&self.model.rules),
        )
    }

    #[inline(always)]
    fn find(&self, node: &Node, stack: Option<&Stack>, kind: Kind, start: &SearchStart, reach: &mut Reach) {
        match (stack, &self.timing) {
            (Some(stack), _) => reach.search_at_leisure(&self.model, stack, kind),
            (None, timing) => {
                let pace = timing.as_ref().map_or(&Pace::LEISURE, |(pace, _)| pace);
                reach.search(&self.model, pace, &node.state.field, kind, start);
            }
        }
    }

    /// A move's value. `coming` has the chances of the piece after this one.
    #[inline(always)]
    fn value(&self, node: &Node, landing: Landing, hold: Option<Kind>, coming: &Heads) -> f32 {
        let (model, evaluator, mut state) = (&*self.model, &self.evaluator, node.state.fork());
        let lock = model.lock(&mut state, landing);
        node.reward
            + if lock.fatal {
                evaluator.loss()
            } else {
                evaluator.reward(&lock) + evaluator.value(model, &state, hold, coming)
            }
    }

    /// Adds a node's children to the list, and returns how many stacks that judged.
    pub fn expand(&self, node: &Node, parent: u32, depth: usize, children: &mut Vec<Child>) -> u64 {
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
        let start = self.timing.filter(|_| first).map_or(SearchStart::ENTRY, |(_, start)| start);
        let stack = self.at_leisure(node, first);
        for hold in [false, true].into_iter().filter(|&hold| may_hold || !hold) {
            let Some((held, next, kind)) = self.take(node, hold) else { continue };
            let start = if hold { start_by_hold(&start) } else { start };
            let certain = |&kind: &Kind| std::array::from_fn(|head| f32::from(head == kind.index() % HEADS));
            let coming = self.queue.get(next).map_or(*self.model.heads_after(kind), certain);
            self.find(node, stack.as_ref(), kind, &start, reach);
            for &landing in &reach.landings {
                children.push(Child {
                    value: self.value(node, landing, held, &coming),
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
        let (mut bests, mut nodes) = (vec![node.reward + self.evaluator.loss(); odds.len()], 0);
        let stack = self.at_leisure(node, false);
        for (kind, best) in self.model.rules.kinds().zip(&mut bests) {
            self.find(node, stack.as_ref(), kind, &SearchStart::ENTRY, reach);
            for &landing in &reach.landings {
                *best = best.max(self.value(node, landing, node.hold, self.model.heads_after(kind)));
            }
            nodes += reach.landings.len() as u64;
        }
        let held = node.hold.map_or(f32::MIN, |kind| bests[kind]);
        let value = odds.iter().zip(bests).map(|(chance, best)| chance * best.max(held)).sum();
        children.push(Child { value, parent, choice: Choice::default() });
        nodes
    }
}

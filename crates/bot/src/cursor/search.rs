//! A beam search for quiet moves that prepare one large clear.
//!
//! A quiet move is judged by what its parent's best clear would achieve after it, so the beam climbs towards longer
//! chains at two resolutions a move.

use std::collections::HashSet;

use stackwell_engine::cursor::Pile;

use super::{Position, Step};

const MAX_STEPS: usize = 12;
/// About how many moves a pile has.
const BRANCHES: u64 = 50;

/// Some moves, and what comes of them.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    steps: [Step; MAX_STEPS],
    count: u8,
    /// Its first move's place among the position's moves.
    first: usize,
    pile: Pile,
    cursor: (u8, u8),
    presses: u32,
    gain: f32,
    pub links: u8,
    pub value: f32,
}

impl Plan {
    pub fn steps(&self) -> &[Step] {
        &self.steps[..self.count.into()]
    }
}

pub(super) struct Search {
    pub position: Position,
    depth: u8,
    width: usize,
    most_presses: u32,
    /// The plans still to extend at this depth, and those for the next with their promise.
    beam: Vec<Plan>,
    next: Vec<(f32, Plan)>,
    seen: HashSet<Pile>,
    /// The best plan for each first move.
    best: Vec<Plan>,
}

impl Search {
    /// A search of about `nodes` piles, for plans that are one move or take at most `most_presses`.
    pub fn new(position: Position, nodes: u64, most_presses: u32) -> Self {
        let by_effort = (nodes.max(1).ilog2().saturating_sub(4)).max(2);
        let depth = position.moves_left.unwrap_or(by_effort).clamp(1, MAX_STEPS as u32);
        let root = Plan {
            steps: [Step::Throw { to: 0 }; _],
            count: 0,
            first: 0,
            pile: position.pile,
            cursor: position.cursor,
            presses: 0,
            gain: 0.0,
            links: 0,
            value: 0.0,
        };
        Self {
            depth: depth as u8,
            width: (nodes / (BRANCHES * u64::from((depth - 1).max(1)))).clamp(2, 10_000) as usize,
            most_presses,
            beam: vec![root],
            next: Vec::new(),
            seen: HashSet::from([position.pile]),
            best: Vec::new(),
            position,
        }
    }

    /// Judges about so many more piles, and returns whether the search is done.
    pub fn advance(&mut self, mut nodes: u64) -> bool {
        while nodes > 0 {
            if self.beam.is_empty() {
                self.narrow();
            }
            let Some(plan) = self.beam.pop() else { return true };
            nodes = nodes.saturating_sub(self.extend(&plan).max(1));
        }
        self.beam.is_empty() && self.next.is_empty()
    }

    /// The best plan for each first move, best first.
    pub fn plans(&self) -> Vec<Plan> {
        let mut plans = self.best.clone();
        plans.sort_by(|one, other| other.value.total_cmp(&one.value));
        plans
    }

    /// The value of making no move.
    pub fn idle_value(&self) -> f32 {
        self.position.standing(&self.position.pile) + self.position.readiness(&self.position.pile)
    }

    fn narrow(&mut self) {
        let mut order: Vec<_> = self.next.iter().map(|(promise, plan)| (*promise, plan)).collect();
        order.sort_by(|one, other| other.0.total_cmp(&one.0));
        let fresh = order.into_iter().map(|(_, plan)| *plan).filter(|plan| self.seen.insert(plan.pile));
        self.beam = fresh.take(self.width).collect();
        self.next.clear();
    }

    fn child(&self, plan: &Plan, step: Step) -> Option<Plan> {
        let (presses, cursor) = step.presses(plan.cursor);
        let presses =
            Some(plan.presses + presses).filter(|&all| all <= self.most_presses || plan.count == 0)?;
        let (pile, chain) = self.position.after(plan.pile, step)?;
        let (position, gain) = (&self.position, plan.gain + self.position.gain(&chain));
        let value = gain + position.standing(&pile) + position.readiness(&pile) - position.cost(presses);
        let mut child =
            Plan { count: plan.count + 1, pile, cursor, presses, gain, links: chain.links, value, ..*plan };
        child.steps[usize::from(plan.count)] = step;
        Some(child)
    }

    /// Tries every move after a plan, and returns how many there were.
    fn extend(&mut self, plan: &Plan) -> u64 {
        let steps = self.position.steps(&plan.pile, plan.count == 0);
        let mut children: Vec<_> = steps.into_iter().filter_map(|step| self.child(plan, step)).collect();
        for child in &mut children {
            if plan.count == 0 {
                child.first = self.best.len();
                self.best.push(*child);
            } else if child.value > self.best[child.first].value {
                self.best[child.first] = *child;
            }
        }
        if plan.count + 1 < self.depth {
            let clears = children.iter().filter(|child| child.links > 0);
            let trigger = clears.max_by(|one, other| one.value.total_cmp(&other.value));
            let trigger = trigger.map(|child| child.steps[usize::from(plan.count)]);
            // With rows coming, a plan ends at its clear, which takes long enough to make the next.
            let goes_on = self.position.frames_left.is_none();
            for child in children.iter().filter(|child| goes_on || child.links == 0) {
                let triggered = trigger
                    .filter(|it| !matches!(it, Step::Throw { .. }))
                    .and_then(|it| self.child(child, it));
                self.next.push((triggered.map_or(child.value, |it| it.value.max(child.value)), *child));
            }
        }
        children.len() as u64
    }
}

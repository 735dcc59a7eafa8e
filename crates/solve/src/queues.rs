//! The queues of a pattern, as a graph in which those that end alike share their ends.

use std::sync::Arc;

use stackwell_engine::Kind;

use crate::Error;
use crate::memo::Map;
use crate::pattern::{Draw, Pattern};

pub(crate) const MAX_QUEUES: u64 = 10_000_000;
/// Queues that are searched together, with a bit for each.
const BATCH: u32 = u128::BITS;

/// A set of ends of queues, which are numbered from 0 in the order of their kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Node(u32);

impl Node {
    /// Only the queue with no pieces.
    pub const END: Self = Self(0);
}

/// The queues of a node that begin with one kind.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Edge {
    kind: Kind,
    rest: Node,
    /// The number of the first of them.
    first: u32,
}

/// The pieces still to play, for each queue of a node.
///
/// An empty hold with A in play gives the same choices as A held with the next piece in play. So wherever there is
/// a hold, one piece is `spare`, and each turn plays either that or the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Supply {
    pub node: Node,
    pub spare: Option<Kind>,
    pub hold: Hold,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Hold {
    Off,
    Free,
    /// It is free again after the next piece.
    Used,
}

/// One way to take a turn.
#[derive(Clone, Copy)]
pub(crate) struct Choice {
    pub drawn: Option<Kind>,
    /// `None` if the piece that is drawn only becomes the spare.
    pub played: Option<Kind>,
    pub after: Supply,
    /// The number here of the first queue of `after`.
    pub first: u32,
}

#[derive(Clone)]
pub(crate) struct Queues {
    nodes: Vec<(u32, Arc<[Edge]>)>,
    known: Map<Arc<[Edge]>, Node>,
    pub root: Node,
}

/// The draws that are left of an alternative, and the pieces that have come from its present bag.
type Reading<'a> = (&'a [Draw], u64);

impl Queues {
    /// The different queues that the first `length` pieces of a pattern make.
    pub fn of(pattern: &Pattern, length: usize) -> Result<Self, Error> {
        let length = length.min(pattern.length());
        let mut readings: Vec<Reading> = pattern.alternatives.iter().map(|it| (&it[..length], 0)).collect();
        readings.sort_unstable();
        readings.dedup();
        let size =
            |draws: &[Draw]| draws.iter().fold(1u64, |all, it| all.saturating_mul(it.choices().into()));
        if readings.iter().fold(0u64, |all, (draws, _)| all.saturating_add(size(draws))) > MAX_QUEUES {
            return Err(Error("the pattern has too many queues: the limit is 10,000,000".into()));
        }
        let mut queues = Self::empty();
        queues.root = queues.read(readings, &mut Map::default());
        Ok(queues)
    }

    pub fn empty() -> Self {
        Self { nodes: vec![(1, Arc::default())], known: Map::default(), root: Node::END }
    }

    fn read<'a>(&mut self, readings: Vec<Reading<'a>>, seen: &mut Map<Reading<'a>, Node>) -> Node {
        let alone = if let [only] = readings[..] { Some(only) } else { None };
        if let Some(&node) = alone.and_then(|only| seen.get(&only)) {
            return node;
        }
        let mut steps = Vec::new();
        for (draws, gone) in readings {
            let [draw, rest @ ..] = draws else { return Node::END };
            let has_same_bag = rest.first().is_some_and(|next| next.taken > 0);
            let gone_after = |kind: Kind| if has_same_bag { gone | 1 << kind.index() } else { 0 };
            let left = Draw { bag: draw.bag & !gone, ..*draw };
            steps.extend(left.kinds().map(|kind| (kind, (rest, gone_after(kind)))));
        }
        steps.sort_unstable();
        steps.dedup();
        let follow = |alike: &[(Kind, Reading<'a>)]| {
            (alike[0].0, self.read(alike.iter().map(|it| it.1).collect(), seen))
        };
        let edges: Vec<_> = steps.chunk_by(|one, other| one.0 == other.0).map(follow).collect();
        let node = self.node(&edges);
        seen.extend(alone.map(|only| (only, node)));
        node
    }

    fn node(&mut self, edges: &[(Kind, Node)]) -> Node {
        let mut size = 0;
        let number = |&(kind, rest): &(Kind, Node)| {
            size += self.size(rest);
            Edge { kind, rest, first: size - self.size(rest) }
        };
        let edges: Arc<[Edge]> = edges.iter().map(number).collect();
        *self.known.entry(edges.clone()).or_insert_with(|| {
            self.nodes.push((size, edges));
            Node(self.nodes.len() as u32 - 1)
        })
    }

    /// The queues of `rest`, each with these pieces before it.
    pub fn prefixed(&mut self, pieces: &[Kind], rest: Node) -> Node {
        pieces.iter().rfold(rest, |rest, &kind| self.node(&[(kind, rest)]))
    }

    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    #[inline]
    pub fn size(&self, node: Node) -> u32 {
        self.nodes[node.0 as usize].0
    }

    /// The pieces in each queue of a node.
    pub fn length(&self, node: Node) -> u32 {
        self.edges(node).first().map_or(0, |edge| 1 + self.length(edge.rest))
    }

    /// A bit for each queue of a batch.
    #[inline]
    pub fn mask(&self, node: Node) -> u128 {
        u128::MAX >> (BATCH - self.size(node))
    }

    #[inline]
    fn edges(&self, node: Node) -> &[Edge] {
        &self.nodes[node.0 as usize].1
    }

    /// Follows the queue of this number until `is_enough` holds, and returns its pieces so far and where it is.
    fn follow(&self, mut number: u32, is_enough: impl Fn(Node) -> bool) -> (Vec<Kind>, Node) {
        let (mut pieces, mut node) = (Vec::new(), self.root);
        while !is_enough(node)
            && let Some(edge) = self.edges(node).iter().rfind(|edge| edge.first <= number)
        {
            pieces.push(edge.kind);
            number -= edge.first;
            node = edge.rest;
        }
        (pieces, node)
    }

    pub fn queue(&self, number: u32) -> Vec<Kind> {
        self.follow(number, |_| false).0
    }

    /// The batch that has the queue of this number: the pieces with which all of its queues begin, and their ends.
    pub fn batch(&self, number: u32) -> (Vec<Kind>, Node) {
        self.follow(number, |node| self.size(node) <= BATCH)
    }

    /// The ways to take a turn are numbered from 0. Those that play the spare are together, to share their moves.
    #[inline]
    pub fn choice(&self, supply: Supply, number: usize) -> Option<Choice> {
        let (edges, Supply { spare, hold, .. }) = (self.edges(supply.node), supply);
        let hold_after = if hold == Hold::Off { Hold::Off } else { Hold::Free };
        if edges.is_empty() {
            let after = Supply { node: Node::END, spare: None, hold: hold_after };
            return (number == 0 && spare.is_some()).then_some(Choice {
                drawn: None,
                played: spare,
                after,
                first: 0,
            });
        }
        let (edge, swaps) = match edges.get(number) {
            Some(edge) => (edge, hold == Hold::Free),
            None if hold == Hold::Free && spare.is_some() => (edges.get(number - edges.len())?, false),
            None => return None,
        };
        let (played, spare) = if swaps { (spare, Some(edge.kind)) } else { (Some(edge.kind), spare) };
        let after = Supply { node: edge.rest, spare, hold: hold_after };
        Some(Choice { drawn: Some(edge.kind), played, after, first: edge.first })
    }
}

//! Counting the ways to place a queue of pieces: the test and the benchmark of a move generator.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};

use stackwell_engine::Placement;

use crate::{Generator, Stack};

/// Enough pieces of work for each thread that all finish together.
const JOBS_PER_THREAD: usize = 200;

/// Counts the sequences of placements that use up a queue. Equal stacks are not merged, and nothing is cached.
#[derive(Clone, Copy)]
pub struct Perft<'a> {
    generator: &'a Generator,
    hold: bool,
    threads: NonZeroUsize,
}

/// A stack and the pieces still to place.
#[derive(Clone, Copy)]
struct Node<'a> {
    stack: Stack,
    first: u8,
    rest: &'a [u8],
}

impl<'a> Perft<'a> {
    /// Without hold, on the caller's thread.
    pub fn new(generator: &'a Generator) -> Self {
        Self { generator, hold: false, threads: NonZeroUsize::MIN }
    }

    /// Lets either of the first two pieces left be played, as a hold does. Two of a kind are one choice.
    #[must_use]
    pub fn hold(self, hold: bool) -> Self {
        Self { hold, ..self }
    }

    /// Fewer are used if the system has no more to give.
    #[must_use]
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads, ..self }
    }

    /// The queue holds kinds of piece.
    ///
    /// # Panics
    /// As the [`Generator`] does.
    pub fn count(&self, stack: &Stack, queue: &[u8]) -> u64 {
        let Some((&first, rest)) = queue.split_first() else { return 1 };
        let jobs = self.split(Node { stack: *stack, first, rest });
        let next = AtomicUsize::new(0);
        let work = || {
            let mut lists = vec![Vec::new(); queue.len()];
            let taken = std::iter::from_fn(|| jobs.get(next.fetch_add(1, Ordering::Relaxed)));
            taken.map(|job| self.below(job, &mut lists)).sum::<u64>()
        };
        std::thread::scope(|scope| {
            let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, work).ok();
            let others: Vec<_> = (1..self.threads.get().min(jobs.len())).map_while(spawn).collect();
            let own = work();
            let counts = others.into_iter().map(|other| other.join());
            own + counts
                .map(|count| count.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .sum::<u64>()
        })
    }

    fn split<'q>(&self, root: Node<'q>) -> Vec<Node<'q>> {
        let (mut jobs, mut list) = (vec![root], Vec::new());
        let wanted = (self.threads.get() - 1).saturating_mul(JOBS_PER_THREAD);
        while jobs.len() < wanted && jobs.first().is_some_and(|job| job.rest.len() > 2) {
            for job in std::mem::take(&mut jobs) {
                self.each_child(&job, &mut list, |child| jobs.push(*child));
            }
        }
        jobs
    }

    fn below(&self, node: &Node, lists: &mut [Vec<Placement>]) -> u64 {
        let (list, lists) = lists.split_first_mut().expect("there is a list for each piece");
        let last =
            |node: &Node| u64::from(self.generator.count(&node.stack, self.generator.entry(node.first)));
        let mut count = 0;
        match node.rest.len() {
            0 => count = last(node),
            1 => self.each_child(node, list, |child| count += last(child)),
            _ => self.each_child(node, list, |child| count += self.below(child, lists)),
        }
        count
    }

    #[inline(always)]
    fn each_child<'q>(&self, node: &Node<'q>, list: &mut Vec<Placement>, mut visit: impl FnMut(&Node<'q>)) {
        let Some((&second, rest)) = node.rest.split_first() else { return };
        let choices = [(node.first, second), (second, node.first)];
        for &(played, first) in &choices[..if self.hold && second != node.first { 2 } else { 1 }] {
            self.generator.placements(&node.stack, self.generator.entry(played), list);
            for &at in &*list {
                let mut child = Node { stack: node.stack, first, rest };
                self.generator.place(&mut child.stack, at);
                visit(&child);
            }
        }
    }
}

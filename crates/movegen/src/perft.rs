//! Counting the ways to place a queue of pieces: the test and the benchmark of a move generator.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};

use stackwell_engine::{Kind, Placement};

use crate::generator::Waiting;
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

/// The pieces still to place.
#[derive(Clone, Copy)]
struct Queue<'a> {
    first: Kind,
    rest: &'a [Kind],
}

/// Lists that a thread uses again and again.
#[derive(Default)]
struct Scratch {
    list: Vec<Placement>,
    waiting: Waiting,
}

impl<'a> Perft<'a> {
    /// A count without hold, on the caller's thread.
    pub fn new(generator: &'a Generator) -> Self {
        Self { generator, hold: false, threads: NonZeroUsize::MIN }
    }

    /// Lets either of the first two pieces left be played, as a hold does. Two of a kind are one choice.
    #[must_use]
    pub fn hold(self, hold: bool) -> Self {
        Self { hold, ..self }
    }

    /// Shares the work between this many threads, or fewer if the system has no more to give.
    #[must_use]
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads, ..self }
    }

    /// Counts the ways to place the queue on this stack.
    ///
    /// # Panics
    /// As the [`Generator`] does.
    pub fn count(&self, stack: &Stack, queue: &[Kind]) -> u64 {
        let Some((&first, rest)) = queue.split_first() else { return 1 };
        let jobs = self.split(stack, Queue { first, rest });
        let next = AtomicUsize::new(0);
        let work = || {
            let (mut scratch, mut levels) = (Scratch::default(), vec![Vec::new(); queue.len()]);
            let taken = std::iter::from_fn(|| jobs.get(next.fetch_add(1, Ordering::Relaxed)));
            let counts = taken.map(|&(stack, queue)| self.below(&[stack], queue, &mut scratch, &mut levels));
            counts.sum::<u64>() + self.generator.count_waiting(&mut scratch.waiting, 1)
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

    /// Each piece that may be played next, with what that leaves.
    fn choices<'q>(&self, queue: Queue<'q>) -> impl Iterator<Item = (Kind, Queue<'q>)> + use<'q> {
        let (first, second, rest) = (queue.first, queue.rest[0], &queue.rest[1..]);
        let both = [(first, Queue { first: second, rest }), (second, Queue { first, rest })];
        both.into_iter().take(if self.hold && second != first { 2 } else { 1 })
    }

    fn split<'q>(&self, stack: &Stack, queue: Queue<'q>) -> Vec<(Stack, Queue<'q>)> {
        let (mut jobs, mut list, mut room) = (vec![(*stack, queue)], Vec::new(), Vec::new());
        let wanted = (self.threads.get() - 1).saturating_mul(JOBS_PER_THREAD);
        while jobs.len() < wanted && jobs.first().is_some_and(|(_, queue)| queue.rest.len() > 2) {
            for (stack, queue) in std::mem::take(&mut jobs) {
                for (kind, queue) in self.choices(queue) {
                    jobs.extend(
                        self.children(&stack, kind, &mut list, &mut room).iter().map(|&child| (child, queue)),
                    );
                }
            }
        }
        jobs
    }

    /// Counts the ways on from some stacks, less those left waiting. `levels` has room for the stacks that each piece makes.
    fn below(&self, stacks: &[Stack], queue: Queue, scratch: &mut Scratch, levels: &mut [Vec<Stack>]) -> u64 {
        if queue.rest.is_empty() {
            let entry = self.generator.entry(queue.first);
            return stacks.iter().map(|stack| u64::from(self.generator.count(stack, entry))).sum();
        }
        let (room, levels) = levels.split_first_mut().expect("there is a level for each piece");
        let mut count = 0;
        for (kind, queue) in self.choices(queue) {
            if queue.rest.is_empty() {
                let Scratch { list, waiting } = scratch;
                count += self.generator.count_pairs(stacks, [kind, queue.first], list, waiting);
                continue;
            }
            for stack in stacks {
                count +=
                    self.below(self.children(stack, kind, &mut scratch.list, room), queue, scratch, levels);
            }
        }
        count
    }

    fn children<'r>(
        &self,
        stack: &Stack,
        kind: Kind,
        list: &mut Vec<Placement>,
        room: &'r mut Vec<Stack>,
    ) -> &'r [Stack] {
        self.generator.placements(stack, self.generator.entry(kind), list);
        if room.len() < list.len() {
            room.resize(list.len(), *stack);
        }
        // All copies are made first, as placing straight after a copy would stall the processor.
        room[..list.len()].iter_mut().for_each(|child| child.copy_from(stack));
        for (child, &at) in room.iter_mut().zip(&*list) {
            self.generator.place(child, at);
        }
        &room[..list.len()]
    }
}

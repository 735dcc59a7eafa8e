//! Counts the queues of a pattern that have a perfect clear.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use stackwell_engine::Kind;

use crate::memo::Room;
use crate::queues::{Node, Queues};
use crate::walk::{Scout, Walk};
use crate::world::{Grid, Holes, World};
use crate::{Error, Pattern, Problem};

/// The work between two calls of the watcher: a few hundredths of a second.
const SLICE: u32 = 500_000;
/// The moves that are tried for each piece, in one pass after another; the last pass tries all. A full search can
/// spend long under one poor early move, while most queues have a clear among the likeliest few.
const BREADTHS: [Option<u8>; 3] = [Some(3), Some(6), None];
const MAX_FAILURES: usize = 100;
/// Each batch adds a few nodes to a thread's queues. Past this many it starts afresh.
const MAX_NEW_NODES: usize = 1 << 19;

/// How far a count has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// The queues that have a clear, of those tried.
    pub solved: u64,
    /// The queues whose search has ended.
    pub tried: u64,
    /// The different queues of the pattern.
    pub queues: u64,
}

/// The answer for a pattern.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Count {
    /// The queues that have a clear, of those tried.
    pub solved: u64,
    /// All the queues, unless the count was stopped.
    pub tried: u64,
    /// The different queues of the pattern, once they are cut to [`Problem::pieces_used`].
    pub queues: u64,
    /// The first 100 queues that have no clear.
    pub failures: Vec<Vec<Kind>>,
}

#[derive(Default)]
struct Tally {
    progress: Progress,
    /// The first queue that no thread has taken.
    next: u32,
    failures: Vec<u32>,
}

struct Job<'a> {
    problem: &'a Problem,
    queues: Queues,
    tally: Mutex<Tally>,
    is_stopped: AtomicBool,
    watch: &'a (dyn Fn(Progress) -> bool + Sync),
}

impl Problem {
    /// Counts the queues of a pattern that can be solved by one who knows the whole queue.
    ///
    /// `watch` is called often, from any thread, and stops the count by returning false. With one thread, none is
    /// spawned. The count fails only if the pattern is too large, or is for other rules.
    pub fn count(
        &self,
        pattern: &Pattern,
        threads: usize,
        watch: &(dyn Fn(Progress) -> bool + Sync),
    ) -> Result<Count, Error> {
        let queues = self.queues(pattern)?;
        let progress = Progress { queues: queues.size(queues.root).into(), ..Progress::default() };
        let tally = Mutex::new(Tally { progress, ..Tally::default() });
        let job = Job { problem: self, queues, tally, is_stopped: AtomicBool::new(false), watch };
        let helpers = threads.min(progress.queues.div_ceil(u128::BITS.into()) as usize).saturating_sub(1);
        if helpers == 0 {
            job.run();
        } else {
            std::thread::scope(|scope| {
                for _ in 0..helpers {
                    // If the system has no more threads, those that it gave do the work.
                    let _ = std::thread::Builder::new().spawn_scoped(scope, || job.run());
                }
                job.run();
            });
        }
        let tally = job.tally();
        let Progress { solved, tried, queues } = tally.progress;
        Ok(Count {
            solved,
            tried,
            queues,
            failures: tally.failures.iter().map(|&it| job.queues.queue(it)).collect(),
        })
    }
}

impl Job<'_> {
    fn tally(&self) -> std::sync::MutexGuard<'_, Tally> {
        self.tally.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
    }

    fn goes_on(&self) -> bool {
        let progress = self.tally().progress;
        self.is_stopped.fetch_or(!(self.watch)(progress), Ordering::Relaxed);
        !self.is_stopped.load(Ordering::Relaxed)
    }

    fn run(&self) {
        while match Holes::new(self.problem, Room::LARGE) {
            Some(world) => self.work(world),
            None => self.work(Grid::new(self.problem, Room::LARGE)),
        } {}
    }

    /// Takes batches, and returns whether it ended only to start afresh.
    fn work<W: World>(&self, world: W) -> bool {
        let scout = Scout::new(self.problem.solver(), world, self.queues.clone(), Room::LARGE);
        let (mut walk, mut work) = (Walk::new(scout, Room::LARGE), SLICE);
        while walk.scout.queues.node_count() < self.queues.node_count() + MAX_NEW_NODES {
            let Some((first, pieces, ends)) = self.take_batch() else { return false };
            let node = walk.scout.queues.prefixed(&pieces, ends);
            let (all, mut solved) = (walk.scout.queues.mask(node), 0);
            work = work.saturating_sub(u128::BITS);
            for breadth in BREADTHS {
                walk.begin_narrowly(
                    walk.scout.world.start(),
                    self.problem.supply(node),
                    all & !solved,
                    breadth,
                );
                let Some(more) = self.finish(&mut walk, &mut work) else { return false };
                solved |= more;
            }
            let (size, mut tally) = (self.queues.size(ends), self.tally());
            tally.progress.solved += u64::from(solved.count_ones());
            tally.progress.tried += u64::from(size);
            if tally.failures.get(MAX_FAILURES - 1).is_none_or(|&last| first < last) {
                tally.failures.extend((0..size).filter(|bit| solved >> bit & 1 == 0).map(|bit| first + bit));
                tally.failures.sort_unstable();
                tally.failures.truncate(MAX_FAILURES);
            }
        }
        true
    }

    /// Runs a walk to its end, in slices, unless the count is stopped.
    fn finish<W: World>(&self, walk: &mut Walk<W>, work: &mut u32) -> Option<u128> {
        loop {
            if *work == 0 {
                *work = self.goes_on().then_some(SLICE)?;
            }
            if let Some(solved) = walk.advance(work) {
                return Some(solved);
            }
        }
    }

    /// The number of the next batch's first queue, the pieces with which its queues begin, and their ends.
    fn take_batch(&self) -> Option<(u32, Vec<Kind>, Node)> {
        let mut tally = self.tally();
        let first = Some(tally.next).filter(|&next| next < self.queues.size(self.queues.root))?;
        let (pieces, ends) = self.queues.batch(first);
        tally.next += self.queues.size(ends);
        Some((first, pieces, ends))
    }
}

//! Searches under way, in the caller's slices or on background threads.

use std::sync::mpsc::{Receiver, TryRecvError, channel};

use rayon::prelude::*;

use crate::search::{Choice, Search};

pub(crate) type Ranking<Move = Choice> = Vec<(Move, f32)>;

/// A search that can be stopped and carried on.
pub(crate) trait Sliced: Send + Sync + 'static {
    type Move;

    /// Judges about this many more stacks, and returns how many of them it did not need.
    fn advance(&mut self, nodes: u64) -> u64;

    /// Carries on to the end, on all cores if it can.
    fn finish(&mut self) {
        self.advance(u64::MAX);
    }

    fn is_done(&self) -> bool;

    /// Stacks judged so far.
    fn nodes(&self) -> u64;

    /// Every move and its value, best first.
    fn ranking(&self) -> Ranking<Self::Move>;
}

pub(crate) enum PendingSearches<S = Search> {
    Sliced(Vec<S>),
    Background(Receiver<Vec<S>>),
}

impl<S: Sliced> PendingSearches<S> {
    pub fn begin(mut searches: Vec<S>, background: bool) -> Self {
        if !background {
            return Self::Sliced(searches);
        }
        let (sender, receiver) = channel();
        rayon::spawn(move || {
            searches.par_iter_mut().for_each(S::finish);
            // The receiver is gone if the game has moved on.
            sender.send(searches).ok();
        });
        Self::Background(receiver)
    }

    /// Spends from `nodes`, and gives each search's ranking once all are done. It never waits.
    pub fn poll(&mut self, nodes: &mut u64) -> Option<Vec<Ranking<S::Move>>> {
        let rankings = |searches: &[S]| searches.iter().map(S::ranking).collect();
        match self {
            Self::Sliced(searches) => {
                searches.iter_mut().for_each(|search| *nodes = search.advance(*nodes));
                searches.iter().all(S::is_done).then(|| rankings(searches))
            }
            Self::Background(receiver) => match receiver.try_recv() {
                Ok(searches) => Some(rankings(&searches)),
                Err(TryRecvError::Empty) => None,
                Err(TryRecvError::Disconnected) => Some(Vec::new()),
            },
        }
    }
}

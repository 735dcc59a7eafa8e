//! Searches under way, in the caller's slices or on background threads.

use std::sync::mpsc::{Receiver, TryRecvError, channel};

use rayon::prelude::*;

use crate::search::{Choice, Search};

pub(crate) type Ranking = Vec<(Choice, f32)>;

pub(crate) enum PendingSearches {
    Sliced(Vec<Search>),
    Background(Receiver<Vec<Search>>),
}

impl PendingSearches {
    pub fn begin(mut searches: Vec<Search>, background: bool) -> Self {
        if !background {
            return Self::Sliced(searches);
        }
        let (sender, receiver) = channel();
        rayon::spawn(move || {
            searches.par_iter_mut().for_each(Search::finish_on_all_cores);
            // The receiver is gone if the game has moved on.
            sender.send(searches).ok();
        });
        Self::Background(receiver)
    }

    /// Spends from `nodes`, and gives each search's ranking once all are done. It never waits.
    pub fn poll(&mut self, nodes: &mut u64) -> Option<Vec<Ranking>> {
        let rankings = |searches: &[Search]| searches.iter().map(Search::ranking).collect();
        match self {
            Self::Sliced(searches) => {
                searches.iter_mut().for_each(|search| *nodes = search.advance(*nodes));
                searches.iter().all(Search::is_done).then(|| rankings(searches))
            }
            Self::Background(receiver) => match receiver.try_recv() {
                Ok(searches) => Some(rankings(&searches)),
                Err(TryRecvError::Empty) => None,
                Err(TryRecvError::Disconnected) => Some(Vec::new()),
            },
        }
    }
}

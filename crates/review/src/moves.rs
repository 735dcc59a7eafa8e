//! The moves of a replay, one at a time.

use std::collections::{BTreeMap, VecDeque};

use stackwell_engine::{Event, Match, PlayerId};
use stackwell_records::Playback;

use crate::follower::Follower;
use crate::{Move, Opinion, Review};

/// The review's work between two looks at whether it has come far enough.
const SLICE: u64 = 1000;

/// Every player's moves, each as soon as its clears are over.
///
/// If the replay [diverges](Playback::divergence), they stop at the last tick that is known to be right.
pub struct Moves<'a> {
    playback: &'a Playback,
    game: Match,
    /// For each player, with their events of the present tick.
    followers: Vec<(Follower, Vec<Event>)>,
    ready: VecDeque<Move>,
    review: Option<Review>,
    /// What the review has found of moves that are yet to be given, by player and index.
    opinions: BTreeMap<(PlayerId, u32), Opinion>,
}

impl<'a> Moves<'a> {
    /// From the replay's start, wherever `playback` stands.
    pub fn new(playback: &'a Playback) -> Self {
        let (game, about) = (playback.replay().start().clone(), &playback.replay().about);
        let name = |player| Some(about.name(player)).filter(|name| !name.is_empty() && !game.is_solo());
        let followers = game.players().map(|it| (Follower::new(&game, it, name(it)), Vec::new())).collect();
        Self { playback, game, followers, ready: VecDeque::new(), review: None, opinions: BTreeMap::new() }
    }

    /// Has the bot judge each move too.
    #[must_use]
    pub fn reviewed(self) -> Self {
        Self { review: Some(Review::new(self.playback.replay(), Match::MAX_PLAYERS)), ..self }
    }

    /// Plays a tick, or returns false if there is none.
    fn step(&mut self) -> bool {
        let Self { playback, game, followers, ready, .. } = self;
        if playback.divergence().is_some_and(|divergence| game.tick() >= divergence.matched) {
            return false;
        }
        if !playback.replay().step(game, &mut |player, event| followers[player].1.push(event)) {
            ready.extend(followers.iter_mut().filter_map(|(follower, _)| follower.finish()));
            return false;
        }
        for (follower, events) in followers {
            follower.follow(game, events, ready);
            events.clear();
        }
        true
    }

    /// `None` if there is no review.
    fn opinion(&mut self, player: PlayerId, index: u32) -> Option<Option<Opinion>> {
        let (review, replay) = (self.review.as_mut()?, self.playback.replay());
        while !review.has_passed(player, index) {
            review.advance(replay, SLICE, &mut |finding| {
                // A rising row can clear with no move made.
                if !finding.moves.is_empty() {
                    let rules = finding.game.view(replay.start().setup(finding.player)).rules();
                    self.opinions.insert((finding.player, finding.moves.start), Opinion::of(&finding, rules));
                }
            });
        }
        Some(self.opinions.remove(&(player, index)))
    }
}

impl Iterator for Moves<'_> {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        while self.ready.is_empty() && self.step() {}
        let made = self.ready.pop_front()?;
        let player = self.game.players().nth(made.player)?;
        Some(Move { review: self.opinion(player, made.index), ..made })
    }
}

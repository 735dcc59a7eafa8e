//! Plays a game and records it.

use stackwell_engine::{Buttons, Event, Match, PlayerId, Tick};

use super::timeline::Timeline;
use super::{About, Forfeit, Replay, Summary};

const ENGINE: &str = env!("CARGO_PKG_VERSION");

/// A match being played, which can be wound back to any tick.
#[derive(Clone, Debug)]
pub struct Recorder {
    pub(super) timeline: Timeline,
    /// Counts the changes to what was already recorded.
    pub(crate) revision: u32,
}

impl Recorder {
    /// `start` is a match before its first tick.
    pub fn new(start: Match, about: About) -> Self {
        debug_assert_eq!(start.tick(), Tick::START);
        Self::from(Timeline::new(Replay::new(start, about, String::new())))
    }

    pub(super) fn from(mut timeline: Timeline) -> Self {
        ENGINE.clone_into(&mut timeline.replay.engine);
        Self { timeline, revision: 0 }
    }

    pub fn game(&self) -> &Match {
        &self.timeline.game
    }

    /// As [`Replay::held`].
    pub fn held(&self, tick: Tick) -> Option<&[Buttons]> {
        self.timeline.replay.held(tick)
    }

    pub fn forfeits(&self) -> &[Forfeit] {
        self.timeline.replay.forfeits()
    }

    pub fn about(&self) -> &About {
        &self.timeline.replay.about
    }

    pub fn about_mut(&mut self) -> &mut About {
        &mut self.timeline.replay.about
    }

    /// Plays and records one tick, as [`Match::step`] does. Past the longest replay, play goes on unrecorded.
    pub fn step(&mut self, held: &[Buttons], listen: &mut dyn FnMut(PlayerId, Event)) {
        let Timeline { replay, game, .. } = &mut self.timeline;
        if game.is_over() {
            return;
        }
        if game.tick() >= replay.limit() {
            replay.summary.get_or_insert_with(|| Summary::of(game, &replay.forfeits));
            return game.step(held, listen);
        }
        for player in game.players() {
            // Buttons that a game does not read stay as they were, which costs no bytes.
            let before = replay.held.iter().nth_back(replay.player_count() - 1);
            let buttons = if game.will_step(player) { held.get(player.index()) } else { before };
            replay.held.push(buttons.copied().unwrap_or_default());
        }
        self.timeline.step(listen);
    }

    /// Takes a player out of the match from this moment, as [`Match::retire`] does, and records that.
    pub fn forfeit(&mut self, player: PlayerId) {
        let Timeline { replay, game, .. } = &mut self.timeline;
        if game.retire(player) && game.tick() == replay.end() {
            replay.forfeits.push(Forfeit { player, tick: game.tick() });
            self.revision += 1;
        }
    }

    /// Goes back to an earlier moment, forgets what followed, and marks the game as rewound.
    pub fn rewind(&mut self, tick: Tick) {
        if tick < self.game().tick() {
            self.timeline.cut(tick.min(self.timeline.replay.end()));
            self.about_mut().marks.rewound = true;
            self.revision += 1;
        }
    }

    /// The game so far, with its result as it now stands.
    pub fn replay(&self) -> Replay {
        let mut replay = self.timeline.replay.clone();
        replay.handling_changes.retain(|change| change.tick < self.game().tick());
        replay.summary.get_or_insert_with(|| Summary::of(self.game(), &replay.forfeits));
        replay
    }

    /// The game so far, with no result.
    pub(crate) fn recorded(&self) -> &Replay {
        &self.timeline.replay
    }
}

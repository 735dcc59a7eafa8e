//! Plays a replay, forwards or from any tick.

use stackwell_engine::{Event, Match, PlayerId, Tick};

use super::timeline::Timeline;
use super::{DIGEST_EVERY, Recorder, Replay, Summary};

/// A replay's buttons no longer make the game that was recorded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the game goes differently from its recording, somewhere from frame {matched} to frame {tick}")]
pub struct Divergence {
    /// The last tick known to match.
    pub matched: Tick,
    /// The first known not to.
    pub tick: Tick,
}

/// A replay being watched.
#[derive(Clone, Debug)]
pub struct Playback {
    timeline: Timeline,
    summary: Summary,
    divergence: Option<Divergence>,
}

impl Playback {
    /// Plays the replay through once, to check it and to take snapshots, and goes back to its start.
    pub fn new(replay: Replay) -> Self {
        let mut timeline = Timeline::new(replay);
        let mut matched = Tick::START;
        let mut differs = None;
        for (index, tick) in (1..).map(|count| Tick(count * DIGEST_EVERY)).enumerate() {
            timeline.run_to(tick);
            if timeline.game.tick() < tick {
                break;
            }
            if differs.is_none() {
                let digest = timeline.replay.digests[index];
                if digest == timeline.game.digest() { matched = tick } else { differs = Some(tick) }
            }
        }
        let Timeline { replay, game, .. } = &timeline;
        let summary = Summary::of(game, &replay.forfeits);
        if game.tick() != replay.end() || replay.summary.as_ref().is_some_and(|it| !it.holds_for(&summary)) {
            differs.get_or_insert(game.tick());
        }
        timeline.seek(Tick::START);
        Self { timeline, summary, divergence: differs.map(|tick| Divergence { matched, tick }) }
    }

    pub fn replay(&self) -> &Replay {
        &self.timeline.replay
    }

    /// The match at the present moment.
    pub fn game(&self) -> &Match {
        &self.timeline.game
    }

    /// The moment after the last tick that can be played.
    pub fn end(&self) -> Tick {
        Tick(self.summary.ticks)
    }

    /// How the games really stand at the last tick.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// If there is one, the watcher must be told: from there on this is not the game that was played.
    pub fn divergence(&self) -> Option<Divergence> {
        self.divergence
    }

    /// Plays one tick, or returns false at the end.
    pub fn step(&mut self, listen: &mut dyn FnMut(PlayerId, Event)) -> bool {
        self.timeline.step(listen)
    }

    /// Goes to a tick, or to the end if that is sooner.
    pub fn seek(&mut self, tick: Tick) {
        self.timeline.seek(tick);
    }

    /// A new recording that goes on from the present tick, marked as rewound.
    pub fn take_over(&self) -> Recorder {
        let mut timeline = self.timeline.clone();
        if self.divergence.is_some() {
            // The recorded digests are of another game, so play this one from its start to make its own.
            timeline.replay.digests.clear();
            timeline = Timeline::new(timeline.replay);
            timeline.seek(self.game().tick());
        }
        timeline.cut(self.game().tick());
        timeline.replay.about.marks.rewound = true;
        Recorder::from(timeline)
    }

    /// Goes on from the end, as the same game.
    pub(crate) fn resume(mut self) -> Recorder {
        let end = self.end();
        self.seek(end);
        if self.divergence.is_some() {
            return self.take_over();
        }
        self.timeline.replay.summary = None;
        self.timeline.replay.forfeits.retain(|forfeit| forfeit.tick <= end);
        self.timeline.replay.handling_changes.retain(|change| change.tick <= end);
        Recorder::from(self.timeline)
    }
}

//! Plays a replay, forwards or from any tick.

use stackwell_engine::Event;

use super::{DIGEST_EVERY, Recorder, Replay, Summary};
use crate::Games;
use crate::games::State;

/// Ticks between snapshots, and so the most that a seek has to play.
const SNAPSHOT_EVERY: u32 = 1024;

/// A replay's buttons no longer make the game that was recorded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the game goes differently from its recording, somewhere from frame {matched} to frame {tick}")]
#[non_exhaustive]
pub struct Divergence {
    /// The last tick known to match.
    pub matched: u32,
    /// The first known not to.
    pub tick: u32,
}

/// A replay, its games at some tick, and the snapshots that take them to another.
#[derive(Clone, Debug)]
pub(super) struct Timeline {
    pub replay: Replay,
    pub games: Games,
    snapshots: Vec<State>,
}

impl Timeline {
    pub fn new(replay: Replay) -> Self {
        let games = Games::new(replay.lineup.clone());
        Self { replay, snapshots: vec![games.state.clone()], games }
    }

    /// Plays the next recorded tick, if there is one.
    pub fn step(&mut self, listen: &mut dyn FnMut(usize, Event)) -> bool {
        let next = self.replay.held.get(self.games.tick() as usize).filter(|_| !self.games.is_over());
        let Some(&held) = next else { return false };
        self.games.step(held, listen);
        if self.games.tick() == self.snapshots.len() as u32 * SNAPSHOT_EVERY {
            self.snapshots.push(self.games.state.clone());
        }
        true
    }

    pub fn seek(&mut self, tick: u32) {
        let nearest = (tick / SNAPSHOT_EVERY).min(self.snapshots.len() as u32 - 1);
        if !(nearest * SNAPSHOT_EVERY..=tick).contains(&self.games.tick()) {
            self.games.state = self.snapshots[nearest as usize].clone();
        }
        while self.games.tick() < tick && self.step(&mut |_, _| {}) {}
    }

    /// Forgets all that comes after the present tick.
    pub fn truncate(&mut self) {
        self.replay.truncate(self.games.tick());
        self.snapshots.truncate((self.games.tick() / SNAPSHOT_EVERY) as usize + 1);
    }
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
        let (mut matched, mut differs) = (0, None);
        while timeline.step(&mut |_, _| {}) {
            let tick = timeline.games.tick();
            if tick.is_multiple_of(DIGEST_EVERY) && differs.is_none() {
                let digest = &timeline.replay.digests[(tick / DIGEST_EVERY) as usize - 1];
                if *digest == timeline.games.digest() { matched = tick } else { differs = Some(tick) }
            }
        }
        let replay = &timeline.replay;
        // No buttons show a forfeit, so that is taken on trust.
        let summary =
            Summary::of(&timeline.games).forfeited_by(replay.summary.as_ref().and_then(|it| it.forfeit));
        if summary.ticks != replay.ticks() || replay.summary.as_ref().is_some_and(|it| *it != summary) {
            differs.get_or_insert(summary.ticks);
        }
        timeline.seek(0);
        Self { timeline, summary, divergence: differs.map(|tick| Divergence { matched, tick }) }
    }

    pub fn replay(&self) -> &Replay {
        &self.timeline.replay
    }

    /// The games at the present tick, which is [`Games::tick`].
    pub fn games(&self) -> &Games {
        &self.timeline.games
    }

    /// The last tick.
    pub fn ticks(&self) -> u32 {
        self.summary.ticks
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
    pub fn step(&mut self, listen: &mut dyn FnMut(usize, Event)) -> bool {
        self.timeline.step(listen)
    }

    /// Goes to a tick, or to the end if that is sooner.
    pub fn seek(&mut self, tick: u32) {
        self.timeline.seek(tick);
    }

    /// A new recording that goes on from the present tick, marked as rewound.
    pub fn take_over(&self) -> Recorder {
        let mut timeline = self.timeline.clone();
        timeline.truncate();
        if self.divergence.is_some() {
            // Its digests are of a game that is not the one being taken over.
            let mut recorder = Recorder::new(timeline.replay.lineup, timeline.replay.about);
            timeline.replay.held.iter().for_each(|&held| recorder.step(held, &mut |_, _| {}));
            timeline = recorder.timeline;
        }
        timeline.replay.about.marks.rewound = true;
        Recorder::from(timeline)
    }

    /// Goes on from the end, as the same game.
    pub(crate) fn resume(mut self) -> Recorder {
        self.seek(self.ticks());
        if self.divergence.is_some() {
            return self.take_over();
        }
        self.timeline.truncate();
        Recorder::from(self.timeline)
    }
}

//! Moves a replay's match to any of its moments.

use stackwell_engine::{Event, Match, PlayerId, Tick};

use super::{DIGEST_EVERY, Replay};

/// Ticks between snapshots, and so the most that a seek has to play.
const SNAPSHOT_EVERY: u32 = 4 * DIGEST_EVERY;

/// A replay, its match at some moment, and the snapshots that take it to another.
#[derive(Clone, Debug)]
pub(super) struct Timeline {
    pub replay: Replay,
    pub game: Match,
    /// The match at each multiple of [`SNAPSHOT_EVERY`] that it has reached.
    pub snapshots: Vec<Match>,
}

impl Timeline {
    pub fn new(replay: Replay) -> Self {
        let mut game = replay.start.clone();
        replay.apply_forfeits(&mut game);
        Self { snapshots: vec![replay.start.clone()], game, replay }
    }

    /// Plays the next recorded tick, if there is one. It adds a snapshot or digest that is due and missing.
    pub fn step(&mut self, listen: &mut dyn FnMut(PlayerId, Event)) -> bool {
        let stepped = self.replay.step(&mut self.game, listen);
        self.keep_what_is_due();
        stepped
    }

    /// As [`Timeline::step`] again and again, unheard, until `tick` or the end.
    pub fn run_to(&mut self, tick: Tick) {
        let end = tick.min(self.replay.end());
        while self.game.tick() < end && !self.game.is_over() {
            let (replay, now) = (&self.replay, self.game.tick());
            let forfeits = replay.forfeits.iter().map(|forfeit| forfeit.tick);
            let changes = replay.handling_changes.iter().map(|change| change.tick);
            let digest = Tick((now.0 / DIGEST_EVERY + 1) * DIGEST_EVERY);
            let stop = forfeits.chain(changes).filter(|&it| it > now).fold(end.min(digest), Tick::min);
            let place = |tick: Tick| tick.0 as usize * replay.player_count();
            replay.apply_handling(&mut self.game);
            self.game.step_through(&replay.held[place(now)..place(stop)], None);
            replay.apply_forfeits(&mut self.game);
            self.keep_what_is_due();
        }
    }

    fn keep_what_is_due(&mut self) {
        if self.game.tick() == Tick(self.snapshots.len() as u32 * SNAPSHOT_EVERY) {
            self.snapshots.push(self.game.clone());
        }
        if self.game.tick() == Tick((self.replay.digests.len() as u32 + 1) * DIGEST_EVERY) {
            self.replay.digests.push(self.game.digest());
        }
    }

    pub fn seek(&mut self, tick: Tick) {
        let nearest = &self.snapshots[((tick.0 / SNAPSHOT_EVERY) as usize).min(self.snapshots.len() - 1)];
        if !(nearest.tick()..=tick).contains(&self.game.tick()) {
            self.game.restore(nearest);
        }
        self.replay.apply_forfeits(&mut self.game);
        self.run_to(tick);
    }

    /// Goes to a moment, and forgets the forfeits at it and all that follows.
    pub fn cut(&mut self, tick: Tick) {
        let replay = &mut self.replay;
        replay.held.truncate(tick.0 as usize * replay.player_count());
        replay.digests.truncate((tick.0 / DIGEST_EVERY) as usize);
        replay.forfeits.retain(|forfeit| forfeit.tick < tick);
        replay.handling_changes.retain(|change| change.tick < tick);
        replay.summary = None;
        // A snapshot of that very moment may have one of those forfeits in it.
        self.snapshots.truncate(tick.0.div_ceil(SNAPSHOT_EVERY).max(1) as usize);
        self.game.restore(&self.snapshots[self.snapshots.len() - 1]);
        self.seek(tick);
    }
}

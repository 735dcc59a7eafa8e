//! Plays a game and records it.

use stackwell_engine::{Buttons, Event, Rules, Setup};

use super::playback::Timeline;
use super::{About, DIGEST_EVERY, MAX_TICKS, Replay, Summary};
use crate::{Games, Lineup, untimed};

const ENGINE: &str = env!("CARGO_PKG_VERSION");

/// A game or match being played, which can be wound back to any tick.
#[derive(Clone, Debug)]
pub struct Recorder {
    pub(super) timeline: Timeline,
    /// Counts the changes to what was already recorded.
    revision: u32,
}

impl Recorder {
    pub fn new(lineup: Lineup, about: About) -> Self {
        let (held, digests) = (Vec::new(), Vec::new());
        Self::from(Timeline::new(Replay {
            about,
            lineup,
            engine: String::new(),
            held,
            digests,
            summary: None,
        }))
    }

    pub(super) fn from(mut timeline: Timeline) -> Self {
        ENGINE.clone_into(&mut timeline.replay.engine);
        Self { timeline, revision: 0 }
    }

    pub fn games(&self) -> &Games {
        &self.timeline.games
    }

    pub fn about(&self) -> &About {
        &self.timeline.replay.about
    }

    pub fn about_mut(&mut self) -> &mut About {
        &mut self.timeline.replay.about
    }

    /// Plays and records one tick. Alone, the second player's buttons are ignored. Past [`MAX_TICKS`] play
    /// goes on unrecorded.
    pub fn step(&mut self, held: [Buttons; 2], listen: &mut dyn FnMut(usize, Event)) {
        let Timeline { replay, games, .. } = &mut self.timeline;
        if games.is_over() {
            return;
        }
        if games.tick() >= MAX_TICKS {
            replay.summary.get_or_insert_with(|| Summary::of(games));
            return games.step(held, listen);
        }
        // Buttons that a game does not read stay as they were, which costs no bytes.
        let (reads, before) = (games.will_step(), replay.held.last().copied().unwrap_or_default());
        replay.held.push([0, 1].map(|player| if reads[player] { held[player] } else { before[player] }));
        self.timeline.step(listen);
        if self.games().tick().is_multiple_of(DIGEST_EVERY) {
            self.timeline.replay.digests.push(self.timeline.games.digest());
        }
    }

    /// Ends a match where it stands, as a loss for this player. Do not step it afterwards.
    pub fn forfeit(&mut self, loser: usize) {
        let summary = self.timeline.replay.summary.take().unwrap_or_else(|| Summary::of(self.games()));
        self.timeline.replay.summary = Some(summary.forfeited_by(Some(loser)));
    }

    /// Goes back to an earlier tick, forgets what followed, and marks the game as rewound.
    pub fn rewind(&mut self, tick: u32) {
        if tick < self.games().tick() {
            self.timeline.seek(tick);
            self.timeline.truncate();
            self.about_mut().marks.rewound = true;
            self.revision += 1;
        }
    }

    /// Rewinds to just before the player's last locked piece entered, or to the start if there is none.
    /// Past [`MAX_TICKS`] it does nothing, as that piece was not recorded.
    pub fn undo_piece(&mut self, player: usize) {
        let now = self.games().tick();
        if now > MAX_TICKS {
            return;
        }
        let Some(earlier) = self.games().view(player).pieces().checked_sub(1) else { return self.rewind(0) };
        let present = self.timeline.games.clone();
        let mut from = now;
        // Look further and further back, until the run of ticks holds that piece's entry.
        let entry = loop {
            from = from.saturating_sub((now - from).max(256));
            self.timeline.seek(from);
            let mut entry = None;
            while self.games().view(player).pieces() <= earlier {
                let (tick, locked) = (self.games().tick(), self.games().view(player).pieces());
                let stepped = self.timeline.step(&mut |who, event| {
                    if who == player
                        && locked == earlier
                        && matches!(event, Event::Entered { by_hold: false, .. })
                    {
                        entry = Some(tick);
                    }
                });
                if !stepped {
                    break;
                }
            }
            if entry.is_some() || from == 0 {
                break entry.unwrap_or(0);
            }
        };
        self.timeline.games = present;
        self.rewind(entry);
    }

    /// Puts in each player's `rules`, and goes on with the same game. Returns false, and changes nothing,
    /// unless they differ from the present ones only in what does not affect play.
    pub fn restyle(&mut self, rules: &[Rules]) -> bool {
        let mut lineup = self.games().lineup().clone();
        if rules.len() != lineup.setups().len() {
            return false;
        }
        for (setup, rules) in lineup.setups_mut().iter_mut().zip(rules) {
            let mut forms = [rules.clone()].into_iter().chain(untimed(rules));
            let same = forms.find(|rules| rules.digest() == setup.rules().digest());
            match same.map(|it| Setup::new(it, *setup.handling(), setup.seed(), setup.start().clone())) {
                Some(Ok(restyled)) => *setup = restyled,
                _ => return false,
            }
        }
        let state = self.games().state.clone();
        self.timeline.games = Games::new(lineup.clone());
        self.timeline.games.state = state;
        self.timeline.replay.lineup = lineup;
        self.revision += 1;
        true
    }

    /// The game so far, with its result as it now stands.
    pub fn replay(&self) -> Replay {
        let mut replay = self.timeline.replay.clone();
        replay.summary.get_or_insert_with(|| Summary::of(self.games()));
        replay
    }

    /// The game so far, with no result.
    pub(crate) fn recorded(&self) -> &Replay {
        &self.timeline.replay
    }

    pub(crate) fn revision(&self) -> u32 {
        self.revision
    }
}

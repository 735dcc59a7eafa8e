//! Changes of a player's handling in the course of a game.
//!
//! # Changes of handling
//!
//! If a player's handling changed during the game, their `handling` has one more key, `changes`. It lists
//! `{"tick": 900, "handling": {…}}` in rising order of `tick`. Each entry replaces the whole handling once
//! that many ticks have been played. A game has at most 256 changes, for all its players together.
//!
//! `changes`, `shift_delay_tenths`, `shift_repeat_tenths` and `shift_cut` are written only when they are
//! used. Release 0.1.0 refuses a replay that has one of them, as needing a newer Stackwell.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use stackwell_engine::{Handling, Match, PlayerId, Setup, SetupError, Tick};

use super::timeline::Timeline;
use super::{Recorder, Replay};

/// The most changes of handling in one game, for all its players together.
pub const MAX_HANDLING_CHANGES: usize = 256;

/// The key of a stored handling that lists its changes. Release 0.1.0 refuses a handling with a key that it does
/// not know, where it would pass over one in the header and play another game.
const KEY: &str = "changes";

/// A player's handling from one tick on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HandlingChange {
    pub player: PlayerId,
    /// The moment at which the first tick with this handling begins.
    pub tick: Tick,
    pub handling: Handling,
}

/// Why a game keeps the handling that it has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum HandlingRefused {
    #[error("handling can change at most {MAX_HANDLING_CHANGES} times in one game")]
    TooOften,
    #[error(transparent)]
    Unplayable(#[from] SetupError),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredChange {
    tick: Tick,
    handling: Handling,
}

/// Writes a player's changes into their stored setup, which stays as it is if they have none.
pub(super) fn store(changes: &[HandlingChange], player: PlayerId, setup: &mut Value) {
    let own = changes.iter().filter(|change| change.player == player);
    let own: Vec<_> = own.map(|it| StoredChange { tick: it.tick, handling: it.handling }).collect();
    if !own.is_empty() {
        setup["handling"][KEY] = json!(own);
    }
}

/// Takes the list of changes out of a stored setup.
pub(super) fn take(setup: &mut Value) -> Option<Value> {
    setup.get_mut("handling")?.as_object_mut()?.shift_remove(KEY)
}

/// Checks what [`take`] gave for each player of `start`.
pub(super) fn read(lists: Vec<Option<Value>>, start: &Match) -> Result<Vec<HandlingChange>, String> {
    let (mut changes, mut tried) = (Vec::new(), start.clone());
    for (player, list) in start.players().zip(lists) {
        let Some(list) = list else { continue };
        let own: Vec<StoredChange> = serde_json::from_value(list).map_err(|error| error.to_string())?;
        if changes.len() + own.len() > MAX_HANDLING_CHANGES {
            return Err(HandlingRefused::TooOften.to_string());
        }
        if !own.is_sorted_by(|earlier, later| earlier.tick < later.tick) {
            return Err("its changes of handling are out of order".into());
        }
        for StoredChange { tick, handling } in own {
            tried.set_handling(player, handling).map_err(|error| error.to_string())?;
            changes.push(HandlingChange { player, tick, handling });
        }
    }
    changes.sort_by_key(|change| change.tick);
    Ok(changes)
}

/// `setup` with another handling.
pub fn with_handling(setup: &Setup, handling: Handling) -> Result<Setup, SetupError> {
    Setup::new(setup.rules().clone(), handling, setup.seed(), setup.start().clone())
}

impl Replay {
    /// In the order of their ticks. In an unfinished game, the last may be for the tick that is to come.
    pub fn handling_changes(&self) -> &[HandlingChange] {
        &self.handling_changes
    }

    /// Whether this player's handling ever departed from rules that do not leave it to the player.
    pub fn is_modified(&self, player: PlayerId) -> bool {
        let setup = self.start.setup(player);
        let played = self.handling_changes.iter().filter(|it| it.player == player && it.tick < self.end());
        let mut setups = played.filter_map(|change| with_handling(setup, change.handling).ok());
        setup.is_modified() || setups.any(|setup| setup.is_modified())
    }

    /// Makes the changes for the tick that `game` is about to play.
    pub(super) fn apply_handling(&self, game: &mut Match) {
        let now = game.tick();
        let first = self.handling_changes.partition_point(|change| change.tick < now);
        for change in self.handling_changes[first..].iter().take_while(|change| change.tick == now) {
            // Each was checked as it was made or read.
            let _ = game.set_handling(change.player, change.handling);
        }
    }
}

impl Recorder {
    /// As [`Replay::handling_changes`].
    pub fn handling_changes(&self) -> &[HandlingChange] {
        &self.timeline.replay.handling_changes
    }

    /// The handling with which this player's next tick will be played.
    pub fn handling(&self, player: PlayerId) -> Handling {
        let is_due = |it: &&HandlingChange| it.player == player && it.tick == self.game().tick();
        self.handling_changes().iter().rfind(is_due).map_or_else(|| self.in_force(player), |it| it.handling)
    }

    /// Each player's setup, with the handling of the next tick: what another game like this one starts from.
    pub fn latest_setups(&self) -> Vec<Setup> {
        let latest = |player| {
            let setup = self.game().setup(player);
            with_handling(setup, self.handling(player)).unwrap_or_else(|_| setup.clone())
        };
        self.game().players().map(latest).collect()
    }

    /// Gives a player this handling from the next tick on. A change that is taken back before then leaves no trace.
    pub fn set_handling(&mut self, player: PlayerId, handling: Handling) -> Result<(), HandlingRefused> {
        if handling == self.handling(player) || self.game().is_over() {
            return Ok(());
        }
        let setup = with_handling(self.game().setup(player), handling)?;
        let differs = handling != self.in_force(player);
        let Timeline { replay, game, .. } = &mut self.timeline;
        let tick = game.tick();
        if tick >= replay.limit() {
            return Ok(game.set_handling(player, handling)?);
        }
        let changes = &mut replay.handling_changes;
        changes.retain(|change| (change.player, change.tick) != (player, tick));
        if tick == Tick::START {
            let mut setups = game.setups().to_vec();
            setups[player] = setup;
            replay.start = game.with_setups(setups);
            self.timeline = Timeline::new(replay.clone());
        } else if differs {
            if changes.len() >= MAX_HANDLING_CHANGES {
                return Err(HandlingRefused::TooOften);
            }
            changes.push(HandlingChange { player, tick, handling });
        }
        self.revision += 1;
        Ok(())
    }

    fn in_force(&self, player: PlayerId) -> Handling {
        *self.game().view(player).handling()
    }
}

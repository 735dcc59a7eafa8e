//! Keeps a spectator in step with the players: confirmed ticks, played a moment late so that they run smoothly.

use std::{collections::VecDeque, time::Duration};

use stackwell_engine::{Buttons, Event, PlayerId, Tick};

use super::{PATIENCE, Round};
use crate::message::{Checksum, InRound};
use crate::{Conclusion, Fault};

/// How far a spectator keeps behind the newest tick received.
const BUFFER: Duration = Duration::from_millis(300);
/// A spectator who is further behind than this, as on joining late, skips ahead without a sound.
const SKIP_BEYOND: Duration = Duration::from_secs(2);
/// The most ticks skipped in one go, so that the picture never freezes.
const MAX_SKIP: usize = 5000;
/// The longest round that can be watched: over 19 hours at 60 ticks a second.
const MAX_TICKS: usize = 1 << 22;
/// Longer than the players' timeout, so that their word on who forfeits comes first.
const TIMEOUT: Duration = PATIENCE.saturating_add(Duration::from_secs(5));

#[derive(Default)]
pub(crate) struct SpectatorSync {
    /// Buttons that are yet to be played, laid out as in the round's record.
    queue: VecDeque<Buttons>,
    retirements: Vec<(Tick, PlayerId)>,
    checksums: VecDeque<Checksum>,
    /// How the players say that the round ended.
    ending: Option<Conclusion>,
    /// When new ticks last came.
    heard: Duration,
}

impl SpectatorSync {
    pub(crate) fn new(now: Duration) -> Self {
        Self { heard: now, ..Self::default() }
    }

    /// Every player sends the whole round, so most ticks come more than once.
    pub(crate) fn receive(
        &mut self,
        from: PlayerId,
        message: InRound,
        round: &Round,
        now: Duration,
    ) -> Result<(), Fault> {
        let players = round.players().len();
        match message {
            InRound::Ticks { first, held, retirements, checksum }
                if held.len().is_multiple_of(players)
                    && retirements.len() <= players
                    && retirements.iter().all(|(_, player)| player.index() < players) =>
            {
                let known = (round.record.len() + self.queue.len()) / players;
                let repeated = known.checked_sub(first.0 as usize).filter(|_| known < MAX_TICKS);
                let repeated = repeated.ok_or(Fault::Garbled)? * players;
                if held.len() > repeated && self.ending.is_none() {
                    self.queue.extend(&held[repeated..]);
                    self.retirements = retirements;
                    self.checksums.extend(checksum);
                    self.heard = now;
                }
            }
            // The other players will send the rest of the round.
            InRound::End(Conclusion::Forfeit(loser, _)) if loser == from && round.outlasts_a_forfeit() => {}
            InRound::End(conclusion) if round.admits(conclusion) => {
                self.ending = self.ending.or(Some(conclusion));
            }
            _ => return Err(Fault::Garbled),
        }
        Ok(())
    }

    /// Skips to the end of what is known, and ends the round there.
    pub(crate) fn finish(&mut self, round: &mut Round) {
        while self.step(round, &mut |_, _| {}) {}
        match self.ending {
            // A verdict stands only if the ticks bear it out.
            Some(Conclusion::Played(_)) | None => round.settle(Conclusion::Unseen),
            Some(conclusion) => round.conclude(conclusion),
        }
    }

    /// Skips a long backlog, and moves the round on to its next stage if the time has come.
    pub(crate) fn poll(&mut self, round: &mut Round, now: Duration) {
        if self.backlog(round) > SKIP_BEYOND {
            let mut skips = 0..MAX_SKIP;
            while self.backlog(round) > BUFFER && skips.next().is_some() && self.step(round, &mut |_, _| {}) {
            }
        }
        let idle = now.saturating_sub(self.heard);
        let is_stuck = self.queue.is_empty() || round.confirmed.is_over();
        if is_stuck && (self.ending.is_some() || idle >= TIMEOUT) {
            self.finish(round);
        } else if round.conclusion().is_none() && (round.has_begun() || !self.queue.is_empty()) {
            round.note_idle(idle, TIMEOUT);
        }
    }

    /// The pace is from three quarters with no ticks in hand, to half as fast again with a long backlog.
    pub(crate) fn tick_length(&self, round: &Round) -> Duration {
        let fullness = if self.ending.is_some() { 1.0 } else { self.backlog(round).div_duration_f32(BUFFER) };
        round.period.div_f32((0.75 + fullness / 4.0).min(1.5))
    }

    fn backlog(&self, round: &Round) -> Duration {
        round.period * (self.queue.len() / round.players().len()) as u32
    }

    /// Plays the next tick, and returns whether there was one.
    pub(crate) fn step(&mut self, round: &mut Round, listen: &mut dyn FnMut(PlayerId, Event)) -> bool {
        if self.queue.is_empty() || round.conclusion().is_some() || round.confirmed.is_over() {
            return false;
        }
        let held: Vec<_> = self.queue.drain(..round.players().len()).collect();
        let next = round.confirmed.tick() + 1;
        let leavers: Vec<_> = self.retirements.iter().filter(|it| it.0 == next).map(|it| it.1).collect();
        round.confirm(&held, &leavers, listen);
        if let Some(checksum) = self.checksums.pop_front_if(|checksum| checksum.tick <= next)
            && checksum != round.checksum()
        {
            round.conclude(Conclusion::Mismatch(checksum.tick));
        }
        true
    }
}

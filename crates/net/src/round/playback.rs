//! A spectator's side of a round: confirmed ticks, played a moment late so that they run smoothly.

use std::{collections::VecDeque, time::Duration};

use stackwell_engine::Buttons;

use super::{Events, PATIENCE, Round};
use crate::{
    Conclusion, Fault, Listener,
    message::{Check, InRound},
};

/// How far behind the news playback keeps.
const BUFFER: Duration = Duration::from_millis(300);
/// Further behind than this, as on joining late, it skips ahead without a sound.
const SKIP_BEYOND: Duration = Duration::from_secs(2);
/// The most ticks skipped in one go, so that the picture never freezes.
const MAX_SKIP: usize = 5000;
/// Over 19 hours at 60 a second.
const MAX_TICKS: usize = 1 << 22;
/// The players' own verdict on a wait should come first.
const ALLOWED: Duration = PATIENCE.saturating_add(Duration::from_secs(5));

pub(crate) struct Playback {
    queue: VecDeque<[Buttons; 2]>,
    checks: VecDeque<Check>,
    ending: Option<Conclusion>,
    next_tick: Duration,
    heard: Duration,
}

impl Playback {
    pub(crate) fn new(now: Duration) -> Self {
        Self { queue: VecDeque::new(), checks: VecDeque::new(), ending: None, next_tick: now, heard: now }
    }

    pub(crate) fn next_tick(&self) -> Duration {
        self.next_tick
    }

    /// Both players tell the whole round, so most news comes twice.
    pub(crate) fn receive(&mut self, message: InRound, round: &Round, now: Duration) -> Result<(), Fault> {
        match message {
            InRound::Ticks { first, held, check } => {
                let known = round.record.len() + self.queue.len();
                let repeated = known.checked_sub(first as usize).filter(|_| known < MAX_TICKS);
                let repeated = repeated.ok_or(Fault::Garbled)?;
                if held.len() > repeated && self.ending.is_none() {
                    self.queue.extend(&held[repeated..]);
                    self.checks.extend(check);
                    self.heard = now;
                }
            }
            InRound::End(conclusion) if conclusion.is_sound() => {
                self.ending = self.ending.or(Some(conclusion))
            }
            _ => return Err(Fault::Garbled),
        }
        Ok(())
    }

    /// Skips to the end of what is known, and ends the round there.
    pub(crate) fn finish(&mut self, round: &mut Round) {
        while self.step(round).is_some() {}
        match self.ending {
            // A verdict stands only if the ticks bear it out.
            Some(Conclusion::Played(_)) | None => round.settle(Conclusion::Unseen),
            Some(conclusion) => round.conclude(conclusion),
        }
    }

    pub(crate) fn advance(&mut self, now: Duration, round: &mut Round, listener: &mut dyn Listener) {
        let period = round.period;
        let backlog = |playback: &Self| period * playback.queue.len() as u32;
        if backlog(self) > SKIP_BEYOND {
            let mut skips = 0..MAX_SKIP;
            while backlog(self) > BUFFER && skips.next().is_some() && self.step(round).is_some() {}
        }
        self.next_tick = self.next_tick.max(now.saturating_sub(BUFFER));
        while self.next_tick <= now {
            // From three quarters of the pace with nothing in hand, to half as fast again with a long backlog.
            let fullness = if self.ending.is_some() { 1.0 } else { backlog(self).div_duration_f32(BUFFER) };
            self.next_tick += period.div_f32((0.75 + fullness / 4.0).min(1.5));
            if let Some(events) = self.step(round) {
                listener.ticked(round, &events);
            }
        }
        let idle = now.saturating_sub(self.heard);
        let is_stuck = self.queue.is_empty() || round.confirmed.verdict().is_some();
        if is_stuck && (self.ending.is_some() || idle >= ALLOWED) {
            self.finish(round);
        } else if round.conclusion().is_none() && !round.record.is_empty() {
            round.note_idle(idle, ALLOWED);
        }
    }

    fn step(&mut self, round: &mut Round) -> Option<Events> {
        let is_running = round.conclusion().is_none() && round.confirmed.verdict().is_none();
        let mut events = Events::default();
        round.confirm(self.queue.pop_front_if(|_| is_running)?, &mut events);
        if let Some(check) = self.checks.pop_front_if(|check| check.tick <= round.confirmed.tick())
            && check != round.check()
        {
            round.conclude(Conclusion::Mismatch(check.tick));
        }
        Some(events)
    }
}

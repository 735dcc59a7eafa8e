//! A player's side of a round: its pace, its hashes, and when to give up on it.

use std::{collections::VecDeque, time::Duration};

use stackwell_engine::{Buttons, View};

use super::{Events, PATIENCE, Round, Stage, rollback::Rollback};
use crate::{
    Cause, Conclusion, Fault, Listener,
    message::{Check, InRound},
};

const COUNTDOWN: Duration = Duration::from_millis(1500);
/// Lost time beyond this is not made up, as the player could not react to it.
const CATCH_UP: Duration = Duration::from_millis(100);
/// How long a verdict waits for the opponent's last hash.
const LAST_WORD: Duration = Duration::from_secs(3);
/// A wait is our own fault if we were asleep or cut off this recently.
const LATELY: Duration = Duration::from_secs(3);
const CHECK_EVERY: u32 = 60;
const LEAD_EVERY: u32 = 15;
/// The advantage is averaged over about this many ticks, so that jitter does not change the pace.
const SMOOTHING_TICKS: f32 = 30.0;
const MAX_UNMATCHED_CHECKS: usize = 8;

/// How things stand outside the round.
#[derive(Clone, Copy)]
pub(crate) struct Standing {
    pub(crate) now: Duration,
    /// Whether we have only just been run again after a stall.
    pub(crate) asleep: bool,
    pub(crate) connected: bool,
    pub(crate) opponent_connected: bool,
}

pub(crate) struct Duel {
    rollback: Rollback,
    seat: usize,
    outgoing: Vec<InRound>,
    next_tick: Duration,
    /// When a tick was last confirmed.
    progress: Duration,
    /// When we ourselves last held the match up, and how.
    lapse: Option<(Duration, Cause)>,
    their_lead: i16,
    /// Ticks by which our clock is ahead of theirs, smoothed.
    advantage: f32,
    /// Hashes that are yet to be compared: ours and theirs.
    checks: [VecDeque<Check>; 2],
}

impl Duel {
    pub(crate) fn new(round: &Round, seat: usize, now: Duration) -> Self {
        Self {
            rollback: Rollback::new(round, seat),
            seat,
            outgoing: Vec::new(),
            next_tick: now,
            progress: now,
            lapse: None,
            their_lead: 0,
            advantage: 0.0,
            checks: Default::default(),
        }
    }

    pub(crate) fn next_tick(&self) -> Duration {
        self.next_tick
    }

    pub(crate) fn outgoing(&mut self) -> impl Iterator<Item = InRound> {
        self.rollback.outgoing().into_iter().map(InRound::Rollback).chain(self.outgoing.drain(..))
    }

    pub(crate) fn receive(&mut self, message: InRound, round: &mut Round) -> Result<(), Fault> {
        match message {
            // After the verdict there are no more ticks to read these.
            InRound::Rollback(_) if round.confirmed.verdict().is_some() => {}
            InRound::Rollback(bytes) => self.rollback.receive(&bytes, round)?,
            InRound::Lead(lead) => self.their_lead = lead,
            InRound::Check(check) if self.checks[1].len() < MAX_UNMATCHED_CHECKS => {
                self.checks[1].push_back(check)
            }
            // Our own ticks will show the same verdict.
            InRound::End(Conclusion::Played(_)) => {}
            // They gave up before they knew any verdict, and both sides must have the same result.
            InRound::End(conclusion @ Conclusion::Forfeit(loser, _)) if loser == 1 - self.seat => {
                round.conclude(conclusion);
            }
            InRound::End(conclusion @ Conclusion::Mismatch(_)) => round.conclude(conclusion),
            InRound::End(conclusion) if conclusion.is_sound() => self.break_off(conclusion, round),
            _ => return Err(Fault::Garbled),
        }
        Ok(())
    }

    /// Ends the round, once all that has arrived is confirmed: the verdict may be among it.
    pub(crate) fn break_off(&mut self, conclusion: Conclusion, round: &mut Round) {
        if matches!(round.stage, Stage::Playing | Stage::Waiting(_)) && round.confirmed.verdict().is_none() {
            self.tick(round, &mut |view| view.held());
        }
        self.compare(round);
        round.settle(conclusion);
    }

    pub(crate) fn advance(&mut self, standing: Standing, round: &mut Round, listener: &mut dyn Listener) {
        let now = standing.now;
        if !standing.connected {
            self.lapse = Some((now, Cause::Disconnected));
        } else if standing.asleep {
            self.lapse = Some((now, Cause::Away));
        }
        if now >= self.progress + PATIENCE {
            return round.settle(self.blame(standing));
        }
        if round.stage == Stage::Starting && self.rollback.synchronise() {
            (self.next_tick, self.progress) = (now + COUNTDOWN, now + COUNTDOWN);
            round.stage = Stage::Countdown(COUNTDOWN);
        }
        match round.stage {
            Stage::Starting => self.next_tick = now + round.period,
            Stage::Countdown(_) if now < self.next_tick => {
                self.rollback.synchronise();
                round.stage = Stage::Countdown(self.next_tick - now);
            }
            _ => self.play(standing, round, listener),
        }
    }

    fn play(
        &mut self,
        Standing { now, asleep, .. }: Standing,
        round: &mut Round,
        listener: &mut dyn Listener,
    ) {
        let earliest = if asleep { now + round.period } else { now.saturating_sub(CATCH_UP) };
        self.next_tick = self.next_tick.max(earliest);
        round.note_idle(now.saturating_sub(self.progress), PATIENCE);
        while self.next_tick <= now {
            // The side that is ahead runs up to a tenth slower, until neither has to guess more than the other.
            let slowing = ((self.advantage - 1.0) / 100.0).clamp(0.0, 0.1);
            self.next_tick += round.period.mul_f64(1.0 + f64::from(slowing));
            if round.confirmed.verdict().is_none() {
                let confirmed = round.record.len();
                let events = self.tick(round, &mut |view| listener.buttons(view));
                if round.record.len() > confirmed {
                    self.progress = now;
                }
                listener.ticked(round, &events);
            }
        }
        self.compare(round);
        if let Some(verdict) = round.confirmed.verdict()
            && (self.checks[0].is_empty() || now >= self.progress + LAST_WORD)
        {
            round.conclude(Conclusion::Played(verdict));
        }
    }

    fn tick(&mut self, round: &mut Round, buttons: &mut dyn FnMut(&View) -> Buttons) -> Events {
        let mut events = Events::default();
        // A slower game skips ticks, and must not use up a tap on one.
        let steps = round.own.as_ref().is_some_and(|own| own.will_step(&round.setups));
        let ask = |round: &Round| if steps { buttons(&round.view(self.seat)) } else { Buttons::NONE };
        let ours = self.rollback.tick(round, ask);
        while round.confirmed.verdict().is_none()
            && let Some(held) = self.rollback.next_confirmed(round)
        {
            round.confirm(held, &mut events);
            if round.confirmed.tick().is_multiple_of(CHECK_EVERY) || round.confirmed.verdict().is_some() {
                self.checks[0].push_back(round.check());
                self.outgoing.push(InRound::Check(round.check()));
            }
            if round.confirmed.tick().is_multiple_of(LEAD_EVERY) {
                self.outgoing.push(InRound::Lead(self.rollback.lead()));
            }
        }
        if let Some((own, held)) = round.own.as_mut().zip(ours) {
            own.step(&round.setups, held, &mut events[self.seat]);
        }
        let advantage = (f32::from(self.rollback.lead()) - f32::from(self.their_lead)) / 2.0;
        self.advantage += (advantage - self.advantage) / SMOOTHING_TICKS;
        events
    }

    fn compare(&mut self, round: &mut Round) {
        let [ours, theirs] = &mut self.checks;
        let count = ours.len().min(theirs.len());
        if let Some((ours, theirs)) = ours.drain(..count).zip(theirs.drain(..count)).find(|(a, b)| a != b) {
            round.conclude(Conclusion::Mismatch(ours.tick.min(theirs.tick)));
        }
    }

    fn blame(&self, standing: Standing) -> Conclusion {
        match self.lapse.filter(|&(at, _)| standing.now < at + LATELY) {
            Some((_, cause)) => Conclusion::Forfeit(self.seat, cause),
            None if standing.opponent_connected => Conclusion::Forfeit(1 - self.seat, Cause::Away),
            None => Conclusion::Forfeit(1 - self.seat, Cause::Disconnected),
        }
    }
}

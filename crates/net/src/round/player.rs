//! Keeps a player in step with the others: the countdown, the buttons, the pace, the hashes and the timeout.

use std::{collections::VecDeque, time::Duration};

use stackwell_engine::{Buttons, Event, PlayerId, Tick};

use super::{PATIENCE, Round, Stage, WINDOW};
use crate::message::{Checksum, InRound};
use crate::{Cause, Conclusion, Fault};

const COUNTDOWN: Duration = Duration::from_millis(1500);
/// How long a verdict waits for the opponents' last checksums.
const LAST_CHECKSUM_WAIT: Duration = Duration::from_secs(3);
/// A timeout is our own fault if we were asleep or cut off this recently.
const OWN_FAULT_WITHIN: Duration = Duration::from_secs(3);
const CHECKSUM_EVERY: u32 = 60;
const MAX_UNMATCHED_CHECKSUMS: usize = 8;
/// The advantage is averaged over about this many ticks, so that jitter does not change the pace.
const SMOOTHING_TICKS: f32 = 30.0;

#[derive(Default)]
struct Opponent {
    id: PlayerId,
    /// Whether they have agreed to this round. Only the first player keeps track.
    has_accepted: bool,
    /// Whether they have sent their last buttons, in a round that goes on without them.
    has_left: bool,
    /// How many ticks they are ahead of the buttons that they have received.
    lead: i16,
    /// Checksums that are yet to be compared: those that we sent them, and those that they sent us.
    our_checksums: VecDeque<Checksum>,
    their_checksums: VecDeque<Checksum>,
}

#[derive(Default)]
pub(crate) struct PlayerSync {
    seat: PlayerId,
    opponents: Vec<Opponent>,
    /// By player, the buttons that are known from the first unconfirmed tick on.
    unconfirmed: Vec<VecDeque<Buttons>>,
    /// Messages for every opponent.
    pub(crate) outgoing: Vec<InRound>,
    /// When the countdown ends, once that is agreed.
    first_tick: Option<Duration>,
    /// When a tick was last confirmed, or before that, when the round or its play began.
    progress: Duration,
    /// When we ourselves last held the match up, and how.
    lapse: Option<(Duration, Cause)>,
    /// Ticks by which our clock is ahead of the slowest opponent's, smoothed.
    advantage: f32,
}

impl PlayerSync {
    pub(crate) fn new(round: &Round, seat: PlayerId, now: Duration) -> Self {
        let others = round.players().filter(|&id| id != seat);
        Self {
            seat,
            opponents: others.map(|id| Opponent { id, ..Opponent::default() }).collect(),
            unconfirmed: vec![VecDeque::new(); round.players().len()],
            outgoing: if seat == PlayerId::FIRST { Vec::new() } else { vec![InRound::Accept] },
            progress: now,
            ..Self::default()
        }
    }

    /// Whether this player has left a round that goes on without them.
    pub(crate) fn has_left(&self, player: PlayerId) -> bool {
        self.opponents.iter().any(|opponent| opponent.id == player && opponent.has_left)
    }

    pub(crate) fn receive(
        &mut self,
        from: PlayerId,
        message: InRound,
        round: &mut Round,
        now: Duration,
    ) -> Result<(), Fault> {
        // Nobody can be more than a window ahead of the buttons that we have sent.
        let furthest = self.unconfirmed[self.seat].len() + usize::from(round.window);
        let sender = self.opponents.iter_mut().find(|it| it.id == from && !it.has_left);
        let Some(sender) = sender else { return Ok(()) };
        match message {
            InRound::Accept => sender.has_accepted = self.seat == PlayerId::FIRST,
            InRound::Start if from == PlayerId::FIRST && self.first_tick.is_none() => {
                self.count_down(now);
                round.stage = Stage::Countdown(COUNTDOWN);
            }
            InRound::Buttons { held, lead } if self.unconfirmed[from].len() < furthest => {
                self.unconfirmed[from].push_back(held);
                sender.lead = lead;
            }
            InRound::Checksum(checksum) if sender.their_checksums.len() < MAX_UNMATCHED_CHECKSUMS => {
                sender.their_checksums.push_back(checksum);
            }
            // Our own ticks will show the same verdict.
            InRound::End(Conclusion::Played(_)) => sender.has_left = round.outlasts_a_forfeit(),
            InRound::End(conclusion @ Conclusion::Forfeit(loser, _)) if loser == from => {
                sender.has_left = round.outlasts_a_forfeit() && round.has_begun();
                // They gave up before they knew any verdict, so a verdict that we know must not count.
                if !sender.has_left {
                    round.conclude(conclusion);
                }
            }
            InRound::End(conclusion @ Conclusion::Mismatch(_)) => round.conclude(conclusion),
            InRound::End(conclusion) if round.admits(conclusion) => self.break_off(conclusion, round),
            _ => return Err(Fault::Garbled),
        }
        Ok(())
    }

    /// Ends the round, once all that has arrived is confirmed: the verdict may be among it.
    pub(crate) fn break_off(&mut self, conclusion: Conclusion, round: &mut Round) {
        self.confirm(round, &mut |_, _| {});
        self.compare(round);
        round.settle(conclusion);
    }

    /// Moves the round on to its next stage, if the time has come. Who is `connected` to the relay, and
    /// whether we were `asleep` until now, decide whose fault a timeout is.
    pub(crate) fn poll(&mut self, connected: &[PlayerId], asleep: bool, round: &mut Round, now: Duration) {
        if !connected.contains(&self.seat) {
            self.lapse = Some((now, Cause::Disconnected));
        } else if asleep {
            self.lapse = Some((now, Cause::Away));
        }
        if now >= self.progress + PATIENCE {
            return round.settle(self.blame(connected, now));
        }
        if self.seat == PlayerId::FIRST
            && self.first_tick.is_none()
            && self.opponents.iter().all(|opponent| opponent.has_accepted)
        {
            // The others' answers took a round trip, so they will hear of the start in half that time.
            self.count_down(now + ((now - self.progress) / 2).min(WINDOW));
            self.outgoing.push(InRound::Start);
        }
        match self.first_tick {
            Some(first) if now < first => round.stage = Stage::Countdown((first - now).min(COUNTDOWN)),
            Some(_) => round.note_idle(now - self.progress, PATIENCE),
            None => {}
        }
        self.compare(round);
        let is_checked = self.playing().all(|opponent| opponent.our_checksums.is_empty());
        if let Some(verdict) = round.confirmed.verdict()
            && (is_checked || now >= self.progress + LAST_CHECKSUM_WAIT)
        {
            round.conclude(Conclusion::Played(verdict));
        }
    }

    fn count_down(&mut self, from: Duration) {
        self.first_tick = Some(from + COUNTDOWN);
        self.progress = from + COUNTDOWN;
    }

    /// A player who is ahead runs up to a tenth slower, until nobody has to guess more than the others.
    pub(crate) fn tick_length(&self, round: &Round) -> Duration {
        let slowing = ((self.advantage - 1.0) / 100.0).clamp(0.0, 0.1);
        round.period.mul_f64(1.0 + f64::from(slowing))
    }

    pub(crate) fn wants_buttons(&self, round: &Round) -> bool {
        self.may_run(round) && round.prediction.as_ref().is_some_and(|prediction| prediction.will_step())
    }

    /// Confirms what has arrived, runs one more tick unless that is too far ahead, and guesses the present.
    pub(crate) fn step(
        &mut self,
        held: Buttons,
        round: &mut Round,
        now: Duration,
        listen: &mut dyn FnMut(PlayerId, Event),
    ) {
        let held = if self.wants_buttons(round) { held } else { Buttons::NONE };
        let before = round.confirmed.tick();
        self.confirm(round, listen);
        if round.confirmed.tick() > before {
            self.progress = now;
        }
        let runs = self.may_run(round);
        let Some(prediction) = &mut round.prediction else { return };
        if runs {
            prediction.step(held, listen);
            self.unconfirmed[self.seat].push_back(held);
            self.outgoing.push(InRound::Buttons { held, lead: self.lead() });
        }
        prediction.guess(&round.confirmed, &self.unconfirmed);
        let slowest = self.playing().map(|opponent| opponent.lead).min().unwrap_or(0);
        let advantage = (f32::from(self.lead()) - f32::from(slowest)) / 2.0;
        self.advantage += (advantage - self.advantage) / SMOOTHING_TICKS;
    }

    fn playing(&self) -> impl Iterator<Item = &Opponent> {
        self.opponents.iter().filter(|opponent| !opponent.has_left)
    }

    /// How many ticks we are ahead of the opponent whose buttons are latest.
    fn lead(&self) -> i16 {
        let known = |player: PlayerId| self.unconfirmed[player].len() as i16;
        self.playing().map(|opponent| known(self.seat) - known(opponent.id)).max().unwrap_or(0)
    }

    fn may_run(&self, round: &Round) -> bool {
        !round.confirmed.is_over() && self.lead() < round.window.into()
    }

    /// Confirms every tick that we have run and that all buttons have come for.
    fn confirm(&mut self, round: &mut Round, listen: &mut dyn FnMut(PlayerId, Event)) {
        let is_awaited = |this: &Self, it: PlayerId| this.unconfirmed[it].is_empty() && !this.has_left(it);
        while !round.confirmed.is_over() && !round.players().any(|player| is_awaited(self, player)) {
            // Everyone has the same buttons from a player who left, and so retires them on the same tick.
            let leavers: Vec<_> = round.players().filter(|&it| self.unconfirmed[it].is_empty()).collect();
            let held: Vec<_> =
                self.unconfirmed.iter_mut().map(|known| known.pop_front().unwrap_or_default()).collect();
            round.confirm(&held, &leavers, listen);
            if round.confirmed.tick().0.is_multiple_of(CHECKSUM_EVERY) || round.confirmed.is_over() {
                let checksum = round.checksum();
                self.opponents.iter_mut().for_each(|it| it.our_checksums.push_back(checksum.clone()));
                self.outgoing.push(InRound::Checksum(checksum));
            }
        }
    }

    fn compare(&mut self, round: &mut Round) {
        for Opponent { our_checksums: ours, their_checksums: theirs, .. } in &mut self.opponents {
            let count = ours.len().min(theirs.len());
            if let Some((a, b)) = ours.drain(..count).zip(theirs.drain(..count)).find(|(a, b)| a != b) {
                round.conclude(Conclusion::Mismatch(Tick::min(a.tick, b.tick)));
            }
        }
    }

    /// Who loses a round that has timed out: we do if we lapsed lately, and otherwise whoever is awaited.
    fn blame(&self, connected: &[PlayerId], now: Duration) -> Conclusion {
        if let Some((_, cause)) = self.lapse.filter(|&(at, _)| now < at + OWN_FAULT_WITHIN) {
            return Conclusion::Forfeit(self.seat, cause);
        }
        let is_connected = |player| connected.contains(&player);
        let awaited = self
            .playing()
            .min_by_key(|it| (self.unconfirmed[it.id].len(), it.has_accepted, is_connected(it.id)));
        let loser = awaited.map_or(self.seat, |opponent| opponent.id);
        Conclusion::Forfeit(loser, if is_connected(loser) { Cause::Away } else { Cause::Disconnected })
    }
}

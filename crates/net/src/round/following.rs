//! Plays a round's record: at once for a player, and for a watcher a moment late, so that it runs smoothly.

use std::time::Duration;

use stackwell_engine::{Buttons, Event, PlayerId, Tick};

use super::{COUNTDOWN, PATIENCE, Prediction, Round, Stage};
use crate::Conclusion;
use crate::state::{Presence, Record, State};

/// How far a watcher keeps behind the newest settled tick.
const BUFFER: Duration = Duration::from_millis(300);
/// A watcher who is further behind than this, as on coming late, skips ahead without a sound.
const SKIP_BEYOND: Duration = Duration::from_secs(2);
/// The most ticks skipped in one poll, so that the picture never freezes.
const MAX_SKIP: u32 = 5000;
/// A shorter hold-up is not worth a notice.
const NOTICE_AFTER: Duration = Duration::from_secs(1);
const CHECK_EVERY: u32 = 60;

impl Round {
    /// Moves on to the next stage if the time has come. `state` is the room's, if we have it.
    pub(crate) fn poll(&mut self, record: &Record, state: Option<&State>, listened: Duration, now: Duration) {
        if record.has_begun() {
            self.first_tick = self.first_tick.min(now);
        }
        let listened = listened.min(now.saturating_sub(self.first_tick));
        let is_moving = self.idle.0 != record.settled();
        self.idle = (record.settled(), if is_moving { Duration::ZERO } else { self.idle.1 + listened });
        self.keep_time(record, state.is_some(), is_moving, listened);
        if self.conclusion().is_some() {
            return;
        }
        self.note_who_is_missed(record, state.is_some());
        let is_caught_up = self.keep_up(record);
        self.conclude_if_over(record, state);
        let waited = if state.is_some() { self.duties.waited(record, self.member) } else { None };
        self.stage = match self.stage {
            Stage::Over(_) => return,
            _ if now < self.first_tick => Stage::Countdown((self.first_tick - now).min(COUNTDOWN)),
            Stage::Starting if !is_caught_up => Stage::Starting,
            _ if self.idle.1 > NOTICE_AFTER + self.period && !self.confirmed.is_over() => {
                Stage::Waiting(PATIENCE.saturating_sub(waited.unwrap_or(self.idle.1)))
            }
            _ => Stage::Playing,
        };
    }

    /// Notes that the record has been replaced by another member's.
    pub(crate) fn catch_up(&mut self) {
        self.agreed.0 = 0;
        self.duties.reconnect();
        self.prediction.iter_mut().for_each(Prediction::send_again);
    }

    fn note_who_is_missed(&mut self, record: &Record, is_current: bool) {
        self.awaited.clear();
        self.absent.clear();
        for party in &record.parties {
            let seats = record.seats_of(party.id).filter(|&player| record.entrants[player].is_open);
            let is_missed = match record.is_suspended() {
                true => party.presence == Presence::Apart,
                false => record.is_held_up_by(party),
            };
            if party.is_excused {
                self.absent.extend(seats);
            } else if is_missed && is_current && party.id != self.member {
                self.awaited.extend(seats);
            }
        }
    }

    /// Begins or stops playing as the record says, and skips a long backlog. Returns whether none is left.
    fn keep_up(&mut self, record: &Record) -> bool {
        let plays = record.party(self.member).is_some_and(|party| !party.is_excused);
        let pressed = record.ahead(self.member).filter(|_| plays).map(|ahead| record.settled() + ahead);
        self.prediction.take_if(|it| pressed.is_none_or(|pressed| pressed > it.tick));
        let until = match (pressed, &self.prediction) {
            (Some(_), None) => record.settled(),
            _ if self.backlog(record) > SKIP_BEYOND => {
                record.settled().back(BUFFER.div_duration_f32(self.period) as u32)
            }
            _ => self.confirmed.tick(),
        };
        self.confirm(record, until.min(self.confirmed.tick() + MAX_SKIP), &mut |_, _| {});
        let is_there = self.confirmed.tick() == record.settled() && self.conclusion().is_none();
        if let (Some(pressed), None, true) = (pressed, &self.prediction, is_there) {
            self.prediction = Some(Prediction::new(&self.confirmed, record, self.member, pressed));
            self.told = self.told.max(pressed);
        }
        self.confirmed.tick() >= until || self.confirmed.is_over()
    }

    fn backlog(&self, record: &Record) -> Duration {
        self.period * record.settled().since(self.confirmed.tick())
    }

    /// A watcher's pace is from three quarters with no ticks in hand, to half as fast again with a long backlog.
    pub(crate) fn tick_length(&self, record: &Record) -> Duration {
        if let Some(prediction) = &self.prediction {
            return self.period.mul_f64(1.0 + f64::from(prediction.slowing()));
        }
        let fullness = self.backlog(record).div_duration_f32(BUFFER);
        let fullness = if record.ending.is_some() { fullness.max(1.0) } else { fullness };
        self.period.div_f32((0.75 + fullness / 4.0).min(1.5))
    }

    pub(crate) fn reads(&self, player: PlayerId, record: &Record) -> bool {
        !self.confirmed.is_over() && self.prediction.as_ref().is_some_and(|it| it.reads(player, record))
    }

    pub(crate) fn step(
        &mut self,
        held: &[Buttons],
        record: &Record,
        listen: &mut dyn FnMut(PlayerId, Event),
    ) {
        let until = self.prediction.as_ref().map_or(self.confirmed.tick() + 1, |it| it.tick);
        self.confirm(record, until, listen);
        if let Some(prediction) = &mut self.prediction {
            prediction.step(held, &self.confirmed, record, listen);
            self.told = self.told.max(prediction.tick);
        }
    }

    /// Plays what is settled, as far as `until`. Our own events are left out if they have been told.
    pub(super) fn confirm(&mut self, record: &Record, until: Tick, listen: &mut dyn FnMut(PlayerId, Event)) {
        match self.is_within(record) {
            Some(true) => {}
            Some(false) => return,
            None => return self.conclude(Conclusion::Unknown),
        }
        loop {
            let tick = self.confirmed.tick();
            while let Some(&departure) =
                record.departures.get(self.departures.len()).filter(|it| it.tick == tick)
            {
                let forfeits = self.confirmed.is_playing(departure.player);
                self.departures.push((departure, forfeits && self.confirmed.retire(departure.player)));
            }
            if tick >= until.min(record.settled()) || self.confirmed.is_over() {
                break;
            }
            let held = &record.held[self.held.len()..][..self.seats.len()];
            self.held.extend(held);
            self.confirmed.step(held, &mut |player, event| {
                if tick >= self.told || self.seats[player].0.id.owner != self.member {
                    listen(player, event);
                }
            });
            if self.confirmed.tick().0.is_multiple_of(CHECK_EVERY) {
                self.hashes.push((self.confirmed.tick(), self.hash()));
                self.duties.checks.extend(self.hashes.last().filter(|_| self.prediction.is_some()));
            }
        }
        self.agreed.0 = self.held.len();
    }

    /// Whether the record has all that we have played; None if it never can. A watcher may have been sent ticks
    /// that a dying relay gave to no player, and the round may have gone another way.
    fn is_within(&mut self, record: &Record) -> Option<bool> {
        let common = self.held.len().min(record.held.len());
        let from = if self.agreed.1 == record.term { self.agreed.0.min(common) } else { 0 };
        self.agreed = (common, record.term);
        let played = self.departures.len();
        let is_same = self.held[from..common] == record.held[from..common]
            && self.departures.iter().zip(&record.departures).all(|(ours, theirs)| ours.0 == *theirs)
            && record.departures.get(played).is_none_or(|next| next.tick >= self.confirmed.tick())
            && self.departures.get(record.departures.len()).is_none_or(|it| it.0.tick >= record.settled());
        is_same.then_some(common == self.held.len() && played <= record.departures.len())
    }

    /// A hash of the confirmed games and places.
    pub(super) fn hash(&self) -> u64 {
        let places = self.confirmed.placings().iter().map(|place| place.map_or(0, u64::from));
        let figures = self.confirmed.views().map(|view| view.digest()).chain(places);
        figures.fold(self.confirmed.tick().0.into(), |all, it| {
            (all ^ it).wrapping_mul(0x0100_0000_01b3).rotate_left(29)
        })
    }
}

//! How a room begins, runs and ends its rounds.

use std::time::Duration;

use stackwell_engine::{Buttons, Event, PlayerId};

use super::{News, Room};
use crate::Round;
use crate::message::Say;
use crate::state::Record;

impl Room {
    /// The round in play, or the last one.
    pub fn round(&self) -> Option<&Round> {
        self.round.as_ref()
    }

    /// The time to the next tick, while ticks should run: not in the lobby, the countdown or after the end.
    pub fn tick_length(&self) -> Option<Duration> {
        self.running().map(|(round, record)| round.tick_length(record))
    }

    /// Whether the next [`Room::step`] will read this player's buttons.
    pub fn reads(&self, player: PlayerId) -> bool {
        self.running().is_some_and(|(round, record)| round.reads(player, record))
    }

    /// Runs one tick, unless we are too far ahead of the others. `held` has an entry for each player, of which
    /// only ours are read. `listen` is told each event once: ours at once, and the others' when they are confirmed.
    pub fn step(&mut self, held: &[Buttons], listen: &mut dyn FnMut(PlayerId, Event)) {
        if let Some((round, record)) = self.round.as_mut().zip(self.replica.record())
            && round.is_of(record)
            && round.is_running()
        {
            round.step(held, record, listen);
            self.tell_of_end();
        }
    }

    /// Gives up our own seat in the round in play, which we go on watching.
    pub fn resign(&mut self) {
        self.round.iter_mut().for_each(Round::resign);
        self.flush();
    }

    fn running(&self) -> Option<(&Round, &Record)> {
        let both = self.round.as_ref().zip(self.replica.record());
        both.filter(|(round, record)| round.is_of(record) && round.is_running())
    }

    /// Follows the state from one round to the next. Returns false if the caller must first hear of an end.
    pub(super) fn turn_round(&mut self) -> bool {
        let displaced = self.replica.state.displaced.take();
        let Some(record) = self.replica.record() else { return true };
        if self.round.as_ref().is_some_and(|round| round.is_of(record)) {
            return true;
        }
        if let Some(round) = &mut self.round {
            let last = displaced.as_ref().filter(|it| round.is_of(it));
            round.finish(last);
        }
        if self.is_in_round || self.news.contains(&News::Ended) {
            self.tell_of_end();
            return false;
        }
        if record.ending.is_none() {
            // The round began when the relay passed on the last agreement, which was half a ping ago.
            let began = self.now.saturating_sub(self.link.round_trip.unwrap_or_default() / 2);
            self.round = Some(Round::new(record, self.pass.id, began));
            self.is_in_round = true;
            self.news.push(News::Began);
        }
        true
    }

    /// `listened` is how long we have been awake since the last poll.
    pub(super) fn poll_round(&mut self, listened: Duration) {
        let state = (self.is_current() && self.replica.has_told_all()).then_some(&self.replica.state);
        if let Some((round, record)) = self.round.as_mut().zip(self.replica.record())
            && round.is_of(record)
        {
            round.poll(record, state, listened, self.now);
            if self.link.is_closed() && self.replica.inbox.is_empty() {
                round.finish(Some(record));
            }
        }
        self.tell_of_end();
    }

    fn tell_of_end(&mut self) {
        if self.is_in_round && self.round.as_ref().is_some_and(|round| round.conclusion().is_some()) {
            self.is_in_round = false;
            self.news.push(News::Ended);
        }
    }

    pub(super) fn send_moves(&mut self) {
        let may_speak = self.replica.has_told_all() && !self.replica.outbox.is_backed_up();
        let state = &self.replica.state;
        if let Some((round, record)) = self.round.as_mut().zip(state.record.as_ref())
            && round.is_of(record)
            && may_speak
        {
            let moves = round.moves(record, state, self.now);
            if !moves.is_empty() {
                self.replica.outbox.say(Say::Moves(record.id, moves));
            }
        }
    }

    /// Drops out of the round in play, so that it does not need us again.
    pub(super) fn quit_round(&mut self) {
        self.round.iter_mut().for_each(Round::quit);
        self.flush();
    }
}

//! How a room begins, runs and ends its rounds.

use std::time::Duration;

use stackwell_engine::Verdict;

use super::{Connection, Listener, Peer, Room};
use crate::{
    Cause, Conclusion, Fault, Profile, Round,
    message::{InRound, Message},
    profile::Card,
    round::{Duel, Playback, Standing},
};

/// One player's telling may be this many rounds behind the other's.
const ROUNDS_REMEMBERED: usize = 16;

pub(super) enum Driver {
    Duel(Box<Duel>),
    Playback(Playback),
}

impl Driver {
    pub(super) fn next_tick(&self) -> Duration {
        match self {
            Self::Duel(duel) => duel.next_tick(),
            Self::Playback(playback) => playback.next_tick(),
        }
    }
}

impl Room {
    pub(super) fn begin_if_ready(&mut self, listener: &mut dyn Listener) {
        if self.seat() == Some(0)
            && let Some(revision) = self.ready_for
            && self.player(1).is_some_and(|guest| guest.ready && guest.connected)
        {
            let (round, seed) = (self.random.u32(..), self.random.u32(..));
            self.tell_opponent(&Message::Begin { round, seed, revision, tally: self.tally });
            self.begin(round, seed, listener);
        }
    }

    pub(super) fn answer_begin(
        &mut self,
        round: u32,
        seed: u32,
        revision: u32,
        tally: [u32; 2],
        listener: &mut dyn Listener,
    ) {
        if self.ready_for.is_some() && revision == self.revision {
            self.tally = tally;
            self.begin(round, seed, listener);
        } else {
            self.tell_opponent(&Message::Round(round, InRound::Decline));
        }
    }

    fn begin(&mut self, id: u32, seed: u32, listener: &mut dyn Listener) {
        let (Some(seat), Some(first), Some(second)) = (self.seat(), self.player(0), self.player(1)) else {
            return;
        };
        let round = Round::new(id, seed, [first.profile.clone(), second.profile.clone()], Some(seat));
        self.driver = Some(Driver::Duel(Box::new(Duel::new(&round, seat, self.now))));
        self.ready_for = None;
        listener.began(self.round.insert(round));
    }

    pub(super) fn watch(
        &mut self,
        id: u32,
        seed: u32,
        [first, second]: [Card; 2],
        listener: &mut dyn Listener,
    ) -> Result<(), Fault> {
        if !self.shown.contains(&id) {
            let round = Round::new(id, seed, [Profile::check(first)?, Profile::check(second)?], None);
            self.break_off(Conclusion::Unseen, listener);
            self.shown.insert(0, id);
            self.shown.truncate(ROUNDS_REMEMBERED);
            self.driver = Some(Driver::Playback(Playback::new(self.now)));
            listener.began(self.round.insert(round));
        }
        Ok(())
    }

    pub(super) fn hear_in_round(
        &mut self,
        id: u32,
        message: InRound,
        listener: &mut dyn Listener,
    ) -> Result<(), Fault> {
        let Some(round) = self.round.as_mut().filter(|round| round.id == id) else { return Ok(()) };
        match (&mut self.driver, message) {
            (Some(Driver::Duel(_)), InRound::Decline) if !round.has_begun() => {
                (self.round, self.driver) = (None, None);
            }
            (Some(Driver::Duel(duel)), message) => duel.receive(message, round)?,
            (Some(Driver::Playback(playback)), message) => playback.receive(message, round, self.now)?,
            (None, _) => {}
        }
        if self.round.as_ref().is_some_and(|round| round.conclusion().is_some()) {
            self.report(listener);
        }
        Ok(())
    }

    pub(super) fn run_round(&mut self, asleep: bool, listener: &mut dyn Listener) {
        let standing = Standing {
            now: self.now,
            asleep,
            connected: self.link.is_open(),
            opponent_connected: self.opponent().is_some_and(Peer::is_connected),
        };
        match (&mut self.driver, &mut self.round) {
            _ if matches!(self.link.state, Connection::Closed(_)) => {
                self.break_off(self.own_forfeit(Cause::Disconnected), listener);
            }
            (Some(Driver::Duel(duel)), Some(round)) => duel.advance(standing, round, listener),
            (Some(Driver::Playback(playback)), Some(round)) => playback.advance(self.now, round, listener),
            _ => {}
        }
        self.report(listener);
    }

    /// Ends the round in play, if there is one. A spectator goes by what the players said.
    pub(super) fn break_off(&mut self, conclusion: Conclusion, listener: &mut dyn Listener) {
        match (&mut self.driver, &mut self.round) {
            (Some(Driver::Duel(duel)), Some(round)) => duel.break_off(conclusion, round),
            (Some(Driver::Playback(playback)), Some(round)) => playback.finish(round),
            _ => {}
        }
        self.report(listener);
    }

    /// Sends what the round has for the opponent, and tells everyone once it is over.
    fn report(&mut self, listener: &mut dyn Listener) {
        let (Some(driver), Some(round)) = (&mut self.driver, &self.round) else { return };
        let (id, conclusion) = (round.id, round.conclusion());
        if conclusion.is_some() {
            listener.ended(round);
        }
        if let Driver::Duel(duel) = driver {
            let messages: Vec<_> = duel.outgoing().chain(conclusion.map(InRound::End)).collect();
            messages.into_iter().for_each(|message| self.tell_opponent(&Message::Round(id, message)));
            if let Some(Verdict::Winner(winner)) = conclusion.and_then(Conclusion::verdict) {
                self.tally[winner] = self.tally[winner].saturating_add(1);
            }
        }
        self.driver.take_if(|_| conclusion.is_some());
    }

    fn tell_opponent(&mut self, message: &Message) {
        if let Some(peer) = self.peers.iter_mut().find(|peer| peer.seat().is_some()) {
            peer.channel.send(message);
        }
    }
}

//! How a room begins, runs and ends its rounds.

use std::time::Duration;

use stackwell_engine::{Buttons, Event, PlayerId, Verdict};

use super::{Connection, News, Room};
use crate::message::{InRound, Message};
use crate::profile::RawProfile;
use crate::round::{PlayerSync, SpectatorSync};
use crate::{Cause, Conclusion, Fault, Profile, Round};

/// How many rounds a spectator remembers, since one player's feed may be several behind another's.
const ROUNDS_REMEMBERED: usize = 16;

/// What keeps the round in play in step with the other members.
pub(super) enum Driver {
    Player(PlayerSync),
    Spectator(SpectatorSync),
}

impl Room {
    /// The time to the next tick, while ticks should run: not in the lobby, the countdown or after the end.
    pub fn tick_length(&self) -> Option<Duration> {
        let round = self.round.as_ref().filter(|round| round.is_running())?;
        Some(match self.driver.as_ref()? {
            Driver::Player(sync) => sync.tick_length(round),
            Driver::Spectator(sync) => sync.tick_length(round),
        })
    }

    /// Our player, if the next [`Room::step`] will step our game. Otherwise it ignores its buttons.
    pub fn wants_buttons(&self) -> Option<PlayerId> {
        let (Some(Driver::Player(sync)), Some(round)) = (&self.driver, &self.round) else { return None };
        round.seat().filter(|_| round.is_running() && sync.wants_buttons(round))
    }

    /// Runs one tick, unless we are too far ahead of another player. `listen` is told each event once: ours
    /// at once, and the others' when they are confirmed.
    pub fn step(&mut self, held: Buttons, listen: &mut dyn FnMut(PlayerId, Event)) {
        match (&mut self.driver, self.round.as_mut().filter(|round| round.is_running())) {
            (Some(Driver::Player(sync)), Some(round)) => sync.step(held, round, self.now, listen),
            (Some(Driver::Spectator(sync)), Some(round)) => _ = sync.step(round, listen),
            _ => {}
        }
        self.report();
    }

    pub(super) fn begin_if_ready(&mut self) {
        if self.seat() == Some(PlayerId::FIRST)
            && self.players().filter(|(_, it)| it.ready && it.connected).count() == self.link.seats
            && let Some(revisions) = self.revisions()
        {
            let round = self.random.u32(..);
            let seed = self.random.u32(..);
            self.begin(round, seed);
            self.tell_players(&Message::Begin { round, seed, revisions, wins: self.wins.clone() });
        }
    }

    /// Begins a round. Every seat must be filled.
    pub(super) fn begin(&mut self, id: u32, seed: u32) {
        let Some(seat) = self.seat() else { return };
        let profiles = self.players().map(|(_, seated)| seated.profile.clone()).collect();
        let round = self.round.insert(Round::new(id, seed, profiles, Some(seat)));
        self.driver = Some(Driver::Player(PlayerSync::new(round, seat, self.now)));
        self.is_ready = false;
        self.news.push(News::Began);
    }

    /// Queues a round that a player shows to us as a spectator, unless another player already has.
    pub(super) fn watch(&mut self, id: u32, seed: u32, profiles: Vec<RawProfile>) -> Result<(), Fault> {
        if !self.shown.contains(&id) {
            let profiles = profiles.into_iter().map(Profile::check).collect::<Result<_, _>>()?;
            self.upcoming.insert(0, (Round::new(id, seed, profiles, None), SpectatorSync::new(self.now)));
            self.upcoming.truncate(ROUNDS_REMEMBERED);
            self.shown.insert(0, id);
            self.shown.truncate(ROUNDS_REMEMBERED);
        }
        Ok(())
    }

    /// Moves a spectator on to the next round. The poll that tells of an end still has the round that ended.
    pub(super) fn watch_next(&mut self) {
        if !self.upcoming.is_empty() {
            self.break_off(Conclusion::Unseen);
        }
        if !self.news.contains(&News::Ended)
            && let Some((round, sync)) = self.upcoming.pop()
        {
            self.round = Some(round);
            self.driver = Some(Driver::Spectator(sync));
            self.news.push(News::Began);
        }
    }

    pub(super) fn hear_in_round(&mut self, from: PlayerId, id: u32, message: InRound) -> Result<(), Fault> {
        if let Some((round, sync)) = self.upcoming.iter_mut().find(|(round, _)| round.id == id) {
            return sync.receive(from, message, round, self.now);
        }
        let Some(round) = self.round.as_mut().filter(|round| round.id == id) else { return Ok(()) };
        match (&mut self.driver, message) {
            (Some(Driver::Player(_)), InRound::Decline) if !round.has_begun() => {
                self.round = None;
                self.driver = None;
                self.news.retain(|news| *news != News::Began);
                // A player who had not yet heard of the round missed the first refusal.
                self.tell_players(&Message::Round(id, InRound::Decline));
            }
            (Some(Driver::Player(sync)), message) => sync.receive(from, message, round, self.now)?,
            (Some(Driver::Spectator(sync)), message) => sync.receive(from, message, round, self.now)?,
            (None, _) => {}
        }
        self.report();
        Ok(())
    }

    pub(super) fn poll_round(&mut self, asleep: bool) {
        let connected: Vec<_> =
            self.players().filter(|(_, it)| it.connected).map(|(player, _)| player).collect();
        match (&mut self.driver, &mut self.round) {
            _ if matches!(self.link.state, Connection::Closed(_)) => {
                self.break_off(self.own_forfeit(Cause::Disconnected));
            }
            (Some(Driver::Player(sync)), Some(round)) => sync.poll(&connected, asleep, round, self.now),
            (Some(Driver::Spectator(sync)), Some(round)) => sync.poll(round, self.now),
            _ => {}
        }
        self.report();
    }

    /// Ends the round in play, if there is one. A spectator goes by what the players said.
    pub(super) fn break_off(&mut self, conclusion: Conclusion) {
        match (&mut self.driver, &mut self.round) {
            (Some(Driver::Player(sync)), Some(round)) => sync.break_off(conclusion, round),
            (Some(Driver::Spectator(sync)), Some(round)) => sync.finish(round),
            _ => {}
        }
        self.report();
    }

    /// Queues what the round has for the other players, and tells everyone once it is over.
    fn report(&mut self) {
        let (Some(driver), Some(round)) = (&mut self.driver, &self.round) else { return };
        let id = round.id;
        let conclusion = round.conclusion();
        if let Driver::Player(sync) = driver {
            if let Some(Verdict::Winner(winner)) = conclusion.and_then(|_| round.verdict()) {
                self.wins.resize(self.link.seats, 0);
                self.wins[winner] = self.wins[winner].saturating_add(1);
            }
            sync.outgoing.extend(conclusion.map(InRound::End));
            for message in std::mem::take(&mut sync.outgoing) {
                self.tell_players(&Message::Round(id, message));
            }
        }
        if conclusion.is_some() {
            self.driver = None;
            self.news.push(News::Ended);
        }
    }

    pub(super) fn tell_players(&mut self, message: &Message) {
        let players = self.peers.iter_mut().filter(|peer| peer.member.seat.is_some());
        players.for_each(|peer| peer.channel.send(message));
    }
}

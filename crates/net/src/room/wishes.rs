//! Our changes to the lobby, which show at once and are kept until the room has heard them.

use std::time::Duration;

use super::{News, Room};
use crate::Fault;
use crate::message::{MAX_WISHES, Say, Wish};
use crate::parcel::Outbox;
use crate::profile::Brought;
use crate::state::{Lobby, PERSON, SeatId};
use crate::wire::PLACE_KEPT;

#[derive(Default)]
pub(super) struct Wishes {
    /// The room's lobby, as it will be once `pending` has been granted.
    pub(super) lobby: Lobby,
    pending: Vec<Wish>,
    /// How many of those are on their way, under the number `serial`. The rest wait for the echo.
    sent: usize,
    serial: u32,
    /// The members who are cut off, and since when.
    missing: Vec<(u32, Duration)>,
}

impl Wishes {
    pub(super) fn are_granted(&self) -> bool {
        self.pending.is_empty()
    }

    pub(super) fn send(&mut self, outbox: &mut Outbox) {
        if self.sent == 0 && !self.pending.is_empty() {
            self.sent = self.pending.len().min(MAX_WISHES);
            self.serial = self.serial.wrapping_add(1);
            outbox.say(Say::Wishes(self.serial, self.pending[..self.sent].to_vec()));
        }
    }
}

impl Room {
    pub(super) fn wish(&mut self, wish: Wish) {
        let Wishes { pending, sent, .. } = &mut self.wishes;
        // A key that is held down makes many changes, of which only the last matters.
        let is_outdated = match (pending[*sent..].last(), &wish) {
            (Some(Wish::Sit { slot: old, .. }), Wish::Sit { slot, .. }) => old == slot,
            (Some(Wish::Settings(_)), Wish::Settings(_)) => true,
            _ => false,
        };
        pending.truncate(pending.len() - usize::from(is_outdated));
        pending.push(wish);
        self.refresh();
    }

    /// Works out the lobby that is shown.
    pub(super) fn refresh(&mut self) {
        let state = &self.replica.state;
        self.wishes.lobby.clone_from(&state.lobby);
        for wish in &self.wishes.pending {
            // Our own wishes were checked as they were made.
            let _ = self.wishes.lobby.grant(self.pass.id, wish.clone(), &state.roster);
        }
    }

    pub(super) fn hear_echo(&mut self, serial: u32) {
        if serial == self.wishes.serial {
            let lobby = &self.replica.state.lobby;
            let lacks = |slot| lobby.position(SeatId { owner: self.pass.id, slot }).is_none();
            let mut heard = self.wishes.pending.drain(..std::mem::take(&mut self.wishes.sent));
            if heard.any(|wish| matches!(wish, Wish::Sit { slot, .. } if lacks(slot)))
                && !lobby.has_free_seat()
            {
                self.news.push(News::Warned(Fault::NoSeat));
            }
        }
        self.refresh();
    }

    pub(super) fn enter(&self) -> Wish {
        Wish::Enter { name: self.profile.name().into(), is_maker: self.pass.is_maker }
    }

    pub(super) fn sit(&self) -> Wish {
        Wish::Sit { slot: PERSON, profile: Brought::boxed(self.profile.clone()), cpu: None }
    }

    /// What a room that has forgotten us must be told, beyond our name and our own game.
    pub(super) fn belongings(&self) -> Vec<Wish> {
        let lobby = &self.wishes.lobby;
        let mut wishes = Vec::from_iter(self.is_host().then(|| Wish::Settings(lobby.settings.clone())));
        for seat in lobby.seats.iter().filter(|seat| seat.id.owner == self.pass.id) {
            if seat.cpu.is_some() {
                let profile = Brought::boxed(seat.profile.clone());
                wishes.push(Wish::Sit { slot: seat.id.slot, profile, cpu: seat.cpu.clone() });
            }
            wishes.push(Wish::Side(seat.id, seat.side));
        }
        wishes
    }

    /// Tells the room whatever the state that we have just got lacks of us.
    pub(super) fn arrive(&mut self) {
        let (lobby, pass) = (&self.replica.state.lobby, self.pass());
        let is_known = lobby.member(pass.id).is_some();
        let is_seated = lobby.position(SeatId { owner: pass.id, slot: PERSON }).is_some();
        let mut wishes = vec![self.enter()];
        if is_known {
            wishes.extend((is_seated && !self.has_arrived).then(|| self.sit()));
        } else {
            wishes.extend(pass.plays.then(|| self.sit()).into_iter().chain(pass.belongings));
        }
        let agreed = self.wishes.lobby.member(pass.id).and_then(|it| it.ready).filter(|_| is_known);
        wishes.append(&mut self.wishes.pending);
        wishes.push(Wish::Ready(agreed));
        self.wishes = Wishes { pending: wishes, serial: self.wishes.serial, ..Wishes::default() };
        self.has_arrived = true;
        self.round.iter_mut().for_each(|round| round.catch_up());
        self.refresh();
    }

    /// Tells the others our ping, and frees the seats of those who have been cut off for too long.
    pub(super) fn keep_house(&mut self) {
        if !self.is_current() || !self.wishes.are_granted() {
            return;
        }
        let (state, missing) = (&self.replica.state, &self.wishes.missing);
        let since = |id| missing.iter().find(|it| it.0 == id).map_or(self.now, |it| it.1);
        let cut_off = state.lobby.members.iter().filter(|member| state.connected(member.id).is_none());
        self.wishes.missing = cut_off.map(|member| (member.id, since(member.id))).collect();
        let overdue = self.wishes.missing.iter().find(|it| it.1 + PLACE_KEPT <= self.now);
        let millis = self.link.round_trip.map(|it| it.as_millis().try_into().unwrap_or(u16::MAX));
        let is_news = |&millis: &u16| {
            let own = state.lobby.member(self.pass.id);
            own.is_some_and(|own| own.ping_millis.is_none_or(|told| told.abs_diff(millis) > told / 8 + 2))
        };
        if let Some(wish) = overdue.map(|it| Wish::Forget(it.0)).or(millis.filter(is_news).map(Wish::Ping)) {
            self.wish(wish);
        }
    }
}

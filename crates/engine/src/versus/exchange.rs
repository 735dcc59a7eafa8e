//! Attacks on their way between wells.
//!
//! Whatever reaches a game from outside goes through its seat's ring, and so takes the whole time to travel.
//! That is what lets [`Match::step_ahead`] play one game before the others' buttons are known.

use super::{Contest, Match, Targeting};
use crate::game::Attack;
use crate::{Buttons, Event, Game, PlayerId, Tick};

/// The parts of a row in which fractions are carried over: percents, quarters, and shares among up to seven.
const PARTS: u64 = 100 * 4 * 420;
/// The rows that `defence` adds, by the number of attackers.
const DEFENCE: [u32; 7] = [0, 0, 1, 3, 5, 7, 9];
/// Seconds between the waves of `pressure`, and the waves after which each brings a row more.
const WAVE_SECONDS: u64 = 5;
const WAVES_A_STEP: u64 = 6;

/// What reaches one player on one tick.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Arrival {
    attack: Attack,
    /// The index of the last rival who added to it.
    from: Option<u8>,
}

pub(super) type Ring = [Arrival; Match::MAX_TRAVEL as usize + 1];

fn slot(tick: Tick) -> usize {
    tick.0 as usize % (usize::from(Match::MAX_TRAVEL) + 1)
}

impl Match {
    /// The garbage that is on its way to this player and not yet waiting, in that game's units.
    pub fn in_flight(&self, player: PlayerId) -> u32 {
        self.seats[player].in_flight.iter().map(|it| u32::from(it.attack.rows)).sum()
    }

    /// The moment at which [`Terms::pressure`](super::Terms::pressure) begins, if it ever does.
    pub fn pressure_begins(&self) -> Option<Tick> {
        let seconds = self.terms.pressure.filter(|_| self.travel().is_some())?;
        Some(Tick(self.rate.of(seconds.into()).try_into().unwrap_or(u32::MAX)))
    }

    /// Plays the tick that begins at `tick` on a copy of one player's game, exactly as this match will,
    /// whatever the others do until then. `tick` must be no earlier than [`Match::tick`] and, for garbage,
    /// less than the time of travel after it.
    pub fn step_ahead(
        &self,
        player: PlayerId,
        game: &mut Game,
        tick: Tick,
        held: Buttons,
        listen: &mut dyn FnMut(Event),
    ) {
        if self.steps_on(player, tick) {
            game.step(self.setup(player), held, listen);
        }
        game.take_attack(self.setup(player), self.seats[player].in_flight[slot(tick)].attack);
    }

    fn travel(&self) -> Option<u32> {
        match self.contest {
            Some(Contest::Garbage { travel }) => Some(travel.min(Self::MAX_TRAVEL).into()),
            _ => None,
        }
    }

    /// The units of this player's garbage that are worth a row.
    pub(super) fn per_row(&self, player: PlayerId) -> u32 {
        self.setup(player).rules().spec().garbage.per_row.into()
    }

    /// Sends off what each game has `sent` on this tick, and hands each game what has arrived.
    pub(super) fn exchange(&mut self, sent: &[u16]) {
        let Some(travel) = self.travel() else { return };
        let due = slot(self.tick + travel);
        for player in self.players() {
            if sent[player] > 0 {
                self.launch(player, sent[player], due);
            }
            if self.game(player).chain.is_attacking && self.is_playing(player) {
                self.targets(player).for_each(|it| self.seats[it].in_flight[due].attack.goes_on = true);
            }
        }
        self.press(due);
        for (seat, setup) in self.seats.iter_mut().zip(&*self.setups) {
            let Arrival { attack, from } = std::mem::take(&mut seat.in_flight[slot(self.tick)]);
            seat.game.take_attack(setup, attack);
            seat.last_hit = from.map(|index| (PlayerId::new(index.into()), self.tick)).or(seat.last_hit);
        }
    }

    /// Sends an attack on its way, in each target's units.
    fn launch(&mut self, player: PlayerId, sent: u16, due: usize) {
        let (terms, own) = (&self.terms, self.per_row(player));
        let attackers = if terms.defence { self.attackers(player).count() } else { 0 };
        // The bonus is for a whole chain, and not for each link.
        let bonus = if self.seats[player].has_attacked { 0 } else { DEFENCE[attackers.min(6)] * own };
        let badges = if terms.badges { self.standing(player).badges } else { 0 };
        let quarters = 4 + u64::from(badges >= 2) + u64::from(badges >= 6);
        let shares = if terms.targeting == Targeting::Divided { self.targets(player).count() } else { 1 };
        let each = u64::from(u32::from(sent) + bonus)
            * u64::from(terms.side(player).attack)
            * quarters
            * (420 / shares.max(1) as u64);
        self.seats[player].has_attacked = true;
        for target in self.targets(player) {
            let (other, price) = (u64::from(self.per_row(target)), u64::from(own) * PARTS);
            let seat = &mut self.seats[player];
            let (worth, hues) =
                (each * other + u64::from(seat.change[target.index()]), seat.game.incoming.last_sent);
            seat.change[target.index()] = (worth % price) as u32;
            let units = (worth / price).try_into().unwrap_or(u16::MAX);
            let seat = &mut self.seats[target];
            seat.standing.received = seat.standing.received.saturating_add(units.into());
            let arrival = &mut seat.in_flight[due];
            arrival.attack.rows = arrival.attack.rows.saturating_add(units);
            arrival.attack.hues = hues;
            if units > 0 && target != player {
                arrival.from = Some(player.index() as u8);
            }
        }
    }

    /// Sends everybody a wave of pressure, if one is due.
    fn press(&mut self, due: usize) {
        let Some(begins) = self.pressure_begins().filter(|&begins| self.tick >= begins) else { return };
        let (since, period) = (u64::from(self.tick.since(begins)), self.rate.of(WAVE_SECONDS).max(1));
        for player in self.players().filter(|_| since.is_multiple_of(period)) {
            let rows = if self.is_playing(player) { 1 + since / period / WAVES_A_STEP } else { 0 };
            let units = (rows * u64::from(self.per_row(player))).try_into().unwrap_or(u16::MAX);
            let attack = &mut self.seats[player].in_flight[due].attack;
            attack.rows = attack.rows.saturating_add(units);
        }
    }
}

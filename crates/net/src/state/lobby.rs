//! Who will play the next round, and on what terms.

use serde::{Deserialize, Serialize};
use stackwell_engine::{Match, PieceSet, Rules, Setup, Side, Terms};

use crate::bounded::at_most;
use crate::message::Wish;
use crate::profile::{check_name, fits};
use crate::wire::{MAX_MEMBERS, Member};
use crate::{Fault, Profile};

/// The slot of a member's own seat. Those of its CPUs are any other numbers.
pub(crate) const PERSON: u32 = 0;
pub(crate) const MAX_CPU_CHARS: usize = 40;
/// Enough for those who are connected and those whose places are kept.
const MAX_KNOWN: usize = 4 * MAX_MEMBERS;

/// What the host chooses for everybody.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    /// Everybody plays the first seat's game, on the same pieces, for the highest score.
    pub for_score: bool,
    /// Targeting and the like. Its sides are not used, as each seat has its own.
    pub terms: Terms,
    /// The wins that take a series.
    pub first_to: Option<u8>,
    /// Where the pieces come from.
    pub seeding: Seeding,
    /// How many may play, from 2 to 8. Lowering it unseats nobody.
    pub seats: u8,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            for_score: false,
            terms: Terms::usual(),
            first_to: None,
            seeding: Seeding::Random,
            seats: Match::MAX_PLAYERS as u8,
        }
    }
}

/// How each round gets its seed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Seeding {
    /// By chance.
    Random,
    /// Every round has this one.
    Seed(u32),
    /// Every round has this order of pieces, in the games that it suits.
    Set(PieceSet),
}

impl Seeding {
    /// `setup` with any set, and if the seed was chosen, with pieces that do not depend on the player's timing.
    pub(super) fn fit(self, setup: Setup) -> Setup {
        if self == Self::Random {
            return setup;
        }
        let (mut spec, mut start) = (setup.rules().spec().clone(), setup.start().clone());
        spec.randomizer.steps_each_frame = false;
        if let Self::Set(set) = self {
            start.set = PieceSet::suits(setup.rules()).then_some(set);
        }
        let rules = Rules::check(spec).ok();
        rules
            .and_then(|rules| Setup::new(rules, *setup.handling(), setup.seed(), start).ok())
            .unwrap_or(setup)
    }
}

/// Names a seat however the list of them shifts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SeatId {
    /// The member who presses its buttons.
    pub(crate) owner: u32,
    pub(crate) slot: u32,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Seat {
    pub(crate) id: SeatId,
    pub(crate) profile: Profile,
    pub(crate) cpu: Option<String>,
    pub(crate) side: Side,
}

impl Seat {
    pub(super) fn is_sound(&self) -> bool {
        self.cpu.as_ref().is_none_or(|cpu| fits(cpu, MAX_CPU_CHARS))
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Visitor {
    pub(crate) id: u32,
    pub(crate) name: String,
    is_maker: bool,
    /// How often others have changed what would be played.
    pub(crate) changes: u32,
    /// How many of those changes this member had seen on agreeing to play.
    pub(crate) ready: Option<u32>,
    pub(crate) ping_millis: Option<u16>,
}

impl Visitor {
    pub(crate) fn has_agreed(&self) -> bool {
        self.ready == Some(self.changes)
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Lobby {
    /// In order of arrival.
    #[serde(deserialize_with = "at_most::<MAX_KNOWN, _, _>")]
    pub(crate) members: Vec<Visitor>,
    #[serde(deserialize_with = "at_most::<{ Match::MAX_PLAYERS }, _, _>")]
    pub(crate) seats: Vec<Seat>,
    pub(crate) settings: Settings,
}

impl Lobby {
    pub(super) fn is_sound(&self) -> bool {
        self.settings.terms.sides.is_empty()
            && usize::from(self.settings.seats) <= Match::MAX_PLAYERS
            && self.seats.iter().all(Seat::is_sound)
            && self.members.iter().all(|member| check_name(&member.name).is_ok())
    }

    pub(crate) fn member(&self, id: u32) -> Option<&Visitor> {
        self.members.iter().find(|member| member.id == id)
    }

    /// The room's maker, or else whoever has been in it longest.
    pub(crate) fn host(&self) -> Option<&Visitor> {
        self.members.iter().find(|member| member.is_maker).or(self.members.first())
    }

    pub(crate) fn is_host(&self, id: u32) -> bool {
        self.host().is_some_and(|host| host.id == id)
    }

    pub(crate) fn position(&self, id: SeatId) -> Option<usize> {
        self.seats.iter().position(|seat| seat.id == id)
    }

    pub(crate) fn has_free_seat(&self) -> bool {
        self.seats.len() < self.settings.seats.into()
    }

    /// The settings' terms, with each seat's side. Two players have no use for teams or targeting.
    pub(super) fn terms(&self) -> Terms {
        let (terms, sides) = (&self.settings.terms, self.seats.iter().map(|seat| seat.side));
        if self.seats.len() > 2 {
            return Terms { sides: sides.collect(), ..terms.clone() };
        }
        let sides = sides.map(|side| Side { team: None, ..side }).collect();
        Terms { sides, pressure: terms.pressure, ..Terms::default() }
    }

    /// Why these seats cannot play each other, if they cannot.
    pub(crate) fn obstacle(&self) -> Option<String> {
        let stages = &self.seats.first()?.profile.setup().rules().spec().progress.stages;
        if self.settings.for_score && stages.iter().any(|stage| stage.forgiving) {
            return Some(
                "a game that cannot be lost, such as Zen, would never end a contest for score".into(),
            );
        }
        self.terms().check(self.seats.len()).err().map(|error| error.to_string())
    }

    pub(crate) fn is_member_ready(&self, id: u32, roster: &[Member]) -> bool {
        self.member(id).is_some_and(Visitor::has_agreed) && roster.iter().any(|it| it.id == id && !it.is_away)
    }

    pub(super) fn is_ready(&self, roster: &[Member]) -> bool {
        self.seats.len() >= 2
            && self.seats.iter().all(|seat| self.is_member_ready(seat.id.owner, roster))
            && self.obstacle().is_none()
    }

    /// Does what a member wishes, if it may. An error means that its game is at fault.
    pub(crate) fn grant(&mut self, from: u32, wish: Wish, roster: &[Member]) -> Result<(), Fault> {
        let Some(index) = self.members.iter().position(|member| member.id == from) else {
            if let (Wish::Enter { name, is_maker }, ..MAX_KNOWN) = (wish, self.members.len()) {
                check_name(&name)?;
                self.members.push(Visitor {
                    id: from,
                    name,
                    is_maker,
                    changes: 0,
                    ready: None,
                    ping_millis: None,
                });
            }
            return Ok(());
        };
        let is_host = self.is_host(from);
        let allowed = |id: SeatId| self.position(id).filter(|_| is_host || id.owner == from);
        let mut is_change = false;
        match wish {
            Wish::Enter { name, .. } => self.members[index].name = check_name(&name).map(|()| name)?,
            Wish::Sit { slot, profile, cpu } => {
                let id = SeatId { owner: from, slot };
                is_change = self.sit(Seat { id, profile: profile.0?, cpu, side: Side::default() })?;
            }
            Wish::Unseat(id) => is_change = allowed(id).map(|seat| self.seats.remove(seat)).is_some(),
            Wish::Side(id, side) => {
                is_change =
                    allowed(id).is_some_and(|it| std::mem::replace(&mut self.seats[it].side, side) != side);
            }
            Wish::Settings(mut settings) if is_host => {
                settings.terms.sides.clear();
                settings.seats = settings.seats.clamp(2, Match::MAX_PLAYERS as u8);
                settings.first_to = settings.first_to.filter(|&wins| wins > 0);
                is_change = std::mem::replace(&mut self.settings, settings) != self.settings;
            }
            Wish::Ready(seen) => self.members[index].ready = seen,
            Wish::Ping(millis) => self.members[index].ping_millis = Some(millis),
            Wish::Forget(id) if roster.iter().all(|member| member.id != id) => self.remove(id),
            Wish::Settings(_) | Wish::Forget(_) => {}
        }
        if is_change {
            let seen = self.members[index].changes;
            self.unready_all();
            // A member may agree to its own change before it has heard the echo.
            self.members[index].changes = seen;
        }
        Ok(())
    }

    /// Returns whether the others must look again, which for a new name they need not.
    fn sit(&mut self, seat: Seat) -> Result<bool, Fault> {
        if !seat.is_sound() || seat.cpu.is_some() == (seat.id.slot == PERSON) {
            return Err(Fault::Garbled);
        }
        let Some(index) = self.position(seat.id) else {
            let has_room = self.has_free_seat();
            self.seats.extend(has_room.then_some(seat));
            return Ok(has_room);
        };
        let old = &mut self.seats[index];
        let is_change = old.cpu != seat.cpu || !old.profile.has_game_of(&seat.profile);
        *old = Seat { side: old.side, ..seat };
        Ok(is_change)
    }

    pub(super) fn remove(&mut self, id: u32) {
        self.members.retain(|member| member.id != id);
        if self.seats.extract_if(.., |seat| seat.id.owner == id).count() > 0 {
            self.unready_all();
        }
    }

    pub(super) fn unready(&mut self, id: u32) {
        self.members.iter_mut().filter(|member| member.id == id).for_each(|member| member.ready = None);
    }

    /// Takes back every agreement, even one that is still on its way.
    pub(super) fn unready_all(&mut self) {
        for member in &mut self.members {
            member.changes = member.changes.wrapping_add(1);
            member.ready = None;
        }
    }
}

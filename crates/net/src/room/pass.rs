//! What a member keeps, so that a new process can take its place in a room.

use std::{fmt, str::FromStr};

use miniz_oxide::{deflate::compress_to_vec, inflate::decompress_to_vec_with_limit};

use crate::invitation::random;
use crate::message::{self, Wish};
use crate::wire::{PRIVATE, RELAY, Ticket};
use crate::{Fault, Invitation, Role, Server};

const MAX_BELONGINGS_BYTES: usize = 4 << 20;

/// A member's place in a room. As text it is as secret as the room's link.
#[derive(Debug, Clone, PartialEq)]
pub struct Pass {
    pub(super) invitation: Invitation,
    pub(super) id: u32,
    pub(super) key: u64,
    pub(super) is_maker: bool,
    pub(super) plays: bool,
    /// Our settings, CPUs and sides, for a room that has forgotten them.
    pub(super) belongings: Vec<Wish>,
}

impl Pass {
    pub(super) fn new(invitation: Invitation, role: Role) -> Result<Self, Fault> {
        Ok(Self {
            invitation,
            id: (u32::from_le_bytes(random()?) % PRIVATE).max(RELAY + 1),
            key: u64::from_le_bytes(random()?),
            is_maker: role == Role::Host,
            plays: role != Role::Spectator,
            belongings: Vec::new(),
        })
    }

    /// Where the room is.
    pub fn invitation(&self) -> &Invitation {
        &self.invitation
    }

    pub(super) fn ticket(&self) -> Result<Ticket, Fault> {
        Ok(Ticket {
            code: self.invitation.code,
            id: self.id,
            key: self.key,
            process: u32::from_le_bytes(random()?),
            makes_room: self.is_maker,
            release: message::release(),
        })
    }
}

impl fmt::Display for Pass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {} {} {} ", self.invitation, self.id, self.key, self.is_maker, self.plays)?;
        let belongings = postcard::to_allocvec(&(message::release(), &self.belongings)).unwrap_or_default();
        compress_to_vec(&belongings, 6).iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

impl FromStr for Pass {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        let mut words = text.split_whitespace();
        let mut read = || {
            Some(Self {
                invitation: Invitation::parse(words.next()?, &Server::default()).ok()?,
                id: words.next()?.parse().ok()?,
                key: words.next()?.parse().ok()?,
                is_maker: words.next()?.parse().ok()?,
                plays: words.next()?.parse().ok()?,
                belongings: words.next().and_then(belongings).unwrap_or_default(),
            })
        };
        read().ok_or(Fault::NotACode)
    }
}

/// None if another release wrote them. The place itself is still good.
fn belongings(hex: &str) -> Option<Vec<Wish>> {
    let byte = |at| u8::from_str_radix(hex.get(at..at + 2)?, 16).ok();
    let packed: Vec<_> = (0..hex.len()).step_by(2).map(byte).collect::<Option<_>>()?;
    let bytes = decompress_to_vec_with_limit(&packed, MAX_BELONGINGS_BYTES).ok()?;
    let (release, wishes): (String, Vec<Wish>) = postcard::from_bytes(&bytes).ok()?;
    let is_sound = |wish: &Wish| !matches!(wish, Wish::Sit { profile, .. } if profile.0.is_err());
    (release == message::release() && wishes.iter().all(is_sound)).then_some(wishes)
}

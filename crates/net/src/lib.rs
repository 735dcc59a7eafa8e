//! Part of the `stackwell` program, and not a library: anything here may change in any release.
//!
//! Online versus: rooms on a relay, and the matches played in them.
//!
//! A [`Room`] is one member's side of a room, and a [`Round`] is one match played in it. A room reads no clock,
//! opens no socket and has no frame loop. The caller hands in a [`Dialer`], and on each frame calls
//! [`Room::poll`], then [`Room::step`] once for each [`Room::tick_length`] that has passed, then [`Room::flush`].
//!
//! The relay puts all that is said in one order, and every member applies it to a copy of the same state: the
//! lobby, and the record of the latest round.
//!
//! ```
//! use std::{rc::Rc, time::Duration};
//! use stackwell_engine::{PlayerId, Setup};
//! use stackwell_net::{Invitation, Profile, Role, Room, Server, memory::Network};
//!
//! let rules = stackwell_rules::RuleFile::preset("modern")?.rules().clone();
//! let network = Network::default();
//! let invitation = Invitation::fresh(Server::default())?;
//! let mut rooms = Vec::new();
//! for (role, name) in [(Role::Host, "Left"), (Role::Guest, "Right")] {
//!     let profile = Profile::new(name, "Modern", &Setup::plain(rules.clone(), 0))?;
//!     rooms.push(Room::open(Rc::new(network.line()), invitation.clone(), role, profile, 1)?);
//! }
//! for now in (0..20).map(|step| Duration::from_millis(step * 20)) {
//!     network.advance(now);
//!     rooms.iter_mut().for_each(|room| drop(room.poll(now)));
//! }
//! assert_eq!(rooms[0].player(PlayerId::new(1)).unwrap().profile.name(), "Right");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![deny(missing_docs)]

mod bounded;
mod fault;
mod invitation;
mod link;
pub mod memory;
mod message;
#[cfg(feature = "native")]
mod native;
mod parcel;
mod profile;
mod replica;
mod room;
mod round;
mod socket;
mod state;
pub mod wire;

pub use fault::{Cause, Conclusion, Fault};
pub use invitation::{Code, DEFAULT_PORT, Invitation, Server};
#[cfg(feature = "native")]
pub use native::NativeDialer;
pub use profile::{MAX_NAME_CHARS, Profile};
pub use room::{Connection, News, Pass, Role, Room, Seated};
pub use round::{PATIENCE, Round, Stage};
pub use socket::{Dialer, Heard, Socket};
pub use state::{Seeding, Settings};

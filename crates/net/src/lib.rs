//! Part of the `stackwell` program, and not a library: anything here may change in any release.
//!
//! Online versus: rooms on a relay, and matches with rollback.
//!
//! A [`Room`] is one member's side of a room. It reads no clock and opens no socket: the caller hands in a
//! [`Dialer`] and the time, and hears what happens through a [`Listener`].
//!
//! ```
//! use std::{rc::Rc, time::Duration};
//! use stackwell_engine::Setup;
//! use stackwell_net::{Invitation, Profile, Role, Room, Server, memory::Network};
//!
//! let rules = stackwell_rules::RuleFile::preset("modern")?.rules().clone();
//! let (network, invitation) = (Network::default(), Invitation::fresh(Server::default())?);
//! let mut rooms = Vec::new();
//! for (role, name) in [(Role::Host, "Left"), (Role::Guest, "Right")] {
//!     let profile = Profile::new(name, "Modern", &Setup::plain(rules.clone(), 0))?;
//!     rooms.push(Room::open(Rc::new(network.line()), invitation.clone(), role, profile, 1)?);
//! }
//! for now in (0..10).map(|step| Duration::from_millis(step * 20)) {
//!     network.advance(now);
//!     rooms.iter_mut().for_each(|room| room.advance(now, &mut ()));
//! }
//! assert_eq!(rooms[0].player(1).unwrap().profile.name(), "Right");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![deny(missing_docs)]

mod channel;
mod fault;
mod invitation;
mod link;
pub mod memory;
mod message;
#[cfg(feature = "native")]
mod native;
mod profile;
mod room;
mod round;
mod socket;
pub mod wire;

pub use fault::{Cause, Conclusion, Fault};
pub use invitation::{Code, DEFAULT_PORT, Invitation, Server};
#[cfg(feature = "native")]
pub use native::NativeDialer;
pub use profile::{MAX_NAME_CHARS, Profile};
pub use room::{Connection, Listener, Role, Room, Seated};
pub use round::{PATIENCE, Round, Stage};
pub use socket::{Dialer, Heard, Socket};

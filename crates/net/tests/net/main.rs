//! Rooms on a network in memory, with the clock in hand.

mod faults;
mod invitations;
mod lobby;
mod many;
mod playing;
mod results;
mod rig;
mod simulation;

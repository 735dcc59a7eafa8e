//! Rooms on a network in memory, with the clock in hand.

mod faults;
mod invitations;
mod many;
mod playing;
mod rig;
mod simulation;

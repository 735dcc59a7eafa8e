//! What the shell lends to the screens that need it: the player's files, the games on offer, and the network.

pub(crate) mod catalog;
mod choice;
mod launch;
mod network;
mod own_modes;
mod selection;
mod shelf;

pub(crate) use {
    catalog::{Catalog, Loaded},
    choice::Choice,
    own_modes::{LoadedMode, OwnModes},
    selection::Selection,
    shelf::{Shelf, Stamp},
};
pub use {
    launch::Launch,
    network::{Hosted, Network, Visit},
    selection::Lineup,
};

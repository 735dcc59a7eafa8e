//! Looking after what a player has stored: renaming, deleting, sharing, files in and out, and backups.

pub(crate) mod backup;
mod browse;
pub(crate) mod game;
pub(crate) mod open;
pub(crate) mod rules;
pub(crate) mod save;
pub(crate) mod share;
pub(crate) mod unfinished;

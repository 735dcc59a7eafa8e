//! Files in and out: opening, saving, sharing, backups, and the player's rule files.

pub(crate) mod backup;
mod browse;
mod modes;
pub(crate) mod open;
pub(crate) mod rules;
pub(crate) mod save;
pub(crate) mod share;
pub(crate) mod themes;

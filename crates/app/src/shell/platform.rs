//! What the machine lends the app.

use std::{path::PathBuf, rc::Rc};

use stackwell_records::{MemoryStore, Store};
use stackwell_rules::{Files, NoFiles};
use stackwell_sound::Sound;

use crate::services::Network;

/// What the app needs of the machine that it runs on.
#[non_exhaustive]
pub struct Platform {
    /// Where the player's files are.
    pub store: Rc<dyn Store>,
    /// Rule files that are not in the store.
    pub files: Rc<dyn Files>,
    /// Where sound goes.
    pub sound: Sound,
    /// What the seeds of this run's games are drawn from.
    pub entropy: u64,
    /// How rooms are reached.
    pub network: Network,
    /// Tells the date, in seconds since 1970 UTC.
    pub calendar: Rc<dyn Fn() -> u64>,
    /// In a browser, the address of the page. Links lead to it, and it is not for the game to close.
    pub page: Option<String>,
    /// On a desktop, the folder in which the screens that open and save files begin. Without one, the front
    /// end is asked for a [`Transfer`](crate::Transfer).
    pub folder: Option<PathBuf>,
}

impl Platform {
    /// A platform that keeps nothing, is silent and deals the same games on every run.
    /// A real one is this with its fields replaced.
    pub fn in_memory() -> Self {
        Self {
            store: Rc::new(MemoryStore::default()),
            files: Rc::new(NoFiles),
            sound: Sound::silent(),
            entropy: 0,
            network: Network::default(),
            calendar: Rc::new(|| 0),
            page: None,
            folder: None,
        }
    }
}

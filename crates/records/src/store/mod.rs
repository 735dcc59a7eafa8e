//! Where a player's files are kept, behind a trait so that tests and the browser can supply their own.
//!
//! # The data folder
//!
//! Your files are in the first of these folders that applies. A browser keeps the same files in its own
//! storage.
//!
//! | where | folder |
//! | --- | --- |
//! | `STACKWELL_HOME` is set | that folder |
//! | Linux | `$XDG_DATA_HOME/stackwell`, or `~/.local/share/stackwell` |
//! | macOS | `~/Library/Application Support/Stackwell` |
//! | Windows | `%APPDATA%\Stackwell\data` |
//!
//! | path | what it holds |
//! | --- | --- |
//! | `replays/DATE-CHECKSUM.swr` | One game, as a [replay](#replays). |
//! | `unfinished/` | Games, practice and painted boards that can be resumed, also as replays. A lock keeps other running copies away from one that is in play. |
//! | `scores/RULES-LEVEL-CLASS.jsonl`, `.json` | The games of one [leaderboard](#leaderboards), and its description. |
//! | `positions/*.json` | Saved [positions](#positions). |
//! | `rules/*.toml` | Your [rule files](rule-files.md). |
//! | `modes/*.toml` | Your [modes](modes.md). |
//! | `themes/` | Your [themes](themes.md), with their pictures and songs. |
//! | `drafts/` | Work that the editor has not saved yet. Backups leave it out. |
//! | `settings.toml` | Your [settings](settings.md). |
//! | `player.json` | Its `version`, and the last `name` that you entered. |
//! | `journey.json`, `lessons.json`, `mistakes/` | Your [stars and drills](#the-journey). |
//!
//! Every format is at version 1. A file is written under a temporary name and then renamed, unless it is only
//! being added to. A file from a newer Stackwell is left as it is, and you are told why. A damaged file is
//! never overwritten: it is first renamed, with `.damaged` at the end. Replays and positions name the rule
//! file that they were played from, but never its folder, which would give away your user name.

#[cfg(not(target_arch = "wasm32"))]
mod folder;
mod memory;

use std::{
    any::Any,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash},
    io,
};

#[cfg(not(target_arch = "wasm32"))]
pub use folder::{FolderStore, fill_whole, write_whole};
pub use memory::MemoryStore;

/// The largest file that is read. A leaderboard of this size holds over 250,000 games.
pub(crate) const MAX_FILE_BYTES: u64 = 64 << 20;

/// The right to a file, which lasts until this is dropped or the program ends.
pub type Claim = Box<dyn Any>;

/// A write that a store took, and has not yet been able to carry out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FailedWrite {
    pub path: String,
    /// Why, in words for the player.
    pub cause: String,
}

fn hashed(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}

/// Named files. A path is relative, with `/` between its parts, as in `replays/first.swr`.
pub trait Store {
    /// The file's bytes, or `None` if there is no such file.
    ///
    /// A browser keeps the files of `replays/` out of memory. Reading one then starts to fetch it, and fails
    /// with [`io::ErrorKind::WouldBlock`]; ask again when [`Store::revision`] has changed.
    fn read(&self, path: &str) -> io::Result<Option<Vec<u8>>>;

    /// Whether there is such a file. It never waits for the file's bytes.
    fn exists(&self, path: &str) -> bool {
        !matches!(self.read(path), Ok(None))
    }

    /// A number that changes when the file does, or `None` if it cannot be read.
    fn stamp(&self, path: &str) -> Option<u64> {
        self.read(path).ok()?.map(hashed)
    }

    /// A number that changes whenever the store has news: a file has been fetched, a write has failed or
    /// caught up, or another tab has written or let go of a claim.
    fn revision(&self) -> u64 {
        0
    }

    /// The writes that returned `Ok` and failed afterwards. The store goes on trying them, and until then
    /// reads as if they had been made.
    fn failed_writes(&self) -> Vec<FailedWrite> {
        Vec::new()
    }

    /// Replaces the whole file or leaves it as it was, whenever the program is stopped.
    fn write(&self, path: &str, bytes: &[u8]) -> io::Result<()>;

    /// Adds to the end of a file, making it if need be. A failure may leave a part of `bytes` there, but
    /// never harms what came before, or what another copy of the program adds at the same time.
    fn append(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
        self.write(path, &[&self.read(path)?.unwrap_or_default(), bytes].concat())
    }

    /// Claims a file, which need not exist. `None` if it is claimed already, by this program or another.
    fn claim(&self, _path: &str) -> io::Result<Option<Claim>> {
        Ok(Some(Box::new(())))
    }

    /// The same store for another thread, where writing can be slow and there are threads.
    fn for_thread(&self) -> Option<Box<dyn Store + Send>> {
        None
    }

    /// Moves a file, replacing any at `to`.
    fn rename(&self, from: &str, to: &str) -> io::Result<()>;

    /// Deletes a file. One that is already gone is no error.
    fn remove(&self, path: &str) -> io::Result<()>;

    /// The names of the files directly in `folder`, sorted. A missing folder is empty.
    fn list(&self, folder: &str) -> io::Result<Vec<String>>;

    /// The path of every file, in any folder, sorted.
    fn paths(&self) -> io::Result<Vec<String>>;

    /// How a message tells the player where `path` is.
    fn locate(&self, path: &str) -> String {
        path.to_owned()
    }

    /// Moves an unreadable file to a name that is not in use, and returns that name.
    fn set_aside(&self, path: &str) -> io::Result<String> {
        let mut aside = format!("{path}.damaged");
        let mut copy = 1;
        while self.exists(&aside) {
            copy += 1;
            aside = format!("{path}.damaged-{copy}");
        }
        self.rename(path, &aside)?;
        Ok(aside)
    }
}

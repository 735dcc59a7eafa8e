//! Where a player's files are kept, behind a trait so that tests and the browser can supply their own.

#[cfg(not(target_arch = "wasm32"))]
mod folder;
mod memory;

use std::{any::Any, io};

#[cfg(not(target_arch = "wasm32"))]
pub use folder::FolderStore;
pub use memory::MemoryStore;

/// The right to a file, which lasts until this is dropped or the program ends.
pub type Claim = Box<dyn Any>;

/// Named files. A path is relative, with `/` between its parts, as in `replays/first.swr`.
pub trait Store {
    /// The file's bytes, or `None` if there is no such file.
    fn read(&self, path: &str) -> io::Result<Option<Vec<u8>>>;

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

    /// How a message tells the player where `path` is.
    fn locate(&self, path: &str) -> String {
        path.to_owned()
    }

    /// Moves an unreadable file to a name that is not in use, and returns that name.
    fn set_aside(&self, path: &str) -> io::Result<String> {
        let mut aside = format!("{path}.damaged");
        let mut copy = 1;
        while self.read(&aside)?.is_some() {
            copy += 1;
            aside = format!("{path}.damaged-{copy}");
        }
        self.rename(path, &aside)?;
        Ok(aside)
    }
}

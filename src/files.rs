//! The files that a player names, wherever they are on this machine.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use stackwell_records::{FolderStore, Store, text};
use stackwell_rules::{Disk, Files};

/// Rule files, which the editor may also save.
pub struct OwnFiles;

impl Files for OwnFiles {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        Disk.read(path)
    }

    fn write(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
        FolderStore::new(".").write(path, bytes)
    }
}

/// The player's own folder.
pub fn home() -> Result<FolderStore, &'static str> {
    FolderStore::home().ok_or("there is no home folder: set STACKWELL_HOME to name one")
}

/// A path that is safe to show.
pub fn shown(path: &Path) -> String {
    text::printable(&path.to_string_lossy())
}

pub fn about(path: &Path, message: impl Display) -> String {
    format!("{}: {message}", shown(path))
}

pub fn unwritable(path: &Path, why: impl Display) -> String {
    about(path, format_args!("cannot be written: {why}"))
}

/// Reads one byte past the limit, so that the caller can refuse the file.
pub fn read(path: &Path, limit: usize) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|error| about(path, format_args!("cannot be read: {error}")))
}

//! The files that a player names, wherever they are on this machine.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};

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

/// A file that will be replaced whole or not at all. It is made before the work, so that a mistake shows at once.
pub struct Output {
    path: PathBuf,
    /// With any links followed.
    place: PathBuf,
    /// It has no name, so that even a kill leaves nothing behind.
    draft: File,
}

impl Output {
    /// Refuses to replace anything but `kind`, such as "a GIF", which `is_kind` recognises.
    pub fn new(path: &Path, kind: &str, is_kind: impl FnOnce(&Path) -> bool) -> Result<Self, String> {
        if path.metadata().is_ok_and(|it| !it.is_file() || it.len() > 0 && !is_kind(path)) {
            return Err(unwritable(path, format_args!("it exists, and is not {kind}")));
        }
        let prepare = || {
            let place = path.canonicalize().or_else(|_| std::path::absolute(path))?;
            let draft = tempfile::tempfile_in(place.with_file_name(""))?;
            Ok(Self { path: path.to_owned(), place, draft })
        };
        prepare().map_err(|error: io::Error| unwritable(path, error))
    }

    /// Returns the file's size.
    pub fn write(mut self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<u64, String> {
        self.replace(fill).map_err(|error| unwritable(&self.path, error))
    }

    fn replace(&mut self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<u64> {
        let mut writer = BufWriter::new(&self.draft);
        fill(&mut writer)?;
        writer.into_inner()?.rewind()?;
        let folder = self.place.with_file_name("");
        let mut whole = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        let bytes = io::copy(&mut self.draft, &mut whole)?;
        if let Ok(old) = self.place.metadata() {
            // Some file systems have no permissions to keep.
            let _ = whole.as_file().set_permissions(old.permissions());
        }
        whole.as_file().sync_all()?;
        whole.persist(&self.place)?;
        Ok(bytes)
    }
}

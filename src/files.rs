//! The files that a player names, wherever they are on this machine.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use stackwell_records::{FolderStore, Store, text, write_whole};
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

/// What a command writes.
pub struct Kind {
    /// Such as "a GIF".
    pub name: &'static str,
    /// How such a file's name ends, without the dot.
    pub extension: &'static str,
    /// Whether other programs go by the name, so that no other extension will do.
    pub needs_extension: bool,
}

/// Extensions that promise a kind of file. Any other, as in `game.1`, says nothing.
const TELLING_EXTENSIONS: &str = "7z apng avi avif bmp csv fm2 gif gz htm html jpeg jpg json jsonl md mkv mov mp3 \
    mp4 ogg pdf png svg swr tar toml tsv wav webm webp xml yaml yml zip";

/// Refuses, before any work is done, a place where `kind` cannot go: a name that says another kind, a file that
/// `is_kind` does not recognise, or a folder that takes no file.
pub fn check_output(path: &Path, kind: &Kind, is_kind: impl FnOnce(&Path) -> bool) -> Result<(), String> {
    let Kind { name, extension, needs_extension } = *kind;
    if path.metadata().is_ok_and(|it| !it.is_file() || it.len() > 0 && !is_kind(path)) {
        return Err(unwritable(path, format_args!("it exists, and is not {name}")));
    }
    let given = path.extension().map(|it| it.to_string_lossy().trim().to_lowercase());
    let is_telling = |given: &str| needs_extension || TELLING_EXTENSIONS.split(' ').any(|it| it == given);
    if given.is_some_and(|given| given != extension && is_telling(&given)) {
        let why = format!("it would be {name}, which its name does not say: end it in .{extension}");
        return Err(unwritable(path, why));
    }
    let place = path.canonicalize().or_else(|_| std::path::absolute(path));
    let trial = place.and_then(|place| tempfile::tempfile_in(place.with_file_name("")));
    trial.map(drop).map_err(|error| unwritable(path, error))
}

/// Replaces a file whole or not at all.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), String> {
    write_whole(path, bytes).map_err(|error| unwritable(path, error))
}

const TAKEN: &str = "it exists already: move it, or give another name";

/// Refuses, before any work is done, a name that is taken.
pub fn check_new(path: &Path) -> Result<(), String> {
    if path.symlink_metadata().is_ok() { Err(unwritable(path, TAKEN)) } else { Ok(()) }
}

/// Writes a file whole or not at all, and never over another.
pub fn write_new(path: &Path, bytes: &[u8]) -> Result<(), String> {
    File::create_new(path).map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => unwritable(path, TAKEN),
        _ => unwritable(path, error),
    })?;
    write(path, bytes).inspect_err(|_| drop(std::fs::remove_file(path)))
}

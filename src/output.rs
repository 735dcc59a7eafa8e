//! The files that commands write.
//!
//! # Files that commands write
//!
//! A command replaces an earlier file only if that can be made again: a GIF, the weights that `--out` names
//! or that tuning carries on from, the replay of an imported movie or of a bot playing alone, or a backup
//! that holds nothing that you lack. Anything else needs `--force`, and even that replaces only a file of the
//! command's own kind. A name such as `game.json` for a replay, which says another kind of file, is refused
//! before any work is done.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use stackwell_records::fill_whole;

use crate::files::unwritable;

#[derive(Args)]
pub struct Force {
    /// Replace an earlier file of the same name and kind, even one that cannot be made again
    #[arg(long)]
    pub force: bool,
}

/// What a command writes.
#[derive(Clone, Copy)]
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

const TAKEN: &str = "it exists already: give another name, or add --force to replace it";

/// A place where a file can go.
pub struct Output {
    pub path: PathBuf,
    pub may_replace: bool,
}

impl Output {
    /// Refuses, before any work is done, a place where `kind` cannot go: a name that says another kind, a file that
    /// `is_kind` does not recognise or that may not be replaced, or a folder that takes no file.
    pub fn check(&self, kind: &Kind, is_kind: impl FnOnce(&Path) -> bool) -> Result<(), String> {
        let (path, Kind { name, extension, needs_extension }) = (&*self.path, *kind);
        check_not_folder(path, extension)?;
        if self.is_taken() && !(path.is_file() && is_kind(path)) {
            return Err(unwritable(path, format_args!("it exists, and is not {name}")));
        }
        let given = path.extension().map(|it| it.to_string_lossy().trim().to_lowercase());
        let is_telling = |given: &str| needs_extension || TELLING_EXTENSIONS.split(' ').any(|it| it == given);
        if given.is_some_and(|given| given != extension && is_telling(&given)) {
            let why = format!("it would be {name}, which its name does not say: end it in .{extension}");
            return Err(unwritable(path, why));
        }
        self.check_free()?;
        let place = path.canonicalize().or_else(|_| std::path::absolute(path));
        let trial = place.and_then(|place| tempfile::tempfile_in(place.with_file_name("")));
        // The trial's own name would mean nothing to a player.
        trial.map(drop).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => unwritable(path, "its folder does not exist"),
            cause => unwritable(path, cause),
        })
    }

    /// Whether there is something here to lose. An empty file, as `mktemp` makes, is nothing.
    pub fn is_taken(&self) -> bool {
        self.path.metadata().is_ok_and(|it| !it.is_file() || it.len() > 0)
    }

    fn check_free(&self) -> Result<(), String> {
        if self.is_taken() && !self.may_replace { Err(unwritable(&self.path, TAKEN)) } else { Ok(()) }
    }

    /// Writes the file whole or not at all.
    pub fn write(&self, bytes: &[u8]) -> Result<(), String> {
        self.fill(|mut file| file.write_all(bytes))
    }

    /// The same for a file that is written a part at a time.
    pub fn fill(&self, fill: impl FnOnce(&File) -> io::Result<()>) -> Result<(), String> {
        // Another program may have taken the name during a long run.
        self.check_free()?;
        fill_whole(&self.path, fill).map_err(|error| unwritable(&self.path, error))
    }
}

pub fn check_not_folder(path: &Path, extension: &str) -> Result<(), String> {
    if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
        return Err(unwritable(
            path,
            format_args!("it names a folder: add a file's name that ends in .{extension}"),
        ));
    }
    Ok(())
}

//! One file that holds all of a player's files. Every release reads version 1.
//!
//! Both directions work a few files at a time, so that a screen can show progress and a browser can fetch.
//!
//! # Backups
//!
//! A backup is a zip archive. It holds the files of the data folder under the same paths, and a
//! `stackwell-backup.json` with its `version`. A restore replaces and deletes nothing, so doing it twice is
//! harmless.
//!
//! | if both sides have | then |
//! | --- | --- |
//! | the same game | yours stays |
//! | different positions, rule files, modes or themes of one name | the backup's gets a number, as in `Position 2` or `mine-2.toml`. What extends or chooses it in the backup follows it |
//! | different pictures or songs of one name | yours stays, and you are told |
//! | a setting | yours stays, unless it is still at its default |
//! | stars for one challenge | the higher number stays |
//! | a drill that one side has solved | it stays solved |

mod merge;
mod restore;
mod settings;

use std::io::{Cursor, Seek, Write};

use serde_json::Value;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

pub use merge::Restored;
pub use restore::Restore;

use crate::archive::{POSITIONS, REPLAYS, SCORES, UNFINISHED};
use crate::replay::with_about;
use crate::scores::Lines;
use crate::versioned::VERSION;
use crate::{Archive, StoreError, origin, settings_file, text};

/// The size of the largest backup.
pub const MAX_BACKUP_BYTES: usize = 1 << 30;

const MANIFEST: &str = "stackwell-backup.json";
/// Files in one step, and so the most that a browser is asked for at once.
const STEP_FILES: usize = 128;

/// A backup being made, in memory unless it is given another place.
pub struct Backup<W: Write + Seek = Cursor<Vec<u8>>> {
    archive: Archive,
    zip: ZipWriter<W>,
    /// The paths that are still to be packed, the next last.
    left: Vec<String>,
    files: usize,
}

impl Backup {
    /// How a backup's name ends.
    pub const EXTENSION: &str = "zip";

    pub fn new(archive: &Archive) -> Result<Self, StoreError> {
        Self::writing(archive, Cursor::default())
    }

    /// The backup's bytes, once [`Backup::step`] has returned true.
    pub fn finish(self) -> Result<Vec<u8>, StoreError> {
        self.close().map(Cursor::into_inner)
    }
}

impl<W: Write + Seek> Backup<W> {
    pub fn writing(archive: &Archive, out: W) -> Result<Self, StoreError> {
        let mut left = archive.store.paths().map_err(|error| archive.error("read", "", error))?;
        left.retain(|path| is_packed(path));
        left.reverse();
        let zip = ZipWriter::new(out);
        let mut backup = Self { archive: archive.clone(), zip, files: left.len(), left };
        backup.pack(MANIFEST, format!("{{\"version\":{VERSION}}}").as_bytes())?;
        Ok(backup)
    }

    /// The files that are packed so far, and all that there are.
    pub fn progress(&self) -> (usize, usize) {
        (self.files - self.left.len(), self.files)
    }

    /// Packs some more files, and returns whether all are in.
    pub fn step(&mut self) -> Result<bool, StoreError> {
        let mut awaited = Vec::new();
        for path in self.left.split_off(self.left.len().saturating_sub(STEP_FILES)).into_iter().rev() {
            match self.archive.read(&path) {
                Ok(Some(file)) => self.pack(&path, &self.portable(&path, &file).unwrap_or(file))?,
                Ok(None) => {}
                Err(_) if self.archive.is_fetching(&path) => awaited.push(path),
                Err(error) => return Err(error),
            }
        }
        self.left.extend(awaited.into_iter().rev());
        Ok(self.left.is_empty())
    }

    /// Ends the backup, once [`Backup::step`] has returned true.
    pub fn close(self) -> Result<W, StoreError> {
        let fail = |cause: &dyn std::fmt::Display| self.archive.error("back up", "", cause);
        let mut out = self.zip.finish().map_err(|error| fail(&error))?;
        if out.stream_position().map_err(|error| fail(&error))? > MAX_BACKUP_BYTES as u64 {
            return Err(fail(&format_args!("it comes to more than {} MB", MAX_BACKUP_BYTES >> 20)));
        }
        Ok(out)
    }

    /// The file without deleted scores or this machine's paths, if it is of a kind that can hold those.
    fn portable(&self, path: &str, file: &[u8]) -> Option<Vec<u8>> {
        match path.split_once('/') {
            Some((REPLAYS | UNFINISHED, _)) => with_about(file, &[]),
            Some((SCORES, name)) if name.ends_with(".jsonl") => Some(Lines::read(file).to_bytes()),
            Some((SCORES | POSITIONS, _)) => {
                let mut json: Value = serde_json::from_str(&text::decoded(file)).ok()?;
                origin::drop_folder(&mut json);
                Some(json.to_string().into_bytes())
            }
            None if path == settings_file::PATH => settings::portable(file, &*self.archive.store),
            _ => None,
        }
    }

    fn pack(&mut self, path: &str, file: &[u8]) -> Result<(), StoreError> {
        // A replay is compressed already.
        let is_replay = path.ends_with(crate::Replay::EXTENSION);
        let method = if is_replay { CompressionMethod::Stored } else { CompressionMethod::Deflated };
        let begun = self.zip.start_file(path, SimpleFileOptions::default().compression_method(method));
        let packed = begun.map_err(Into::into).and_then(|()| self.zip.write_all(file));
        packed.map_err(|error| self.archive.error("back up", path, error))
    }
}

/// Whether a file is the player's own. Locks, the editor's drafts, the last link and earlier backups are not, nor
/// is what the system or a text editor hides.
fn is_packed(path: &str) -> bool {
    let is_hidden = path.split('/').any(|part| part.starts_with('.')) || path.starts_with("drafts/");
    let end = path.rsplit('.').next().unwrap_or_default();
    !is_hidden && !["lock", Backup::EXTENSION].contains(&end) && ![MANIFEST, "link.txt"].contains(&path)
}

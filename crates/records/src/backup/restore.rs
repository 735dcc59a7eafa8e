//! Unpacking a backup into a store.

use std::collections::BTreeSet;
use std::io::{Cursor, Read};

use serde::de::IgnoredAny;
use zip::ZipArchive;

use super::merge::{self, Merge, Restored};
use super::{MANIFEST, MAX_BACKUP_BYTES, STEP_FILES, is_packed};
use crate::store::MAX_FILE_BYTES;
use crate::{Archive, RuleFolder, StoreError, text, versioned};

/// What all the files of a backup may unpack to.
const MAX_UNPACKED_BYTES: u64 = 4 << 30;
/// No longer chain of `extends` can be played.
const MAX_CHAIN: usize = 16;

/// A backup being merged. Stopping part way does no harm, and merging it again adds only what is missing.
pub struct Restore {
    merge: Merge,
    zip: ZipArchive<Cursor<Vec<u8>>>,
    /// The paths that are still to be merged.
    left: BTreeSet<String>,
    files: usize,
}

impl Restore {
    /// Checks that `file` is a backup. The error says why not.
    pub fn new(archive: &Archive, file: Vec<u8>) -> Result<Self, String> {
        const NOT_A_BACKUP: &str = "it is not a Stackwell backup";
        if file.len() > MAX_BACKUP_BYTES {
            return Err(format!("it is too large for a backup: the limit is {} MB", MAX_BACKUP_BYTES >> 20));
        }
        let why = if Self::recognises(&file) { "it is cut off or damaged" } else { NOT_A_BACKUP };
        let zip = ZipArchive::new(Cursor::new(file)).map_err(|_| why)?;
        if zip.decompressed_size().is_none_or(|size| size > MAX_UNPACKED_BYTES.into()) {
            return Err(format!("it unpacks to more than {} GB", MAX_UNPACKED_BYTES >> 30));
        }
        let names = zip.file_names().filter_map(|name| Some(name.ok()?.into_owned()));
        let left: BTreeSet<_> = names.filter(|path| !path.ends_with('/') && is_packed(path)).collect();
        let mut restore = Self { merge: Merge::new(archive), zip, files: left.len(), left };
        let manifest = restore.unpack(MANIFEST).map_err(|_| NOT_A_BACKUP)?;
        versioned::read::<IgnoredAny>(&manifest).map_err(|why| why.to_string())?;
        Ok(restore)
    }

    /// Whether a file begins as a backup does.
    pub fn recognises(file: &[u8]) -> bool {
        file.starts_with(b"PK\x03\x04")
    }

    /// The files that are merged so far, and all that there are.
    pub fn progress(&self) -> (usize, usize) {
        (self.files - self.left.len(), self.files)
    }

    pub fn restored(&self) -> &Restored {
        &self.merge.restored
    }

    /// Merges some more files, and returns whether that was the last. An error is the store's.
    pub fn step(&mut self) -> Result<bool, StoreError> {
        for _ in 0..STEP_FILES {
            // In order, `rules/` comes before `settings.toml`, which names its files.
            let Some(path) = self.left.first().cloned() else { break };
            self.restore(&path, 0)?;
        }
        Ok(self.left.is_empty())
    }

    fn unpack(&mut self, path: &str) -> Result<Vec<u8>, String> {
        if path.contains(['\\', ':']) || path.contains(char::is_control) || path.split('/').any(str::is_empty)
        {
            return Err("no file of Stackwell's has such a name".to_owned());
        }
        let entry = self.zip.by_name(path).map_err(|error| error.to_string())?;
        let (size, mut file) = (entry.size(), Vec::new());
        if size > MAX_FILE_BYTES {
            return Err(format!("it is too large: the limit is {} MB", MAX_FILE_BYTES >> 20));
        }
        // One byte more than is claimed reaches the end, where the checksum is tested.
        entry.take(size + 1).read_to_end(&mut file).map_err(|error| error.to_string())?;
        if file.len() as u64 == size { Ok(file) } else { Err("it is damaged".to_owned()) }
    }

    /// `children` counts the rule files that are waiting for this one.
    fn restore(&mut self, path: &str, children: usize) -> Result<(), StoreError> {
        self.left.remove(path);
        let file = match self.unpack(path) {
            Ok(file) => file,
            Err(why) => {
                self.merge.restored.faults.push(text::printable(&format!("{path} was left out: {why}")));
                return Ok(());
            }
        };
        if path.starts_with(RuleFolder::PATH) && children < MAX_CHAIN {
            for parent in merge::parents(path, &file) {
                if self.left.contains(&parent) {
                    self.restore(&parent, children + 1)?;
                }
            }
        }
        self.merge.file(path, file)
    }
}

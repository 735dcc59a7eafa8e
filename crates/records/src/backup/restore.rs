//! Unpacking a backup into a store.

use std::collections::BTreeSet;
use std::io::{Cursor, Read, Seek, SeekFrom};

use serde::de::IgnoredAny;
use zip::ZipArchive;

use super::merge::{self, Merge, Restored};
use super::{MANIFEST, MAX_BACKUP_BYTES, STEP_FILES, is_packed};
use crate::archive::{MISTAKES, UNFINISHED};
use crate::rule_folder::stem;
use crate::store::MAX_FILE_BYTES;
use crate::{Archive, RuleFolder, StoreError, settings_file, text, versioned};

/// What all the files of a backup may unpack to.
const MAX_UNPACKED_BYTES: u64 = 4 << 30;
/// No longer chain of `extends` can be played.
const MAX_CHAIN: usize = 16;

trait Seekable: Read + Seek {}

impl<T: Read + Seek> Seekable for T {}

/// A backup being merged. Stopping part way does no harm, and merging it again adds only what is missing.
pub struct Restore {
    merge: Merge,
    zip: ZipArchive<Box<dyn Seekable>>,
    /// The paths that are still to be merged.
    left: BTreeSet<String>,
    files: usize,
}

impl Restore {
    /// Checks that `file` is a backup. The error says why not.
    pub fn new(archive: &Archive, file: Vec<u8>) -> Result<Self, String> {
        Self::reading(archive, Cursor::new(file))
    }

    /// The same for a backup that is read a part at a time.
    pub fn reading(archive: &Archive, mut file: impl Read + Seek + 'static) -> Result<Self, String> {
        const NOT_A_BACKUP: &str = "it is not a Stackwell backup";
        let mut start = Vec::new();
        let size = file.by_ref().take(4).read_to_end(&mut start).and_then(|_| file.seek(SeekFrom::End(0)));
        if size.map_err(|error| format!("cannot be read: {error}"))? > MAX_BACKUP_BYTES as u64 {
            return Err(format!("it is too large for a backup: the limit is {} MB", MAX_BACKUP_BYTES >> 20));
        }
        let why = if Self::recognises(&start) { "it is cut off or damaged" } else { NOT_A_BACKUP };
        let zip = ZipArchive::new(Box::new(file) as Box<dyn Seekable>).map_err(|_| why)?;
        if zip.decompressed_size().is_none_or(|size| size > MAX_UNPACKED_BYTES.into()) {
            return Err(format!("it unpacks to more than {} GB", MAX_UNPACKED_BYTES >> 30));
        }
        let names = zip.file_names().filter_map(|name| Some(name.ok()?.into_owned()));
        let left: BTreeSet<_> = names.filter(|path| !path.ends_with('/') && is_packed(path)).collect();
        let mut restore = Self { merge: Merge::new(archive), zip, files: left.len(), left };
        let manifest = restore.unpack(MANIFEST).map_err(|_| NOT_A_BACKUP)?;
        versioned::read::<IgnoredAny>(&manifest)
            .map_err(|why| text::printable(&format!("{MANIFEST}: {why}")))?;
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

    /// A file of the backup that `archive` lacks. Unfinished games and drills do not count: play ends them.
    pub fn first_missing_from(&self, archive: &Archive) -> Result<Option<String>, StoreError> {
        let held = archive.store.paths().map_err(|error| archive.error("read", "", error))?;
        let held: BTreeSet<_> = held.into_iter().collect();
        let lasts = |path: &&String| !path.starts_with(UNFINISHED) && !path.starts_with(MISTAKES);
        Ok(self.left.difference(&held).find(lasts).map(|path| text::printable(path)))
    }

    pub fn restored(&self) -> &Restored {
        &self.merge.restored
    }

    /// Merges some more files, and returns whether that was the last. An error is the store's.
    pub fn step(&mut self) -> Result<bool, StoreError> {
        for _ in 0..STEP_FILES {
            // The settings come last, since they name other files.
            let other = self.left.iter().find(|path| *path != settings_file::PATH);
            let Some(path) = other.or(self.left.first()).cloned() else { break };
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

    /// `children` counts the rule files or themes that are waiting for this one.
    fn restore(&mut self, path: &str, children: usize) -> Result<(), StoreError> {
        self.left.remove(path);
        let file = match self.unpack(path) {
            Ok(file) => file,
            Err(why) => {
                self.merge.restored.faults.push(text::printable(&format!("{path} was left out: {why}")));
                return Ok(());
            }
        };
        let may_extend =
            path.starts_with(RuleFolder::PATH) || path.starts_with(RuleFolder::THEMES) && stem(path) != path;
        if may_extend && children < MAX_CHAIN {
            for parent in merge::parents(path, &file) {
                if self.left.contains(&parent) {
                    self.restore(&parent, children + 1)?;
                }
            }
        }
        self.merge.file(path, file)
    }
}

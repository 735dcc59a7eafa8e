//! A set of files, and the two ways to pack it.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;
use std::time::UNIX_EPOCH;

use flate2::{Compression, write::GzEncoder};
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::Outcome;

/// The bytes of each file, by its path in the archive.
#[derive(Default)]
pub(crate) struct Contents(BTreeMap<String, Vec<u8>>);

impl Contents {
    pub fn add(&mut self, path: &str, bytes: impl Into<Vec<u8>>) {
        self.0.insert(path.into(), bytes.into());
    }

    /// Adds a file, or all that is in a folder.
    pub fn copy(&mut self, from: &Path, to: &str) -> Outcome<()> {
        if !from.is_dir() {
            self.add(to, fs::read(from).map_err(|error| format!("{}: {error}", from.display()))?);
            return Ok(());
        }
        for entry in fs::read_dir(from)? {
            let entry = entry?;
            self.copy(&entry.path(), &format!("{to}/{}", entry.file_name().display()))?;
        }
        Ok(())
    }

    /// The archive has no entries for folders, so unpacking leaves the owners and modes of those that exist alone.
    pub fn tar_gz(&self, folder: &str) -> Outcome<Vec<u8>> {
        let mut archive = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::default()));
        let now = UNIX_EPOCH.elapsed()?.as_secs();
        for (path, bytes) in &self.0 {
            let mut header = tar::Header::new_gnu();
            header.set_size(bytes.len() as u64);
            header.set_mode(if path.starts_with("bin/") { 0o755 } else { 0o644 });
            header.set_uid(0);
            header.set_gid(0);
            header.set_mtime(now);
            archive.append_data(&mut header, format!("{folder}/{path}"), bytes.as_slice())?;
        }
        Ok(archive.into_inner()?.finish()?)
    }

    /// The files are at the top, since Explorer unpacks into a new folder of the archive's name.
    pub fn zip(&self) -> Outcome<Vec<u8>> {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in &self.0 {
            archive.start_file(path, SimpleFileOptions::default())?;
            archive.write_all(bytes)?;
        }
        Ok(archive.finish()?.into_inner())
    }
}

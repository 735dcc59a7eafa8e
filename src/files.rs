//! The rule files on this machine, wherever they are.

use std::io;

use stackwell_records::{FolderStore, Store};
use stackwell_rules::{Disk, Files};

pub struct OwnFiles;

impl Files for OwnFiles {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        Disk.read(path)
    }

    fn write(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
        FolderStore::new(".").write(path, bytes)
    }
}

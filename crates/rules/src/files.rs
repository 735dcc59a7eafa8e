//! Where rule files come from. The caller hands this in, as a browser has no disk.

use std::io::{self, Read};

/// The size of the largest rule file.
pub const MAX_FILE_BYTES: usize = 256 * 1024;

/// Rule files by path.
pub trait Files {
    /// The bytes of a file. A reader may stop soon after [`MAX_FILE_BYTES`].
    fn read(&self, path: &str) -> io::Result<Vec<u8>>;

    /// Replaces a whole file or leaves it as it was. Only an editor needs this.
    fn write(&self, _path: &str, _bytes: &[u8]) -> io::Result<()> {
        Err(io::ErrorKind::ReadOnlyFilesystem.into())
    }
}

/// No files: only presets can be extended.
pub struct NoFiles;

impl Files for NoFiles {
    fn read(&self, _: &str) -> io::Result<Vec<u8>> {
        Err(io::ErrorKind::NotFound.into())
    }
}

/// The file system, with paths from the working directory. It reads only ordinary files, so that no `extends`
/// can leave a game waiting on a pipe or a device.
pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let found = std::fs::metadata(path)?;
        if found.is_dir() {
            return Err(io::Error::new(io::ErrorKind::IsADirectory, "it is a folder"));
        }
        if !found.is_file() {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        let mut bytes = Vec::new();
        std::fs::File::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

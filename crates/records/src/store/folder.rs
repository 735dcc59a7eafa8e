//! The store on a desktop: a folder of plain files.

use std::io::{self, Read, Write};
use std::path::{MAIN_SEPARATOR, MAIN_SEPARATOR_STR, Path, PathBuf};
use std::{env, fs};

use etcetera::{AppStrategy, AppStrategyArgs};
use walkdir::WalkDir;

use super::MAX_FILE_BYTES;
use crate::{Claim, Store};

/// Marks a file that is still being written, or that a killed program left behind.
const UNFINISHED: &str = ".unfinished-";

/// A [`Store`] in a folder, which is made on the first write.
#[derive(Debug, Clone)]
pub struct FolderStore {
    root: PathBuf,
}

impl FolderStore {
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into() }
    }

    /// The player's own store: `STACKWELL_HOME`, or else the platform's place for a program's data.
    /// `None` if the player has no home folder.
    pub fn home() -> Option<Self> {
        if let Some(root) = env::var_os("STACKWELL_HOME").filter(|root| !root.is_empty()) {
            return Some(Self::new(root));
        }
        let names = AppStrategyArgs { app_name: "Stackwell".into(), ..AppStrategyArgs::default() };
        Some(Self::new(etcetera::app_strategy::choose_native_strategy(names).ok()?.data_dir()))
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    fn open_to_append(&self, path: &Path) -> io::Result<fs::File> {
        fs::create_dir_all(path.parent().unwrap_or(&self.root))?;
        ordinary_file(path)?;
        // Windows locks only a file that is also open for reading.
        fs::File::options().read(true).append(true).create(true).open(path)
    }
}

/// A lock on a file beside the claimed one, which the system lets go of when the program is killed.
struct Lock {
    _file: fs::File,
    path: PathBuf,
    claimed: PathBuf,
}

impl Drop for Lock {
    fn drop(&mut self) {
        // While there is something to claim, every rival must find the same lock file.
        if !self.claimed.exists() {
            let _ = fs::remove_file(&self.path);
        }
    }
}

fn unless_missing<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}

/// What is at `path`, if anything. A pipe or a device is refused: it might never answer, and must not be replaced.
fn ordinary_file(path: &Path) -> io::Result<Option<fs::Metadata>> {
    match unless_missing(fs::metadata(path))? {
        Some(found) if !found.is_file() => Err(io::Error::other("it is not an ordinary file")),
        found => Ok(found),
    }
}

/// Replaces the whole file or leaves it as it was, whenever the program is stopped.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    fill_whole(path, |mut file| file.write_all(bytes))
}

/// The same for a file that `fill` writes a part at a time.
pub fn fill_whole(path: &Path, fill: impl FnOnce(&fs::File) -> io::Result<()>) -> io::Result<()> {
    // Follow a link, so that a file kept among a player's dotfiles stays linked.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let old = ordinary_file(&path)?;
    let draft = tempfile::Builder::new()
        .prefix(UNFINISHED)
        .make_in(path.with_file_name(""), |path| fs::File::create_new(path))
        // The draft's name means nothing to a player, and would make each failure a new message.
        .map_err(|error| error.kind())?;
    if let Some(old) = old {
        // Some file systems have no permissions to keep.
        let _ = draft.as_file().set_permissions(old.permissions());
    }
    fill(draft.as_file())?;
    draft.as_file().sync_all()?;
    // `persist` fails on Windows while anything is reading the old file. The standard rename does not.
    let mut draft = draft.into_temp_path();
    fs::rename(&draft, &path)?;
    draft.disable_cleanup(true);
    Ok(())
}

impl Store for FolderStore {
    fn stamp(&self, path: &str) -> Option<u64> {
        let found = fs::metadata(self.root.join(path)).ok()?;
        Some(super::hashed((found.len(), found.modified().ok())))
    }

    fn read(&self, path: &str) -> io::Result<Option<Vec<u8>>> {
        let path = self.root.join(path);
        let Some(found) = ordinary_file(&path)? else { return Ok(None) };
        if found.len() > MAX_FILE_BYTES {
            let limit = MAX_FILE_BYTES >> 20;
            return Err(io::Error::other(format!("it is too large: the limit is {limit} MB")));
        }
        let Some(file) = unless_missing(fs::File::open(path))? else { return Ok(None) };
        let mut bytes = Vec::with_capacity(found.len() as usize);
        file.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
        Ok(Some(bytes))
    }

    fn write(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().unwrap_or(&self.root))?;
        write_whole(&path, bytes)
    }

    fn exists(&self, path: &str) -> bool {
        self.root.join(path).symlink_metadata().is_ok()
    }

    fn append(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
        let mut file = self.open_to_append(&self.root.join(path))?;
        file.write_all(bytes)?;
        file.sync_data()
    }

    fn claim(&self, path: &str) -> io::Result<Option<Claim>> {
        let (claimed, path) = (self.root.join(path), self.root.join(format!("{path}.lock")));
        let file = self.open_to_append(&path)?;
        Ok(match file.try_lock() {
            Err(fs::TryLockError::WouldBlock) => None,
            // On a file system with no locks, saving matters more than keeping two copies apart.
            _ => Some(Box::new(Lock { _file: file, path, claimed })),
        })
    }

    fn for_thread(&self) -> Option<Box<dyn Store + Send>> {
        Some(Box::new(self.clone()))
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        let to = self.root.join(to);
        fs::create_dir_all(to.parent().unwrap_or(&self.root))?;
        fs::rename(self.root.join(from), to)
    }

    fn remove(&self, path: &str) -> io::Result<()> {
        unless_missing(fs::remove_file(self.root.join(path))).map(drop)
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let mut names = Vec::new();
        for entry in unless_missing(fs::read_dir(self.root.join(folder)))?.into_iter().flatten() {
            let entry = entry?;
            if let Ok(name) = entry.file_name().into_string()
                && !name.starts_with(UNFINISHED)
                && !entry.file_type()?.is_dir()
            {
                names.push(name);
            }
        }
        names.sort();
        Ok(names)
    }

    fn paths(&self) -> io::Result<Vec<String>> {
        let mut paths = Vec::new();
        for entry in WalkDir::new(&self.root).follow_links(true).min_depth(1) {
            let entry = match entry {
                // A missing folder, a broken link and a loop of links hold no files.
                Err(error) if error.io_error().is_none_or(|it| it.kind() == io::ErrorKind::NotFound) => {
                    continue;
                }
                entry => entry?,
            };
            let inside = entry.path().strip_prefix(&self.root).ok().and_then(Path::to_str);
            if entry.file_type().is_file() && !entry.file_name().to_string_lossy().starts_with(UNFINISHED) {
                paths.extend(inside.map(|path| path.replace(MAIN_SEPARATOR, "/")));
            }
        }
        paths.sort();
        Ok(paths)
    }

    fn locate(&self, path: &str) -> String {
        self.root.join(path.replace('/', MAIN_SEPARATOR_STR)).display().to_string()
    }
}

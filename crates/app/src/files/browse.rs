//! The rows with which a desktop's player moves among folders.

use std::{
    fs,
    path::{Path, PathBuf},
};

use stackwell_scene::{Row, Value};

use crate::ui::Rows;

/// The most entries of a folder that are listed. Others can be typed.
const MOST_LISTED: usize = 2000;

#[derive(Clone)]
pub(super) enum Entry {
    Folder(PathBuf),
    File(PathBuf),
}

/// One folder's sub-folders, and its files of some kinds.
pub(super) struct Listing {
    pub(super) folder: PathBuf,
    entries: Vec<Entry>,
}

impl Listing {
    /// Lists `folder`. The error is for the player.
    pub(super) fn read(folder: &Path, extensions: &[&str]) -> Result<Self, String> {
        let entries =
            fs::read_dir(folder).map_err(|error| format!("{} cannot be read: {error}", folder.display()))?;
        let is_wanted = |path: &PathBuf| {
            path.extension().is_some_and(|own| extensions.iter().any(|it| own.eq_ignore_ascii_case(it)))
        };
        let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
        paths.retain(|path| !name(path).starts_with('.'));
        paths.sort_by_cached_key(|path| name(path).to_lowercase());
        let (folders, files): (Vec<_>, Vec<_>) = paths.into_iter().partition(|path| path.is_dir());
        let files = files.into_iter().filter(is_wanted).map(Entry::File);
        let entries = files.chain(folders.into_iter().map(Entry::Folder)).take(MOST_LISTED).collect();
        Ok(Self { folder: folder.into(), entries })
    }

    /// As [`Listing::read`], but a folder that cannot be read is empty, so that the player can leave it.
    pub(super) fn or_empty(folder: &Path, extensions: &[&str]) -> Self {
        Self::read(folder, extensions).unwrap_or_else(|_| Self { folder: folder.into(), entries: Vec::new() })
    }

    pub(super) fn add_rows<Id>(&self, rows: &mut Rows<Id>, id: impl Fn(Entry) -> Id) {
        let help = self.folder.display().to_string();
        let short = name(&self.folder);
        rows.heading(format!("In {}", if short.is_empty() { &help } else { &short }));
        if let Some(parent) = self.folder.parent() {
            rows.action(id(Entry::Folder(parent.into())), "Up one folder", &help);
        }
        for entry in &self.entries {
            let (path, note) = match entry {
                Entry::Folder(path) => (path, "Folder"),
                Entry::File(path) => (path, ""),
            };
            rows.add(id(entry.clone()), Row::new(name(path), Value::Action(note.into())).help(&help));
        }
    }

    /// Where a typed or pasted path leads. A file manager puts quotes round one, and a shell's `~` is home.
    pub(super) fn resolve(&self, typed: &str) -> PathBuf {
        let typed = Path::new(typed.trim().trim_matches(['"', '\'']));
        match typed.strip_prefix("~").ok().zip(std::env::home_dir()) {
            Some((rest, home)) => home.join(rest),
            None => self.folder.join(typed),
        }
    }
}

fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

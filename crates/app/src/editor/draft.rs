//! Unsaved work, kept in the store as it changes, so that it outlives a killed program or a crashed tab.
//!
//! A draft is `drafts/NUMBER-STEM.toml`, and is claimed while its editor is open. One that nobody claims has been
//! left behind, and the next start tells the player where it is in the rules folder.

use std::{io, rc::Rc};

use stackwell_records::{Claim, Store};
use stackwell_rules::{Document, Files};

use crate::services::{Shelf, catalog};
use crate::ui::Context;

const FOLDER: &str = "drafts";
const SUFFIX: &str = ".toml";
/// Names that are tried before giving up, as each may be taken by another copy of the program.
const MAX_TRIES: usize = 100;

pub(super) struct Draft {
    store: Rc<dyn Store>,
    /// The draft's path in the store, once it has been written.
    file: Option<(String, Claim)>,
}

impl Draft {
    pub(super) fn new(store: Rc<dyn Store>) -> Self {
        Self { store, file: None }
    }

    /// Keeps `document` as it would be in the rules folder at `path`.
    pub(super) fn keep(&mut self, document: &Document, path: &str) -> io::Result<()> {
        let (file, _) = match &self.file {
            Some(file) => file,
            None => {
                let paths = (1..).map(|number| format!("{FOLDER}/{number}-{}", catalog::file_name(path)));
                self.file.insert(first_free(&*self.store, paths.map(|path| (path.clone(), path)))?)
            }
        };
        self.store.write(file, document.moved(path).text().as_bytes())
    }

    pub(super) fn forget(&mut self) {
        if let Some((file, _claim)) = self.file.take() {
            // A draft that cannot be removed is only offered again at the next start.
            let _ = self.store.remove(&file);
        }
    }
}

/// Of these paths, each with the name to claim it by, the first that has no file and no other claim.
fn first_free(
    store: &dyn Store,
    paths: impl Iterator<Item = (String, String)>,
) -> io::Result<(String, Claim)> {
    for (path, name) in paths.take(MAX_TRIES) {
        if let Some(claim) = store.claim(&name)?.filter(|_| !store.exists(&path)) {
            return Ok((path, claim));
        }
    }
    Err(io::Error::other("no name for it is free"))
}

/// A path in the rules folder for a new game of this name, which no other copy of the program takes while the
/// claim is held.
pub(super) fn reserve(name: &str, shelf: &Shelf, store: &dyn Store) -> io::Result<(String, Claim)> {
    let free = shelf.free_path(name);
    let stem = catalog::file_name(&free).trim_end_matches(SUFFIX);
    let stems = [stem.to_owned()].into_iter().chain((2..).map(|copy| format!("{stem}-{copy}")));
    // Claiming the rule file itself would leave a lock file in the player's folder.
    let paths = stems.map(|stem| (format!("rules/{stem}{SUFFIX}"), format!("{FOLDER}/{stem}.new")));
    first_free(store, paths).map(|(path, claim)| (store.locate(&path), claim))
}

/// Tells the player of the work that an earlier run left unsaved, and where it now is.
pub(crate) fn announce_rescued(store: &dyn Store, shelf: &Shelf, context: &mut Context) {
    let names = store.list(FOLDER).unwrap_or_default();
    let mut paths = Vec::new();
    for name in names.iter().filter(|name| name.ends_with(SUFFIX)) {
        match rescue(name, store, shelf) {
            Ok(path) => paths.extend(path),
            Err(error) => {
                let draft = store.locate(&format!("{FOLDER}/{name}"));
                context.notify(format!(
                    "Unsaved work from the editor is in {draft}, and cannot be moved: {error}"
                ));
            }
        }
    }
    if !paths.is_empty() {
        let paths = paths.join(" and ");
        context.notify(format!(
            "Unsaved work from the editor was kept as {paths}. Open it from Choose game > Invent a game."
        ));
    }
}

/// Makes sure that a draft that was left behind is in the rules folder, and returns its path there.
fn rescue(name: &str, store: &dyn Store, shelf: &Shelf) -> io::Result<Option<String>> {
    let draft = format!("{FOLDER}/{name}");
    let Some(_claim) = store.claim(&draft)? else { return Ok(None) };
    let Some(bytes) = store.read(&draft)? else { return Ok(None) };
    // A program that was closed in good order has put it there already.
    let mut kept = store.list("rules")?.into_iter().map(|name| store.locate(&format!("rules/{name}")));
    let path = match kept.find(|path| shelf.read(path).is_ok_and(|own| own == bytes)) {
        Some(path) => path,
        None => {
            let stem = name.split_once('-').map_or(name, |(_, rest)| rest).trim_end_matches(SUFFIX);
            let (path, _claim) = reserve(stem, shelf, store)?;
            shelf.write(&path, &bytes)?;
            path
        }
    };
    store.remove(&draft)?;
    Ok(Some(path))
}

//! The player's files in the browser: a [`Mirror`] for the app, with the database kept in step behind it.

mod database;
mod merge;
mod migration;
mod note;
mod presence;
mod sync;
mod tabs;

use std::{
    cell::{Cell, OnceCell, RefCell},
    collections::BTreeSet,
    io,
    rc::{Rc, Weak},
};

use stackwell_records::{Claim, FailedWrite, MemoryStore, Store};
use wasm_bindgen::JsValue;
use web_sys::{BroadcastChannel, Storage};

use super::dom;
use crate::mirror::{Mirror, Origin};
use database::Database;
use tabs::Tabs;

/// Milliseconds between tries of what has failed.
const RETRY: i32 = 2000;

pub(super) struct PageStore {
    this: Weak<Self>,
    mirror: RefCell<Mirror>,
    /// Whose changes are being made.
    origin: Cell<Origin>,
    claims: RefCell<BTreeSet<String>>,
    revision: Cell<u64>,
    wake: OnceCell<Box<dyn Fn()>>,
    database: Database,
    /// Carries the paths that a tab has changed in the database, as an array.
    channel: BroadcastChannel,
    /// `localStorage`, or `None` if the browser forbids it.
    local: Option<Storage>,
    tabs: RefCell<Tabs>,
    progress: sync::Progress,
}

/// A claim, which other tabs hear of only if it outlasts the call that took it.
struct Held(Rc<PageStore>, String);

impl Drop for Held {
    fn drop(&mut self) {
        self.0.claims.borrow_mut().remove(&self.1);
        self.0.schedule();
    }
}

fn local_storage() -> Option<Storage> {
    dom::window().local_storage().ok().flatten()
}

fn items(storage: &Storage) -> BTreeSet<String> {
    js_sys::Object::keys(storage).iter().filter_map(|key| key.as_string()).collect()
}

/// What stands in where there is no database. It starts with any files of the first release, which stay where
/// they are.
pub(super) fn in_memory() -> Rc<dyn Store> {
    let store: Rc<dyn Store> = Rc::new(MemoryStore::default());
    if let Some(storage) = local_storage() {
        for item in items(&storage) {
            let text = storage.get_item(&item).ok().flatten().unwrap_or_default();
            let _ = migration::migrate(&storage, &item, &text, &store);
        }
    }
    store
}

impl PageStore {
    /// Loads all but the bodies of replays. The error is for the player.
    pub(super) async fn open() -> Result<Rc<Self>, String> {
        let channel = BroadcastChannel::new("stackwell").map_err(database::cause)?;
        let store = Rc::new_cyclic(|this| Self {
            this: this.clone(),
            mirror: RefCell::default(),
            origin: Cell::new(Origin::Own),
            claims: RefCell::default(),
            revision: Cell::new(0),
            wake: OnceCell::new(),
            database: Database::default(),
            channel,
            local: local_storage(),
            tabs: RefCell::default(),
            progress: sync::Progress::default(),
        });
        store.take_lock().await;
        store.load().await.map_err(database::cause)?;
        store.join_tabs().await;
        let retrying = store.clone();
        dom::every(RETRY, move || {
            retrying.mirror.borrow_mut().retry();
            retrying.sweep();
        });
        Ok(store)
    }

    async fn load(&self) -> Result<(), JsValue> {
        // Listening comes first, so that no other tab's change falls between the load and the news of it.
        self.listen_for_changes();
        let paths = match self.database.paths().await {
            // There is no room even to make the database, but there may be later.
            Err(error) if database::is_full(&error) => Vec::new(),
            paths => paths?,
        };
        let mut mirror = Mirror::new(paths.into_iter());
        let wanted = mirror.start_fetch();
        if !wanted.is_empty() {
            mirror.fetched(Ok(self.database.read(wanted).await?));
        }
        let heard = self.mirror.borrow_mut().start_fetch();
        heard.into_iter().for_each(|path| mirror.want(path));
        self.mirror.replace(mirror);
        self.progress.is_loaded.set(true);
        Ok(())
    }

    /// Has `wake` called whenever the revision changes, and never from within a call of the store.
    pub(super) fn on_news(&self, wake: impl Fn() + 'static) {
        let _ = self.wake.set(Box::new(wake));
    }

    /// Call this after each advance of the app.
    pub(super) fn advanced(&self) {
        self.mirror.borrow_mut().advanced();
    }

    /// Whether closing the page now could lose something.
    pub(super) fn is_at_risk(&self) -> bool {
        !self.failed_writes().is_empty() || !self.write_note()
    }

    fn rc(&self) -> Rc<Self> {
        self.this.upgrade().expect("it is in use")
    }

    fn announce(&self) {
        self.revision.update(|revision| revision + 1);
        if let Some(wake) = self.wake.get() {
            wake();
        }
    }

    fn change<T>(&self, change: impl FnOnce(&mut Mirror, Origin) -> T) -> T {
        self.tabs.borrow_mut().outdate_note();
        self.schedule();
        change(&mut self.mirror.borrow_mut(), self.origin.get())
    }
}

impl Store for PageStore {
    fn read(&self, path: &str) -> io::Result<Option<Vec<u8>>> {
        self.mirror.borrow_mut().read(path).inspect_err(|_| self.schedule())
    }

    fn exists(&self, path: &str) -> bool {
        self.mirror.borrow().exists(path)
    }

    fn revision(&self) -> u64 {
        self.revision.get()
    }

    fn failed_writes(&self) -> Vec<FailedWrite> {
        self.mirror.borrow().failed_writes()
    }

    fn write(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
        self.change(|mirror, origin| mirror.write(path, bytes, origin));
        Ok(())
    }

    fn append(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
        self.change(|mirror, origin| mirror.append(path, bytes, origin))
    }

    fn claim(&self, path: &str) -> io::Result<Option<Claim>> {
        // A game that another tab has just let go of is not offered until its last moves have been fetched.
        let is_elsewhere = self.tabs.borrow().is_using(path) || self.mirror.borrow().is_stale(path);
        if is_elsewhere || !self.claims.borrow_mut().insert(path.into()) {
            return Ok(None);
        }
        self.schedule();
        Ok(Some(Box::new(Held(self.rc(), path.into()))))
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        self.change(|mirror, origin| mirror.rename(from, to, origin))
    }

    fn remove(&self, path: &str) -> io::Result<()> {
        self.change(|mirror, origin| mirror.remove(path, origin));
        Ok(())
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let start = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let mirror = self.mirror.borrow();
        let names = mirror.paths(&start).map(|path| &path[start.len()..]);
        Ok(names.filter(|name| !name.contains('/')).map(String::from).collect())
    }

    fn paths(&self) -> io::Result<Vec<String>> {
        Ok(self.mirror.borrow().paths("").map(String::from).collect())
    }
}

//! Sharing the files with other tabs: those that are running, those that have ended, and those of the first release.

use std::{
    collections::{BTreeMap, BTreeSet},
    mem,
    time::Duration,
};

use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;
use web_sys::{Storage, StorageEvent};

use super::{
    PageStore, items, migration,
    note::{self, Note},
    presence,
};
use crate::{
    mirror::Origin,
    page::{dom, now},
};

/// How long the start waits to learn that a tab with unsaved changes has ended. Later news reaches the app too.
const START_TIMEOUT: Duration = Duration::from_millis(150);

#[derive(Default)]
pub(super) struct Tabs {
    /// This tab's name and what shows it to be running, once it has its lock.
    own: Option<(String, Option<JsValue>)>,
    is_closed: bool,
    /// The claims in this tab's note and whether all of its changes fit, while it is up to date with the queue.
    noted: Option<(Vec<String>, bool)>,
    /// Whether each other tab has ended.
    has_ended: BTreeMap<String, bool>,
    /// The files that other tabs have claimed, or have yet to save.
    in_use: BTreeSet<String>,
    /// The items whose changes are in the queue, each with its text and the queue's mark after them.
    taken: BTreeMap<String, (String, u64)>,
}

impl Tabs {
    pub(super) fn is_using(&self, path: &str) -> bool {
        self.in_use.contains(path)
    }

    pub(super) fn outdate_note(&mut self) {
        self.noted = None;
    }

    pub(super) fn close(&mut self) {
        self.is_closed = true;
        self.outdate_note();
    }
}

impl PageStore {
    pub(super) async fn take_lock(&self) {
        let name = note::new_name();
        // With no lock the others take this tab for ended, and make its changes too, which does no harm.
        let held = presence::hold(&name).await.ok();
        self.tabs.borrow_mut().own = Some((name, held));
    }

    pub(super) async fn join_tabs(&self) {
        let store = self.rc();
        dom::listen("storage", move |event: StorageEvent| {
            // Another tab's migration removes items by the thousand.
            if event.new_value().is_some() || event.key().is_none_or(|it| !it.starts_with(migration::PREFIX))
            {
                store.sweep();
            }
        });
        self.sweep();
        let deadline = now() + START_TIMEOUT;
        while !self.tabs.borrow().in_use.is_empty() && now() < deadline {
            dom::sleep(10).await;
        }
    }

    /// Brings this tab's note up to date, and says whether all of its changes are in it.
    pub(super) fn write_note(&self) -> bool {
        let (mirror, tabs) = (self.mirror.borrow(), &mut *self.tabs.borrow_mut());
        let (Some(storage), Some((name, _))) = (&self.local, &tabs.own) else {
            return mirror.queue().pending().is_empty();
        };
        let claims: Vec<_> = self.claims.borrow().iter().cloned().collect();
        if let Some((_, is_whole)) = tabs.noted.as_ref().filter(|(noted, _)| *noted == claims) {
            return *is_whole;
        }
        let mut note = Note { is_closed: tabs.is_closed, claims, changes: Vec::new() };
        let mut is_whole = note.fill(mirror.queue());
        if storage.set_item(name, &note.to_text()).is_err() {
            is_whole &= mem::take(&mut note.changes).is_empty();
            if storage.set_item(name, &note.to_text()).is_err() {
                let _ = storage.remove_item(name);
            }
        }
        tabs.noted = Some((note.claims, is_whole));
        is_whole
    }

    /// Reads what other tabs have put in `localStorage`, and takes over whatever no running tab will see to.
    pub(super) fn sweep(&self) {
        self.schedule();
        let Some(storage) = self.local.as_ref().filter(|_| !self.tabs.borrow().is_closed) else { return };
        let mark = self.mirror.borrow().queue().mark();
        let mut in_use = BTreeSet::new();
        let items = items(storage);
        // The old files come first, since an ended tab may have changed them before they were safe.
        for prefix in [migration::PREFIX, note::PREFIX] {
            for item in items.iter().filter(|item| item.starts_with(prefix)) {
                self.take_item(storage, item, &mut in_use);
            }
        }
        let before = mem::replace(&mut self.tabs.borrow_mut().in_use, in_use.clone());
        before.difference(&in_use).for_each(|path| self.mirror.borrow_mut().want(path.clone()));
        self.remove_safe_items();
        if before != in_use || mark != self.mirror.borrow().queue().mark() {
            self.announce();
        }
    }

    fn take_item(&self, storage: &Storage, item: &str, in_use: &mut BTreeSet<String>) {
        let is_own = self.tabs.borrow().own.as_ref().is_some_and(|(name, _)| name == item);
        if is_own || self.tabs.borrow().taken.contains_key(item) {
            return;
        }
        let Ok(Some(text)) = storage.get_item(item) else { return };
        let is_taken = if item.starts_with(note::PREFIX) {
            Note::read(&text).is_some_and(|note| self.inherit(item, note, in_use))
        } else {
            self.origin.set(Origin::Migrated);
            let migrated = migration::migrate(storage, item, &text, &(self.rc() as _));
            self.origin.set(Origin::Own);
            migrated.unwrap_or(false)
        };
        if is_taken {
            self.tabs.borrow_mut().taken.insert(item.into(), (text, self.mirror.borrow().queue().mark()));
        }
    }

    /// Takes over a note's changes if its tab has ended, and says whether it has.
    fn inherit(&self, tab: &str, note: Note, in_use: &mut BTreeSet<String>) -> bool {
        let has_ended = self.watch(tab) || note.is_closed;
        for change in note.changes {
            match has_ended {
                true => self.mirror.borrow_mut().push(change.into_owned(), Origin::Inherited),
                false => _ = in_use.insert(change.path.clone()),
            }
        }
        in_use.extend(note.claims.into_iter().filter(|_| !has_ended));
        has_ended
    }

    /// Says whether a tab is known to have ended, and sweeps when it does.
    fn watch(&self, tab: &str) -> bool {
        *self.tabs.borrow_mut().has_ended.entry(tab.into()).or_insert_with(|| {
            let (store, tab) = (self.rc(), tab.to_owned());
            spawn_local(async move {
                let _ = presence::outlive(&tab).await;
                store.tabs.borrow_mut().has_ended.insert(tab, true);
                store.sweep();
            });
            false
        })
    }

    /// Removes the items whose changes are in the database. One that has changed since is left for the next sweep.
    pub(super) fn remove_safe_items(&self) {
        let (Some(storage), mirror) = (&self.local, self.mirror.borrow()) else { return };
        let tabs = &mut *self.tabs.borrow_mut();
        for (item, (text, _)) in tabs.taken.extract_if(.., |_, (_, mark)| mirror.queue().is_safe(*mark)) {
            if storage.get_item(&item).is_ok_and(|now| now.as_ref() == Some(&text)) {
                let _ = storage.remove_item(&item);
                migration::forget(storage, &item, &text);
                // There may now be room for a note that did not fit.
                tabs.noted.take_if(|(_, is_whole)| !*is_whole);
            }
        }
    }
}

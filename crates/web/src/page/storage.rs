//! The player's files, in the browser's `localStorage`.
//!
//! Version 1: a file is the item `stackwell/PATH`, with one character from U+0000 to U+00FF for each byte.

use std::io;

use js_sys::Date;
use stackwell_records::{Claim, Store};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{DomException, Storage};

use super::dom::{self, Timer};

/// A claim is an item that holds the time at which its tab was last alive.
const RENEW_MILLISECONDS: i32 = 10_000;
/// Longer than the minute for which a browser may hold back a hidden tab's timers.
const LAPSE_MILLISECONDS: f64 = 75_000.0;

pub(super) struct LocalStore(Storage);

impl LocalStore {
    /// `None` if the browser forbids storage.
    pub(super) fn open() -> Option<Self> {
        dom::window().local_storage().ok().flatten().map(Self)
    }
}

fn item(path: &str) -> String {
    format!("stackwell/{path}")
}

fn failure(thrown: JsValue) -> io::Error {
    if thrown.dyn_ref::<DomException>().is_some_and(|error| error.name() == "QuotaExceededError") {
        return io::Error::new(io::ErrorKind::StorageFull, "the browser's storage is full");
    }
    io::Error::other(dom::explain(&thrown))
}

struct Lease {
    storage: Storage,
    item: String,
    _renewal: Timer,
}

impl Drop for Lease {
    fn drop(&mut self) {
        let _ = self.storage.remove_item(&self.item);
    }
}

impl Store for LocalStore {
    fn read(&self, path: &str) -> io::Result<Option<Vec<u8>>> {
        let bytes = |text: String| text.chars().map(u8::try_from).collect::<Result<_, _>>();
        let text = self.0.get_item(&item(path)).map_err(failure)?;
        text.map(bytes).transpose().map_err(|_| io::Error::other("something else has changed it"))
    }

    fn write(&self, path: &str, bytes: &[u8]) -> io::Result<()> {
        let text: String = bytes.iter().copied().map(char::from).collect();
        self.0.set_item(&item(path), &text).map_err(failure)
    }

    fn claim(&self, path: &str) -> io::Result<Option<Claim>> {
        let item = format!("stackwell-claim/{path}");
        let renewed = self.0.get_item(&item).map_err(failure)?.and_then(|time| time.parse::<f64>().ok());
        if renewed.is_some_and(|time| (Date::now() - time).abs() < LAPSE_MILLISECONDS) {
            return Ok(None);
        }
        let (storage, name) = (self.0.clone(), item.clone());
        // Where there is no room for a claim, playing matters more than keeping two tabs apart.
        let renew = move || drop(storage.set_item(&name, &Date::now().to_string()));
        renew();
        let renewal = Timer::every(RENEW_MILLISECONDS, renew);
        Ok(Some(Box::new(Lease { storage: self.0.clone(), item, _renewal: renewal })))
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        let text = self.0.get_item(&item(from)).map_err(failure)?.ok_or(io::ErrorKind::NotFound)?;
        self.0.set_item(&item(to), &text).map_err(failure)?;
        if from == to { Ok(()) } else { self.remove(from) }
    }

    fn remove(&self, path: &str) -> io::Result<()> {
        self.0.remove_item(&item(path)).map_err(failure)
    }

    fn paths(&self) -> io::Result<Vec<String>> {
        let items = (0..self.0.length().map_err(failure)?).filter_map(|index| self.0.key(index).ok()?);
        Ok(items.filter_map(|it| Some(it.strip_prefix(&item(""))?.to_owned())).collect())
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let start = if folder.is_empty() { item("") } else { item(folder) + "/" };
        let items = (0..self.0.length().map_err(failure)?).filter_map(|index| self.0.key(index).ok()?);
        let inside = items.filter_map(|item| Some(item.strip_prefix(&start)?.to_owned()));
        let mut names: Vec<_> = inside.filter(|name| !name.contains('/')).collect();
        names.sort();
        Ok(names)
    }
}

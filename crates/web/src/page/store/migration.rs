//! The files that the first release keeps in `localStorage`, where a tab of it that is still open goes on writing.
//!
//! There a file is the item `stackwell/PATH`, with one character from U+0000 to U+00FF for each byte. A game in
//! play also has the item `stackwell-claim/PATH`, which holds the time at which its tab was last alive.

use std::{io, rc::Rc};

use js_sys::Date;
use stackwell_records::Store;
use web_sys::Storage;

use super::merge::merge;
use crate::mirror::{SETTINGS, can_merge, is_unfinished};

pub(super) const PREFIX: &str = "stackwell/";
const LEASE: &str = "stackwell-claim/";
const LEASE_MILLISECONDS: f64 = 75_000.0;
/// The settings as last migrated. An old tab writes all of its settings, and this tells which it has changed.
const SETTINGS_BEFORE: &str = "stackwell-migrated-settings";
const REPLAY_MAGIC: &[u8] = b"\x89SWR";

fn bytes(text: &str) -> Option<Vec<u8>> {
    text.chars().map(|it| u8::try_from(it).ok()).collect()
}

/// Puts the file that an item holds into `store`, and says whether it did. Doing so twice changes nothing.
pub(super) fn migrate(storage: &Storage, item: &str, text: &str, store: &Rc<dyn Store>) -> io::Result<bool> {
    let (Some(path), Some(file)) = (item.strip_prefix(PREFIX), bytes(text)) else { return Ok(false) };
    let get = |item: &str| storage.get_item(item).ok().flatten();
    if is_unfinished(path) {
        let renewed = get(&format!("{LEASE}{path}")).and_then(|time| time.parse::<f64>().ok());
        let is_in_play = renewed.is_some_and(|time| (Date::now() - time).abs() < LEASE_MILLISECONDS);
        if is_in_play || store.claim(path)?.is_none() {
            return Ok(false);
        }
        match store.read(path)? {
            Some(stored) if stored.starts_with(&file) || stored.ends_with(&file) => {}
            // A tab that slept past its lease has added to a game that was migrated meanwhile.
            Some(_) if !file.starts_with(REPLAY_MAGIC) => store.append(path, &file)?,
            _ => store.write(path, &file)?,
        }
    } else if can_merge(path) && store.exists(path) {
        merge(store, path, &get(SETTINGS_BEFORE).as_deref().and_then(bytes).unwrap_or_default(), &file)?;
    } else {
        store.write(path, &file)?;
    }
    Ok(true)
}

/// Tidies up after an item that held `text`, once it is safe and has been removed.
pub(super) fn forget(storage: &Storage, item: &str, text: &str) {
    let Some(path) = item.strip_prefix(PREFIX) else { return };
    let _ = storage.remove_item(&format!("{LEASE}{path}"));
    if path == SETTINGS {
        let _ = storage.set_item(SETTINGS_BEFORE, text);
    }
}

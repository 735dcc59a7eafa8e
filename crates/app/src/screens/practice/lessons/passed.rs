//! Which lessons the player has passed. Every release reads version 1 of the file.

use serde_json::{Value, json};
use stackwell_records::Store;

const PATH: &str = "lessons.json";
const VERSION: u64 = 1;

enum Trouble {
    /// It is of no use to any release, and can be set aside.
    Damaged(String),
    /// It may be sound, and must be left as it is.
    Unread(String),
}

impl Trouble {
    fn message(&self, store: &dyn Store) -> String {
        let (Self::Damaged(cause) | Self::Unread(cause)) = self;
        format!("The lessons that you have passed cannot be read from {}: {cause}.", store.locate(PATH))
    }
}

fn read(store: &dyn Store) -> Result<Vec<String>, Trouble> {
    let Some(bytes) = store.read(PATH).map_err(|error| Trouble::Unread(error.to_string()))? else {
        return Ok(Vec::new());
    };
    let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
    let file: Value = serde_json::from_slice(json).map_err(|error| Trouble::Damaged(error.to_string()))?;
    match (file["version"].as_u64(), file["passed"].as_array()) {
        (Some(VERSION), Some(ids)) => Ok(ids.iter().filter_map(Value::as_str).map(str::to_owned).collect()),
        (Some(2..), _) => Err(Trouble::Unread("it needs a newer Stackwell".into())),
        _ => Err(Trouble::Damaged("it lacks its version or its list".into())),
    }
}

/// Their ids. The error is for the player.
pub(super) fn list(store: &dyn Store) -> Result<Vec<String>, String> {
    read(store).map_err(|trouble| trouble.message(store))
}

/// Adds to what the file holds now, since another copy of the program may have written it. Returns anything
/// that the player should be told.
pub(super) fn add(id: &str, store: &dyn Store) -> Option<String> {
    let not_saved = |cause: &dyn std::fmt::Display| Some(format!("This pass was not saved: {cause}."));
    let (mut ids, note) = match read(store) {
        Ok(ids) if ids.iter().any(|passed| passed == id) => return None,
        Ok(ids) => (ids, None),
        Err(Trouble::Unread(cause)) => return not_saved(&format!("{}: {cause}", store.locate(PATH))),
        Err(Trouble::Damaged(_)) => match store.set_aside(PATH) {
            Ok(aside) => (Vec::new(), Some(format!("The damaged list is kept as {}.", store.locate(&aside)))),
            Err(error) => return not_saved(&error),
        },
    };
    ids.push(id.into());
    match store.write(PATH, json!({ "version": VERSION, "passed": ids }).to_string().as_bytes()) {
        Ok(()) => note,
        Err(error) => not_saved(&error),
    }
}

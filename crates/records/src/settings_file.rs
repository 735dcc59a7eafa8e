//! Reading and writing `settings.toml` so that nothing in it is lost.

use std::io;

use toml::{Table, Value};

use crate::{MAX_VOLUME, Settings, Store};

const PATH: &str = "settings.toml";
const VERSION: i64 = 1;
const MAX_BYTES: usize = 1 << 20;

/// The settings file of a store.
///
/// A save writes only what changed since the load over what the file holds by then. So two running
/// copies keep each other's changes, and keys that this release does not know survive.
#[derive(Debug)]
pub struct SettingsFile {
    /// The settings as last loaded or saved. `None` if the file must be left alone.
    known: Option<Table>,
}

enum Fault {
    Unreadable(io::Error),
    Newer(i64),
    Damaged(String),
}

impl SettingsFile {
    /// Loads the settings, with a message for the player if any of the file could not be used.
    pub fn open(store: &dyn Store) -> (Self, Settings, Option<String>) {
        let (settings, writable, message) = match read(store) {
            Ok((file, settings)) => {
                let unknown = unknown_keys(&file, &table_of(&settings), "").join(", ");
                let message =
                    format!("{} has keys that this release does not know: {unknown}.", store.locate(PATH));
                (settings, true, (!unknown.is_empty()).then_some(message))
            }
            Err(fault) => {
                let (writable, message) = recover(store, fault);
                (Settings::default(), writable, Some(message))
            }
        };
        (Self { known: writable.then(|| table_of(&settings)) }, settings, message)
    }

    /// Saves `settings` if they have changed, and returns anything that the player should be told.
    pub fn save(&mut self, store: &dyn Store, settings: &Settings) -> Option<String> {
        let mine = table_of(settings);
        let known = self.known.take_if(|known| *known != mine)?;
        let (mut file, message) = match read(store) {
            Ok((file, _)) => (file, None),
            Err(fault) => match recover(store, fault) {
                (true, message) => (Table::new(), Some(message)),
                (false, message) => return Some(message),
            },
        };
        if file.is_empty() {
            file.insert("version".into(), VERSION.into());
            file.extend(mine.clone());
        }
        apply_changes(&mut file, &known, &mine);
        match store.write(PATH, file.to_string().as_bytes()) {
            Ok(()) => {
                self.known = Some(mine);
                message
            }
            Err(error) => {
                self.known = Some(known);
                Some(format!("The settings could not be saved to {}: {error}.", store.locate(PATH)))
            }
        }
    }
}

fn table_of(settings: &Settings) -> Table {
    Table::try_from(settings).expect("settings hold only what TOML can")
}

fn read(store: &dyn Store) -> Result<(Table, Settings), Fault> {
    let bytes = store.read(PATH).map_err(Fault::Unreadable)?.unwrap_or_default();
    if bytes.len() > MAX_BYTES {
        return Err(Fault::Damaged("it is larger than 1 MB".into()));
    }
    let text = str::from_utf8(&bytes).map_err(|_| Fault::Damaged("it is not UTF-8 text".into()))?;
    let text = text.trim_start_matches('\u{feff}');
    let damaged = |error: toml::de::Error| {
        let start = error.span().map_or(0, |span| span.start);
        let line = 1 + text.bytes().take(start).filter(|&byte| byte == b'\n').count();
        Fault::Damaged(format!("line {line}: {}", error.message().trim()))
    };
    let table = lower_case(toml::from_str(text).map_err(damaged)?, &[]);
    if let Some(version) = table.get("version").and_then(Value::as_integer).filter(|&found| found > VERSION) {
        return Err(Fault::Newer(version));
    }
    // Only the text has line numbers.
    let placed = |error| {
        toml::from_str::<Settings>(text).err().map_or_else(|| Fault::Damaged(format!("{error}")), damaged)
    };
    let mut settings: Settings = table.clone().try_into().map_err(placed)?;
    settings.sound.music = settings.sound.music.min(MAX_VOLUME);
    settings.sound.effects = settings.sound.effects.min(MAX_VOLUME);
    Ok((table, settings))
}

/// Puts the keys of `table`, which is at `path`, in lower case, other than the names of games and keys.
fn lower_case(table: Table, path: &[&str]) -> Table {
    let named = matches!(path, ["key_labels"] | ["seats", _, "games"]);
    let entry = |(key, value): (String, Value)| {
        let key = if named { key } else { key.trim().to_lowercase() };
        let value = match value {
            Value::Table(inner) => Value::Table(lower_case(inner, &[path, &[&key]].concat())),
            other => other,
        };
        (key, value)
    };
    table.into_iter().map(entry).collect()
}

/// The keys of `file` that did not reach `known`, which was read from it.
fn unknown_keys(file: &Table, known: &Table, prefix: &str) -> Vec<String> {
    let mut unknown = Vec::new();
    for (key, value) in file {
        let path = format!("{prefix}{key}");
        match (value, known.get(key)) {
            (Value::Table(inner), known) => {
                let known = known.and_then(Value::as_table);
                unknown.extend(unknown_keys(inner, known.unwrap_or(&Table::new()), &format!("{path}.")));
            }
            (Value::Array(list), _) if list.is_empty() => {}
            (_, None) if path != "version" => unknown.push(path),
            _ => {}
        }
    }
    unknown
}

/// Gets a bad file out of the way if that is safe. Returns whether a new one may be written, and what to say.
fn recover(store: &dyn Store, fault: Fault) -> (bool, String) {
    let place = store.locate(PATH);
    let problem = match fault {
        Fault::Unreadable(error) => format!("{place} cannot be read: {error}"),
        Fault::Newer(version) => format!("{place} is from a newer Stackwell (version {version})"),
        Fault::Damaged(cause) => match store.set_aside(PATH) {
            Ok(aside) => {
                return (true, format!("{place} is damaged ({cause}). It was set aside as {aside}."));
            }
            Err(error) => format!("{place} is damaged ({cause}) and cannot be set aside: {error}"),
        },
    };
    (false, format!("{problem}. It is left alone, so changes to the settings will not be kept."))
}

/// Makes in `file` the changes that turn `before` into `after`.
fn apply_changes(file: &mut Table, before: &Table, after: &Table) {
    file.retain(|key, _| after.contains_key(key) || !before.contains_key(key));
    for (key, value) in after.iter().filter(|&(key, value)| before.get(key) != Some(value)) {
        if let (Some(Value::Table(inner)), Value::Table(after)) = (file.get_mut(key), value) {
            apply_changes(inner, before.get(key).and_then(Value::as_table).unwrap_or(&Table::new()), after);
        } else {
            file.insert(key.clone(), value.clone());
        }
    }
}

//! Reading and writing `settings.toml` so that nothing in it is lost.

use std::io;

use toml::{Table, Value};

use crate::{MAX_VOLUME, Settings, Store, text};

const PATH: &str = "settings.toml";
const VERSION: i64 = 1;
const MAX_BYTES: usize = 1 << 20;
/// Unknown keys that a message names.
const MAX_NAMED: usize = 8;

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
    /// The cause, and the keys that are sound.
    Damaged(String, Table),
}

impl SettingsFile {
    /// Loads the settings, with a message for the player if any of the file could not be used.
    pub fn open(store: &dyn Store) -> (Self, Settings, Option<String>) {
        let (file, damage) = read_or_recover(store);
        let settings = file.as_ref().and_then(|file| settings_of(file).ok()).unwrap_or_default();
        let known = table_of(&settings);
        let unknown = file.as_ref().map(|file| unknown_keys(file, &known, "")).unwrap_or_default();
        let message = damage.or_else(|| {
            let named = unknown[..unknown.len().min(MAX_NAMED)].join(", ");
            let place = store.locate(PATH);
            (!unknown.is_empty())
                .then(|| format!("{place} has keys that this release does not know: {named}."))
        });
        (Self { known: file.map(|_| known) }, settings, message.as_deref().map(text::printable))
    }

    /// Saves `settings` if they have changed, and returns anything that the player should be told.
    pub fn save(&mut self, store: &dyn Store, settings: &Settings) -> Option<String> {
        let mine = table_of(settings);
        let known = self.known.take_if(|known| *known != mine)?;
        let (file, message) = read_or_recover(store);
        let message = message.as_deref().map(text::printable);
        let Some(mut file) = file else { return message };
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

fn settings_of(table: &Table) -> Result<Settings, toml::de::Error> {
    let mut settings: Settings = table.clone().try_into()?;
    settings.sound.music = settings.sound.music.min(MAX_VOLUME);
    settings.sound.effects = settings.sound.effects.min(MAX_VOLUME);
    Ok(settings)
}

fn read(store: &dyn Store) -> Result<Table, Fault> {
    let bytes = store.read(PATH).map_err(Fault::Unreadable)?.unwrap_or_default();
    if bytes.len() > MAX_BYTES {
        return Err(Fault::Damaged("it is larger than 1 MB".into(), Table::new()));
    }
    let text = text::decoded(&bytes);
    let cause = |error: toml::de::Error| {
        let start = error.span().map_or(0, |span| span.start);
        let line = 1 + text.bytes().take(start).filter(|&byte| byte == b'\n').count();
        format!("line {line}: {}", error.message().trim())
    };
    // Text copied from a web page has no-break spaces, which TOML refuses outside quotes.
    let parsed = toml::from_str(&text)
        .or_else(|error| toml::from_str(&text.replace('\u{a0}', " ")).map_err(|_| error));
    let table = lower_case(parsed.map_err(|error| Fault::Damaged(cause(error), Table::new()))?, &[]);
    if let Some(version) = table.get("version").and_then(Value::as_integer).filter(|&found| found > VERSION) {
        return Err(Fault::Newer(version));
    }
    let Err(error) = settings_of(&table) else { return Ok(table) };
    // Only the text has line numbers.
    let cause = toml::from_str::<Settings>(&text).err().map_or_else(|| error.to_string(), cause);
    Err(Fault::Damaged(cause, sound_keys(table, &[])))
}

/// The keys of `table`, which is at `path`, that could each be read if it stood alone.
fn sound_keys(table: Table, path: &[&str]) -> Table {
    let entry = |(key, value): (String, Value)| {
        let path = [path, &[&key]].concat();
        let reads = |value: Value| {
            let wrap = |value, key: &&str| Value::Table(Table::from_iter([((*key).to_owned(), value)]));
            path.iter().rfold(value, wrap).try_into::<Settings>().is_ok()
        };
        let kept = match value {
            Value::Table(inner) => reads(Table::new().into()).then(|| sound_keys(inner, &path).into()),
            other => reads(other.clone()).then_some(other),
        };
        Some((key.clone(), kept?))
    };
    table.into_iter().filter_map(entry).collect()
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

/// The file's keys, or `None` if it must be left alone, and what to say. A damaged file is set aside, and what is
/// sound in it takes its place.
fn read_or_recover(store: &dyn Store) -> (Option<Table>, Option<String>) {
    let place = store.locate(PATH);
    let problem = match read(store) {
        Ok(file) => return (Some(file), None),
        Err(Fault::Unreadable(error)) => format!("{place} cannot be read: {error}"),
        Err(Fault::Newer(version)) => format!("{place} is from a newer Stackwell (version {version})"),
        Err(Fault::Damaged(cause, sound)) => match store.set_aside(PATH) {
            Ok(aside) => {
                let is_kept = !sound.is_empty() && store.write(PATH, sound.to_string().as_bytes()).is_ok();
                let rest = if is_kept { ", and its other settings were kept" } else { "" };
                let message = format!("{place} is damaged ({cause}). It was set aside as {aside}{rest}.");
                return (Some(sound), Some(message));
            }
            Err(error) => format!("{place} is damaged ({cause}) and cannot be set aside: {error}"),
        },
    };
    (None, Some(format!("{problem}. It is left alone, so changes to the settings will not be kept.")))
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

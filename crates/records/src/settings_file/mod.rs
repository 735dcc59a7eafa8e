//! Reading and writing `settings.toml` so that nothing in it is lost.
//!
//! # Editing the file
//!
//! `settings.toml` is in your [data folder](stored-files.md#the-data-folder). Every key is optional.
//!
//! ```toml
//! version = 1
//!
//! [sound]
//! music = 7
//!
//! [controls.all.solo]
//! left = ["J", "Pad Left"]
//! drop = ["Space"]
//!
//! [display.panels]
//! drought = true
//!
//! [handling.modern.solo]
//! shift_delay = 7.5 # DAS
//! shift_repeat = 0  # ARR
//!
//! [seats.solo.games.lj65-bottom.options]
//! speed = "high"
//!
//! [versus.sides.player3]
//! name = "Cy"
//! cpu = "casual"
//! team = "red"
//! ```
//!
//! You can edit the file while the game runs, and the game reads your edits when it next starts. A save
//! changes only the values that you changed in the game. So your comments, order and spelling stay, and two
//! running copies keep each other's changes. The comments of a key that the game removes move to the end of
//! the file.
//!
//! If a save finds a fault in the file, the game names its line and cause, and leaves the file alone. Your
//! changes in the game stay in force, and are saved if you mend the file before you quit. If the game finds a
//! fault as it starts, it keeps the file as `settings.toml.damaged`, and carries on with a copy in which the
//! faulty lines are comments. A file from a newer release is left alone. With no writable folder, the game
//! still plays.

use toml::{Table, Value};
use toml_edit::DocumentMut;

use crate::{MAX_VOLUME, Settings, Store, text};

mod edit;

pub(crate) const PATH: &str = "settings.toml";
const VERSION: i64 = 1;
const MAX_BYTES: usize = 1 << 20;
/// Unknown keys that a message names.
const MAX_NAMED: usize = 8;
/// Faulty lines after which nothing in a file is trusted.
const MAX_FAULTS: usize = 32;

/// The settings file of a store.
///
/// A save edits only the keys that changed since the load, in what the file holds by then. So two running
/// copies keep each other's changes, and a player's edits, comments and unknown keys survive.
#[derive(Debug)]
pub struct SettingsFile {
    /// The settings as last loaded or saved.
    known: Table,
    /// The unknown keys that the file had then.
    unknown: Vec<String>,
}

/// A file with no fault in it.
#[derive(Default)]
struct Contents {
    document: DocumentMut,
    /// With its keys in lower case.
    table: Table,
    settings: Settings,
}

enum Fault {
    /// No change to the text would help. The words follow the file's name.
    Unusable(String),
    /// `line` counts from 1.
    Damaged { line: Option<usize>, cause: String },
}

impl SettingsFile {
    /// Loads the settings, with a message for the player if any of the file could not be used. A damaged file is
    /// set aside, and a copy with its faulty lines made into comments takes its place.
    pub fn open(store: &dyn Store) -> (Self, Settings, Option<String>) {
        let (contents, damage) = match read(store) {
            Ok((contents, _)) => (contents, None),
            Err(fault @ Fault::Unusable(_)) => (Contents::default(), Some(fault.leaves_alone(store))),
            Err(fault) => recover(store, &fault),
        };
        let file = Self { known: table_of(&contents.settings), unknown: contents.unknown_keys() };
        let message = damage.or_else(|| name_unknown(store, &file.unknown));
        (file, contents.settings, message.as_deref().map(text::printable))
    }

    /// Saves `settings` if they have changed, and returns anything that the player should be told. A file with a
    /// fault is left as it is, and a call after it has been mended saves all that was waiting.
    pub fn save(&mut self, store: &dyn Store, settings: &Settings) -> Option<String> {
        let mine = table_of(settings);
        if mine == self.known {
            return None;
        }
        self.write(store, mine).unwrap_or_else(Some).as_deref().map(text::printable)
    }

    fn write(&mut self, store: &dyn Store, mine: Table) -> Result<Option<String>, String> {
        let (mut contents, newline) = read(store).map_err(|fault| fault.leaves_alone(store))?;
        if contents.table.is_empty() {
            let defaults = table_of(&Settings::default());
            let text = format!("{}\nversion = {VERSION}\n\n{defaults}", contents.document);
            contents = parse(text.trim_start()).map_err(|fault| fault.leaves_alone(store))?;
        }
        edit::apply_changes(&mut contents.document, &self.known, &mine);
        let text: String = contents.document.to_string().lines().flat_map(|line| [line, newline]).collect();
        store.write(PATH, text.as_bytes()).map_err(|error| {
            format!("The settings could not be saved to {}: {error}.", store.locate(PATH))
        })?;
        let mut new = contents.unknown_keys();
        let told = std::mem::replace(&mut self.unknown, new.clone());
        new.retain(|key| !told.contains(key));
        self.known = mine;
        Ok(name_unknown(store, &new))
    }
}

impl Contents {
    fn unknown_keys(&self) -> Vec<String> {
        unknown_keys(&self.table, &table_of(&self.settings), "")
    }
}

impl Fault {
    fn describe(&self, store: &dyn Store) -> String {
        let place = store.locate(PATH);
        match self {
            Self::Unusable(why) => format!("{place} {why}"),
            Self::Damaged { line: Some(line), cause } => {
                format!("{place} has a fault (line {line}: {cause})")
            }
            Self::Damaged { line: None, cause } => format!("{place} has a fault ({cause})"),
        }
    }

    fn leaves_alone(&self, store: &dyn Store) -> String {
        let outlook = match self {
            Self::Unusable(_) => "so changes to the settings are not being saved",
            Self::Damaged { .. } => "and changes made in the game will be saved once it is mended",
        };
        format!("{}. It is left alone, {outlook}.", self.describe(store))
    }
}

fn name_unknown(store: &dyn Store, keys: &[String]) -> Option<String> {
    let (place, named) = (store.locate(PATH), keys[..keys.len().min(MAX_NAMED)].join(", "));
    (!keys.is_empty()).then(|| format!("{place} has keys that this release does not know: {named}."))
}

pub(crate) fn table_of(settings: &Settings) -> Table {
    Table::try_from(settings).expect("settings hold only what TOML can")
}

fn settings_of(table: &Table) -> Result<Settings, toml::de::Error> {
    let mut settings: Settings = table.clone().try_into()?;
    settings.sound.music = settings.sound.music.min(MAX_VOLUME);
    settings.sound.effects = settings.sound.effects.min(MAX_VOLUME);
    Ok(settings)
}

/// The file's text, and how its lines end.
fn read_text(store: &dyn Store) -> Result<(String, &'static str), Fault> {
    let bytes = store.read(PATH).map_err(|error| Fault::Unusable(format!("cannot be read: {error}")))?;
    let bytes = bytes.unwrap_or_default();
    if bytes.len() > MAX_BYTES {
        return Err(Fault::Damaged {
            line: None,
            cause: format!("it is larger than {} MB", MAX_BYTES >> 20),
        });
    }
    Ok((text::decoded(&bytes).to_string(), if bytes.contains(&b'\r') { "\r\n" } else { "\n" }))
}

fn read(store: &dyn Store) -> Result<(Contents, &'static str), Fault> {
    let (text, newline) = read_text(store)?;
    Ok((parse(&text)?, newline))
}

fn parse(text: &str) -> Result<Contents, Fault> {
    // Text copied from a web page has no-break spaces, which TOML refuses outside quotes.
    let text = if text.parse::<Table>().is_ok() { text } else { &text.replace('\u{a0}', " ") };
    let damaged = |span: Option<std::ops::Range<usize>>, cause: &str| {
        let line = |at| text.bytes().take(at).filter(|&byte| byte == b'\n').count() + 1;
        Fault::Damaged { line: span.map(|span| line(span.start)), cause: cause.trim().into() }
    };
    let document =
        text.parse().map_err(|error: toml_edit::TomlError| damaged(error.span(), error.message()))?;
    let table = text.parse().map_err(|error: toml::de::Error| damaged(error.span(), error.message()))?;
    let table = lower_case(table, &[]);
    if let Some(version) = table.get("version").and_then(Value::as_integer).filter(|&found| found > VERSION) {
        return Err(Fault::Unusable(format!("is from a newer Stackwell (version {version})")));
    }
    let settings = settings_of(&table).map_err(|error| {
        // Only the text has line numbers, and in lower case they are the same.
        let fault_in = |text: &str| toml::from_str::<Settings>(text).err();
        let error = fault_in(text).or_else(|| fault_in(&text.to_ascii_lowercase())).unwrap_or(error);
        damaged(error.span(), error.message())
    })?;
    Ok(Contents { document, table, settings })
}

/// Whether the keys of the table at `path` are the names of games or keyboard keys, whose case matters.
fn holds_names(path: &[&str]) -> bool {
    matches!(path, ["key_labels"] | ["seats", _, "games"])
}

/// Puts the keys of `table`, which is at `path`, in lower case, other than the names of games and keys.
fn lower_case(table: Table, path: &[&str]) -> Table {
    let entry = |(key, value): (String, Value)| {
        let key = if holds_names(path) { key } else { key.trim().to_lowercase() };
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

/// What can be used of a damaged file, and what to say.
fn recover(store: &dyn Store, fault: &Fault) -> (Contents, Option<String>) {
    let (text, newline) = read_text(store).unwrap_or_default();
    let mut lines: Vec<String> = text.lines().map(|line| format!("{line}{newline}")).collect();
    let mut contents = Contents::default();
    for _ in 0..MAX_FAULTS {
        match parse(&lines.concat()) {
            Ok(sound) => {
                contents = sound;
                break;
            }
            Err(Fault::Damaged { line: Some(line), .. }) => comment_out(&mut lines, line),
            Err(newer @ Fault::Unusable(_)) => return (contents, Some(newer.leaves_alone(store))),
            Err(_) => break,
        }
    }
    let Ok(aside) = store.set_aside(PATH) else { return (contents, Some(fault.leaves_alone(store))) };
    let has_text = !contents.document.to_string().is_empty();
    let is_kept =
        has_text && store.write(PATH, lines.concat().as_bytes()).is_ok() && !contents.table.is_empty();
    let rest = if is_kept { ", and its other settings were kept" } else { "" };
    (contents, Some(format!("{}. It was set aside as {aside}{rest}.", fault.describe(store))))
}

/// Makes a comment of the line that begins the statement with a fault on line `number`.
fn comment_out(lines: &mut [String], number: usize) {
    // An unclosed list is noticed only on a later line.
    let begins_statement = |&at: &usize| lines[..at].concat().replace('\u{a0}', " ").parse::<Table>().is_ok();
    let Some(first) = (0..number.min(lines.len())).rev().take(MAX_FAULTS).find(begins_statement) else {
        return;
    };
    // Without their header, a table's keys would join the table before it.
    let is_header = |line: &String| line.trim_start().starts_with('[');
    let keys =
        lines[first + 1..].iter().take_while(|line| is_header(&lines[first]) && !is_header(line)).count();
    for line in lines[first..=first + keys].iter_mut().filter(|line| !line.trim().is_empty()) {
        line.insert_str(0, "# ");
    }
}

//! One theme file: its text, checked and with its spelling made regular, but not yet joined to what it extends.

use std::ops::Range;

use serde::Deserialize;
use stackwell_records::text;
use stackwell_scene::Theme;
use toml::{
    Spanned, Table,
    de::{DeTable, DeValue, Deserializer},
};

use crate::mistake::{Mistake, Place};

/// The size of the largest theme file.
pub const MAX_FILE_BYTES: usize = 64 * 1024;

/// The keys whose values are the writer's own text, or the names of files.
const VERBATIM: [&str; 8] = ["name", "description", "author", "suits", "extends", "picture", "menus", "play"];
/// The keys that no rule file or mode has.
const TELLING: [&str; 7] = ["palette", "blocks", "frame", "background", "layout", "transition", "suits"];
/// Serde's words, and ours for them.
const PLAIN_WORDS: [(&str, &str); 14] = [
    ("unknown field", "unknown key"),
    ("unknown variant", "unknown word"),
    ("missing field", "this needs the key"),
    ("invalid type: ", "wrong kind of value: "),
    ("expected f32", "expected a number"),
    ("expected i64", "expected a whole number"),
    ("expected u16", "expected a whole number"),
    ("expected a sequence", "expected a list"),
    ("expected a boolean", "expected true or false"),
    ("expected a string", "expected text in quotes"),
    ("expected a map", "expected a table"),
    ("expected struct", "expected a table of"),
    ("wanted string or table", "expected a word in quotes"),
    ("value: sequence", "value: a list"),
];

pub(crate) struct File {
    pub(crate) keys: Table,
    pub(crate) extends: Option<Mention>,
    /// Each text that names something which only the whole theme can have: a colour of its stages, a song, a
    /// picture. The first of each pair is its key.
    pub(crate) mentions: Vec<(String, Mention)>,
}

/// A text, and where it was written.
#[derive(Clone)]
pub(crate) struct Mention {
    pub(crate) text: String,
    pub(crate) place: Place,
}

/// Whether a TOML file is a theme, and not rules or a mode. It may still have mistakes.
pub fn is_theme(bytes: &[u8]) -> bool {
    let text = decoded(&bytes[..bytes.len().min(MAX_FILE_BYTES)]);
    let (keys, _) = DeTable::parse_recoverable(&text);
    let names_ours =
        |value: &DeValue| value.as_str().is_some_and(|name| crate::built_in::text(name).is_some());
    keys.get_ref().iter().any(|(key, value)| match &*folded(key.get_ref()) {
        "extends" => names_ours(value.get_ref()),
        // Rules have these under `look`, from where they may have strayed.
        "songs" | "effects" => value.get_ref().is_table(),
        key => TELLING.contains(&key),
    })
}

/// The text, with plain spaces and with every line ended by LF.
pub(crate) fn decoded(bytes: &[u8]) -> String {
    text::decoded(bytes).replace('\u{a0}', " ").replace("\r\n", "\n").replace('\r', "\n")
}

/// A word without what does not tell words apart: case, stray spaces, `-` against `_`, and American spelling.
fn folded(word: &str) -> String {
    word.trim().to_lowercase().replace(['-', ' '], "_").replace("color", "colour").replace("gray", "grey")
}

impl File {
    /// `path` is what a mistake calls the file.
    pub(crate) fn parse(path: &str, bytes: &[u8]) -> Result<Self, Mistake> {
        if bytes.len() > MAX_FILE_BYTES {
            let whole = Place { file: path.into(), line: None };
            return Err(
                whole.mistake(format_args!("it is too large: the limit is {} KB", MAX_FILE_BYTES >> 10))
            );
        }
        let text = decoded(bytes);
        let breaks = text.match_indices('\n').map(|(at, _)| at).collect();
        let mut reader = Reader { path, breaks, mentions: Vec::new() };
        let mut keys = DeTable::parse(&text).map_err(|error| reader.refusal(&error))?;
        reader.tidy(keys.get_mut())?;
        let extends = match keys.get_mut().remove("extends") {
            Some(value) => {
                let place = reader.place(value.span());
                let text = value
                    .get_ref()
                    .as_str()
                    .ok_or_else(|| place.mistake("`extends` is one name, in quotes"))?;
                Some(Mention { text: text.into(), place })
            }
            None => None,
        };
        // Read alone, a file's mistakes still have their lines.
        Theme::deserialize(Deserializer::from(keys.clone())).map_err(|error| reader.refusal(&error))?;
        let keys = Table::deserialize(Deserializer::from(keys)).map_err(|error| reader.refusal(&error))?;
        Ok(Self { keys, extends, mentions: reader.mentions })
    }
}

struct Reader<'a> {
    path: &'a str,
    /// Where each line ends.
    breaks: Vec<usize>,
    mentions: Vec<(String, Mention)>,
}

impl Reader<'_> {
    fn place(&self, span: Range<usize>) -> Place {
        let breaks = self.breaks.partition_point(|&end| end < span.start);
        Place { file: self.path.into(), line: Some(breaks + 1) }
    }

    fn refusal(&self, error: &toml::de::Error) -> Mistake {
        let plain = |cause: String, &(theirs, ours): &(&str, &str)| cause.replace(theirs, ours);
        self.place(error.span().unwrap_or(0..0))
            .mistake(PLAIN_WORDS.iter().fold(error.message().into(), plain))
    }

    fn tidy(&mut self, table: &mut DeTable) -> Result<(), Mistake> {
        for (key, mut value) in std::mem::take(table) {
            let name = folded(key.get_ref());
            self.tidy_value(&name, &mut value)?;
            if table.insert(Spanned::new(key.span(), name.clone().into()), value).is_some() {
                return Err(self.place(key.span()).mistake(format_args!("`{name}` is given twice")));
            }
        }
        Ok(())
    }

    fn tidy_value(&mut self, key: &str, value: &mut Spanned<DeValue>) -> Result<(), Mistake> {
        let span = value.span();
        match value.get_mut() {
            DeValue::Table(table) => self.tidy(table)?,
            DeValue::Array(items) => items.iter_mut().try_for_each(|item| self.tidy_value(key, item))?,
            DeValue::String(word) => {
                let text = if VERBATIM.contains(&key) { text::printable(word.trim()) } else { folded(word) };
                if ["picture", "menus", "play"].contains(&key) || key == "colours" && !text.starts_with('#') {
                    self.mentions.push((key.into(), Mention { text: text.clone(), place: self.place(span) }));
                }
                *word = text.into();
            }
            _ => {}
        }
        Ok(())
    }
}

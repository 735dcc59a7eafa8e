//! Parsed TOML in which every key and value remembers its place.

use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use crate::source::{Place, Source};
use crate::{Problem, characters, spelling};

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub content: Content,
    pub place: Place,
}

#[derive(Clone, Debug)]
pub(crate) enum Content {
    Switch(bool),
    Whole(i64),
    /// A decimal, a date or an outsize number, as written.
    Other(String),
    Text(String),
    List(Vec<Node>),
    Table(Vec<Entry>),
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub key: String,
    pub place: Place,
    pub value: Node,
}

impl Node {
    pub fn parse(source: &Arc<Source>) -> Result<Self, Problem> {
        let table = DeTable::parse(&source.text).map_err(|error| {
            let span = error.span().unwrap_or_default();
            let blamed = characters::suspects(&source.text, span.start).into_iter().find_map(|(at, it)| {
                Some((at..at + it.len_utf8(), format!("it has {}", characters::described(it)?)))
            });
            let (span, why) = blamed.unwrap_or_else(|| (span, error.message().replace('\n', "; ")));
            Problem::at(&Place { source: source.clone(), span }, format!("this is not valid TOML: {why}"))
        })?;
        Ok(Self::read(source, &Spanned::new(0..0, DeValue::Table(table.into_inner()))))
    }

    fn read(source: &Arc<Source>, value: &Spanned<DeValue>) -> Self {
        let place = |span| Place { source: source.clone(), span };
        let entry = |(key, value): (&Spanned<DeString>, _)| Entry {
            key: key.get_ref().trim().to_owned(),
            place: place(key.span()),
            value: Self::read(source, value),
        };
        let content = match value.get_ref() {
            DeValue::Boolean(on) => Content::Switch(*on),
            DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())
                .map_or_else(|_| Content::Other(number.to_string()), Content::Whole),
            DeValue::Float(number) => Content::Other(number.as_str().to_owned()),
            DeValue::Datetime(date) => Content::Other(date.to_string()),
            DeValue::String(text) => Content::Text(text.to_string()),
            DeValue::Array(items) => {
                Content::List(items.iter().map(|item| Self::read(source, item)).collect())
            }
            DeValue::Table(table) => Content::Table(table.iter().map(entry).collect()),
        };
        Self { content, place: place(value.span()) }
    }

    pub fn problem(&self, message: impl AsRef<str>) -> Problem {
        Problem::at(&self.place, message)
    }

    pub fn entries(&self) -> Result<&[Entry], Problem> {
        match &self.content {
            Content::Table(entries) => Ok(entries),
            _ => Err(self.problem("this must be a table of keys")),
        }
    }

    pub fn text(&self) -> Result<&str, Problem> {
        match &self.content {
            Content::Text(text) => Ok(text.trim()),
            _ => Err(self.problem("this must be text in quotes")),
        }
    }

    /// A value as it would be typed after `--option NAME=`.
    pub fn typed(&self) -> Result<String, Problem> {
        match &self.content {
            Content::Switch(on) => Ok(on.to_string()),
            Content::Whole(number) => Ok(number.to_string()),
            Content::Other(text) | Content::Text(text) => Ok(text.trim().to_owned()),
            Content::List(items) => {
                Ok(items.iter().map(Self::typed).collect::<Result<Vec<_>, _>>()?.join(","))
            }
            Content::Table(_) => Err(self.problem("this must be a value, not a table")),
        }
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.entries().ok()?.iter().find(|entry| spelling::same(&entry.key, key)).map(|entry| &entry.value)
    }

    /// Whether laying this over `earlier` leaves nothing of it.
    pub fn covers(&self, earlier: &Self) -> bool {
        match (&self.content, &earlier.content) {
            (Content::Table(_), Content::Table(entries)) => {
                entries.iter().all(|entry| self.get(&entry.key).is_some_and(|own| own.covers(&entry.value)))
            }
            (content, _) => !matches!(content, Content::Table(_)),
        }
    }

    pub fn remove(&mut self, key: &str) -> Option<Self> {
        let Content::Table(entries) = &mut self.content else { return None };
        let index = entries.iter().position(|entry| spelling::same(&entry.key, key))?;
        Some(entries.remove(index).value)
    }

    /// Refuses a table that has a key outside `known`.
    pub fn allow_only(&self, known: &[&str]) -> Result<(), Problem> {
        let is_known = |entry: &&Entry| known.iter().any(|key| spelling::same(key, &entry.key));
        match self.entries()?.iter().find(|entry| !is_known(entry)) {
            Some(entry) => Err(entry.unknown(known.iter().copied())),
            None => Ok(()),
        }
    }
}

impl Entry {
    pub fn problem(&self, message: impl AsRef<str>) -> Problem {
        Problem::at(&self.place, message)
    }

    pub fn unknown<'a>(&self, known: impl IntoIterator<Item = &'a str> + Clone) -> Problem {
        self.problem(format!("unknown key `{}`: {}", self.key, spelling::advice(&self.key, known)))
    }
}

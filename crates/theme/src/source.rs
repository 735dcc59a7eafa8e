//! A theme file joined to those that it extends.
//!
//! # A theme file
//!
//! A theme says how the game looks and sounds. It never changes play, a replay or a leaderboard. Every key is
//! optional, and a colour is written as `"#ff8800"` or `"#f80"`. A terminal of 256 colours or more takes the
//! palette and the piece colours. [Limits](limits.md) has the largest sizes.
//!
//! `extends` names a built-in theme, or a file in the same folder. Tables are merged key by key, and a list
//! replaces the parent's. `name`, `description`, `author` and `suits` are not inherited. A file of yours with
//! a built-in theme's name takes its place.
//!
//! ```toml
//! extends = "dusk"
//! transition = "zoom"
//!
//! [effects]
//! rows = "burn"
//! four = { particle = "sparks", colours = ["#ffc23c", "#ffffff"], strength = 1.5 }
//!
//! [layout]
//! next = "above"
//! stack = "dimmed"
//! ```

use stackwell_scene::{Theme, theme::Ink};
use stackwell_sound::Song;
use toml::{Table, Value};

use crate::{
    built_in,
    file::{File, Mention},
    mistake::{Mistake, Place},
};

/// The most files in a chain of `extends`.
const MAX_CHAIN: usize = 8;
/// The keys that a theme does not take from its parent.
const PERSONAL: [&str; 4] = ["name", "description", "author", "suits"];
const MAX_NAME_CHARS: usize = 40;
const MAX_DESCRIPTION_CHARS: usize = 200;

/// A theme whose picture and songs have yet to be read from their files.
#[derive(Clone)]
pub(crate) struct Source {
    pub(crate) theme: Theme,
    mentions: Vec<(String, Mention)>,
}

/// Gives the file of a name: what to call it, and its bytes or why there are none.
pub(crate) type Read<'a> = &'a mut dyn FnMut(&str) -> (String, Result<Vec<u8>, String>);

impl Source {
    /// `file` is the name of the theme's own.
    pub(crate) fn read(file: &str, read: Read) -> Result<Self, Mistake> {
        let (path, bytes) = read(file);
        let whole = Place { file: path, line: None };
        let mut chain = vec![File::parse(&whole.file, &bytes.map_err(|why| whole.mistake(why))?)?];
        while let Some(Mention { text: name, place }) = chain.last().and_then(|child| child.extends.clone()) {
            if chain.len() == MAX_CHAIN {
                let why = format!("themes extend each other in a circle, or more than {MAX_CHAIN} deep");
                return Err(place.mistake(why));
            }
            let (path, bytes) = match built_in::text(&name) {
                Some(text) => (name.clone(), Ok(text.into())),
                None if stem(&name) == name => read(&format!("{name}.toml")),
                None => read(&name),
            };
            let missing = |why| {
                let ours = built_in::ids().collect::<Vec<_>>().join(", ");
                place.mistake(format!("cannot extend `{name}`: {why}. Built in are {ours}"))
            };
            chain.push(File::parse(&path, &bytes.map_err(missing)?)?);
        }
        let (mut keys, mut mentions) = (Table::new(), Vec::new());
        for file in chain.into_iter().rev() {
            inherit(&mut keys, file.keys);
            mentions.extend(file.mentions);
        }
        let mut theme: Theme =
            keys.try_into().map_err(|error: toml::de::Error| whole.mistake(error.message()))?;
        if theme.name.is_empty() {
            theme.name = stackwell_records::text::printable(stem(file));
        }
        for (text, most) in
            [(&mut theme.name, MAX_NAME_CHARS), (&mut theme.description, MAX_DESCRIPTION_CHARS)]
        {
            *text = text.chars().take(most).collect();
        }
        let source = Self { theme, mentions };
        source.check_names()?;
        Ok(source)
    }

    /// A mistake at the place where `name` was last written.
    pub(crate) fn mistake(&self, name: &str, why: impl std::fmt::Display) -> Mistake {
        let written = self.mentions.iter().rfind(|(_, mention)| mention.text == name);
        let anywhere = Place { file: self.theme.name.clone(), line: None };
        written.map_or(&anywhere, |(_, mention)| &mention.place).mistake(why)
    }

    fn check_names(&self) -> Result<(), Mistake> {
        let (background, songs) = (&self.theme.background, &self.theme.songs);
        for ink in background.layers.iter().flat_map(|layer| &layer.colours) {
            if let (Ink::Named(name), None) = (ink, background.colour(ink, 0)) {
                let why =
                    format!("`{name}` is no colour: write one as \"#ff8800\", or name it in the first stage");
                return Err(self.mistake(name, why));
            }
        }
        let mut names = songs.menus.iter().chain(&songs.play).map(|track| &track.name);
        match names.find(|name| !name.contains('.') && Song::named(name).is_none()) {
            Some(name) => {
                let ours = Song::ids();
                Err(self.mistake(
                    name,
                    format!("there is no song `{name}`: name a file, or one of {}", ours.join(", ")),
                ))
            }
            None => Ok(()),
        }
    }
}

/// A file's name without `.toml`.
pub(crate) fn stem(file: &str) -> &str {
    file.rsplit_once('.').filter(|(_, end)| end.eq_ignore_ascii_case("toml")).map_or(file, |(stem, _)| stem)
}

/// What a command and the settings call the theme in this file.
pub(crate) fn id_of(file: &str) -> String {
    stem(file).to_lowercase()
}

fn inherit(keys: &mut Table, child: Table) {
    keys.retain(|key, _| !PERSONAL.contains(&key));
    // The parent's sky would hide a picture.
    if child.get("background").is_some_and(|background| background.get("picture").is_some())
        && let Some(Value::Table(background)) = keys.get_mut("background")
    {
        background.remove("layer");
    }
    // New stages may leave out colours that the parent's layers name.
    let first_stage = |keys: &Table| keys.get("background")?.get("stage")?.get(0)?.as_table().cloned();
    let inherited = first_stage(keys).unwrap_or_default();
    merge(keys, child);
    let first = keys.get_mut("background").and_then(|it| it.get_mut("stage")?.get_mut(0)?.as_table_mut());
    if let Some(first) = first {
        inherited.into_iter().for_each(|(name, colour)| _ = first.entry(name).or_insert(colour));
    }
}

/// Tables are merged key by key. Anything else is replaced whole.
fn merge(keys: &mut Table, child: Table) {
    for (key, value) in child {
        match (keys.get_mut(&key), value) {
            (Some(Value::Table(old)), Value::Table(new)) => merge(old, new),
            (_, value) => _ = keys.insert(key, value),
        }
    }
}

//! A rule file that is being edited.
//!
//! Its text is always the text that was opened, with the keys that have changed since written in. So a change
//! that is taken back leaves no trace, and the player's comments and layout stay.

mod comments;
mod patch;
mod pieces;
mod slot;

use std::path::Path;
use std::sync::Arc;

use serde_json::Value;
use stackwell_engine::keys::Type;
use toml_edit::DocumentMut;

pub use self::slot::Slot;
use crate::layers::Layers;
use crate::source::Source;
use crate::{Error, Files, Problem, RuleFile};

/// A rule file's text and the rules that it gives, which need not pass the check.
///
/// ```
/// use stackwell_rules::{Document, NoFiles};
///
/// let mut document = Document::open("mine.toml", b"extends = 'modern' # The best.\n", &NoFiles)?;
/// document.set(&["well".into(), "width".into()], 6.into());
/// assert_eq!(document.text(), "extends = 'modern' # The best.\n\n[well]\nwidth = 6\n");
/// # Ok::<(), stackwell_rules::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Document {
    opened: Arc<Opened>,
    rules: Value,
}

#[derive(Clone, Debug)]
struct Opened {
    path: String,
    toml: DocumentMut,
    line_ending: &'static str,
    /// The path of the file that it extends, unless that is a preset.
    parent: Option<String>,
    inherited: Value,
    rules: Value,
}

/// Whether the rules are the same, however they are written.
impl PartialEq for Document {
    fn eq(&self, other: &Self) -> bool {
        self.rules == other.rules
    }
}

impl Document {
    /// Opens a file whose keys are all known and in range. `extends` is looked for beside `path`.
    pub fn open(path: &str, bytes: &[u8], files: &dyn Files) -> Result<Self, Error> {
        let source = Source::own(path, bytes).map_err(Problem::new)?;
        let (rules, paths) = merged(source.clone(), files)?;
        let toml: DocumentMut =
            source.text.parse().map_err(|error| Problem::new(format!("{path}: {error}")))?;
        let mut bare = toml.clone();
        bare.retain(|key, _| ["extends", "with"].iter().any(|kept| crate::spelling::same(key, kept)));
        let bare = Source::own(path, bare.to_string().as_bytes()).map_err(Problem::new)?;
        let opened = Opened {
            path: path.into(),
            toml,
            line_ending: if source.text.contains("\r\n") { "\r\n" } else { "\n" },
            parent: paths.into_iter().nth(1),
            inherited: merged(bare, files)?.0,
            rules: rules.clone(),
        };
        Ok(Self { opened: Arc::new(opened), rules })
    }

    /// A file for `path` that only extends a preset and has a name.
    pub fn new(path: &str, name: &str, preset: &str) -> Result<Self, Error> {
        let [name, preset] = [name, preset].map(toml_edit::Value::from);
        Self::open(path, format!("extends = {preset}\nname = {name}\n").as_bytes(), &crate::NoFiles)
    }

    /// Where it is to be saved.
    pub fn path(&self) -> &str {
        &self.opened.path
    }

    /// The same file for another place, from which it still finds the file that it extends.
    pub fn moved(&self, path: &str) -> Self {
        let mut opened = Opened { path: path.into(), ..(*self.opened).clone() };
        if let Some(parent) = &opened.parent
            && Path::new(path).parent() != Path::new(self.path()).parent()
        {
            let parent = std::path::absolute(parent).unwrap_or_else(|_| parent.into());
            patch::put(opened.toml.as_table_mut(), "extends", toml_edit::value(&*parent.to_string_lossy()));
        }
        Self { opened: Arc::new(opened), rules: self.rules.clone() }
    }

    /// The whole rule set.
    pub fn root(&self) -> Slot<'_> {
        Slot::root(&self.rules, &self.opened.inherited)
    }

    /// What is at these keys and list indexes.
    pub fn at(&self, path: &[String]) -> Option<Slot<'_>> {
        path.iter().try_fold(self.root(), |slot, step| slot.child(step))
    }

    /// Replaces what is at `path`, if there is such a place. The value must be of its type, with every key.
    pub fn set(&mut self, path: &[String], value: Value) {
        let place = path.iter().try_fold(&mut self.rules, |within, step| match within {
            Value::Array(items) => items.get_mut(step.parse::<usize>().ok()?),
            _ => within.get_mut(step),
        });
        if let Some(place) = place {
            *place = value;
        }
    }

    /// The file as it would be saved.
    pub fn text(&self) -> String {
        let Opened { toml, inherited, rules, line_ending, .. } = &*self.opened;
        let mut edited = toml.clone();
        let change = patch::Change { inherited, before: rules, after: &self.rules };
        patch::table(edited.as_table_mut(), Type::root(), change);
        let text = comments::restored(&toml.to_string(), &edited.to_string());
        text.lines().flat_map(|line| [line, line_ending]).collect()
    }

    /// Loads the file as it would be saved.
    pub fn check(&self, files: &dyn Files) -> Result<RuleFile, Error> {
        RuleFile::parse(self.path(), self.text().as_bytes(), files)
    }
}

/// Every key as a file leaves it, unchecked, and the paths of the files that were read.
fn merged(source: Arc<Source>, files: &dyn Files) -> Result<(Value, Vec<String>), Error> {
    let layers = Layers::read(source, files)?;
    Ok((serde_json::json!(layers.draft.spec(&layers.head)?), layers.paths()))
}

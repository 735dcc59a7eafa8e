//! The mode and options that a player picks.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Error, Mode, spelling, text};

/// What a player picked for a rule file. Anything left out is at its default.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Choices {
    /// Values as they are typed after `--option NAME=`: `on` or `off`, a number, a choice's name, or
    /// several parted by commas. A name is that of the game's option, or failing that of the mode's parameter.
    /// After [`Mode::PREFIX`] it is always the parameter's.
    pub options: BTreeMap<String, String>,
    /// The name of one of [`modes`](crate::modes), or of the mode file.
    pub mode: Option<String>,
    /// What a player's own mode was called, where the choices are kept without its file.
    #[serde(skip_serializing_if = "Option::is_none")]
    own_title: Option<String>,
    #[serde(skip)]
    mode_file: Option<Arc<Mode>>,
}

impl Choices {
    /// The same with this option set.
    #[must_use]
    pub fn with_option(mut self, name: &str, value: &str) -> Self {
        self.options.insert(name.to_owned(), value.to_owned());
        self
    }

    /// The same in this mode. The parameters of a mode that it replaces are dropped.
    #[must_use]
    pub fn with_mode(mut self, mode: &str) -> Self {
        if self.mode.as_ref().is_some_and(|old| !spelling::same(old, mode)) {
            self.options.retain(|name, _| parameter_name(name).is_none());
        }
        Self { mode: Some(mode.to_owned()), own_title: None, mode_file: None, ..self }
    }

    /// The same in a mode that has been loaded, which may be a player's own.
    #[must_use]
    pub fn with_mode_file(self, mode: Arc<Mode>) -> Self {
        let named = self.with_mode(&mode.name);
        Self { mode_file: (!mode.is_built_in()).then_some(mode), ..named }
    }

    /// The mode, if one is chosen. It is an error if it is neither built in nor came with its file.
    pub fn find_mode(&self) -> Result<Option<Arc<Mode>>, Error> {
        let Some(name) = &self.mode else { return Ok(None) };
        self.mode_file
            .clone()
            .filter(|file| file.name == *name)
            .map_or_else(|| Mode::named(name), Ok)
            .map(Some)
    }

    /// The same as a recording keeps them: a player's own mode leaves only its name and title.
    #[must_use]
    pub fn without_mode_file(self) -> Self {
        let own_title = self.mode_file.as_ref().map_or(self.own_title.clone(), |_| self.mode_title());
        Self { own_title, mode_file: None, ..self }
    }

    /// Whether the mode is a player's own.
    pub fn has_own_mode(&self) -> bool {
        self.mode_file.is_some() || self.own_title.is_some()
    }

    /// What a menu calls the mode, with its parameters, as in "Sprint 100". The default mode has no title.
    /// The choices must be [tidied](crate::RuleFile::tidied).
    pub fn mode_title(&self) -> Option<String> {
        self.titled(|mode| &mode.label)
    }

    /// The mode and then the game's options, as a list names them: `sprint 100`, `type=b`, `uncapped`.
    pub fn summary(&self) -> Vec<String> {
        let mode = self.titled(|mode| if mode.is_built_in() { &mode.name } else { &mode.label });
        let options = self.options.iter().filter(|(name, _)| parameter_name(name).is_none());
        let option = |(name, value): (&String, &String)| match value.as_str() {
            "on" => name.clone(),
            _ => format!("{name}={value}"),
        };
        mode.into_iter().chain(options.map(option)).collect()
    }

    fn titled(&self, name: fn(&Mode) -> &String) -> Option<String> {
        match self.find_mode() {
            Ok(mode) => mode.filter(|it| !it.is_default()).map(|it| it.titled(name(&it), &self.parameters())),
            Err(_) => self.own_title.as_deref().or(self.mode.as_deref()).map(text::printable),
        }
    }

    /// The values that are marked as the mode's, by their parameters' names.
    pub fn parameters(&self) -> BTreeMap<String, String> {
        let marked =
            |(name, value): (&String, &String)| Some((parameter_name(name)?.to_owned(), value.clone()));
        self.options.iter().filter_map(marked).collect()
    }
}

/// What follows [`Mode::PREFIX`], in any letter case.
pub(crate) fn parameter_name(key: &str) -> Option<&str> {
    let (start, name) = key.trim().split_at_checked(Mode::PREFIX.len())?;
    start.eq_ignore_ascii_case(Mode::PREFIX).then_some(name)
}

//! The mode and options that a player picks.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// What a player picked for a rule file. Anything left out is at its default.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Choices {
    /// Values as they are typed after `--option NAME=`: `on` or `off`, a number, a choice's name, or
    /// several parted by commas.
    pub options: BTreeMap<String, String>,
    /// One of [`modes`](crate::modes).
    pub mode: Option<String>,
}

impl Choices {
    /// The same with this option set.
    #[must_use]
    pub fn with_option(mut self, name: &str, value: &str) -> Self {
        self.options.insert(name.to_owned(), value.to_owned());
        self
    }

    /// The same in this mode.
    #[must_use]
    pub fn with_mode(self, mode: &str) -> Self {
        Self { mode: Some(mode.to_owned()), ..self }
    }
}

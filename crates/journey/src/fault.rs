//! What is wrong with a challenge's guide.

use std::fmt;

use stackwell_rules::{Error, RuleFile};

/// It displays as the key, and then the problem.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    key: &'static str,
    /// The index of the entry at fault, if the key holds a list.
    entry: Option<usize>,
    problem: String,
}

impl Fault {
    /// `key` is one of those under `look.guide`.
    pub fn new(key: &'static str, problem: impl fmt::Display) -> Self {
        Self { key, entry: None, problem: problem.to_string() }
    }

    pub(crate) fn in_entry(self, index: usize) -> Self {
        Self { entry: Some(index), ..self }
    }

    /// The same at its line of the challenge's file.
    pub fn located(&self, file: &RuleFile) -> Error {
        let entry = self.entry.map_or(String::new(), |index| format!(".{index}"));
        file.error_at(&format!("look.guide.{}{entry}", self.key), &self.to_string())
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entry = self.entry.map_or(String::new(), |index| format!(", number {}", index + 1));
        write!(f, "look.guide.{}{entry}: {}", self.key, self.problem)
    }
}

impl std::error::Error for Fault {}

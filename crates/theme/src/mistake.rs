//! What is wrong with a theme file, and where.

use std::fmt;

use stackwell_records::text::printable;

/// A longer cause would quote too much of a damaged file.
const MAX_CAUSE_BYTES: usize = 500;

/// It displays as `file:line: cause`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Mistake {
    place: Place,
    cause: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Place {
    pub(crate) file: String,
    /// Counted from 1. A file that cannot be read has none.
    pub(crate) line: Option<usize>,
}

impl Place {
    pub(crate) fn mistake(&self, cause: impl fmt::Display) -> Mistake {
        let cause = cause.to_string();
        Mistake { place: self.clone(), cause: cause[..cause.floor_char_boundary(MAX_CAUSE_BYTES)].into() }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.place.line.map_or(String::new(), |line| format!(":{line}"));
        f.write_str(&printable(&format!("{}{line}: {}", self.place.file, self.cause)))
    }
}

impl std::error::Error for Mistake {}

//! What is wrong with a rule file, and where.

use std::fmt;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::source::Place;
use crate::text;

/// The most problems that are reported. More would help nobody, and cost time to find.
pub(crate) const MAX_PROBLEMS: usize = 20;
/// The longest message. A longer one would quote too much of a damaged file.
const MAX_MESSAGE_BYTES: usize = 600;

/// One thing that is wrong, and what to do about it. It displays as `file:line: message`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    message: String,
    place: Option<Place>,
}

/// Why rules could not be loaded. It displays one problem a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Vec<Problem>);

/// The start of a line, fit to show.
fn shown(line: &str) -> String {
    text::printable(&line[..line.floor_char_boundary(MAX_MESSAGE_BYTES)])
}

impl Problem {
    pub(crate) fn new(message: impl AsRef<str>) -> Self {
        Self { message: shown(message.as_ref()), place: None }
    }

    pub(crate) fn at(place: &Place, message: impl AsRef<str>) -> Self {
        Self { place: Some(place.clone()), ..Self::new(message) }
    }

    /// The cause, on one line and without its place.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The file's path or the preset's name, if one is at fault.
    pub fn file(&self) -> Option<&str> {
        self.place.as_ref().map(|place| place.source.name.as_str())
    }

    /// The line at fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.place.as_ref().map(Place::line)
    }

    fn report(&self) -> String {
        let title = Level::ERROR.primary_title(&self.message);
        let group = match &self.place {
            None => annotate_snippets::Group::with_title(title),
            Some(Place { source, span }) => {
                let start = source.text.floor_char_boundary(span.start);
                let span = start..source.text.ceil_char_boundary(span.end).max(start);
                let snippet = Snippet::source(&source.text).path(shown(&source.name));
                title.element(snippet.annotation(AnnotationKind::Primary.span(span)))
            }
        };
        Renderer::plain().render(&[group]).lines().map(shown).collect::<Vec<_>>().join("\n")
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = &self.place {
            write!(f, "{}:{}: ", shown(&place.source.name), place.line())?;
        }
        f.write_str(&self.message)
    }
}

impl Error {
    pub(crate) fn new(mut problems: Vec<Problem>) -> Self {
        problems.dedup();
        problems.truncate(MAX_PROBLEMS);
        Self(problems)
    }

    /// The problems: at least one, and at most 20.
    pub fn problems(&self) -> &[Problem] {
        &self.0
    }

    /// Each problem with its line quoted and the spot marked, for a terminal.
    pub fn report(&self) -> String {
        self.0.iter().map(Problem::report).collect::<Vec<_>>().join("\n\n")
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for Error {}

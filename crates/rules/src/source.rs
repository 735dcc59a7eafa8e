//! The text of a rule file, and places in it.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use crate::{MAX_FILE_BYTES, text};

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Source {
    pub name: String,
    pub text: String,
    pub built_in: bool,
}

impl Source {
    pub fn built_in(name: &str, text: &str) -> Arc<Self> {
        Arc::new(Self { name: name.to_owned(), text: text.to_owned(), built_in: true })
    }

    /// A player's own file.
    pub fn own(path: &str, bytes: &[u8]) -> Result<Arc<Self>, String> {
        if bytes.len() > MAX_FILE_BYTES {
            let limit = MAX_FILE_BYTES / 1024;
            return Err(format!("{path} is too large for a rule file: the limit is {limit} KB"));
        }
        // Text copied from a web page has no-break spaces, which TOML refuses.
        let text = text::decoded(bytes).replace('\u{a0}', " ");
        Ok(Arc::new(Self { name: path.to_owned(), text, built_in: false }))
    }

    /// Whether both are one file. Texts are compared too, since a path can be spelt in many ways.
    pub fn is_same_file(&self, other: &Self) -> bool {
        let [one, two] = [self, other].map(|source| Path::new(&source.name));
        let is_copy = self.text == other.text && one.file_name() == two.file_name();
        self.built_in == other.built_in && (one == two || is_copy)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub source: Arc<Source>,
    pub span: Range<usize>,
}

impl Place {
    /// What is written here.
    pub fn text(&self) -> &str {
        self.source.text.get(self.span.clone()).unwrap_or_default()
    }

    /// Whether the writer of `file` can change what is here, which a player cannot do in a preset.
    pub fn is_editable_from(&self, file: &Self) -> bool {
        file.source.built_in || !self.source.built_in
    }

    pub fn line(&self) -> usize {
        1 + self.source.text.bytes().take(self.span.start).filter(|&byte| byte == b'\n').count()
    }
}

//! The text of a rule file, and places in it.

use std::ops::Range;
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
        Arc::new(Self { name: name.to_owned(), text: text::decoded(text.as_bytes()).into(), built_in: true })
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
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub source: Arc<Source>,
    pub span: Range<usize>,
}

impl Place {
    pub fn line(&self) -> usize {
        1 + self.source.text.bytes().take(self.span.start).filter(|&byte| byte == b'\n').count()
    }
}

//! What a tab tells the others, and leaves behind: its claims, and the changes that are not yet in the database.
//!
//! A note is an item in `localStorage`, the one place that a page can write to without waiting. So a change
//! outlasts a tab that closes or crashes the moment after making it, and the next tab carries it out.
//!
//! Version 1: the item `stackwell-tab-1/ID` holds a [`Note`], in postcard's encoding and then base 64. Its name is
//! also that of the tab's [lock](super::presence).

use std::borrow::Cow;

use base64::{Engine, prelude::BASE64_STANDARD};
use serde::{Deserialize, Serialize};

use crate::mirror::{Change, Origin, Queue};

pub(super) const PREFIX: &str = "stackwell-tab-1/";
/// A small share of `localStorage`, and quick to write between two frames.
const MOST_BYTES: usize = 400_000;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Note<'a> {
    /// The tab has said that it is ending, which its lock may show only later.
    pub(super) is_closed: bool,
    pub(super) claims: Vec<String>,
    pub(super) changes: Vec<Cow<'a, Change>>,
}

/// A name for this tab. An earlier tab's sorts first.
pub(super) fn new_name() -> String {
    format!("{PREFIX}{:014}-{:08x}", js_sys::Date::now() as u64, (js_sys::Math::random() * 4e9) as u32)
}

impl<'a> Note<'a> {
    /// Adds the tab's own changes, and says whether all of them fit. The queue's others are still where they
    /// came from.
    pub(super) fn fill(&mut self, queue: &'a Queue) -> bool {
        let mut size = 0;
        queue.pending().iter().filter(|it| it.origin == Origin::Own).all(|it| {
            size += it.change.path.len() + it.change.bytes().len() + it.change.before.len();
            self.changes.extend((size <= MOST_BYTES).then_some(Cow::Borrowed(&*it.change)));
            size <= MOST_BYTES
        })
    }

    pub(super) fn to_text(&self) -> String {
        BASE64_STANDARD.encode(postcard::to_allocvec(self).expect("a note holds only what postcard can"))
    }

    pub(super) fn read(text: &str) -> Option<Self> {
        postcard::from_bytes(&BASE64_STANDARD.decode(text).ok()?).ok()
    }
}

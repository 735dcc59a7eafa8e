//! A leaderboard's file: a line of JSON for each score, renaming and deletion.

use std::collections::HashSet;

use crate::{Score, text};

/// What a leaderboard's file holds.
#[derive(Default)]
pub(crate) struct Lines {
    /// The scores, oldest first.
    pub scores: Vec<Score>,
    /// The lines that are damaged, or from a newer Stackwell.
    pub unread: Vec<String>,
}

impl Lines {
    pub fn read(file: &[u8]) -> Self {
        // Version 0.1.0 added lines in UTF-8 to a file that an editor had saved in another encoding.
        let added = file.windows(3).position(|it| it == b"\n{\"").unwrap_or(file.len());
        let parts = <[_; 2]>::from(file.split_at(added)).map(text::decoded);
        let Self { mut scores, mut unread } = Self::default();
        let lines = parts.iter().flat_map(|part| part.split(['\n', '\r']));
        for line in lines.map(str::trim).filter(|it| !it.is_empty()) {
            match Score::read(line) {
                Some(score) => scores.push(score),
                None => unread.push(line.to_owned()),
            }
        }
        // A later line for the same replay, as a renaming or a deletion writes, takes an earlier one's place.
        let mut seen = HashSet::with_capacity(scores.len());
        let mut stands: Vec<bool> =
            scores.iter().rev().map(|score| seen.insert(score.replay.as_str()) && !score.deleted).collect();
        scores.retain(|_| stands.pop() == Some(true));
        scores.sort_by_key(|score| score.date);
        Self { scores, unread }
    }

    /// A file, or the end of one, that holds just these.
    pub fn to_bytes(&self) -> Vec<u8> {
        let unread = self.unread.iter().flat_map(|line| format!("\n{line}\n").into_bytes());
        self.scores.iter().flat_map(Score::to_line).chain(unread).collect()
    }
}

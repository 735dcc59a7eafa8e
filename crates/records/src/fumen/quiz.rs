//! A quiz: a comment such as `#Q=[I](T)SZ`, which lists the held piece, the present one and those to come.

use std::collections::VecDeque;
use std::fmt;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Quiz {
    pub hold: Option<char>,
    pub queue: VecDeque<char>,
    /// Words that follow the pieces.
    pub words: String,
    /// What follows a `;`: the comment for when the pieces run out.
    pub after: String,
}

fn is_piece(letter: char) -> bool {
    "ILOZTJS".contains(letter)
}

/// Letters as pieces, if they all are, whatever their case and spacing.
fn pieces(text: &str) -> Option<String> {
    Some(text.replace(char::is_whitespace, "").to_ascii_uppercase()).filter(|it| it.chars().all(is_piece))
}

/// Parts the pieces to come from any words after them. `SZ Opener` and `SZopener` have no O.
fn split_words(text: &str) -> (&str, &str) {
    if pieces(text).is_some() {
        return (text, "");
    }
    let first = text.split(|letter: char| !letter.is_ascii_alphabetic()).next().unwrap_or_default();
    let mut words =
        if pieces(first).is_some() { &text[first.len()..] } else { text.trim_start_matches(is_piece) };
    while let Some(rest) = Some(words.trim_start().trim_start_matches(is_piece))
        .filter(|rest| rest.len() < words.len() && rest.starts_with(char::is_whitespace))
    {
        words = rest;
    }
    (&text[..text.len() - words.len()], words.trim())
}

impl Quiz {
    /// What fits in a comment.
    pub const MAX_QUEUE: usize = 4000;

    pub fn parse(comment: &str) -> Option<Self> {
        let (quiz, after) = comment.split_once(';').unwrap_or((comment, ""));
        let (hold, rest) = quiz.strip_prefix("#Q=")?.trim_start().strip_prefix('[')?.split_once(']')?;
        let (present, rest) = rest.trim_start().strip_prefix('(')?.split_once(')')?;
        let (coming, words) = split_words(rest);
        let (hold, present) = (pieces(hold)?, pieces(present)?);
        let queue = present.chars().chain(pieces(coming)?.chars()).collect();
        let quiz = Self { hold: hold.chars().next(), queue, words: words.into(), after: after.into() };
        (hold.len() <= 1 && present.len() <= 1).then_some(quiz)
    }

    pub fn is_spent(&self) -> bool {
        self.hold.is_none() && self.queue.is_empty()
    }

    /// Takes a piece that has locked, by way of the hold if need be. One that was not on offer changes nothing.
    pub fn spend(&mut self, letter: char) {
        if self.queue.front() == Some(&letter) {
            self.queue.pop_front();
        } else if self.hold == Some(letter) {
            self.hold = self.queue.pop_front();
        } else if self.hold.is_none() && self.queue.get(1) == Some(&letter) {
            self.hold = self.queue.pop_front();
            self.queue.pop_front();
        }
        if self.queue.is_empty() {
            self.queue.extend(self.hold.take());
        }
    }
}

impl fmt::Display for Quiz {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_spent() {
            return f.write_str(if self.after.is_empty() { &self.words } else { &self.after });
        }
        let (hold, queue) = (String::from_iter(self.hold), String::from_iter(&self.queue));
        let (present, coming) = queue.split_at(queue.len().min(1));
        let divider = if self.after.is_empty() { "" } else { ";" };
        // Fumen closes up the spaces of a quiz that it carries to the next page.
        let words = self.words.replace(char::is_whitespace, "");
        write!(f, "#Q=[{hold}]({present}){coming}{words}{divider}{}", self.after)
    }
}

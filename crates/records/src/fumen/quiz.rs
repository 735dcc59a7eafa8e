//! A quiz: a comment such as `#Q=[I](T)SZ`, which lists the held piece, the present one and those to come.

use std::collections::VecDeque;
use std::fmt;

pub(super) struct Quiz {
    pub hold: Option<char>,
    pub queue: VecDeque<char>,
    /// What follows a `;`: the comment for when the pieces run out.
    pub after: String,
}

impl Quiz {
    /// What fits in a comment.
    pub const MAX_QUEUE: usize = 4000;

    pub fn parse(comment: &str) -> Option<Self> {
        let (quiz, after) = comment.split_once(';').unwrap_or((comment, ""));
        let quiz = quiz.strip_prefix("#Q=")?.replace(char::is_whitespace, "").to_ascii_uppercase();
        let (hold, rest) = quiz.strip_prefix('[')?.split_once("](")?;
        let (present, coming) = rest.split_once(')')?;
        let queue: VecDeque<char> = present.chars().chain(coming.chars()).collect();
        let are_pieces = queue.iter().copied().chain(hold.chars()).all(|letter| "ILOZTJS".contains(letter));
        let quiz = Self { hold: hold.chars().next(), queue, after: after.to_owned() };
        (are_pieces && hold.len() <= 1 && present.len() <= 1).then_some(quiz)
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
        if self.hold.is_none() && self.queue.is_empty() {
            return f.write_str(&self.after);
        }
        let (hold, queue) = (String::from_iter(self.hold), String::from_iter(&self.queue));
        let (present, coming) = queue.split_at(queue.len().min(1));
        let divider = if self.after.is_empty() { "" } else { ";" };
        write!(f, "#Q=[{hold}]({present}){coming}{divider}{}", self.after)
    }
}

//! What the player can do to a row of a menu, and what that makes of its value.

/// What the player did to a row.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Change {
    /// Enter or a click.
    Activate,
    /// Left (-1) or Right (1), on a choice, switch or number.
    Step(i64),
    /// A number's slider was put this far along, from 0 to 1.
    Slide(f32),
    /// In a text row, a letter to go in before the last `caret` characters.
    Type { letter: char, caret: usize },
    /// In a text row, the erasing of the character before the last `caret`.
    Cut { caret: usize },
    /// In a text row, a move of the text cursor.
    Caret,
    /// Backspace, on any other row.
    Erase,
    /// The key of [`more_hint`](super::page::more_hint), on a row that is an action.
    More,
}

impl Change {
    /// Which of `count` choices follows the one at `index`. They go round.
    pub(crate) fn cycle(self, index: usize, count: usize) -> usize {
        let step = match self {
            Self::Activate => 1,
            Self::Step(step) => step,
            _ => 0,
        };
        (index as i64 + step).rem_euclid(count.max(1) as i64) as usize
    }

    /// What a number in `min..=max` becomes.
    pub(crate) fn number(self, value: i64, min: i64, max: i64) -> i64 {
        match self {
            Self::Step(step) => value.saturating_add(step).clamp(min, max),
            Self::Slide(along) => {
                ((min as f64 + (max as f64 - min as f64) * f64::from(along)).round() as i64).clamp(min, max)
            }
            _ => value,
        }
    }

    /// Types into, or erases from, a text of at most `most` characters.
    pub(crate) fn edit(self, text: &mut String, most: usize) {
        let from_end = |text: &str, count| text.char_indices().nth_back(count).map(|(at, _)| at);
        match self {
            Self::Type { letter, caret } if text.len() < most || text.chars().count() < most => {
                let at = caret.checked_sub(1).map_or(text.len(), |it| from_end(text, it).unwrap_or(0));
                text.insert(at, letter);
            }
            Self::Cut { caret } => drop(from_end(text, caret).map(|at| text.remove(at))),
            _ => {}
        }
    }

    /// What a switch becomes.
    pub(crate) fn switch(self, on: bool) -> bool {
        self.cycle(usize::from(on), 2) == 1
    }
}

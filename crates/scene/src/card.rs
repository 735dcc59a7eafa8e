//! A box of things to read: a panel beside a well, a description beside a menu, the results.

use super::{Hint, Plot, Shape, Table, tidy};

/// A box of items, from the top down. Its title may be empty.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Card {
    pub title: String,
    pub items: Vec<Item>,
}

/// One thing in a [`Card`].
#[derive(Debug, Clone, PartialEq)]
pub enum Item {
    /// A paragraph, to be wrapped.
    Text(String, Tone),
    /// A figure that is read at a glance, with a small label over it.
    Figure {
        label: String,
        value: String,
        tone: Tone,
    },
    /// The top of the results: a kind word, and under it a few figures with their labels, as large as they fit.
    Headline {
        word: String,
        figures: Vec<(String, String)>,
    },
    /// A label and a value on one line.
    Pair(String, String),
    /// A piece, centred in room for `room` columns and rows, so that a panel keeps its size as pieces change.
    Piece {
        /// The piece. With no tiles, the room is left empty.
        shape: Shape,
        /// The columns and rows to leave.
        room: (u8, u8),
    },
    /// Pieces side by side, wrapping onto more lines.
    Pieces(Vec<Shape>),
    /// A small piece, and how many of it there have been.
    Count(Shape, String),
    /// A bar, filled from 0 to 1.
    Meter(f32),
    /// A heart for each win that takes a series, of which those that are won are full.
    Hearts {
        won: u8,
        of: u8,
    },
    Keys(Hint),
    Table(Table),
    Plot(Plot),
}

/// How much a text stands out.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Plain,
    /// Of little interest for now.
    Quiet,
    /// Worth noticing.
    Bright,
    /// Good, but short of the best.
    Green,
    /// Bad news.
    Warning,
}

impl Item {
    pub fn text(text: impl Into<String>) -> Self {
        Self::Text(text.into(), Tone::Plain)
    }

    pub fn figure(label: &str, value: impl ToString) -> Self {
        Self::Figure { label: label.into(), value: value.to_string(), tone: Tone::Plain }
    }

    pub fn pair(label: impl Into<String>, value: impl ToString) -> Self {
        Self::Pair(label.into(), value.to_string())
    }
}

impl Card {
    pub fn new(title: impl Into<String>, items: Vec<Item>) -> Self {
        Self { title: title.into(), items }
    }

    /// The value of the figure or pair with this label.
    pub fn value(&self, wanted: &str) -> Option<&str> {
        self.items.iter().find_map(|item| match item {
            Item::Figure { label, value, .. } | Item::Pair(label, value) if label == wanted => Some(&**value),
            Item::Headline { figures, .. } => figures.iter().find(|it| it.0 == wanted).map(|it| &*it.1),
            _ => None,
        })
    }

    pub(super) fn tidy(&mut self) {
        tidy(&mut self.title);
        for item in &mut self.items {
            match item {
                Item::Text(text, _) => tidy(text),
                Item::Figure { label, value, .. } | Item::Pair(label, value) => {
                    [label, value].into_iter().for_each(tidy);
                }
                Item::Headline { figures, .. } => {
                    figures.iter_mut().flat_map(|(label, value)| [label, value]).for_each(tidy);
                }
                Item::Keys(hint) => hint.tidy(),
                Item::Table(table) => table.tidy(),
                Item::Plot(plot) => plot.tidy(),
                Item::Piece { .. }
                | Item::Pieces(_)
                | Item::Count(..)
                | Item::Meter(_)
                | Item::Hearts { .. } => {}
            }
        }
    }
}

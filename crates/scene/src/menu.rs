//! Rows to choose from.

use std::{ops::Range, sync::Arc};

use super::{Card, Field, Item, Pane, Shape, Theme, tidy};

/// A list of rows with one selected. The front end scrolls it so that the selected row shows.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Menu {
    /// The rows, from the top.
    pub rows: Vec<Row>,
    pub selected: usize,
    /// In a selected row of [`Value::Text`], how many characters stand after the text cursor.
    pub caret: usize,
}

/// One line of a [`Menu`].
#[derive(Debug, Clone, PartialEq)]
pub struct Row {
    pub label: String,
    pub value: Value,
    /// A sentence or two, shown under the menu while the row is selected.
    pub help: String,
    pub picture: Option<Picture>,
}

/// What shows a [`Row`] at a glance. It says nothing that the row's words do not.
#[derive(Debug, Clone, PartialEq)]
pub enum Picture {
    /// A sign in blocks of one colour, which is the row's own.
    Sign(Shape),
    /// A game's well, and the theme that it is played in.
    Well(Arc<Field>, Arc<Theme>),
}

/// How a [`Menu`] is laid out, which follows from its rows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MenuKind {
    /// Rows of words. One with a sign is what the others lead up to, and stands out.
    List,
    /// A few large choices, each with a picture.
    Tiles,
    /// Pictures on shelves, each under a heading whose help says who it is for. Up and Down go from shelf to
    /// shelf, and Left and Right along them.
    Gallery,
}

impl MenuKind {
    pub fn of<'a>(mut rows: impl Iterator<Item = &'a Row>) -> Self {
        match (rows.next(), rows.next()) {
            (Some(first), Some(second)) if first.picture.is_some() && second.picture.is_some() => Self::Tiles,
            (Some(first), Some(second)) if first.value == Value::Heading && second.picture.is_some() => {
                Self::Gallery
            }
            _ => Self::List,
        }
    }
}

/// What a [`Row`] holds, and so how it is drawn and changed.
#[derive(Debug, Clone, PartialEq)]
pub enum Value {
    /// The name of the rows below. It cannot be selected.
    Heading,
    /// Something to do or open, with a note (perhaps empty) on the right.
    Action(String),
    /// One of several values, stepped with Left and Right.
    Choice(String),
    Switch(bool),
    /// A number in a range, drawn as a slider where there is room.
    Number {
        /// The number, with its unit.
        text: String,
        /// Where the number is in its range, from 0 to 1.
        fraction: f32,
    },
    /// A text that is typed into, at [`Menu::caret`], while the row is selected.
    Text(String),
}

/// What a painter keeps between pictures: the first row in sight of each menu, and how far a card is scrolled.
#[derive(Debug, Default)]
pub struct Scroll {
    pub body: usize,
    pub dialog: usize,
    pub pane: Pane,
}

impl Menu {
    pub fn kind(&self) -> MenuKind {
        MenuKind::of(self.rows.iter())
    }

    /// The rows under each heading, which is the row before them.
    pub fn shelves(&self) -> Vec<Range<usize>> {
        let mut shelves: Vec<Range<usize>> = Vec::new();
        for (index, row) in self.rows.iter().enumerate() {
            if row.value == Value::Heading {
                shelves.push(index + 1..index + 1);
            } else if let Some(shelf) = shelves.last_mut() {
                shelf.end += 1;
            }
        }
        shelves.retain(|shelf| !shelf.is_empty());
        shelves
    }

    /// What a gallery says of its selected row: its own words, and then those of the `card` that goes with it.
    pub fn about_selected(&self, card: Option<&Card>) -> Card {
        let Some(row) = self.selected_row() else { return Card::default() };
        // A card with a title says all that the help does.
        let help = card.is_none_or(|card| card.title.is_empty()).then(|| Item::text(&row.help));
        let title = match row.value.words() {
            "" => row.label.clone(),
            note => format!("{} - {note}", row.label),
        };
        Card::new(
            title,
            help.into_iter().chain(card.into_iter().flat_map(|card| card.items.clone())).collect(),
        )
    }

    /// The longest help of any row, for which a painter keeps room so that the rows hold still.
    pub fn longest_help(&self) -> &str {
        self.rows.iter().map(|row| &*row.help).max_by_key(|help| help.len()).unwrap_or("")
    }

    pub fn selected_row(&self) -> Option<&Row> {
        self.rows.get(self.selected)
    }

    /// Whether the selected row is a text field.
    pub fn takes_text(&self) -> bool {
        self.selected_row().is_some_and(|row| matches!(row.value, Value::Text(_)))
    }

    /// Whether every row is an action with no note, so that the menu can be a narrow list.
    pub fn only_labels(&self) -> bool {
        self.rows.iter().all(|row| matches!(&row.value, Value::Action(note) if note.is_empty()))
    }

    /// The selected row's help.
    pub fn help(&self) -> &str {
        self.selected_row().map_or("", |row| &row.help)
    }

    /// The first row to draw when only `visible` fit, given the one that was first last time.
    /// It moves as little as it can, and keeps a row in sight on each side of the selected one.
    pub fn scroll(&self, first: usize, visible: usize) -> usize {
        let margin = usize::from(visible > 2);
        first
            .max((self.selected + margin + 1).saturating_sub(visible.max(1)))
            .min(self.selected.saturating_sub(margin))
            .min(self.rows.len().saturating_sub(visible))
    }

    pub(super) fn tidy(&mut self) {
        for Row { label, value, help, .. } in &mut self.rows {
            [label, help].into_iter().for_each(tidy);
            match value {
                Value::Action(text)
                | Value::Choice(text)
                | Value::Text(text)
                | Value::Number { text, .. } => {
                    tidy(text);
                }
                Value::Heading | Value::Switch(_) => {}
            }
        }
    }
}

impl Row {
    pub fn new(label: impl Into<String>, value: Value) -> Self {
        Self { label: label.into(), value, help: String::new(), picture: None }
    }

    pub fn action(label: impl Into<String>) -> Self {
        Self::new(label, Value::Action(String::new()))
    }

    pub fn number(label: impl Into<String>, value: i64, min: i64, max: i64) -> Self {
        let fraction = (value as f32 - min as f32) / (max as f32 - min as f32).max(1.0);
        Self::new(label, Value::Number { text: value.to_string(), fraction: fraction.clamp(0.0, 1.0) })
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: help.into(), ..self }
    }

    pub fn picture(self, picture: Picture) -> Self {
        Self { picture: Some(picture), ..self }
    }
}

//! Rows to choose from.

use super::tidy;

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

/// The first row in sight of the body's menu and of the dialog's, which a painter keeps between pictures.
#[derive(Debug, Default)]
pub struct Scroll {
    pub body: usize,
    pub dialog: usize,
}

impl Menu {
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
        for Row { label, value, help } in &mut self.rows {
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
        Self { label: label.into(), value, help: String::new() }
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
}

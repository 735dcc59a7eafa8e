//! Rows and columns.

use super::{Tone, tidy};

/// Texts in columns that line up.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Table {
    /// The columns, from the left. If none has a title, there is no line of titles.
    pub columns: Vec<Column>,
    /// The rows, from the top, each with a text for every column.
    pub rows: Vec<(Vec<String>, Tone)>,
    /// The selected row. A table with one takes the pointer as a menu does.
    pub selected: Option<usize>,
}

/// One column of a [`Table`].
#[derive(Debug, Clone, PartialEq)]
pub struct Column {
    pub title: String,
    pub kind: ColumnKind,
}

/// How a [`Column`] is aligned, and what becomes of it where there is too little room.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ColumnKind {
    /// Left-aligned. The column takes the room that the others leave, and is cut short.
    Text,
    /// Right-aligned.
    Figure,
    /// Right-aligned, and left out if need be, the last first.
    Extra,
}

/// A text column is cut to the width of this before an extra column is left out.
const ENOUGH_TEXT: &str = "Abcdefghijkl";

impl Table {
    pub fn new<'a>(columns: impl IntoIterator<Item = (&'a str, ColumnKind)>) -> Self {
        let columns = columns.into_iter().map(|(title, kind)| Column { title: title.into(), kind });
        Self { columns: columns.collect(), ..Self::default() }
    }

    /// The line of titles, if there is one.
    pub fn titles(&self) -> Option<Vec<String>> {
        let titled = self.columns.iter().any(|column| !column.title.is_empty());
        titled.then(|| self.columns.iter().map(|column| column.title.clone()).collect())
    }

    /// The index and width of each column that is shown in `room`, with `gap` between them.
    /// `measure` gives the width of a text.
    pub fn layout(&self, room: f32, gap: f32, measure: impl Fn(&str) -> f32) -> Vec<(usize, f32)> {
        let kind = |index: usize| self.columns[index].kind;
        let least = |(index, column): (usize, &Column)| {
            let cells = self.rows.iter().filter_map(|(cells, _)| cells.get(index));
            let widest = cells.chain([&column.title]).map(|text| measure(text)).fold(0.0, f32::max);
            (index, if column.kind == ColumnKind::Text { widest.min(measure(ENOUGH_TEXT)) } else { widest })
        };
        let mut shown: Vec<_> = self.columns.iter().enumerate().map(least).collect();
        let spare = |shown: &[(usize, f32)]| room + gap - shown.iter().map(|it| it.1 + gap).sum::<f32>();
        while spare(&shown) < 0.0
            && let Some(last) = shown.iter().rposition(|it| kind(it.0) == ColumnKind::Extra)
        {
            shown.remove(last);
        }
        let spare = spare(&shown);
        if let Some((_, width)) = shown.iter_mut().find(|it| kind(it.0) == ColumnKind::Text) {
            *width = (*width + spare).max(0.0);
        }
        shown
    }

    pub(super) fn tidy(&mut self) {
        let titles = self.columns.iter_mut().map(|column| &mut column.title);
        titles.chain(self.rows.iter_mut().flat_map(|(cells, _)| cells)).for_each(tidy);
    }
}

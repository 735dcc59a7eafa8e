//! Tables, with every cell padded or cut to its column.

use ratatui::{
    style::Style,
    text::{Line, Span},
};
use stackwell_records::text;
use stackwell_scene::{ColumnKind, Table};

use super::canvas::Lines;
use crate::look::Look;

/// The line of titles, if there is one, and a line for each row.
pub(super) fn lines(look: Look, table: &Table, room: u16) -> Lines {
    let gap = if room < 24 { " " } else { "  " };
    // Without colours, only a mark shows the selected row for certain.
    let margin = if table.selected.is_some() { 2 } else { 0 };
    let room = room.saturating_sub(margin + margin / 2);
    let columns = table.layout(room.into(), gap.len() as f32, |cell| text::width(cell) as f32);
    let line = |cells: &[String], selected: bool, style: Style| {
        let cell = |&(index, width): &(usize, f32)| {
            let (cell, width) = (cells.get(index).map_or("", String::as_str), width as usize);
            match table.columns[index].kind {
                ColumnKind::Text => text::fitted(cell, width),
                _ => " ".repeat(width.saturating_sub(text::width(cell))) + cell,
            }
        };
        let mark = text::fitted(if selected { "►" } else { "" }, margin.into());
        let (cells, end) = (columns.iter().map(cell).collect::<Vec<_>>(), " ".repeat((margin / 2).into()));
        Line::from(Span::styled(mark + &cells.join(gap) + &end, style))
    };
    let rows = table.rows.iter().enumerate().map(|(index, (cells, tone))| {
        let selected = table.selected == Some(index);
        line(cells, selected, look.row(selected, look.tone(*tone)))
    });
    table.titles().map(|titles| line(&titles, false, look.heading())).into_iter().chain(rows).collect()
}

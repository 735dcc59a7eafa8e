//! The top of the results: a kind word, and a few figures side by side under their labels.

use ratatui::text::{Line, Span};
use stackwell_scene::Tone;

use super::canvas::{Lines, fit, width};
use crate::look::Look;

pub(super) fn lines(look: Look, word: &str, figures: &[(String, String)], room: u16) -> Lines {
    let mut lines =
        vec![Line::styled(fit(word, room), look.tone(Tone::Green).bold()).centered(), Line::default()];
    let widest = figures.iter().map(|(label, value)| width(label).max(width(value)) + 2).max().unwrap_or(1);
    for (nth, row) in figures.chunks(usize::from(room / widest).max(1)).enumerate() {
        let each = room / row.len() as u16;
        let cell = |text: &str| format!("{:^1$}", fit(text, each), usize::from(each));
        lines.push(row.iter().map(|(label, _)| Span::styled(cell(label), look.tone(Tone::Quiet))).collect());
        let tone = |column| if nth + column == 0 { Tone::Bright } else { Tone::Plain };
        let values = row
            .iter()
            .enumerate()
            .map(|(column, it)| Span::styled(cell(&it.1), look.tone(tone(column)).bold()));
        lines.push(values.collect());
    }
    lines
}

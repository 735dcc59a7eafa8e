//! A piece and how many of it there have been.

use ratatui::text::{Line, Span};
use stackwell_scene::{Shape, Tone};

use super::{
    canvas::Lines,
    grid::{Grid, Scale},
};
use crate::look::Look;

/// Unless the card is `roomy`, pieces on neighbouring lines would run together, so a letter stands for each.
pub(super) fn lines(look: Look, shape: &Shape, count: &str, room: u16, roomy: bool) -> Lines {
    let mut lines = match shape.tiles.first().filter(|_| !roomy) {
        Some((.., tile)) => {
            vec![Line::from(Span::styled(tile.letter.unwrap_or('#').to_string(), look.heading()))]
        }
        None => Grid::of(shape).lines(look, Scale::Half),
    };
    if let Some(line) = lines.first_mut() {
        let rest = usize::from(room).saturating_sub(line.width());
        line.push_span(Span::styled(format!("{count:>rest$}"), look.tone(Tone::Plain)));
    }
    lines
}

//! Finds the drawings in a file, whose spaces may stand for gaps.
//!
//! # Drawings
//!
//! A drawing has `#` for a block and `.` for a gap, with its top row first. Its rows are separated by line
//! breaks or by `/`. A piece's drawing may have spaces for its gaps, so `"##/ ##"` is a Z. The indentation
//! that all its lines share is not part of it. A space that could be either a gap or only layout, as in `"##
//! / ##"` or beside tabs, is ignored, and `stackwell rules check` asks for dots.

use stackwell_engine::spec::{Dotted, Drawn};

use crate::Problem;
use crate::node::{Content, Node};
use crate::source::Place;

const UNCLEAR: &str = "the spaces in this drawing may or may not be gaps, and are ignored: \
    write `.` for each gap, and indent every row alike";

/// What a key holds drawings of, if it holds any.
pub(crate) fn held_by(key: &str) -> Option<Drawn> {
    match key {
        "shape" => Some(Drawn::Shape),
        "facings" => Some(Drawn::Facings),
        _ => None,
    }
}

/// A drawing or a list of facings with a `.` for each gap, and a problem for each that is unclear.
pub(crate) fn with_dots(node: &Node, drawn: Drawn) -> (Node, Vec<Problem>) {
    let mut node = node.clone();
    let nodes = match node.content {
        Content::List(ref mut facings) => &mut facings[..],
        _ => std::slice::from_mut(&mut node),
    };
    let texts: Vec<_> = nodes.iter().map(as_seen).collect();
    let mut doubts = Vec::new();
    for (node, dotted) in nodes.iter_mut().zip(drawn.dotted(&texts)) {
        match dotted {
            Dotted::Same => {}
            Dotted::Unclear => doubts.push(node.problem(UNCLEAR)),
            Dotted::Redrawn(text) => node.content = Content::Text(text),
        }
    }
    (node, doubts)
}

/// Its text, with a first row that follows the opening quotes indented like the rows that are lined up under it.
fn as_seen(node: &Node) -> String {
    let Content::Text(text) = &node.content else { return String::new() };
    let mut rows = text.lines();
    let first = rows.next().unwrap_or_default();
    let indents = rows.filter(|row| !row.trim().is_empty()).map(|row| row.len() - row.trim_start().len());
    match (hanging_column(&node.place), indents.min()) {
        (Some(column), Some(indent)) if indent > first.len() => " ".repeat(column.min(indent)) + text,
        _ => text.clone(),
    }
}

/// The column at which a text in triple quotes starts, if that is on their line.
fn hanging_column(place: &Place) -> Option<usize> {
    let quotes = ["\"\"\"", "'''"].into_iter().find(|quotes| place.text().starts_with(quotes))?;
    let (before, text) = place.source.text.split_at(place.span.start + quotes.len());
    let hangs = !text.lines().next()?.trim().trim_end_matches('\\').is_empty();
    hangs.then(|| before.chars().rev().take_while(|&it| it != '\n').count())
}

//! Comments outlive the keys and pieces that they were written beside.

use toml_parser::{Source, lexer::TokenKind};

/// A line of TOML. A text of several lines counts as one.
#[derive(Default)]
struct Line<'t> {
    text: &'t str,
    comment: Option<&'t str>,
}

fn lines(text: &str) -> Vec<Line<'_>> {
    let (mut lines, mut start, mut comment) = (Vec::new(), 0, None);
    for token in Source::new(text).lex() {
        let span = token.span();
        match token.kind() {
            TokenKind::Comment => comment = Some(&text[span.start()..span.end()]),
            TokenKind::Newline | TokenKind::Eof if start < span.end() => {
                lines.push(Line { text: &text[start..span.end()], comment: comment.take() });
                start = span.end();
            }
            _ => {}
        }
    }
    lines
}

/// `edited`, with each comment of `original` that it has lost put back before the next line that is left.
pub(super) fn restored(original: &str, edited: &str) -> String {
    let (before, after) = (lines(original), lines(edited));
    let mut kept: Vec<_> = after.iter().filter_map(|line| line.comment).collect();
    let mut additions = vec![String::new(); after.len() + 1];
    let mut lost = String::new();
    for line in &before {
        if let Some(comment) = line.comment {
            match kept.iter().position(|each| *each == comment) {
                Some(place) => drop(kept.remove(place)),
                None => lost.extend([comment, "\n"]),
            }
        }
        if !lost.is_empty() && !line.text.trim().is_empty() {
            let mut same = (0..after.len()).filter(|&place| after[place].text == line.text);
            if let (Some(place), None) = (same.next(), same.next()) {
                additions[place] += &std::mem::take(&mut lost);
            }
        }
    }
    additions[after.len()] =
        if lost.is_empty() || edited.ends_with('\n') { lost } else { format!("\n{lost}") };
    let texts = after.iter().map(|line| line.text).chain([""]);
    additions.iter().zip(texts).flat_map(|(added, text)| [added.as_str(), text]).collect()
}

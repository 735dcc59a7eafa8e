//! Spaces that stand for gaps in a drawing.
//!
//! Replays hold drawings, so [`Rules::check`](crate::Rules::check) must go on ignoring the spaces round a row.
//! What a person draws is therefore given its dots before it becomes part of a [`PieceSpec`](super::PieceSpec).

/// What drawings are of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Drawn {
    /// A piece's `shape`.
    Shape,
    /// A piece's `facings`, which share one box.
    Facings,
}

/// What the spaces of a drawing come to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Dotted {
    /// They move no block, so the text may stand.
    Same,
    /// They are gaps, and this is the drawing with a `.` for each.
    Redrawn(String),
    /// They could be gaps or only layout.
    Unclear,
}

impl Dotted {
    /// The drawing to keep in place of `text`.
    pub fn or(self, text: &str) -> String {
        if let Self::Redrawn(dotted) = self { dotted } else { text.to_owned() }
    }
}

impl Drawn {
    /// Reads the spaces of each of a piece's drawings.
    ///
    /// ```
    /// use stackwell_engine::spec::{Dotted, Drawn};
    ///
    /// assert_eq!(Drawn::Shape.dotted(&["  ##\n   ##"]), [Dotted::Redrawn("##\n.##".into())]);
    /// assert_eq!(Drawn::Shape.dotted(&["  ##.\n  .##"]), [Dotted::Same]);
    /// ```
    pub fn dotted(self, texts: &[impl AsRef<str>]) -> Vec<Dotted> {
        let texts = texts.iter().map(AsRef::as_ref);
        let shared = margin(texts.clone().filter(|text| text.contains('\n')).flat_map(str::lines));
        let read = |text: &str| match self {
            _ if text.contains('\n') => dotted(text, shared),
            Self::Shape => dotted(text, margin(text.split('/'))),
            Self::Facings => dotted(text, ""),
        };
        texts.map(read).collect()
    }
}

fn is_blank(row: &str) -> bool {
    row.trim().is_empty()
}

fn indent(row: &str) -> &str {
    &row[..row.len() - row.trim_start().len()]
}

/// The least indentation of any row.
fn margin<'t>(rows: impl Iterator<Item = &'t str>) -> &'t str {
    rows.filter(|row| !is_blank(row)).map(indent).min_by_key(|indent| indent.len()).unwrap_or_default()
}

fn are_even(rows: &[&str]) -> bool {
    rows.windows(2).all(|pair| pair[0].len() == pair[1].len())
}

/// The column and row of each block, from the bottom left.
fn blocks<'t>(rows: impl DoubleEndedIterator<Item = &'t str>) -> Vec<(usize, usize)> {
    rows.rev().enumerate().flat_map(|(y, row)| row.match_indices('#').map(move |(x, _)| (x, y))).collect()
}

fn dotted(text: &str, margin: &str) -> Dotted {
    let has_lines = text.contains('\n');
    // A row of spaces between slashes is an empty row, but a blank line is no row at all.
    let rows: Vec<_> =
        text.split(['\n', '/']).filter(|row| !(row.is_empty() || has_lines && is_blank(row))).collect();
    let bare: Vec<_> = rows.iter().map(|row| row.trim()).filter(|row| !row.is_empty()).collect();
    let (has_dots, has_holes) = (text.contains('.'), bare.iter().any(|row| row.contains(' ')));
    let inside: Vec<_> = rows.iter().map(|row| row.strip_prefix(margin).unwrap_or(row)).collect();
    let inside: Vec<_> = inside.iter().map(|row| if has_lines { row.trim_end() } else { row }).collect();

    let moves = has_holes || blocks(inside.iter().copied()) != blocks(bare.iter().copied());
    let skips_a_line = text.trim().lines().any(is_blank);
    let is_whole_box = has_dots && are_even(&bare);
    let has_spaced_slashes = text.contains('/') && text.matches('/').count() == text.matches(" / ").count();
    let has_tabs = rows.iter().any(|row| !is_blank(row) && !row.starts_with(margin))
        || inside.iter().any(|row| row.contains(|it: char| it.is_whitespace() && it != ' '));
    let unclear_if = |doubtful| if doubtful { Dotted::Unclear } else { Dotted::Same };
    if !moves {
        unclear_if(skips_a_line && !has_dots)
    } else if has_dots && has_holes {
        // The check refuses it.
        Dotted::Same
    } else if is_whole_box {
        // Its dots already place every block, so only a line that is out of line is in doubt.
        let indents: Vec<_> = text.lines().filter(|line| !is_blank(line)).map(indent).collect();
        unclear_if(!are_even(&indents))
    } else if has_spaced_slashes && !has_holes && !text.starts_with(' ') {
        unclear_if(!has_dots && are_even(&rows))
    } else if has_tabs {
        Dotted::Unclear
    } else {
        Dotted::Redrawn(inside.join(if has_lines { "\n" } else { "/" }).replace(' ', "."))
    }
}

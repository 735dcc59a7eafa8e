//! The part of a text field that is in sight.

use unicode_segmentation::UnicodeSegmentation;

/// More graphemes than any field has room for. No more are measured, since a text may be a whole link.
const MOST_IN_SIGHT: usize = 200;

/// The parts of `text` just before and just after the [text cursor](crate::Menu::caret) that fit in `room`.
/// `measure` gives the width of a text. What follows the cursor is sure of a third of the room.
pub fn around_caret(text: &str, caret: usize, room: f32, measure: impl Fn(&str) -> f32) -> [&str; 2] {
    let cursor = text.char_indices().rev().take(caret).last().map_or(text.len(), |(at, _)| at);
    let (before, after) = text.split_at(cursor);
    let ends: Vec<_> =
        before.grapheme_indices(true).rev().take(MOST_IN_SIGHT).map(|(at, _)| &before[at..]).collect();
    let starts: Vec<_> = after
        .grapheme_indices(true)
        .take(MOST_IN_SIGHT)
        .map(|(at, last)| &after[..at + last.len()])
        .collect();
    let before = longest(&ends, room - measure(longest(&starts, room / 3.0, &measure)), &measure);
    [before, longest(&starts, room - measure(before), &measure)]
}

/// The last of `parts`, which go from short to long, that fits in `room`.
fn longest<'a>(parts: &[&'a str], room: f32, measure: impl Fn(&str) -> f32) -> &'a str {
    parts[..parts.partition_point(|part| measure(part) <= room)].last().copied().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cursor_stays_in_sight_and_the_field_stays_full() {
        let show = |text, caret| around_caret(text, caret, 6.0, |it| it.chars().count() as f32).join("|");
        for (caret, shown) in
            [(0, "efghij|"), (1, "efghi|j"), (4, "cdef|gh"), (9, "a|bcdef"), (99, "|abcdef")]
        {
            assert_eq!(show("abcdefghij", caret), shown);
        }
        assert_eq!(show("山田é", 2), "山|田é");
        assert_eq!(show("e\u{301}abcde", 0), "abcde|");
        assert_eq!(show("", 3), "|");
    }

    #[test]
    fn only_a_little_of_a_long_text_is_measured() {
        let measure = |part: &str| {
            assert!(part.len() <= MOST_IN_SIGHT);
            part.len() as f32
        };
        assert_eq!(around_caret(&"ab".repeat(15_000), 15_001, 6.0, measure), ["baba", "ba"]);
    }
}

//! Text that people wrote: reading it as editors save it, and showing it without harm.

use std::borrow::Cow;

/// The text on one line, with nothing that a terminal would obey or that would turn what follows round.
pub fn printable(text: &str) -> String {
    let reorders = |it| matches!(it, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let kept = text.chars().map(|it| if it.is_whitespace() && it != '\u{3000}' { ' ' } else { it });
    kept.filter(|&it| !it.is_control() && !reorders(it)).collect()
}

/// A text file's characters, with `\n` for every kind of line ending. The file may be UTF-8, with or without a
/// byte order mark, or UTF-16 with one. A byte that is neither is read as Latin-1.
pub fn decoded(bytes: &[u8]) -> Cow<'_, str> {
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => from_utf16(rest, u16::from_le_bytes).into(),
        [0xfe, 0xff, rest @ ..] => from_utf16(rest, u16::from_be_bytes).into(),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => from_utf8(rest),
    };
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text }
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    String::from_utf16_lossy(&bytes.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>())
}

fn from_utf8(bytes: &[u8]) -> Cow<'_, str> {
    // Checking first is several times quicker on a long file.
    if let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text += chunk.valid();
        text.extend(chunk.invalid().iter().copied().map(char::from));
    }
    text.into()
}

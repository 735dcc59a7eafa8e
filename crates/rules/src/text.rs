//! Text that people wrote: reading it as editors save it, and showing it without harm.

use std::borrow::Cow;

use encoding::all::{ISO_8859_1, UTF_8};
use encoding::{DecoderTrap, Encoding};

/// The text on one line, with nothing that a terminal would obey or that would turn what follows round.
pub fn printable(text: &str) -> String {
    let reorders = |it| matches!(it, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let kept = text.chars().map(|it| if it.is_whitespace() && it != '\u{3000}' { ' ' } else { it });
    kept.filter(|&it| !it.is_control() && !reorders(it)).collect()
}

/// A text file's characters. The file may be UTF-8, with or without a byte order mark, or UTF-16 with one.
/// A byte that is neither is read as Latin-1. Line endings are left as they are.
pub fn decoded(bytes: &[u8]) -> Cow<'_, str> {
    const AS_LATIN_1: DecoderTrap =
        DecoderTrap::Call(|_, stray, text| ISO_8859_1.decode_to(stray, DecoderTrap::Strict, text).is_ok());
    // Latin-1 has a character for every byte, so this cannot fail.
    encoding::decode(bytes, AS_LATIN_1, UTF_8).0.unwrap_or_default().into()
}

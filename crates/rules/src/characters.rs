//! Names the characters that cannot be seen, or that look like others. Word processors, web pages and input
//! methods put them in a file.

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

/// `message`, and then what the first such character of `text` is, if it has one.
pub(crate) fn explained(message: impl Into<String>, text: impl IntoIterator<Item = char>) -> String {
    match text.into_iter().find_map(described) {
        Some(character) => format!("{}. It has {character}", message.into().trim_end_matches('.')),
        None => message.into(),
    }
}

/// What a character is and what to do about it, unless it is plain.
pub(crate) fn described(character: char) -> Option<String> {
    let code = format!("U+{:04X}", u32::from(character));
    Some(match (lookalike(character), invisible(character)) {
        _ if matches!(character, ' '..='~' | '\t' | '\n') => return None,
        (Some((name, plain)), _) => format!("{name}, {character} ({code}): type {plain} in its place"),
        _ if character == '\r' => format!("a lone carriage return ({code}): end each line with LF or CRLF"),
        (_, Some(name)) if character.is_whitespace() => format!("{name} ({code}): type a plain space"),
        (_, Some(name)) => format!("{name} ({code}), which cannot be seen: delete it"),
        _ => format!("the character {character} ({code}), which is not ASCII"),
    })
}

/// Its name, and the ASCII that it is taken for.
fn lookalike(character: char) -> Option<(&'static str, char)> {
    const FULL_WIDTH_OFFSET: u32 = 0xfee0;
    Some(match character {
        '“'..='‟' => ("a curly quote", '"'),
        '‘'..='‛' => ("a curly quote", '\''),
        '«' | '»' | '‹' | '›' | '「' | '」' | '〝' | '〞' | '″' => ("a typographic quote", '"'),
        '′' | '´' | 'ʼ' => ("a typographic quote", '\''),
        '−' => ("a Unicode minus sign", '-'),
        '\u{2010}'..='\u{2015}' | '﹣' => ("a Unicode dash", '-'),
        '⁄' | '∕' => ("a Unicode slash", '/'),
        '·' | '․' | '。' => ("a Unicode dot", '.'),
        '、' => ("an ideographic comma", ','),
        '♯' => ("a sharp sign", '#'),
        '！'..='～' => {
            ("a full-width character", char::from_u32(u32::from(character) - FULL_WIDTH_OFFSET)?)
        }
        _ => return None,
    })
}

fn invisible(character: char) -> Option<&'static str> {
    Some(match character {
        '\u{200b}' => "a zero-width space",
        '\u{200c}' | '\u{200d}' | '\u{2060}' => "a zero-width joiner",
        '\u{feff}' => "a byte order mark",
        '\u{ad}' => "a soft hyphen",
        '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => "a direction mark",
        '\u{115f}' | '\u{1160}' | '\u{2800}' | '\u{3164}' | '\u{ffa0}' => "a blank filler",
        _ if character.is_whitespace() => "an unusual space",
        _ if character.is_control() => "a control character",
        // Rust escapes whatever has no glyph of its own.
        _ if character.escape_debug().len() > 2 => "an invisible or combining character",
        _ => return None,
    })
}

/// The characters that may have caused a TOML error at byte `at`, each with its own byte. A comment or a whole
/// string may hold any character.
pub(crate) fn suspects(toml: &str, at: usize) -> Vec<(usize, char)> {
    let (before, after) = toml.split_at(toml.floor_char_boundary(at));
    let line_end = before.len() + after.find('\n').unwrap_or(after.len());
    let mut suspects = Vec::new();
    for token in Source::new(toml).lex().take_while(|token| token.span().start() <= line_end) {
        let (start, end) = (token.span().start(), token.span().end());
        let text = &toml[start..end];
        let characters = text.char_indices().map(|(place, it)| (start + place, it));
        let is_unclosed = || text.chars().next() != text.trim_end().chars().next_back();
        match token.kind() {
            TokenKind::Atom => suspects.extend(characters),
            TokenKind::Newline if text == "\r" => suspects.extend(characters),
            TokenKind::BasicString | TokenKind::LiteralString if is_unclosed() => {
                let is_quote = |it| matches!(lookalike(it), Some((_, '"' | '\'')));
                suspects.extend(characters.rev().filter(|&(_, it)| is_quote(it)));
            }
            _ => {}
        }
    }
    let control = after.chars().next().filter(|&it| it.is_control() && it != '\r');
    suspects.extend(control.map(|it| (before.len(), it)));
    // One that splits a triple quote causes an error far from itself.
    let splits_quotes = |&(place, it): &(usize, char)| {
        let is_between =
            toml[..place].ends_with(['"', '\'']) && toml[place + it.len_utf8()..].starts_with(['"', '\'']);
        is_between && !it.is_whitespace() && invisible(it).is_some()
    };
    suspects.extend(toml.char_indices().filter(splits_quotes));
    suspects
}

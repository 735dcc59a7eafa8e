//! Where a room is: a server and a code, as people type and paste them.

use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;

use http::Uri;
use serde::{Deserialize, Serialize};

use crate::{Fault, wire};

/// The port of a server whose address names none and has no scheme.
pub const DEFAULT_PORT: u16 = 7878;

/// Crockford's base 32, which leaves out the letters that look like digits.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const CODE_LENGTH: usize = 10;
const MAX_ADDRESS: usize = 300;
/// A proxy spreads rooms by their shard, which it also logs. So there are few, and each gives away only 10 bits.
const SHARDS: u32 = 1024;
/// How much of a pasted text is searched for a link.
const MAX_WORDS: usize = 10_000;

/// Bytes from the system's secure generator.
pub(crate) fn random<const N: usize>() -> Result<[u8; N], Fault> {
    let mut bytes = [0; N];
    getrandom::getrandom(&mut bytes).map_err(|_| Fault::NoRandomness)?;
    Ok(bytes)
}

/// A room's name: 50 random bits, written like `4F7KQ-M2XW9`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Code([u8; CODE_LENGTH]);

impl Code {
    /// Every symbol counts towards it, so it tells none of them.
    fn shard(self) -> u32 {
        let hash =
            self.0.iter().fold(0x811c_9dc5_u32, |hash, &it| (hash ^ u32::from(it)).wrapping_mul(0x0100_0193));
        (hash ^ hash >> 16) % SHARDS
    }
}

impl FromStr for Code {
    type Err = Fault;

    /// Letter case, spaces and dashes do not matter, and O, I and L are read as 0, 1 and 1.
    fn from_str(text: &str) -> Result<Self, Fault> {
        let is_filler =
            |it: &char| it.is_whitespace() || matches!(it, '-' | '\u{2010}'..='\u{2015}' | '\u{feff}');
        let symbol = |typed: char| match typed.to_ascii_uppercase() {
            'O' => Some(b'0'),
            'I' | 'L' => Some(b'1'),
            other => u8::try_from(other).ok().filter(|byte| ALPHABET.contains(byte)),
        };
        let symbols: Option<Vec<u8>> =
            text.chars().filter(|it| !is_filler(it)).take(CODE_LENGTH + 1).map(symbol).collect();
        symbols.and_then(|symbols| symbols.try_into().ok()).map(Self).ok_or(Fault::NotACode)
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (first, second) = self.0.split_at(CODE_LENGTH / 2);
        write!(f, "{}-{}", first.escape_ascii(), second.escape_ascii())
    }
}

/// A relay's address. The default is this machine.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Server {
    secure: bool,
    /// The host, and any port and folder, with no slash at the end.
    place: String,
}

impl Default for Server {
    fn default() -> Self {
        SocketAddr::from(([127, 0, 0, 1], DEFAULT_PORT)).into()
    }
}

impl From<SocketAddr> for Server {
    fn from(address: SocketAddr) -> Self {
        Self { secure: false, place: address.to_string() }
    }
}

impl Server {
    /// Whether it is a loopback address, which means nothing to anyone at another computer.
    pub fn is_this_computer(&self) -> bool {
        let Ok(uri) = self.to_string().parse::<Uri>() else { return false };
        let host = uri.host().unwrap_or_default().trim_matches(['[', ']']);
        host == "localhost" || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
    }

    fn url(&self, scheme: &str) -> String {
        format!("{scheme}{}://{}", if self.secure { "s" } else { "" }, self.place)
    }
}

impl FromStr for Server {
    type Err = Fault;

    /// Takes `HOST`, `HOST:PORT`, or a `ws`, `wss`, `http` or `https` address.
    fn from_str(text: &str) -> Result<Self, Fault> {
        let text = trimmed(text).split(['#', '?']).next().unwrap_or_default();
        let (scheme, rest) = text.split_once("://").unwrap_or(("", text));
        let secure = match &*scheme.to_ascii_lowercase() {
            "" | "ws" | "http" => false,
            "wss" | "https" => true,
            _ => return Err(Fault::NotAServer),
        };
        let uri: Uri = format!("ws://{rest}").parse().map_err(|_| Fault::NotAServer)?;
        let host = uri.host().unwrap_or_default();
        let folder = uri.path().trim_end_matches("/index.html").trim_end_matches('/');
        // `Uri` lets a user name or a bad port pass, and more characters than are safe to show.
        let port = match uri.authority().and_then(|it| it.as_str().strip_prefix(host)) {
            Some("") => scheme.is_empty().then_some(DEFAULT_PORT),
            rest => Some(rest.and_then(|it| it.strip_prefix(':')?.parse().ok()).ok_or(Fault::NotAServer)?),
        };
        let only =
            |text: &str, marks: &str| text.chars().all(|it| it.is_ascii_alphanumeric() || marks.contains(it));
        let host_is_sound = match host.strip_prefix('[').and_then(|host| host.strip_suffix(']')) {
            Some(inner) => inner.parse::<std::net::Ipv6Addr>().is_ok(),
            None => !host.is_empty() && only(host, ".-_"),
        };
        if !host_is_sound || !only(folder, "/.-_~%") || text.len() > MAX_ADDRESS {
            return Err(Fault::NotAServer);
        }
        let port = port.map(|port| format!(":{port}")).unwrap_or_default();
        Ok(Self { secure, place: format!("{}{port}{folder}", host.to_ascii_lowercase()) })
    }
}

impl fmt::Display for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.url("ws"))
    }
}

/// The text without what chat programs and editors put round a link.
fn trimmed(text: &str) -> &str {
    text.trim_matches(|it: char| {
        it.is_whitespace() || matches!(it, '\u{feff}' | '<' | '>' | '"' | '\'' | '.')
    })
}

/// All that is needed to find a room. It is shown as a link.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Invitation {
    /// The relay.
    pub server: Server,
    /// The room.
    pub code: Code,
}

impl Invitation {
    /// A new room, with a code that cannot be guessed.
    pub fn fresh(server: Server) -> Result<Self, Fault> {
        let code = Code(random()?.map(|byte| ALPHABET[usize::from(byte) % ALPHABET.len()]));
        Ok(Self { server, code })
    }

    /// Reads a link, `HOST:PORT/CODE`, or a bare code, which is taken to be on `server`. It may have other
    /// words round it, and a link then goes before a code.
    pub fn parse(text: &str, server: &Server) -> Result<Self, Fault> {
        // Editors make other things of a dash.
        let text = text.replace(|it| ('\u{2010}'..='\u{2015}').contains(&it), "-");
        let is_in_a_link = |it: char| it.is_ascii_alphanumeric() || "-_.:/#=%~?&[]@".contains(it);
        let words = || text.split(|it| !is_in_a_link(it)).map(bare).take(MAX_WORDS);
        let parse = |word| Self::parse_whole(word, server);
        // Plain words can spell a code too, such as "third-party".
        let is_no_word =
            |word: &&str| word.contains(|it: char| it.is_ascii_digit()) || !word.contains(char::is_lowercase);
        match words().find(|word| word.to_ascii_lowercase().contains("#join=")) {
            Some(link) => parse(link).or_else(|fault| parse(&text).map_err(|_| fault)),
            None => parse(&text).or_else(|fault| {
                words().filter(is_no_word).map(without_label).find_map(|word| parse(word).ok()).ok_or(fault)
            }),
        }
    }

    fn parse_whole(text: &str, server: &Server) -> Result<Self, Fault> {
        let text = trimmed(text);
        let Some((place, code)) = text.split_once('#').or_else(|| text.rsplit_once('/')) else {
            return Ok(Self { server: server.clone(), code: text.parse()? });
        };
        let code = match code.split_once('=') {
            Some((key, code)) if key.eq_ignore_ascii_case("join") => code,
            _ => code,
        };
        Ok(Self { code: code.parse()?, server: place.parse()? })
    }

    pub(crate) fn socket_url(&self) -> String {
        format!("{}/room/{}?v={}", self.server, self.code.shard(), wire::VERSION)
    }
}

/// A word without the marks of the sentence round it, or whatever runs into its scheme.
fn bare(word: &str) -> &str {
    let lower = word.to_ascii_lowercase();
    let start = ["http://", "https://", "ws://", "wss://"].iter().filter_map(|it| lower.find(it)).min();
    word[start.unwrap_or(0)..].trim_end_matches(|it: char| !it.is_ascii_alphanumeric())
}

/// What follows a label that runs into a bare code, as in `code:4F7KQ-M2XW9`.
fn without_label(word: &str) -> &str {
    if word.contains('/') { word } else { word.rsplit([':', '=', '#', '[', '_']).next().unwrap_or(word) }
}

impl fmt::Display for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/#join={}", self.server.url("http"), self.code)
    }
}

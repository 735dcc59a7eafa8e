//! Links that hold rules, a position or a short replay in their fragment, which no server is sent.
//!
//! A fragment is `KIND=1.DATA`: the file that would be saved, packed with zlib and written in URL-safe
//! base 64. Every release reads version 1.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use miniz_oxide::{
    deflate::compress_to_vec_zlib,
    inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit},
};
use stackwell_rules::{MAX_FILE_BYTES, NoFiles, RuleFile};

use crate::{Position, Replay, text};

const VERSION: u32 = 1;
const RULES: &str = "rules";
const POSITION: &str = "position";
const REPLAY: &str = "replay";
/// Every browser takes this much, and so does a command line on Windows.
const MAX_DATA_CHARS: usize = 30_000;
/// Half an hour at the usual rate. A few bytes could otherwise ask for days of play to be checked.
const MAX_TICKS: u32 = 108_000;
/// The name of the file that rules from a link seem to come from.
const RULES_FILE: &str = "shared.toml";

/// What a link can hold.
#[derive(Clone, Debug)]
pub enum Link {
    Rules(Box<RuleFile>),
    Position(Box<Position>),
    Replay(Box<Replay>),
}

/// Why there is no link, or nothing in one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LinkError {
    #[error("this is not a link to rules, a position or a replay")]
    NotALink,
    #[error("this is too long for a link, so it has to be sent as a file")]
    TooLong,
    #[error("the link is cut short or altered: copy all of it")]
    Damaged,
    #[error("the link is in version {0} of the format, which needs a newer Stackwell")]
    Newer(u32),
    #[error("what the link holds cannot be played: {0}")]
    Unplayable(String),
}

impl Link {
    /// A link to the site at `page`.
    pub fn address(&self, page: &str) -> Result<String, LinkError> {
        let (kind, file) = match self {
            Self::Rules(file) => (RULES, standing_alone(file).into_bytes()),
            Self::Position(position) => (POSITION, position.to_bytes()),
            Self::Replay(replay) if replay.ticks() > MAX_TICKS => return Err(LinkError::TooLong),
            Self::Replay(replay) => (REPLAY, replay.to_bytes()),
        };
        let data = URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(&file, 9));
        if file.len() > MAX_FILE_BYTES || data.len() > MAX_DATA_CHARS {
            return Err(LinkError::TooLong);
        }
        Ok(format!("{page}#{kind}={VERSION}.{data}"))
    }

    /// Reads a link or its fragment, and checks what it holds as a file would be. Its site does not matter.
    pub fn read(address: &str) -> Result<Self, LinkError> {
        let fragment = address.rsplit('#').next().unwrap_or_default();
        let (kind, rest) = fragment.split_once('=').ok_or(LinkError::NotALink)?;
        let read: fn(&[u8]) -> Result<Self, LinkError> = match &*kind.trim().to_ascii_lowercase() {
            RULES => |file| Ok(Self::Rules(playable(RuleFile::parse(RULES_FILE, file, &NoFiles))?)),
            POSITION => |file| Ok(Self::Position(playable(Position::read(file))?)),
            REPLAY => |file| match *playable(Replay::read(file))? {
                (_, Some(_)) => Err(LinkError::Damaged),
                (replay, _) if replay.ticks() > MAX_TICKS => Err(LinkError::TooLong),
                (replay, _) => Ok(Self::Replay(Box::new(replay))),
            },
            _ => return Err(LinkError::NotALink),
        };
        read(&unpack(rest)?)
    }
}

fn playable<T>(read: Result<T, impl ToString>) -> Result<Box<T>, LinkError> {
    read.map(Box::new).map_err(|why| LinkError::Unplayable(text::printable(&why.to_string())))
}

fn unpack(text: &str) -> Result<Vec<u8>, LinkError> {
    let data = match text.split_once('.').map(|(version, data)| (version.parse(), data)) {
        Some((Ok(VERSION), data)) => data,
        Some((Ok(version), _)) if version > VERSION => return Err(LinkError::Newer(version)),
        _ => return Err(LinkError::Damaged),
    };
    // Mail wraps a long link, and a sentence puts its marks after it.
    let data = data.trim_end_matches(|it: char| it.is_whitespace() || ".,;!)>\"'".contains(it));
    let data: String = data.chars().filter(|it| !it.is_whitespace()).take(MAX_DATA_CHARS + 1).collect();
    if data.len() > MAX_DATA_CHARS {
        return Err(LinkError::TooLong);
    }
    let packed = URL_SAFE_NO_PAD.decode(data).map_err(|_| LinkError::Damaged)?;
    decompress_to_vec_zlib_with_limit(&packed, MAX_FILE_BYTES).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => LinkError::TooLong,
        _ => LinkError::Damaged,
    })
}

/// The shortest text that gives the file's rules where there are no other files.
fn standing_alone(file: &RuleFile) -> String {
    let spec = file.rules().spec();
    let keys = [
        ("extends", file.id()),
        ("name", &spec.name),
        ("description", &spec.description),
        ("family", &spec.family),
    ];
    let by_name = keys.map(|(key, text)| format!("{key} = {}\n", toml::Value::from(text))).concat();
    let is_preset = RuleFile::preset(file.id()).is_ok_and(|preset| preset.text() == file.text());
    let works = |text: &String| {
        RuleFile::parse(RULES_FILE, text.as_bytes(), &NoFiles)
            .is_ok_and(|read| read.rules().spec() == file.rules().spec())
    };
    let mut texts = is_preset.then_some(by_name).into_iter().chain([file.text().to_owned()]);
    texts.find(works).unwrap_or_else(|| stackwell_rules::to_toml(file.rules()))
}

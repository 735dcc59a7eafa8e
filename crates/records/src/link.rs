//! Links that hold rules, a position or a short replay. Every release reads version 1.
//!
//! # Links
//!
//! All that a link holds is in its fragment, which browsers do not send to the server. The part from `#`
//! works on any copy of the site. A link that is made with no server begins with `stackwell:`.
//!
//! The fragment is `KIND=1.DATA`, where 1 is the version. `DATA` is a file, packed with zlib and written in
//! URL-safe base 64 without padding. It has a [limit](limits.md), and what it holds is checked like any file.
//! `#join=CODE` is not such a link: it joins a room.
//!
//! | kind | the file |
//! | --- | --- |
//! | `rules` | a rule file that stands alone or extends a preset |
//! | `game` | rules that are set up in a particular way, as the JSON below |
//! | `position` | a saved position |
//! | `replay` | a whole replay |

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use serde::{Deserialize, Serialize};
use stackwell_engine::PieceSet;
use stackwell_rules::{Choices, MAX_FILE_BYTES, Mode, NoFiles, RuleFile};

use crate::rule_folder::with_key;
use crate::stored_setup::shared_rule_file;
use crate::{Position, Replay, text};

const VERSION: u32 = 1;
const RULES: &str = "rules";
const GAME: &str = "game";
const POSITION: &str = "position";
const REPLAY: &str = "replay";
/// The most data in a link. Every browser takes this much, and so does a command line on Windows.
const MAX_DATA_CHARS: usize = 30_000;
/// The longest replay in a link: half an hour. A few bytes could otherwise ask for days of play to be checked.
const MAX_TICKS: u32 = 108_000;

/// What a link can hold.
#[derive(Clone, Debug)]
pub enum Link {
    Rules(Box<RuleFile>),
    /// Rules, set up in a particular way.
    Game(Box<RuleFile>, Picked),
    Position(Box<Position>),
    Replay(Box<Replay>),
}

/// How a shared game is set up.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Picked {
    /// The `mode` and `options` that were picked.
    pub choices: Choices,
    /// The starting level, if one was picked.
    pub level: Option<u32>,
    /// The seed, if one was picked.
    pub seed: Option<u32>,
    /// The piece set, if one was picked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub set: Option<PieceSet>,
}

/// What a `game` link holds, as JSON.
#[derive(Serialize, Deserialize)]
struct StoredGame {
    /// A rule file's text.
    rules: String,
    /// The text of the mode's file, if that is a player's own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    mode_file: Option<String>,
    #[serde(flatten)]
    picked: Picked,
}

impl StoredGame {
    /// Where the file's options cannot go with it, those chosen are written into its rules.
    fn of(file: &RuleFile, picked: &Picked) -> Result<Self, stackwell_rules::Error> {
        let (mut rules, mut picked) = (standing_alone(file), picked.clone());
        let wanted = file.resolve(&picked.choices)?;
        let sent = RuleFile::parse(Link::RULES_FILE, rules.as_bytes(), &NoFiles)?.resolve(&picked.choices);
        if !sent.is_ok_and(|sent| sent.spec() == wanted.spec()) {
            let mut options = Choices::default();
            let all = file.tidied(&picked.choices).options.into_iter();
            (picked.choices.options, options.options) =
                all.partition(|(name, _)| name.starts_with(Mode::PREFIX));
            rules = stackwell_rules::to_toml(&file.resolve(&options)?);
        }
        // A mode that takes its name from its path has to say it, since the path is not sent.
        let mode = picked.choices.find_mode()?.filter(|mode| !mode.is_built_in());
        let named = mode.and_then(|mode| with_key(mode.text().as_bytes(), "name", &mode.label));
        Ok(Self { rules, mode_file: named.and_then(|it| String::from_utf8(it).ok()), picked })
    }

    fn read(json: &[u8]) -> Result<Link, LinkError> {
        let Self { rules, mode_file, mut picked } = *playable(serde_json::from_slice(json))?;
        if let Some(text) = mode_file {
            picked.choices.mode = None;
            picked.choices =
                picked.choices.with_mode_file(*playable(Mode::parse(Link::RULES_FILE, text.as_bytes()))?);
        }
        let file = playable(shared_rule_file(Link::RULES_FILE, rules.as_bytes()))?;
        playable(file.resolve(&picked.choices))?;
        Ok(Link::Game(file, picked))
    }
}

/// Why there is no link, or nothing in one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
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
    /// The name of the file that rules or a mode from a link seem to come from.
    pub const RULES_FILE: &str = "shared.toml";

    /// A link to the site at `page`.
    pub fn address(&self, page: &str) -> Result<String, LinkError> {
        let (kind, file) = match self {
            Self::Rules(file) => (RULES, standing_alone(file).into_bytes()),
            Self::Game(file, picked) => {
                (GAME, serde_json::to_vec(&playable(StoredGame::of(file, picked))?).unwrap_or_default())
            }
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
            RULES => |file| Ok(Self::Rules(playable(shared_rule_file(Link::RULES_FILE, file))?)),
            GAME => StoredGame::read,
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
    let is_data = |it: &char| it.is_ascii_alphanumeric() || matches!(it, '-' | '_');
    let data = data.chars().filter(|it| !it.is_whitespace()).take_while(is_data);
    let mut data: String = data.take(MAX_DATA_CHARS + 1).collect();
    if data.len() > MAX_DATA_CHARS {
        return Err(LinkError::TooLong);
    }
    // Words after the link decode to bytes past the end of its data, which are not read.
    data.extend(std::iter::repeat_n('A', data.len().next_multiple_of(4) - data.len()));
    let packed = URL_SAFE_NO_PAD.decode(data).map_err(|_| LinkError::Damaged)?;
    decompress_to_vec_zlib_with_limit(&packed, MAX_FILE_BYTES).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => LinkError::TooLong,
        _ => LinkError::Damaged,
    })
}

/// The shortest text that gives the file's rules where there are no other files.
pub fn standing_alone(file: &RuleFile) -> String {
    let spec = file.rules().spec();
    let keys = [
        ("extends", file.id()),
        ("name", &spec.name),
        ("description", &spec.description),
        ("family", &spec.family),
    ];
    let by_name = keys.map(|(key, text)| format!("{key} = {}\n", toml::Value::from(text))).concat();
    let is_preset = file.paths().is_empty();
    let works = |text: &String| {
        RuleFile::parse(Link::RULES_FILE, text.as_bytes(), &NoFiles)
            .is_ok_and(|read| read.rules().spec() == file.rules().spec())
    };
    // A file that takes its name from its path has to say it, where it has another path.
    let named =
        with_key(file.text().as_bytes(), "name", &spec.name).and_then(|it| String::from_utf8(it).ok());
    let mut texts = is_preset.then_some(by_name).into_iter().chain([file.text().to_owned()]).chain(named);
    texts.find(works).unwrap_or_else(|| stackwell_rules::to_toml(file.rules()))
}

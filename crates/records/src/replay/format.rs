//! A replay's bytes. Every release reads version 1.
//!
//! # Replays
//!
//! A replay (`.swr`) holds a game's whole setup and the buttons held on each tick, so editing a preset cannot
//! change it. In a game played alone, a tick is a frame. A match of two to eight players ticks at the frame
//! rate of its fastest game.
//!
//! Numbers are unsigned and little-endian. A file begins with the bytes `89 53 57 52 0D 0A 1A` and a version
//! byte, `01`. Chunks follow: one `H`, any number of `B`, and one `E`.
//!
//! | bytes | what a chunk holds |
//! | --- | --- |
//! | 1 | its kind, which is an ASCII letter |
//! | 4 | `n` |
//! | `n` | its contents, as raw DEFLATE (RFC 1951) |
//! | 4 | the CRC-32 (as in gzip) of the fields above |
//!
//! A reader stops at the first chunk that is short, fails its CRC or breaks a rule of the format. It says so,
//! and plays what came before. The file of a game in progress is the same, with a `B` for every two seconds
//! and no `E`. [Limits](limits.md) has the bounds on a file and its chunks.
//!
//! # `B`: the buttons
//!
//! | bytes | field |
//! | --- | --- |
//! | 4 | the ticks before this chunk, which must be the sum of the earlier chunks' ticks |
//! | 4 | its own ticks, from 1 to 2,048 |
//! | 4 each | a [digest](#digests) for each multiple of 256 ticks that the chunk completes |
//! | 4 + `n`, for each player | `n`, and then `n` bytes of changes |

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;
use stackwell_engine::{Buttons, Contest, Match, Terms};

use super::{About, DIGEST_EVERY, Forfeit, Replay, Summary, changes, handling};
use crate::stored_setup::{MAX_JSON_BYTES, StoredSetup, from_json, lenient};
use crate::text;

/// The size of the largest replay file.
pub const MAX_REPLAY_BYTES: usize = 32 << 20;

pub(super) const MAGIC: &[u8] = b"\x89SWR\r\n\x1a";
pub(super) const VERSION: u8 = 1;
pub(super) const HEADER: u8 = b'H';
const BUTTONS: u8 = b'B';
const END: u8 = b'E';
/// Long enough to compress well, and short enough that damage loses little.
const CHUNK_TICKS: u32 = 2048;
/// For each player, and for at least two. Every button changing on every tick of a chunk takes less.
const MAX_CHUNK_BYTES_EACH: usize = 32 << 10;
/// What all the chunks of a file may unpack to.
const MAX_UNPACKED_BYTES: usize = 64 << 20;

/// Why nothing of a file can be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error("it is not a Stackwell replay")]
    NotAReplay,
    #[error("it is too large for a replay: the limit is {} MB", MAX_REPLAY_BYTES >> 20)]
    TooLarge,
    #[error("it is in version {0} of the replay format, which needs a newer Stackwell")]
    Newer(u8),
    #[error("it is cut off before the game begins")]
    CutOff,
    #[error("it is damaged or altered before the game begins")]
    Altered,
    #[error("its game cannot be set up, and may need a newer Stackwell: {0}")]
    Setup(String),
}

/// Why only the first part of a file can be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Damage {
    #[error("the replay is cut off: only its first {ticks} frames can be played")]
    CutOff { ticks: u32 },
    #[error("the replay is damaged or altered from byte {byte}: only its first {ticks} frames can be played")]
    Altered { ticks: u32, byte: usize },
}

#[derive(Serialize, Deserialize)]
struct Header {
    /// The version of Stackwell that recorded it.
    #[serde(default, deserialize_with = "lenient")]
    engine: String,
    /// What is known of the game, none of which affects play.
    #[serde(default, deserialize_with = "lenient")]
    about: About,
    /// `null` for a game played alone. In a match it is `"score"` or `{"garbage": {"travel": TICKS}}`. If any
    /// of the [terms](#the-terms-of-a-match) is not at its default, it is `{"of": CONTEST, "terms": TERMS}`
    /// instead.
    #[serde(default, deserialize_with = "whole_contest")]
    contest: Option<StoredContest>,
    /// A [setup](#a-setup) for each of 1 to 8 players, with any changes of handling in it.
    setups: Vec<Value>,
    /// Each player who gave up or was cut off, in order, as in `{"player": 2, "tick": 900}`. Players count
    /// from 0, and the player is out once `tick` ticks have been played. Only a match of three or more has
    /// this key: one of two has its forfeit in its result, as release 0.1.0 expects.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    forfeits: Vec<Forfeit>,
}

/// Terms go inside the contest, so that a release which knows of none refuses the replay.
#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "its contest is of an unknown kind")]
enum StoredContest {
    Plain(Contest),
    OnTerms { of: Contest, terms: Terms },
}

impl StoredContest {
    fn of(game: &Match) -> Option<Self> {
        let (of, terms) = (game.contest()?, game.terms().clone());
        Some(if terms == Terms::default() { Self::Plain(of) } else { Self::OnTerms { of, terms } })
    }
}

/// A key that [`Contest`] would pass over may affect play.
fn whole_contest<'de, D: Deserializer<'de>>(reader: D) -> Result<Option<StoredContest>, D::Error> {
    let stored = Value::deserialize(reader)?;
    let contest = Option::deserialize(&stored).map_err(D::Error::custom)?;
    if serde_json::json!(contest) != stored {
        return Err(D::Error::custom("its contest has an unknown key"));
    }
    Ok(contest)
}

impl Header {
    fn of(replay: &Replay) -> Self {
        let setup = |player| {
            let mut setup = serde_json::json!(StoredSetup::of(replay.start.setup(player)));
            handling::store(&replay.handling_changes, player, &mut setup);
            setup
        };
        Self {
            engine: replay.engine.clone(),
            about: replay.about.clone(),
            contest: StoredContest::of(&replay.start),
            setups: replay.start.players().map(setup).collect(),
            forfeits: if replay.player_count() > 2 { replay.forfeits.clone() } else { Vec::new() },
        }
    }

    fn read(json: &[u8]) -> Result<Replay, String> {
        let Self { engine, mut about, contest, mut setups, forfeits } = from_json(json)?;
        let players = setups.len();
        if !matches!((players, &contest), (1, None) | (2..=Match::MAX_PLAYERS, Some(_))) {
            return Err(format!("it has neither one player, nor 2 to {} and a contest", Match::MAX_PLAYERS));
        }
        if forfeits.len() >= players || forfeits.iter().any(|it| players <= 2 || it.player.index() >= players)
        {
            return Err("its forfeits do not suit its players".to_owned());
        }
        let changes = setups.iter_mut().map(handling::take).collect();
        let check =
            |setup: Value| StoredSetup::deserialize(setup).map_err(|error| error.to_string())?.check();
        let setups = setups.into_iter().map(check).collect::<Result<_, _>>()?;
        let (contest, terms) = match contest {
            Some(StoredContest::OnTerms { of, terms }) => (of, terms),
            Some(StoredContest::Plain(contest)) => (contest, Terms::default()),
            None => (Contest::Score, Terms::default()),
        };
        let start = Match::on_terms(setups, contest, terms).map_err(|error| error.to_string())?;
        if players == 2 {
            about.find_release_1_cpu();
        }
        let handling_changes = handling::read(changes, &start)?;
        Ok(Replay { forfeits, handling_changes, ..Replay::new(start, about, text::printable(&engine)) })
    }
}

fn json(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).expect("these types have only text for keys")
}

/// What tells two games with the same buttons apart.
pub(super) fn setups_json(replay: &Replay) -> Vec<u8> {
    let header = Header::of(replay);
    let mut out = json(&(header.setups, header.contest, header.about.marks));
    out.extend(header.forfeits.iter().flat_map(json));
    out
}

pub(super) fn put_chunk(out: &mut Vec<u8>, kind: u8, contents: &[u8]) {
    let (start, packed) = (out.len(), compress_to_vec(contents, 9));
    out.push(kind);
    out.extend((packed.len() as u32).to_le_bytes());
    out.extend(packed);
    out.extend(crc32fast::hash(&out[start..]).to_le_bytes());
}

/// The chunks for the ticks from `first` on, to be added to a file that holds those before.
pub(crate) fn buttons_from(replay: &Replay, first: u32) -> Vec<u8> {
    let mut out = Vec::new();
    for start in (first..replay.ticks()).step_by(CHUNK_TICKS as usize) {
        let end = replay.ticks().min(start + CHUNK_TICKS);
        let digests = &replay.digests[(start / DIGEST_EVERY) as usize..(end / DIGEST_EVERY) as usize];
        let mut contents: Vec<u8> =
            [start, end - start].iter().chain(digests).flat_map(|it| it.to_le_bytes()).collect();
        for player in replay.start.players() {
            let ticks = replay.buttons().skip(start as usize).take((end - start) as usize);
            let changes = changes::encode(ticks.map(|held| held[player]));
            contents.extend((changes.len() as u32).to_le_bytes());
            contents.extend(changes);
        }
        put_chunk(&mut out, BUTTONS, &contents);
    }
    out
}

fn take_number(bytes: &mut &[u8]) -> Option<u32> {
    Some(u32::from_le_bytes(bytes.split_off(..4)?.try_into().ok()?))
}

fn take_counted<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = take_number(bytes)? as usize;
    bytes.split_off(..length)
}

pub(super) enum BadChunk {
    CutOff,
    Altered,
}

/// The next chunk's kind and unpacked contents.
pub(super) fn take_chunk(bytes: &mut &[u8], limit: usize) -> Result<(u8, Vec<u8>), BadChunk> {
    let whole = *bytes;
    let mut split = || Some((*bytes.split_off_first()?, take_counted(bytes)?, take_number(bytes)?));
    let (kind, packed, sum) = split().ok_or(BadChunk::CutOff)?;
    if crc32fast::hash(&whole[..5 + packed.len()]) != sum {
        return Err(BadChunk::Altered);
    }
    Ok((kind, decompress_to_vec_with_limit(packed, limit).map_err(|_| BadChunk::Altered)?))
}

impl Replay {
    /// The file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut out = [MAGIC, &[VERSION]].concat();
        put_chunk(&mut out, HEADER, &json(&Header::of(self)));
        out.extend(buttons_from(self, 0));
        if let Some(summary) = &self.summary {
            put_chunk(&mut out, END, &json(summary));
        }
        out
    }

    /// As much of a file as can be read, and what is wrong with the rest.
    pub fn read(file: &[u8]) -> Result<(Self, Option<Damage>), Unreadable> {
        let mut rest = match file.strip_prefix(MAGIC) {
            _ if MAGIC.starts_with(file) => return Err(Unreadable::CutOff),
            Some(_) if file.len() > MAX_REPLAY_BYTES => return Err(Unreadable::TooLarge),
            Some([VERSION, rest @ ..]) => rest,
            Some(&[version, ..]) if version > VERSION => return Err(Unreadable::Newer(version)),
            _ => return Err(Unreadable::NotAReplay),
        };
        let mut replay = match take_chunk(&mut rest, MAX_JSON_BYTES) {
            Ok((HEADER, json)) => {
                Header::read(&json).map_err(|why| Unreadable::Setup(text::printable(&why)))?
            }
            Err(BadChunk::CutOff) => return Err(Unreadable::CutOff),
            _ => return Err(Unreadable::Altered),
        };
        let mut room = MAX_UNPACKED_BYTES;
        let chunk_limit = MAX_CHUNK_BYTES_EACH * replay.player_count().max(2);
        loop {
            let (ticks, byte) = (replay.ticks(), file.len() - rest.len());
            let altered = Some(Damage::Altered { ticks, byte });
            if replay.summary.is_some() {
                return Ok((replay, altered.filter(|_| !rest.is_empty())));
            }
            let (kind, contents) = match take_chunk(&mut rest, chunk_limit.min(room)) {
                Ok(chunk) => chunk,
                Err(BadChunk::CutOff) => return Ok((replay, Some(Damage::CutOff { ticks }))),
                Err(BadChunk::Altered) => return Ok((replay, altered)),
            };
            room -= contents.len();
            let added = match kind {
                BUTTONS => replay.add_buttons(&contents),
                END => serde_json::from_slice(&contents).ok().map(|summary| replay.add_summary(summary)),
                _ => None,
            };
            if added.is_none() {
                return Ok((replay, altered));
            }
        }
    }

    fn add_summary(&mut self, summary: Summary) {
        let loser = summary.forfeit.filter(|loser| self.player_count() == 2 && loser.index() < 2);
        let tick = self.end();
        self.forfeits.extend(loser.map(|player| Forfeit { player, tick }));
        self.summary = Some(summary.with_implied_placings());
    }

    /// Adds a whole chunk or nothing.
    fn add_buttons(&mut self, mut contents: &[u8]) -> Option<()> {
        let (start, ticks) = (take_number(&mut contents)?, take_number(&mut contents)?);
        if start != self.ticks() || !(1..=CHUNK_TICKS).contains(&ticks) || start + ticks > self.limit().0 {
            return None;
        }
        let due = start / DIGEST_EVERY..(start + ticks) / DIGEST_EVERY;
        let digests: Vec<u32> = due.map(|_| take_number(&mut contents)).collect::<Option<_>>()?;
        let players = self.player_count();
        let mut held = vec![Buttons::NONE; ticks as usize * players];
        for player in self.start.players() {
            let buttons = changes::decode(take_counted(&mut contents)?, ticks as usize)?;
            held.chunks_exact_mut(players).zip(buttons).for_each(|(all, buttons)| all[player] = buttons);
        }
        contents.is_empty().then(|| {
            self.digests.extend(digests);
            self.held.extend(held);
        })
    }
}

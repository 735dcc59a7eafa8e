//! Recorded games: a lineup and the buttons held on each tick, with digests to show that they still make
//! the same game.

mod about;
mod changes;
pub(crate) mod format;
mod playback;
mod recorder;

use std::fmt;

use serde::{Deserialize, Serialize};
use stackwell_engine::{Buttons, Ending, Verdict, View};
use stackwell_rules::Choices;

pub(crate) use about::with_about;
pub use about::{About, Marks};
pub use format::{Damage, MAX_REPLAY_BYTES, Unreadable};
pub use playback::{Divergence, Playback};
pub use recorder::Recorder;

use crate::{Games, Lineup, text};

/// Ticks in the longest replay: 38 hours at 60 a second.
pub const MAX_TICKS: u32 = 1 << 23;

/// Ticks between digests.
const DIGEST_EVERY: u32 = 256;

/// Where one player's game stands.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Figures {
    pub score: u64,
    pub lines: u32,
    pub level: u32,
    pub pieces: u32,
    /// The time on the game's clock.
    pub milliseconds: u64,
    /// The grade's place on the ladder, from 0, and its name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub grade: Option<(u32, String)>,
    /// `None` if the game was left before its end.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ending: Option<Ending>,
}

impl Figures {
    /// The ending in words.
    pub fn outcome(&self) -> &'static str {
        match self.ending {
            Some(Ending::Finished) => "finished",
            Some(Ending::OutOfTime) => "out of time",
            Some(_) => "topped out",
            None => "unfinished",
        }
    }

    pub fn of(view: &View) -> Self {
        Self {
            score: view.score(),
            lines: view.lines(),
            level: view.level(),
            pieces: view.pieces(),
            milliseconds: text::milliseconds(view.clock(), view.rules().clock_rate()),
            grade: view.grade().map(|(place, name)| (place, text::printable(name))),
            ending: view.ending(),
        }
    }
}

impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { score, lines, level, pieces, .. } = self;
        write!(f, "score {score}, lines {lines}, level {level}, pieces {pieces}, ")?;
        if let Some((_, grade)) = &self.grade {
            write!(f, "grade {}, ", text::printable(grade))?;
        }
        write!(f, "time {}, {}", text::time(self.milliseconds), self.outcome())
    }
}

/// Where a replay's games stand at its end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Summary {
    pub ticks: u32,
    pub players: Vec<Figures>,
    pub verdict: Option<Verdict>,
    /// The player who lost the match without its being played out. The verdict is then for the other.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub forfeit: Option<usize>,
    digest: u32,
}

impl Summary {
    fn of(games: &Games) -> Self {
        let players = games.views().map(|view| Figures::of(&view)).collect();
        Self { ticks: games.tick(), players, verdict: games.verdict(), forfeit: None, digest: games.digest() }
    }

    /// The same, but lost by `loser`, if that is one of two players.
    fn forfeited_by(self, loser: Option<usize>) -> Self {
        match loser.filter(|&loser| loser < 2 && self.players.len() == 2) {
            Some(loser) => Self { verdict: Some(Verdict::Winner(1 - loser)), forfeit: Some(loser), ..self },
            None => self,
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let [only] = &self.players[..] {
            return only.fmt(f);
        }
        match self.verdict {
            Some(Verdict::Winner(player)) => write!(f, "player {} won", player.saturating_add(1))?,
            Some(Verdict::Draw) => f.write_str("a draw")?,
            None => f.write_str("no winner")?,
        }
        if self.forfeit.is_some() {
            f.write_str(" by forfeit")?;
        }
        (1..).zip(&self.players).try_for_each(|(player, figures)| write!(f, "\n  player {player}: {figures}"))
    }
}

/// A recorded game or match. A [`Recorder`] makes one, and a [`Playback`] plays it.
#[derive(Clone, Debug)]
pub struct Replay {
    pub about: About,
    lineup: Lineup,
    engine: String,
    held: Vec<[Buttons; 2]>,
    /// The digest after each [`DIGEST_EVERY`] ticks.
    digests: Vec<u32>,
    summary: Option<Summary>,
}

impl Replay {
    /// How a replay file's name ends.
    pub const EXTENSION: &str = "swr";

    pub fn lineup(&self) -> &Lineup {
        &self.lineup
    }

    /// The version of Stackwell that recorded it.
    pub fn engine(&self) -> &str {
        &self.engine
    }

    /// Its length.
    pub fn ticks(&self) -> u32 {
        self.held.len() as u32
    }

    /// Each player's buttons on each tick.
    pub fn held(&self) -> &[[Buttons; 2]] {
        &self.held
    }

    /// The result that the file claims, unless it was cut off. [`Playback::summary`] is the real one.
    pub fn summary(&self) -> Option<&Summary> {
        self.summary.as_ref()
    }

    /// The rules' name with the mode and options, as in `NES, sprint, uncapped`. A match of two games names both.
    pub fn title(&self) -> String {
        let Choices { mode, options, .. } = &self.about.choices;
        let mut names: Vec<_> =
            self.lineup.setups().iter().map(|it| it.rules().spec().name.as_str()).collect();
        if names[0].is_empty() {
            names[0] = &self.about.preset;
        }
        names.retain(|name| !name.is_empty());
        names.dedup();
        let mut parts = vec![names.join(" against ")];
        parts.extend(mode.clone());
        let option = |(name, value): (&String, &String)| match value.as_str() {
            "on" => name.clone(),
            _ => format!("{name}={value}"),
        };
        parts.extend(options.iter().map(option));
        text::printable(&parts.join(", "))
    }

    /// What lists call it: the player's label for it, or else its title.
    pub fn label(&self) -> String {
        Some(text::tidy_name(&self.about.label)).filter(|it| !it.is_empty()).unwrap_or_else(|| self.title())
    }

    /// A file name's stem: the date, and a checksum of all that makes the game. Saving a game twice, or
    /// under another player's name, thus makes one file.
    pub fn id(&self) -> String {
        let mut sum = crc32fast::Hasher::new();
        sum.update(&format::setups_json(self));
        let bytes = self.held.as_flattened().iter().flat_map(|buttons| buttons.bits().to_le_bytes());
        sum.update(&bytes.collect::<Vec<_>>());
        let date = text::date(self.about.date).replace(['-', ':', 'Z'], "").replace('T', "-");
        format!("{date}-{:08x}", sum.finalize())
    }

    fn truncate(&mut self, ticks: u32) {
        self.held.truncate(ticks as usize);
        self.digests.truncate((ticks / DIGEST_EVERY) as usize);
        self.summary = None;
    }
}

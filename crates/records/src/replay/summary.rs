//! A replay's result.

use std::fmt;

use serde::{Deserialize, Serialize};
use stackwell_engine::spec::Ranking;
use stackwell_engine::{Ending, Match, PlayerId, Roll, Tick, Verdict, View};

use super::{Forfeit, Replay};
use crate::{Tradition, section_times, text};

/// Where one player's game stands.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Figures {
    /// The score.
    pub score: u64,
    /// The lines cleared.
    pub lines: u32,
    /// The level.
    pub level: u32,
    /// The pieces locked.
    pub pieces: u32,
    /// The time on the game's clock.
    pub milliseconds: u64,
    /// The grade's place on the ladder, from 0, and its name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub grade: Option<(u32, String)>,
    /// `topped-out`, `out-of-time`, `failed` or `finished`. There is none if the game was left before its
    /// end.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ending: Option<Ending>,
    /// How a finished game's credit roll ended, if it had one. Release 0.1.0 did not store this key or those
    /// below, and a result that lacks them still verifies.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub roll: Option<RollEnd>,
    /// The milliseconds of each finished section.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sections: Vec<u64>,
    /// The counter that the rules rank by, if they do: its `label`, its `value`, and `is_time` if that is in
    /// milliseconds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub count: Option<RankedCount>,
    /// The blocks cleared, in a game that clears by colour.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub blocks: Option<u32>,
    /// The links of the longest chain, in a game that clears by colour.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chain: Option<u8>,
}

/// How a credit roll ended. Later is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RollEnd {
    Lost,
    Survived,
}

impl RollEnd {
    /// The colour of the line that the arcade games draw under such a score.
    pub fn line(self) -> &'static str {
        ["green", "orange"][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["lost", "survived"][self as usize]
    }
}

/// The reading of the counter that a game is ranked by.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RankedCount {
    pub label: String,
    pub value: u64,
    /// Whether the value is in milliseconds.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_time: bool,
}

impl RankedCount {
    fn of(view: &View) -> Option<Self> {
        let count =
            view.counters().next().filter(|_| view.rules().spec().progress.ranking == Ranking::Count)?;
        let (value, rate) = (count.value.unwrap_or(0), view.rules().clock_rate());
        Some(Self {
            label: if count.label.is_empty() { "Count".into() } else { text::printable(count.label) },
            value: if count.is_frames { text::milliseconds(value, rate) } else { value.into() },
            is_time: count.is_frames,
        })
    }
}

impl fmt::Display for RankedCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_time { f.write_str(&text::time(self.value)) } else { self.value.fmt(f) }
    }
}

impl Figures {
    /// The ending in words.
    pub fn outcome(&self) -> &'static str {
        match (self.ending, self.roll) {
            (Some(Ending::Finished), Some(RollEnd::Lost)) => "lost in the roll (green line)",
            (Some(Ending::Finished), Some(RollEnd::Survived)) => "finished, survived the roll (orange line)",
            (Some(Ending::Finished), None) => "finished",
            (Some(Ending::OutOfTime), _) => "out of time",
            (Some(Ending::Failed), _) => "failed",
            (Some(_), _) => "topped out",
            (None, _) => "unfinished",
        }
    }

    /// These stored figures, with those of the `real` game that release 0.1.0 left out.
    #[must_use]
    pub fn completed(&self, real: &Self) -> Self {
        let sections = if self.sections.is_empty() { &real.sections } else { &self.sections };
        Self { roll: self.roll.or(real.roll), sections: sections.clone(), ..self.clone() }
    }

    pub fn of(view: &View) -> Self {
        let is_by_colour = Tradition::of(view.written_rules()) == Tradition::Colour;
        Self {
            score: view.score(),
            lines: view.lines(),
            level: view.level(),
            pieces: view.pieces(),
            milliseconds: text::milliseconds(view.clock(), view.rules().clock_rate()),
            grade: view.grade().map(|(place, name)| (place, text::printable(name))),
            ending: view.ending(),
            roll: match view.roll().filter(|_| view.ending() == Some(Ending::Finished)) {
                Some(Roll::Lost) => Some(RollEnd::Lost),
                Some(Roll::Survived) => Some(RollEnd::Survived),
                _ => None,
            },
            sections: section_times(view),
            count: RankedCount::of(view),
            blocks: is_by_colour.then(|| view.blocks_cleared()),
            chain: is_by_colour.then(|| view.longest_chain()),
        }
    }
}

impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { score, lines, level, pieces, .. } = self;
        match self.blocks.zip(self.chain) {
            Some((blocks, chain)) => write!(f, "score {score}, blocks {blocks}, chain {chain}, ")?,
            None => write!(f, "score {score}, lines {lines}, ")?,
        }
        write!(f, "level {level}, pieces {pieces}, ")?;
        if let Some((_, grade)) = &self.grade {
            write!(f, "grade {}, ", text::printable(grade))?;
        }
        if let Some(count) = &self.count {
            write!(f, "{} {count}, ", text::printable(&count.label))?;
        }
        write!(f, "time {}, {}", text::time(self.milliseconds), self.outcome())
    }
}

/// Where a replay's games stand at its end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    /// The length of the replay.
    pub ticks: u32,
    /// Where each player's game stands.
    pub players: Vec<Figures>,
    /// `null`, `"draw"`, `{"winner": 0}` or `{"team": "red"}`. It is given once everybody has a place, and is
    /// a draw if rivals share first place.
    pub verdict: Option<Verdict>,
    /// Each player's place from 1, or `null` if it was still open. Players who tie share the better place, as
    /// in 1, 2, 2, 4, and so does a team. Only a match of three or more stores them.
    #[serde(default, skip_serializing_if = "are_implied")]
    pub placings: Vec<Option<u8>>,
    /// In a match of two, the player (0 or 1) who gave up or was cut off. The verdict is for the other.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub forfeit: Option<PlayerId>,
    /// The digest after the last tick.
    digest: u32,
}

fn are_implied(placings: &[Option<u8>]) -> bool {
    placings.len() <= 2
}

impl Summary {
    pub(crate) fn of(game: &Match, forfeits: &[Forfeit]) -> Self {
        let forfeit = forfeits.first().filter(|_| game.players().len() == 2).map(|it| it.player);
        // Release 0.1.0 could store a forfeit after the games had given a verdict, and the forfeit prevailed.
        let by_forfeit = forfeit.and_then(|loser| game.players().find(|&player| player != loser));
        let summary = Self {
            ticks: game.tick().since(Tick::START),
            players: game.views().map(|view| Figures::of(&view)).collect(),
            verdict: by_forfeit.map(Verdict::Winner).or(game.verdict()),
            placings: game.placings().to_vec(),
            forfeit,
            digest: game.digest(),
        };
        summary.with_implied_placings()
    }

    /// Whether this stored result is that of the `real` game.
    pub(super) fn holds_for(&self, real: &Self) -> bool {
        let players = self.players.iter().zip(&real.players).map(|(stored, real)| stored.completed(real));
        self.players.len() == real.players.len()
            && Self { players: players.collect(), ..self.clone() } == *real
    }

    /// Works out the placings of one or two players, which a file leaves to the ending or the verdict.
    pub(super) fn with_implied_placings(mut self) -> Self {
        let place = |verdict, player| match verdict {
            Verdict::Winner(winner) if winner != player => 2,
            _ => 1,
        };
        self.placings = match &self.players[..] {
            [only] => vec![only.ending.map(|_| 1)],
            [_, _] => PlayerId::all(2).map(|player| self.verdict.map(|it| place(it, player))).collect(),
            _ => self.placings,
        };
        self
    }
}

impl Replay {
    /// The first player's figures, by playing the replay.
    pub(crate) fn played_figures(&self) -> Figures {
        let mut game = self.start().clone();
        while self.step(&mut game, &mut |_, _| {}) {}
        Figures::of(&game.view(PlayerId::FIRST))
    }

    /// How a solo game's credit roll ended. A replay of release 0.1.0 has to be played to tell.
    pub fn roll(&self) -> Option<RollEnd> {
        let ([figures], [setup]) = (&self.summary()?.players[..], self.start().setups()) else { return None };
        let has_roll = setup.rules().spec().progress.stages.iter().any(|stage| stage.roll);
        let may_have = has_roll && figures.ending == Some(Ending::Finished) && figures.sections.is_empty();
        figures.roll.or_else(|| may_have.then(|| self.played_figures().roll)?)
    }
}

impl Replay {
    /// `summary` as lines of text: of a match, who won and why, and then each player's figures.
    pub fn describe(&self, summary: &Summary) -> String {
        let Some(outcome) = self.outcome_by(summary) else {
            return summary.players.iter().map(Figures::to_string).collect::<Vec<_>>().join("; ");
        };
        let names = self.about.shown_names(summary.players.len());
        let mut lines = vec![format!("{}. {}", outcome.past, outcome.reason)];
        for (index, (name, figures)) in names.iter().zip(&summary.players).enumerate() {
            let place = summary.placings.get(index).copied().flatten().filter(|_| names.len() > 2);
            let place = place.map_or(String::new(), |place| format!(", place {place}"));
            lines.push(format!("  {name}: {figures}{place}"));
        }
        lines.join("\n")
    }
}

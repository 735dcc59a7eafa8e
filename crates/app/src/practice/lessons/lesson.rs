//! The lessons' files, which are built in. docs/lessons.md describes their keys.

use std::error::Error;

use serde::Deserialize;
use stackwell_engine::{Block, Handling, Placement, Setup, Start};
use stackwell_play::{ACTIONS, Action};
use stackwell_records::About;
use stackwell_rules::{Choices, NoFiles, RuleFile};

use super::{judge::Check, solution::Solution};
use crate::practice::drill::Drill;

/// In the order of the list. A lesson's id is stored with the player's progress, and never changes.
const FILES: [(&str, &str); 7] = [
    ("first-steps", include_str!("../../../lessons/first-steps.toml")),
    ("kick", include_str!("../../../lessons/kick.toml")),
    ("t-spin", include_str!("../../../lessons/t-spin.toml")),
    ("auto-shift", include_str!("../../../lessons/auto-shift.toml")),
    ("initial-rotation", include_str!("../../../lessons/initial-rotation.toml")),
    ("flip", include_str!("../../../lessons/flip.toml")),
    ("chain", include_str!("../../../lessons/chain.toml")),
];

/// A lesson as its file has it.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Script {
    pub(super) name: String,
    pub(super) goal: String,
    pub(super) text: String,
    pub(super) steps: Vec<Step>,
    /// The keys that have to be kept down.
    #[serde(default)]
    pub(super) held: Vec<NamedAction>,
    rules: String,
    level: Option<u32>,
    board: String,
    queue: Vec<String>,
    pub(super) solution: Solution,
    #[serde(rename = "check")]
    pub(super) checks: Vec<Check>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Step {
    pub(super) keys: Vec<NamedAction>,
    pub(super) to: String,
}

/// An action, by its name in the settings file.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct NamedAction(pub(super) Action);

impl TryFrom<String> for NamedAction {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let info = ACTIONS.iter().find(|info| info.name == name);
        info.map(|info| Self(info.action)).ok_or_else(|| format!("there is no action {name}"))
    }
}

#[derive(Clone)]
pub(super) struct Lesson {
    pub(super) id: &'static str,
    pub(super) script: Script,
    pub(super) drill: Drill,
    /// Where the solution puts each piece of the queue.
    pub(super) places: Vec<Placement>,
}

impl Lesson {
    pub(super) fn all() -> Vec<Self> {
        let read = |(id, text)| Self::read(id, text).unwrap_or_else(|error| panic!("lesson {id}: {error}"));
        FILES.into_iter().map(read).collect()
    }

    fn read(id: &'static str, text: &str) -> Result<Self, Box<dyn Error>> {
        let script: Script = toml::from_str(text)?;
        let rules = RuleFile::parse(id, script.rules.as_bytes(), &NoFiles)?.rules().clone();
        let mut start = Start::chosen(&rules, script.level);
        let row = |row: &str| row.chars().map(|cell| (cell == '#').then_some(Block::Garbage(0))).collect();
        start.board = script.board.lines().rev().map(row).collect();
        for name in &script.queue {
            start.queue.push(rules.kind_named(name).ok_or_else(|| format!("there is no piece {name}"))?);
        }
        // The player's own handling could make the goal impossible, or the technique needless.
        let setup = Setup::new(rules, Handling::default(), 0, start)?;
        let places = script.solution.places(&setup);
        Ok(Self { id, script, places, drill: Drill::fixed(About::new(id, Choices::default(), 0), setup) })
    }
}

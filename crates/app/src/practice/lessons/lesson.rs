//! A lesson: a rule file with a `look.guide`. Some are built in.

use stackwell_engine::{Placement, Rules, Setup, spec::GuideStep};
use stackwell_play::{ACTIONS, Action};
use stackwell_records::{About, opening};
use stackwell_rules::{Choices, NoFiles, RuleFile};
use stackwell_scene::Block;

use super::solution::Solution;
use crate::practice::drill::Drill;
use crate::ui::Context;

/// In the order of the list. A lesson's id is stored with the player's progress, and never changes.
const FILES: &[(&str, &str)] = &[
    ("first-steps", include_str!("../../../lessons/first-steps.toml")),
    ("kick", include_str!("../../../lessons/kick.toml")),
    ("t-spin", include_str!("../../../lessons/t-spin.toml")),
    ("auto-shift", include_str!("../../../lessons/auto-shift.toml")),
    ("initial-rotation", include_str!("../../../lessons/initial-rotation.toml")),
    ("flip", include_str!("../../../lessons/flip.toml")),
    ("chain", include_str!("../../../lessons/chain.toml")),
    ("stairs", include_str!("../../../lessons/stairs.toml")),
    ("germs", include_str!("../../../lessons/germs.toml")),
    ("diagonal", include_str!("../../../lessons/diagonal.toml")),
    ("swap-chain", include_str!("../../../lessons/swap-chain.toml")),
    ("grab-chain", include_str!("../../../lessons/grab-chain.toml")),
];

#[derive(Clone)]
pub(super) struct Step {
    pub(super) keys: Vec<Action>,
    pub(super) to: String,
}

#[derive(Clone)]
pub(super) struct Lesson {
    /// What a pass is stored under. A player's own lesson has none.
    pub(super) id: Option<&'static str>,
    pub(super) drill: Drill,
    pub(super) text: String,
    pub(super) steps: Vec<Step>,
    /// The keys that have to be kept down.
    pub(super) held: Vec<Action>,
    pub(super) solution: Solution,
    /// Where the solution puts each piece.
    pub(super) places: Vec<Placement>,
}

impl Lesson {
    pub(super) fn all() -> Vec<Self> {
        let read = |(id, text): (&'static str, &str)| {
            let file = RuleFile::parse(id, text.as_bytes(), &NoFiles).map_err(|error| error.to_string());
            let lesson = file.and_then(|file| Self::new(file.rules().clone()));
            Self { id: Some(id), ..lesson.unwrap_or_else(|error| panic!("lesson {id}: {error}")) }
        };
        FILES.iter().copied().map(read).collect()
    }

    /// The error says what is wrong with the rules' guide.
    pub(super) fn new(rules: Rules) -> Result<Self, String> {
        let guide = rules.spec().look.guide.clone().unwrap_or_default();
        let step = |GuideStep { keys, to, .. }| Ok(Step { keys: actions(&keys, "steps")?, to });
        let solution: Solution =
            guide.solution.parse().map_err(|why| format!("look.guide.solution: {why}"))?;
        // The player's own handling could make the goal impossible, or the technique needless.
        let setup = Setup::plain(rules, 0);
        Ok(Self {
            id: None,
            text: guide.text.replace('\n', " "),
            steps: guide.steps.into_iter().map(step).collect::<Result<_, String>>()?,
            held: actions(&guide.held, "held")?,
            places: solution.places(&setup),
            solution,
            drill: Drill::fixed(About::new("", Choices::default(), 0), setup),
        })
    }

    pub(super) fn name(&self) -> &str {
        &self.drill.rules().spec().name
    }

    /// The outline of where the solution puts the piece with this number, from 0.
    pub(super) fn outline(&self, piece: usize, context: &Context) -> Vec<Block> {
        let hues = opening::queue(&self.drill.in_full()).get(piece).copied().unwrap_or_default().hues;
        self.places.get(piece).map_or(Vec::new(), |&at| self.drill.tiles(context).hint(at, hues))
    }

    pub(super) fn goal(&self) -> &str {
        &self.drill.rules().spec().description
    }
}

/// The actions that the settings file calls by these names, which are under `key` of the guide.
fn actions(names: &[String], key: &str) -> Result<Vec<Action>, String> {
    let action = |name: &String| {
        let info = ACTIONS.iter().find(|info| info.name.eq_ignore_ascii_case(name));
        info.map(|info| info.action).ok_or_else(|| {
            let known: Vec<_> = ACTIONS.iter().map(|info| info.name).collect();
            format!("look.guide.{key}: there is no action {name:?}: use one of {}", known.join(", "))
        })
    };
    names.iter().map(action).collect()
}

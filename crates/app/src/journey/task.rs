//! A challenge with what the app adds to it: where it comes from, and the actions that its guide names.

use stackwell_engine::{Game, Placement, Rules, View, spec::GuideStep};
use stackwell_journey::{CHAPTERS, Challenge, Entry, Fault, MOST_STARS, Place, Verdict};
use stackwell_picture::{Animation, Tiles};
use stackwell_play::{ACTIONS, Action, Plan};
use stackwell_records::{About, Mistake, MistakeMoves, Progress, Statistics};
use stackwell_rules::Choices;
use stackwell_scene::{Block, Scene, Well};

use crate::ui::{Context, page::beside_menu};

/// The place of a challenge in the journey.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Stop {
    pub(super) chapter: usize,
    pub(super) index: usize,
}

impl Stop {
    fn all() -> impl Iterator<Item = Self> + Clone {
        let stops =
            |chapter: usize| (0..CHAPTERS[chapter].entries.len()).map(move |index| Self { chapter, index });
        (0..CHAPTERS.len()).flat_map(stops)
    }

    pub(super) fn entry(self) -> &'static Entry {
        &CHAPTERS[self.chapter].entries[self.index]
    }

    pub(super) fn next(self) -> Option<Self> {
        Self::all().skip_while(|&stop| stop != self).nth(1)
    }

    /// The first challenge that is not passed, or else the first that lacks a star. The search begins where the
    /// player left off, so that one that they have skipped does not hold them up.
    pub(super) fn to_go_on_with(progress: &Progress) -> Option<Self> {
        let round = Self::all().skip_while(|stop| stop.entry().id != progress.next).chain(Self::all());
        let lacking = |stars| round.clone().find(|stop| progress.stars_of(stop.entry().id) < stars);
        lacking(1).or_else(|| lacking(MOST_STARS))
    }
}

#[derive(Clone)]
pub(super) enum Origin {
    Journey(Stop),
    /// A rule file of the player's own, whose stars are not kept.
    Own,
    /// The mistake with this id.
    Mistake(String, MistakeMoves),
}

#[derive(Clone)]
pub(super) struct Step {
    pub(super) keys: Vec<Action>,
    pub(super) to: String,
}

#[derive(Clone)]
pub(super) struct Task {
    pub(super) challenge: Challenge,
    pub(super) origin: Origin,
    pub(super) steps: Vec<Step>,
    /// The keys that have to be kept down.
    pub(super) held: Vec<Action>,
}

impl Task {
    pub(super) fn at(stop: Stop) -> Self {
        Self::new(stop.entry().challenge(), Origin::Journey(stop)).expect("the tests open every challenge")
    }

    /// The error says what is wrong with the rules' guide.
    pub(super) fn own(rules: &Rules) -> Result<Self, Fault> {
        Self::new(Challenge::new(rules)?, Origin::Own)
    }

    pub(super) fn drill(Mistake { id, position, moves }: Mistake) -> Result<Self, String> {
        let task = Challenge::starting_from(&position.setup)
            .and_then(|it| Self::new(it, Origin::Mistake(id, moves)));
        task.map_err(|fault| fault.to_string())
    }

    fn new(challenge: Challenge, origin: Origin) -> Result<Self, Fault> {
        let step = |GuideStep { keys, to, .. }: &GuideStep| {
            Ok(Step { keys: actions(keys, "steps")?, to: to.clone() })
        };
        let steps = challenge.guide.steps.iter().map(step).collect::<Result<_, Fault>>()?;
        Ok(Self { steps, held: actions(&challenge.guide.held, "held")?, challenge, origin })
    }

    pub(super) fn plan(&self) -> Plan {
        let (setup, about) = (self.challenge.setup.clone(), About::new("", Choices::default(), 0));
        Plan { seed: Some(setup.seed()), ..Plan::new(stackwell_engine::Match::solo(setup), about) }
    }

    /// The stars that a pass can earn.
    pub(super) fn most_stars(&self) -> u8 {
        1 + self.challenge.stars.len() as u8
    }

    /// The verdict on a try whose last piece `locked` here. `None` until the game is over.
    pub(super) fn verdict(&self, view: &View, locked: Option<Placement>) -> Option<Verdict> {
        let verdict = self.challenge.verdict(view)?;
        let (Origin::Mistake(_, moves), Some(locked)) = (&self.origin, locked) else { return Some(verdict) };
        let opening = self.challenge.opening();
        let blocks = |at| stackwell_journey::moves::blocks(&opening.view(&self.challenge.setup), at);
        let is_same = |&at: &Placement| at.kind == locked.kind && blocks(at) == blocks(locked);
        Some(if moves.good.iter().any(is_same) {
            verdict
        } else if moves.played.iter().any(is_same) {
            Verdict::Missed("That is the move that you made in the game.".into())
        } else {
            Verdict::Missed("There is a much better move than that.".into())
        })
    }

    /// The outline of where the solution puts a piece.
    pub(super) fn outline(place: &Place, view: &View, context: &Context) -> Vec<Block> {
        Tiles::new(view.rules(), view.level(), &context.settings.display).hint(place.at, place.hues)
    }

    /// In a drill, the move that was the mistake. Red would pass for a colour where pieces clear by those.
    pub(super) fn blunder(&self, view: &View, context: &Context) -> Vec<Block> {
        match &self.origin {
            Origin::Mistake(_, MistakeMoves { played: Some(at), .. }) if !view.rules().has_colours() => {
                Tiles::new(view.rules(), view.level(), &context.settings.display).misplaced(*at)
            }
            _ => Vec::new(),
        }
    }

    /// Adds a picture of the start, `opening`, beside a list.
    pub(super) fn preview(&self, opening: &Game, scene: &mut Scene, context: &Context) {
        let view = opening.view(&self.challenge.setup);
        let statistics = Statistics::new(&self.challenge.setup);
        let mut well =
            stackwell_picture::well(&view, &statistics, &Animation::default(), &context.settings.display);
        well.field.blocks.retain(|block| block.role != stackwell_scene::Role::Ghost);
        well.field
            .blocks
            .extend(self.challenge.place(&view).into_iter().flat_map(|it| Self::outline(it, &view, context)));
        well.field.blocks.extend(self.blunder(&view, context));
        let well = Well { title: self.challenge.name().into(), field: well.field, ..Well::default() };
        beside_menu(scene, well, context);
    }
}

/// The actions that the settings file calls by these names, which are under `key` of the guide.
fn actions(names: &[String], key: &'static str) -> Result<Vec<Action>, Fault> {
    let action = |name: &String| {
        let info = ACTIONS.iter().find(|info| info.name.eq_ignore_ascii_case(name.trim()));
        info.map(|info| info.action).ok_or_else(|| {
            let known: Vec<_> = ACTIONS.iter().map(|info| info.name).collect();
            Fault::new(key, format!("there is no action {name:?}: use one of {}", known.join(", ")))
        })
    };
    names.iter().map(action).collect()
}

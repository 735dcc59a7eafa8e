//! Keeping the blunders of a review, to be drilled in the journey.

use stackwell_engine::{
    Dealt, Game, Handling, Placement, PlayerId, Rules, Setup, Start, Tick, View,
    spec::{Bound, Condition, Curve, Guide, Reading, RuleSpec, Stage},
};
use stackwell_journey::{
    Challenge, Solution,
    moves::{self, Pace},
};
use stackwell_records::{Archive, Mistake, MistakeMoves, Position, Replay, opening, text};

use crate::{services::Network, ui::Context};

/// Blunders that are fewer moves apart than this have much the same stack, and often the same cause.
const MOVES_APART: u32 = 4;

/// A position in which a review has found a blunder.
#[derive(Clone)]
pub(super) struct Blunder {
    pub(super) player: PlayerId,
    pub(super) tick: Tick,
    /// The player's moves before it.
    pub(super) number: u32,
    /// The player's game before the move.
    pub(super) game: Box<Game>,
    pub(super) better: Better,
}

/// What would have been no blunder.
#[derive(Clone)]
pub(super) enum Better {
    /// Any of these good moves, of which the first is the best.
    Place(MistakeMoves),
    /// A chain of this many links, by one move of a cursor.
    Chain(u8),
}

/// Stores those of a replay's blunders that are the player's own, and tells them so. Of neighbours, only the first
/// in `blunders` is kept.
pub(super) fn keep(
    blunders: Vec<Blunder>,
    replay: &Replay,
    name: Option<&str>,
    archive: &Archive,
    context: &mut Context,
) {
    let name = name.map_or_else(|| replay.id(), str::to_owned);
    if !archive.has_replay(&name) {
        return;
    }
    let own = blunders.into_iter().filter(|blunder| is_own(blunder.player, replay, context));
    let own: Vec<_> = own.collect();
    let (mut added, mut drilled) = (0, Vec::new());
    for blunder in own {
        let (player, number) = (blunder.player, blunder.number);
        if drilled.iter().any(|&(whose, at)| whose == player && number.abs_diff(at) < MOVES_APART) {
            continue;
        }
        let Some(mistake) = blunder.mistake(replay, &name) else { continue };
        drilled.push((player, number));
        match archive.add_mistake(&mistake) {
            Ok(is_new) => added += usize::from(is_new),
            Err(error) => return context.notify(format!("A blunder was not kept as a drill: {error}.")),
        }
    }
    match added {
        0 => {}
        1 => context.notify("A blunder was saved as a drill, under Journey > Your mistakes."),
        _ => context.notify(format!("{added} blunders were saved as drills, under Journey > Your mistakes.")),
    }
}

/// Whether a person played this part of a replay, as far as it says.
pub(super) fn is_person(replay: &Replay, player: PlayerId) -> bool {
    !replay.about.marks.bot || replay.about.cpus.get(player.index()) == Some(&None)
}

/// Whether a person at this machine played this part of a replay that is kept here.
fn is_own(player: PlayerId, replay: &Replay, context: &Context) -> bool {
    let about = &replay.about;

    let is_remote = about.online && context.settings.online.get(Network::NAME) != Some(&about.name(player));
    is_person(replay, player) && !is_remote && !about.marks.imported
}

impl Blunder {
    /// `None` if no game can start from the position, or none of the good moves can be made from such a start.
    fn mistake(self, replay: &Replay, name: &str) -> Option<Mistake> {
        let view = self.game.view(replay.start().setup(self.player));
        let (mut spec, start) = (self.one_move_rules(&view), start(&view));
        let setup =
            |spec: RuleSpec| Setup::new(Rules::check(spec).ok()?, Handling::default(), 0, start.clone()).ok();
        let solution = self.solve(&Challenge::starting_from(&setup(spec.clone())?).ok()?, &view)?;
        spec.look.guide.as_mut()?.solution = solution.to_string();
        let (about, when) = (&replay.about, text::local_time(replay.about.date));
        Some(Mistake {
            id: format!("{name}-{}-{:07}", self.player.number(), self.tick.0),
            position: Position::new(&when, &about.preset, about.choices.clone(), setup(spec)?),
            moves: if let Better::Place(moves) = self.better { moves } else { MistakeMoves::default() },
        })
    }

    /// The rules in force, cut down to one move with the whole stack in sight and nothing added to it.
    fn one_move_rules(&self, view: &View) -> RuleSpec {
        let rules = view.rules();
        let (mut spec, plain) = (rules.spec().clone(), RuleSpec::default());
        let least = |reading: Reading, least| Condition::from([(reading.name().into(), Bound::Least(least))]);
        let (mut stage, mut guide) = (Stage::default(), Guide::default());
        guide.outlines = false;
        let unit = if rules.has_cursor() { "move" } else { "piece" };
        spec.name = format!("{:.32}, {unit} {}", spec.name, view.pieces() + 1);
        if let Better::Chain(links) = self.better {
            stage.win = least(Reading::Chain, links.into());
            stage.lose = least(Reading::Pieces, 1);
            spec.description = format!("Make a chain of {links} with one move.");
            guide.text = "In your game, you settled for a much shorter chain here.".into();
        } else {
            stage.win = least(Reading::Pieces, 1);
            spec.description = "Find a good place for the piece.".into();
            let hold = if spec.controls.hold { ", and at the hold" } else { ", too" };
            let red = if rules.has_colours() { "" } else { " It went where the red blocks are." };
            guide.text =
                format!("In your game, this piece was a blunder.{red} Look at the pieces to come{hold}.");
        }
        spec.progress.stages = vec![stage];
        spec.progress.counters.clear();
        spec.progress.ranking = plain.progress.ranking;
        spec.progress.grades = plain.progress.grades;
        spec.start = plain.start;
        spec.garbage.start = plain.garbage.start;
        spec.garbage.tide = plain.garbage.tide;
        spec.sight.fade = None;
        spec.look.panels.clear();
        spec.look.guide = Some(guide);
        if let Some(cursor) = &mut spec.cursor {
            cursor.rows.frames = Curve::Fixed(0);
        }
        spec
    }

    /// The buttons of the best move that can be made, as slowly as its speed allows.
    fn solve(&self, drill: &Challenge, played: &View) -> Option<Solution> {
        let (setup, opening) = (&drill.setup, drill.opening());
        let view = opening.view(setup);
        if view.board().rows() != played.board().rows() {
            return None;
        }
        let from = |game: &Game, pace| moves::all(game, setup, pace);
        let start = Game::new(setup);
        match &self.better {
            Better::Place(MistakeMoves { good, .. }) => {
                let all: Vec<_> = [Pace::EASY, Pace::STEADY, Pace::QUICK]
                    .into_iter()
                    .flat_map(|it| from(&start, it))
                    .collect();
                let reaches = |&at: &Placement| {
                    let is_it = |to: Placement| {
                        to.kind == at.kind && moves::blocks(&view, to) == moves::blocks(&view, at)
                    };
                    all.iter().find(|made| made.locked.is_some_and(is_it))
                };
                good.iter().find_map(reaches).map(|made| Solution(made.buttons.clone()))
            }
            Better::Chain(_) => {
                let wins = |game: &Game| drill.verdict(&game.view(setup)).is_some_and(|it| it.stars() > 0);
                from(&start, Pace::EASY).into_iter().find_map(|first| {
                    // A grab's move is a pull and then a throw.
                    let rest = match first.game.ending() {
                        Some(_) => wins(&first.game).then(Vec::new)?,
                        None => from(&first.game, Pace::EASY).into_iter().find(|it| wins(&it.game))?.buttons,
                    };
                    Some(Solution([first.buttons, rest].concat()))
                })
            }
        }
    }
}

/// A start with the stack and the pieces that `view` sees.
fn start(view: &View) -> Start {
    let mut start = Start::default();
    start.level = Some(view.level());
    start.board = opening::without_walls(view.rules(), opening::rows(view.board()));
    start.links = opening::links(view.rules(), view.board());
    opening::set_hold(&mut start, view.held_piece());
    let active = view.active().map(|at| Dealt { kind: at.kind, hues: view.active_hues() });
    opening::set_queue(&mut start, active.into_iter().chain(view.coming()).collect());
    start
}

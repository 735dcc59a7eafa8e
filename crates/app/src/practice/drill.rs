//! What is practised: a game for one, and the position that it starts from.

use stackwell_engine::{Block, Dealt, Match, Phase, PlayerId, Rules, Setup, Start, View};
use stackwell_play::Plan;
use stackwell_records::{About, Archive, Position, Recorder, fumen, opening};

use super::game::Game;
use crate::services::Choice;
use crate::ui::{Answer, Context, Transition};

/// A plan for one player whose every game is marked as practice.
#[derive(Clone)]
pub(super) struct Drill(pub(super) Plan);

impl Drill {
    pub(super) fn new(mut plan: Plan) -> Self {
        plan.about.marks.assisted = true;
        plan.titles = vec![format!("Practice: {}", plan.titles[0])];
        Self(plan)
    }

    pub(super) fn of(choice: &Choice, seed: Option<u32>) -> Result<Self, String> {
        // Practice is solo, even under rules that were made for versus.
        let setup = choice.setup()?;
        let (song, titles) = (choice.song(), vec![choice.title()]);
        Ok(Self::new(Plan { seed, song, titles, ..Plan::new(Match::solo(setup), choice.about()) }))
    }

    pub(super) fn saved(position: &Position) -> Self {
        Self::fixed(About::new(&position.preset, position.choices.clone(), 0), position.setup.clone())
    }

    /// A drill that always starts the same game, with the same seed.
    pub(super) fn fixed(about: About, setup: Setup) -> Self {
        Self::new(Plan { seed: Some(setup.seed()), ..Plan::new(Match::solo(setup), about) })
    }

    pub(super) fn plan(&self) -> &Plan {
        &self.0
    }

    pub(super) fn seed_mut(&mut self) -> &mut Option<u32> {
        &mut self.0.seed
    }

    fn setup(&self) -> &Setup {
        self.0.start.setup(PlayerId::FIRST)
    }

    pub(super) fn rules(&self) -> &Rules {
        self.setup().rules()
    }

    /// Turns a row of the stack into that of the picture, or back. A stack that hangs has row 0 at the top.
    pub(super) fn upright(&self, row: u8) -> u8 {
        if self.rules().hangs() { self.rules().well().height - 1 - row } else { row }
    }

    pub(super) fn start(&self) -> &Start {
        self.setup().start()
    }

    /// The start, with what it leaves to the rules' own.
    pub(super) fn in_full(&self) -> Start {
        opening::in_full(self.rules(), self.start())
    }

    /// The same game from another start. The error is for the player.
    pub(super) fn with_start(&self, start: Start) -> Result<Self, String> {
        let setup = Setup::new(self.rules().clone(), *self.setup().handling(), 0, start);
        let start = Match::solo(setup.map_err(|error| format!("That cannot be played: {error}."))?);
        Ok(Self(Plan { start, opening: None, ..self.0.clone() }))
    }

    pub(super) fn with_page(&self, page: &fumen::Page) -> Result<Self, String> {
        let mut start = page.start(self.rules()).map_err(|error| error.to_string())?;
        start.level = self.start().level;
        start.board = self.drawn(start.board);
        self.with_start(start)
    }

    /// The same game from where `game` stands, whose piece in play goes back to the top.
    pub(super) fn standing(&self, game: &Match) -> Result<Self, String> {
        let game = &at_rest(game);
        let (view, setup) = (game.view(PlayerId::FIRST), game.setup(PlayerId::FIRST));
        if view.rules().well() != setup.rules().well() {
            return Err("The well has changed since the game began, so no game can start from here.".into());
        }
        if view.cursor().is_some_and(|it| it.carried().is_some()) {
            return Err("A position cannot hold blocks that are being carried: throw them first.".into());
        }
        let begun = opening::in_full(setup.rules(), setup.start());
        let mut start = Start::default();
        start.level = Some(view.level());
        start.board = self.drawn(stack(&view));
        start.links = opening::links(view.rules(), view.board());
        opening::set_hold(&mut start, view.held_piece());
        let active = view.active().map(|at| Dealt { kind: at.kind, hues: view.active_hues() });
        let mut queue: Vec<_> = active.into_iter().chain(view.coming()).collect();
        // What is left of a queue that the player made may be more than the previews show.
        let dealt = view.pieces() as usize + usize::from(view.hold().is_some() && begun.hold.is_none());
        queue.extend(opening::queue(&begun).into_iter().skip(dealt + queue.len()));
        opening::set_queue(&mut start, queue);
        self.with_start(start)
    }

    /// `rows` as a start's board. One with no rows would stand for the rules' own drawing, so it has a blank one.
    pub(super) fn drawn(&self, rows: opening::Rows) -> opening::Rows {
        let rows = opening::without_walls(self.rules(), rows);
        if rows.is_empty() && !self.rules().spec().start.board.trim().is_empty() {
            vec![Vec::new()]
        } else {
            rows
        }
    }

    /// A recording with no ticks that stands for this position while it is being painted.
    pub(super) fn draft(&self, context: &Context) -> Recorder {
        let mut about = self.0.about.clone();
        about.draft = true;
        about.date = context.date();
        about.marks.set_seed = self.0.seed.is_some();
        Recorder::new(Match::solo(self.setup().with_seed(self.0.seed.unwrap_or(0))), about)
    }

    pub(super) fn position(&self, name: &str, context: &mut Context) -> Position {
        let setup = self.setup().with_seed(self.0.seed.unwrap_or_else(|| context.fresh_seed()));
        Position::new(name, &self.0.about.preset, self.0.about.choices.clone(), setup)
    }
}

/// `game` once any chain of colours is over. Until then, blocks hang in the air.
fn at_rest(game: &Match) -> Match {
    /// A bound on the work, far past the longest chain.
    const MOST_TICKS: usize = 20_000;
    let is_moving = |view: View| {
        let is_still = matches!(view.phase(), Phase::Falling | Phase::Entry(_) | Phase::Over(_));
        view.rules().has_colours() && !is_still && !view.cursor().is_some_and(|it| it.is_at_rest())
    };
    let mut game = game.clone();
    for _ in 0..MOST_TICKS {
        if !is_moving(game.view(PlayerId::FIRST)) {
            break;
        }
        game.step(&[], &mut |_, _| {});
    }
    game
}

/// The rows of the stack, less any that are on their way out.
fn stack(view: &View) -> opening::Rows {
    let mut rows = opening::rows(view.board());
    let going = if let Phase::Clearing { rows, .. } = view.phase() { rows } else { 0 };
    for gone in (0..rows.len()).rev().filter(|y| going >> y & 1 == 1) {
        // Each column comes down as far up as its next fixed cell.
        for x in 0..view.board().width() {
            let is_loose = |&y: &usize| view.board().block(x, y) != Some(Block::Fixed);
            for y in (gone..rows.len()).take_while(is_loose) {
                rows[y][x] = rows.get(y + 1).and_then(|row| row[x]).filter(|&it| it != Block::Fixed);
            }
        }
    }
    rows
}

/// What becomes of the drill that a screen makes.
#[derive(Clone, Copy)]
pub(super) enum Then {
    Play,
    /// The drill is handed back to the screen under this one.
    Return,
}

impl Then {
    pub(super) fn take(self, drill: Drill, archive: &Archive, context: &mut Context) -> Transition {
        match self {
            Self::Play => Game::open(drill, archive, context),
            Self::Return => Transition::Return(Answer::Position(Box::new(drill.0))),
        }
    }
}

//! Plays a scenario and writes down what happened.

use serde::Serialize;
use stackwell_engine::spec::ClearGravity;
use stackwell_engine::{Buttons, Cell, Dealt, Ending, Event, Game, Placement, Roll, Rules, View};

use super::Scenario;
use super::inputs::Inputs;

/// Pieces and steps of their paths in one report, which is held in memory until it is whole.
const MAX_ENTRIES: usize = 500_000;

type Cells = Vec<(i32, i32)>;

#[derive(Serialize)]
pub(super) struct Report {
    pieces: Vec<Locked>,
    active: Option<Active>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cursor: Option<(usize, usize)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    carried: Option<String>,
    board: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    links: Option<Vec<String>>,
    #[serde(flatten)]
    totals: Totals,
    #[serde(skip_serializing_if = "Option::is_none")]
    incoming: Option<u32>,
    over: bool,
    ending: Option<Ending>,
    #[serde(skip_serializing_if = "Option::is_none")]
    roll: Option<&'static str>,
}

#[derive(Serialize)]
struct Locked {
    piece: String,
    spawn: u32,
    lock: u32,
    cells: Cells,
    #[serde(flatten)]
    totals: Totals,
    #[serde(flatten)]
    chain: Option<Chain>,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<Vec<(u32, Cells)>>,
}

/// What a piece set off, in rules with colours.
#[derive(Default, Serialize)]
struct Chain {
    chain: u32,
    sent: u32,
}

#[derive(Serialize)]
struct Active {
    piece: String,
    facing: u8,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    flipped: bool,
    cells: Cells,
}

#[derive(Clone, Copy, Default, Serialize)]
struct Totals {
    score: u64,
    lines: u32,
    level: u32,
}

impl Totals {
    fn of(view: &View) -> Self {
        Self { score: view.score(), lines: view.lines(), level: view.level() }
    }
}

/// Where the piece in play has been.
struct Trail {
    spawn: u32,
    path: Option<Vec<(u32, Cells)>>,
}

impl Trail {
    fn new(scenario: &Scenario, spawn: u32) -> Self {
        Self { spawn, path: scenario.wants_paths.then(Vec::new) }
    }

    fn steps(&self) -> usize {
        self.path.as_ref().map_or(0, Vec::len)
    }

    fn visit(&mut self, rules: &Rules, frame: u32, at: Placement) {
        if let Some(path) = &mut self.path
            && !path.last().is_some_and(|(_, last)| rules.cells(at).eq(last.iter().copied()))
        {
            path.push((frame, rules.cells(at).collect()));
        }
    }
}

/// The pieces of a game so far.
struct Log<'a> {
    scenario: &'a Scenario,
    pieces: Vec<Locked>,
    trail: Trail,
    /// The pieces and path steps in `pieces`.
    entries: usize,
}

impl Log<'_> {
    fn step(&mut self, game: &mut Game, held: Buttons) -> Result<(), String> {
        let (setup, frame) = (&self.scenario.setup, game.frame());
        let (mut has_locked, mut has_counted) = (None, false);
        // Each of `swaps` is reported, even one that the game refuses.
        let is_listed = matches!(self.scenario.inputs, Inputs::Swaps(_));
        if let Some(cursor) = game.view(setup).cursor().filter(|_| is_listed && held == Buttons::CW) {
            let (x, y) = cursor.at();
            self.note_move("swap", frame, vec![(x as i32, y as i32), (x as i32 + 1, y as i32)]);
        }
        let moves = self.pieces.len() - usize::from(is_listed && held == Buttons::CW);
        game.step(setup, held, &mut |event| {
            match event {
                Event::Entered { .. } => self.trail = Trail::new(self.scenario, frame),
                Event::Locked(at) => {
                    self.note_lock(at, frame);
                    has_locked = Some(at.kind);
                }
                Event::Swapped { x, y } if !is_listed => {
                    self.note_move("swap", frame, vec![(x.into(), y.into()), (i32::from(x) + 1, y.into())]);
                }
                Event::Thrown { x, y, blocks } => {
                    self.note_move("throw", frame, (y..y + blocks).map(|y| (x.into(), y.into())).collect());
                }
                Event::Counted(_) => has_counted = true,
                _ => {}
            }
            match (event, self.pieces.last_mut().and_then(|piece| piece.chain.as_mut())) {
                (Event::Counted(outcome), Some(own)) if setup.rules().has_cursor() => {
                    own.chain = own.chain.max(u32::from(outcome.link) + 1);
                }
                (Event::Counted(outcome), Some(own)) => own.chain += u32::from(outcome.lines > 0),
                (Event::Attacked { rows, .. }, Some(own)) => own.sent = own.sent.saturating_add(rows),
                _ => {}
            }
        });
        let view = game.view(setup);
        let has_moved = self.pieces.len() > moves;
        if let Some(piece) = self.pieces.last_mut().filter(|_| has_counted || has_moved) {
            piece.totals = Totals::of(&view);
            // No piece enters on the frame of a lock, so these are still its colours.
            if let Some(kind) = has_locked {
                piece.piece = setup.rules().name_of(Dealt { kind, hues: view.active_hues() });
            }
        }
        if let Some(at) = view.active() {
            self.trail.visit(setup.rules(), frame, at);
        }
        if self.entries + self.trail.steps() > MAX_ENTRIES {
            return Err(format!("the result is too long: the limit is {MAX_ENTRIES} pieces and path steps"));
        }
        Ok(())
    }

    /// A swap or a throw, which is reported as a piece that locks on its first frame.
    fn note_move(&mut self, name: &str, frame: u32, cells: Cells) {
        self.entries += 1;
        self.pieces.push(Locked {
            piece: name.to_owned(),
            spawn: frame,
            lock: frame,
            cells,
            totals: Totals::default(),
            chain: Some(Chain::default()),
            path: None,
        });
    }

    fn note_lock(&mut self, at: Placement, frame: u32) {
        let rules = self.scenario.setup.rules();
        self.trail.visit(rules, frame, at);
        self.entries += 1 + self.trail.steps();
        self.pieces.push(Locked {
            piece: String::new(),
            spawn: self.trail.spawn,
            lock: frame,
            cells: rules.cells(at).collect(),
            totals: Totals::default(),
            chain: rules.has_colours().then(Chain::default),
            path: self.trail.path.take(),
        });
    }
}

impl Report {
    pub fn play(scenario: &Scenario) -> Result<Self, String> {
        let (setup, rules) = (&scenario.setup, scenario.setup.rules());
        let mut game = Game::new(setup);
        game.receive(setup, scenario.incoming);
        let mut log = Log { scenario, pieces: Vec::new(), trail: Trail::new(scenario, 0), entries: 0 };
        scenario.inputs.play(setup, &mut game, &mut |game, held| log.step(game, held))?;
        let view = game.view(setup);
        let active = view.active().map(|at| {
            let (turns, piece) =
                (rules.piece(at.kind).turns(), Dealt { kind: at.kind, hues: view.active_hues() });
            let (facing, flipped) = (at.facing % turns, at.facing >= turns);
            Active { piece: rules.name_of(piece), facing, flipped, cells: rules.cells(at).collect() }
        });
        let roll = view.roll().map(|roll| match roll {
            Roll::Playing => "playing",
            Roll::Lost => "lost",
            Roll::Survived => "survived",
        });
        let has_links = rules.has_colours() && rules.spec().clearing.gravity == ClearGravity::Cascade;
        Ok(Self {
            pieces: log.pieces,
            active,
            cursor: view.cursor().map(|cursor| cursor.at()),
            carried: view
                .cursor()
                .and_then(|cursor| cursor.carried())
                .map(|(hue, count)| hue.letter().to_string().repeat(count.into())),
            board: draw(&view, |cell| if rules.has_colours() { rules.mark_of(cell.block) } else { '#' }),
            links: has_links.then(|| draw(&view, link_mark)),
            totals: Totals::of(&view),
            incoming: (rules.has_colours() || scenario.incoming > 0).then(|| view.pending_garbage()),
            over: view.ending().is_some(),
            ending: view.ending(),
            roll,
        })
    }
}

fn link_mark(Cell { joins, .. }: Cell) -> char {
    let marks = [(joins.right, '>'), (joins.left, '<'), (joins.up, '^'), (joins.down, 'v')];
    marks.into_iter().find(|&(is_joined, _)| is_joined).map_or('.', |(_, mark)| mark)
}

/// The stack from its highest block down, or from the ceiling where it hangs.
fn draw(view: &View, mark: impl Fn(Cell) -> char) -> Vec<String> {
    let (well, rows) = (view.rules().well(), view.board().rows());
    let stack = if well.hidden_rows_fixed { &rows[..well.height.into()] } else { rows };
    let row = |y| (0..well.width.into()).map(|x| view.cell(x, y).map_or('.', &mark)).collect();
    if view.rules().hangs() {
        return (0..view.board().stack_height()).map(row).collect();
    }
    (0..stack.len()).rev().skip_while(|&y| stack[y] == 0).map(row).collect()
}

//! Plays a scenario and writes down what happened.

use serde::Serialize;
use stackwell_engine::{Ending, Event, Game, Placement, Roll, Rules, View};

use super::Scenario;

/// Pieces and steps of their paths in one report, which is held in memory until it is whole.
const MAX_ENTRIES: usize = 500_000;

type Cells = Vec<(i32, i32)>;

#[derive(Serialize)]
pub(super) struct Report<'a> {
    pieces: Vec<Locked<'a>>,
    active: Option<Active<'a>>,
    board: Vec<String>,
    #[serde(flatten)]
    totals: Totals,
    over: bool,
    ending: Option<Ending>,
    #[serde(skip_serializing_if = "Option::is_none")]
    roll: Option<&'static str>,
}

#[derive(Serialize)]
struct Locked<'a> {
    piece: &'a str,
    spawn: u32,
    lock: u32,
    cells: Cells,
    #[serde(flatten)]
    totals: Totals,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<Vec<(u32, Cells)>>,
}

#[derive(Serialize)]
struct Active<'a> {
    piece: &'a str,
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

impl<'a> Report<'a> {
    pub fn play(scenario: &'a Scenario) -> Result<Self, String> {
        let (setup, rules) = (&scenario.setup, scenario.setup.rules());
        let mut game = Game::new(setup);
        let (mut pieces, mut entries) = (Vec::new(), 0);
        let trail_from = |spawn| Trail { spawn, path: scenario.wants_paths.then(Vec::new) };
        let mut trail = trail_from(0);
        let frames =
            scenario.runs.iter().flat_map(|&(frames, held)| std::iter::repeat_n(held, frames as usize));
        for (frame, held) in (0..).zip(frames) {
            let mut totals_changed = false;
            game.step(setup, held, &mut |event| match event {
                Event::Entered { .. } => trail = trail_from(frame),
                Event::Locked(at) => {
                    trail.visit(rules, frame, at);
                    totals_changed = true;
                    entries += 1 + trail.steps();
                    pieces.push(Locked {
                        piece: rules.piece(at.kind).name(),
                        spawn: trail.spawn,
                        lock: frame,
                        cells: rules.cells(at).collect(),
                        totals: Totals::default(),
                        path: trail.path.take(),
                    });
                }
                Event::Counted(_) => totals_changed = true,
                _ => {}
            });
            let view = game.view(setup);
            if let Some(piece) = pieces.last_mut().filter(|_| totals_changed) {
                piece.totals = Totals::of(&view);
            }
            if let Some(at) = view.active() {
                trail.visit(rules, frame, at);
            }
            if entries + trail.steps() > MAX_ENTRIES {
                return Err(format!(
                    "the result is too long: the limit is {MAX_ENTRIES} pieces and path steps"
                ));
            }
            if view.ending().is_some() {
                break;
            }
        }
        let view = game.view(setup);
        let active = view.active().map(|at| {
            let piece = rules.piece(at.kind);
            let (facing, flipped) = (at.facing % piece.turns(), at.facing >= piece.turns());
            Active { piece: piece.name(), facing, flipped, cells: rules.cells(at).collect() }
        });
        let roll = view.roll().map(|roll| match roll {
            Roll::Playing => "playing",
            Roll::Lost => "lost",
            Roll::Survived => "survived",
        });
        let over = view.ending().is_some();
        Ok(Self {
            pieces,
            active,
            board: draw_stack(&view),
            totals: Totals::of(&view),
            over,
            ending: view.ending(),
            roll,
        })
    }
}

fn draw_stack(view: &View) -> Vec<String> {
    let (well, rows) = (view.rules().well(), view.board().rows());
    let stack = if well.hidden_rows_fixed { &rows[..well.height.into()] } else { rows };
    let draw = |row: &u32| (0..well.width).map(|x| if row >> x & 1 == 1 { '#' } else { '.' }).collect();
    stack.iter().rev().skip_while(|&&row| row == 0).map(draw).collect()
}

//! Plays a scenario and writes down what happened.

use serde::Serialize;
use stackwell_engine::{Buttons, Dealt, Ending, Event, Game, Placement, Roll, Rules};

use super::Scenario;
use super::inputs::Inputs;
use crate::notation::{self, Cells, Clear, Placed, Totals};

/// Pieces and steps of their paths in one report, which is held in memory until it is whole.
const MAX_ENTRIES: usize = 500_000;

#[derive(Serialize)]
pub(super) struct Report {
    /// Each piece that locked. With a cursor, each swap or throw, with what clears before the next. Each of
    /// `swaps` has an entry, even if it moves nothing.
    pieces: Vec<Locked>,
    /// The piece in play after the last frame, or `null`.
    active: Option<Placed>,
    /// Only with a cursor: a swap's left cell, or the cell at which a throw would stop.
    #[serde(skip_serializing_if = "Option::is_none")]
    cursor: Option<(usize, usize)>,
    /// The blocks that have been pulled, such as `"RR"`, if there are any.
    #[serde(skip_serializing_if = "Option::is_none")]
    carried: Option<String>,
    /// The names of the pieces on show.
    previews: Vec<String>,
    /// The name of the held piece, or `null`.
    hold: Option<String>,
    /// The stack, without the empty rows above it. Where the hidden rows are fixed, as in `nes`, it leaves
    /// those out too.
    board: Vec<String>,
    /// Which blocks are joined, in a colour game that has joins.
    #[serde(skip_serializing_if = "Option::is_none")]
    links: Option<Vec<String>>,
    #[serde(flatten)]
    totals: Totals,
    /// The clears since the last piece that cleared nothing, so it is 1 after a first clear.
    combo: u32,
    /// Whether the next spin or clear of four would be back-to-back.
    back_to_back: bool,
    /// All attacks so far, before cancelling, even with no opponent.
    attack: u32,
    /// The garbage that still waits. It is given in a colour game, or if some was waiting at the start.
    #[serde(skip_serializing_if = "Option::is_none")]
    incoming: Option<u32>,
    /// Whether the game has ended.
    over: bool,
    /// `null`, `finished`, `failed` (by a [condition](rule-files.md#conditions) of the rules), `topped-out`
    /// or `out-of-time`.
    ending: Option<Ending>,
    /// Only once a credit roll has begun: `playing`, `lost` or `survived`. A game that is lost there has
    /// still finished.
    #[serde(skip_serializing_if = "Option::is_none")]
    roll: Option<&'static str>,
}

#[derive(Default, Serialize)]
struct Locked {
    /// The piece's name, or `swap` or `throw`.
    piece: String,
    /// Its first frame in play.
    spawn: u32,
    /// The frame on which it locked.
    lock: u32,
    /// Where it locked, before any splitting.
    cells: Cells,
    #[serde(flatten)]
    totals: Totals,
    /// `null`, `"mini"` or `"full"`.
    spin: Option<&'static str>,
    /// The combo, once its clears were counted.
    combo: u32,
    /// Its attack before cancelling.
    attack: u32,
    #[serde(skip)]
    clear: Clear,
    #[serde(flatten)]
    chain: Option<Chain>,
    /// If the scenario asks for it, `[[frame, cells], …]` for the piece's first frame, and for each frame
    /// that ended with it somewhere new.
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<Vec<(u32, Cells)>>,
}

impl Locked {
    /// Adds something that followed its lock.
    fn hear(&mut self, event: Event, rules: &Rules) {
        match event {
            Event::Counted(outcome) => {
                self.clear.count(outcome, rules);
                self.spin = self.clear.spin;
                self.combo = self.clear.combo;
                self.chain.iter_mut().for_each(|own| own.chain = self.clear.chain);
            }
            Event::Attacked { rows, cancelled } => {
                self.attack = self.attack.saturating_add(rows).saturating_add(cancelled);
                self.chain.iter_mut().for_each(|own| own.sent = own.sent.saturating_add(rows));
            }
            _ => {}
        }
    }
}

/// What a piece set off, in rules with colours.
#[derive(Default, Serialize)]
struct Chain {
    /// Only in a colour game: the links of its chain, or 0.
    chain: u32,
    /// Only in a colour game: its attack after cancelling, even with no opponent.
    sent: u32,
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
    /// Before cancelling, with any that no move caused.
    attack: u32,
}

impl Log<'_> {
    fn step(&mut self, game: &mut Game, held: Buttons) -> Result<(), String> {
        let (setup, frame) = (&self.scenario.setup, game.frame());
        let (mut has_locked, mut has_counted) = (None, false);
        // Each of `swaps` is reported, even one that the game refuses.
        let is_listed = matches!(self.scenario.inputs, Inputs::Swaps(_));
        if let Some(cursor) = game.view(setup).cursor().filter(|_| is_listed && held == Buttons::CW) {
            let (x, y) = cursor.at();
            self.note_move(Placed::swap(x as u8, y as u8), frame);
        }
        let moves = self.pieces.len() - usize::from(is_listed && held == Buttons::CW);
        game.step(setup, held, &mut |event| {
            match event {
                Event::Entered { .. } => self.trail = Trail::new(self.scenario, frame),
                Event::Locked(at) => {
                    self.note_lock(at, frame);
                    has_locked = Some(at.kind);
                }
                Event::Swapped { x, y } if !is_listed => self.note_move(Placed::swap(x, y), frame),
                Event::Thrown { x, y, blocks } => self.note_move(Placed::throw(x, y, blocks), frame),
                Event::Counted(_) => has_counted = true,
                _ => {}
            }
            if let Event::Attacked { rows, cancelled } = event {
                self.attack = self.attack.saturating_add(rows).saturating_add(cancelled);
            }
            self.pieces.last_mut().into_iter().for_each(|piece| piece.hear(event, setup.rules()));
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
    fn note_move(&mut self, made: Placed, frame: u32) {
        self.entries += 1;
        let (piece, cells, chain) = (made.piece, made.cells, Some(Chain::default()));
        self.pieces.push(Locked { piece, spawn: frame, lock: frame, cells, chain, ..Locked::default() });
    }

    fn note_lock(&mut self, at: Placement, frame: u32) {
        let rules = self.scenario.setup.rules();
        self.trail.visit(rules, frame, at);
        self.entries += 1 + self.trail.steps();
        self.pieces.push(Locked {
            spawn: self.trail.spawn,
            lock: frame,
            cells: rules.cells(at).collect(),
            chain: rules.has_colours().then(Chain::default),
            path: self.trail.path.take(),
            ..Locked::default()
        });
    }
}

impl Report {
    pub fn play(scenario: &Scenario) -> Result<Self, String> {
        let (setup, rules) = (&scenario.setup, scenario.setup.rules());
        let mut game = Game::new(setup);
        game.receive(setup, scenario.incoming);
        let mut log =
            Log { scenario, pieces: Vec::new(), trail: Trail::new(scenario, 0), entries: 0, attack: 0 };
        scenario.inputs.play(setup, &mut game, &mut |game, held| log.step(game, held))?;
        let view = game.view(setup);
        let roll = view.roll().map(|roll| match roll {
            Roll::Playing => "playing",
            Roll::Lost => "lost",
            Roll::Survived => "survived",
        });
        Ok(Self {
            pieces: log.pieces,
            active: view.active().map(|at| Placed::new(rules, at, view.active_hues())),
            cursor: view.cursor().map(|cursor| cursor.at()),
            carried: notation::carried(&view),
            previews: view.coming().map(|piece| rules.name_of(piece)).collect(),
            hold: view.held_piece().map(|piece| rules.name_of(piece)),
            board: notation::board(&view),
            links: notation::links(&view),
            totals: Totals::of(&view),
            combo: view.clears_running(),
            back_to_back: view.back_to_back(),
            attack: log.attack,
            incoming: (rules.has_colours() || scenario.incoming > 0).then(|| view.pending_garbage()),
            over: view.ending().is_some(),
            ending: view.ending(),
            roll,
        })
    }
}

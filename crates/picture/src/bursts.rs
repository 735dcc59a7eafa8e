//! The bursts of light that events earn, and how strong each is.
//!
//! # How strong an effect is
//!
//! Each clear has a power. That sets the number and speed of its particles, the light in the well, and how
//! far the well is pushed.
//!
//! | merit | power |
//! | --- | --- |
//! | 1, 2, 3, 4 lines | 1, 1.5, 2, 3 |
//! | A spin, a mini spin | +1.75, +0.5 |
//! | Back-to-back | +1.25 |
//! | Each earlier clear of a combo, up to 12 | +0.25 |
//! | Each earlier link of a chain | +0.7 |
//! | An all clear | +2 |
//!
//! Power stops at 8. From 2 the well lights up, from 3 a flare crosses its walls, and from 4 a ring follows.
//! The walls also glow for as long as a combo or a run of back-to-backs lasts. An attack flies from its clear
//! to the well that receives it, and is larger the more rows it is worth. A new level, section or grade sends
//! a wave up the well, and is written behind the blocks.

use std::time::Duration;

use stackwell_engine::{Block, Board, Event, Kind, Outcome, Phase, Placement, Spin, View, spec::ClearStyle};
use stackwell_play::pace;
use stackwell_scene::motion::{Burst, Cause};

use crate::{Tiles, chains, cursor};

/// The most that are kept. Only fast forward, or a long pop, has more.
const MOST: usize = 32;
/// The least and most seconds that full rows take to vanish, whatever the rules' delay.
const VANISH: (f32, f32) = (0.28, 0.5);

type Blocks = Vec<([f32; 2], Block)>;

#[derive(Debug, Clone)]
struct Record {
    /// It has no blocks or age yet.
    burst: Burst,
    blocks: Blocks,
    born: Duration,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Bursts {
    records: Vec<Record>,
    /// The board as the last frame left it. With no clear delay, full rows are gone before they are heard of.
    before: Option<Box<Board>>,
    /// The piece that last locked.
    piece: Blocks,
    /// The blocks of the last clear, and the strength of the last to be counted.
    cleared: Blocks,
    power: f32,
}

/// How much a clear deserves. Each of its merits adds to it.
pub(crate) fn power(outcome: &Outcome) -> f32 {
    let spin = match outcome.spin {
        Spin::Full => 1.75,
        Spin::Mini => 0.5,
        _ => 0.0,
    };
    let run = 0.25 * outcome.combo.min(12) as f32 + 0.7 * f32::from(outcome.link);
    let rare = f32::from(u8::from(outcome.back_to_back)) * 1.25 + f32::from(u8::from(outcome.perfect)) * 2.0;
    (of_lines(outcome.lines) + spin + run + rare).min(Burst::STRONGEST)
}

fn of_lines(lines: u8) -> f32 {
    [0.0, 1.0, 1.5, 2.0].get(usize::from(lines)).copied().unwrap_or(1.0 + f32::from(lines.min(8)) / 2.0)
}

fn centre(x: usize, y: usize) -> [f32; 2] {
    [x as f32 + 0.5, y as f32 + 0.5]
}

fn blocks_of(view: &View, at: Placement) -> Blocks {
    let made_of = |dealt| if view.rules().has_colours() { dealt } else { view.block_of(at.kind) };
    let cells = view.rules().blocks(at, view.active_hues());
    cells.map(|(x, y, dealt)| ([x as f32 + 0.5, y as f32 + 0.5], made_of(dealt))).collect()
}

fn marked(view: &View) -> Blocks {
    let board = view.board();
    let cells = (0..board.stack_height()).flat_map(|y| (0..board.width()).map(move |x| (x, y)));
    let cells = cells.filter(|&(x, y)| view.is_marked(x, y));
    cells.filter_map(|(x, y)| Some((centre(x, y), board.block(x, y)?))).collect()
}

impl Bursts {
    /// Takes one frame's events. `kind` is the piece that last locked.
    pub(crate) fn tick(&mut self, view: &View, events: &[Event], kind: Kind, now: Duration) {
        self.records.retain(|record| (now - record.born).as_secs_f32() < Burst::LIFE);
        for &event in events {
            self.react(view, event, events, kind, now);
        }
        if let Phase::Clearing { rows: 0, progress } = view.phase()
            && progress.elapsed == (progress.total as f32 * chains::LIT) as u32
        {
            self.add(view, Cause::Clear, self.power.max(1.0), marked(view), now);
        }
        **self.before.get_or_insert_with(|| Box::new(*view.board())) = *view.board();
    }

    fn react(&mut self, view: &View, event: Event, all: &[Event], kind: Kind, now: Duration) {
        match event {
            Event::Dropped { rows: rows @ 1.. } => {
                let locked =
                    all.iter().find_map(|it| if let Event::Locked(at) = it { Some(*at) } else { None });
                if let Some(at) = locked.or(view.active()) {
                    self.add(view, Cause::Drop(rows), 1.0, blocks_of(view, at), now);
                }
            }
            Event::Locked(at) => self.piece = blocks_of(view, at),
            Event::Clearing { rows: 0, .. } => self.cleared = marked(view),
            Event::Clearing { rows, lines, .. } => {
                let counted =
                    all.iter().find_map(|it| if let Event::Counted(it) = it { Some(it) } else { None });
                self.clear(view, rows, lines, counted.map_or(of_lines(lines), power), kind, now);
            }
            Event::Counted(outcome) => self.count(view, &outcome, now),
            Event::Popped { x, y, .. } => {
                let at = [f32::from(x) + 0.5, cursor::drawn_row(view, y) + 0.5];
                let block = view.board().block(x.into(), y.into()).map(|block| (at, block));
                self.add(view, Cause::Clear, self.power.max(1.0), Vec::from_iter(block), now);
            }
            // The streak of a drop, upward from the grabber.
            Event::Pulled { x, y, .. } => {
                let carried = view.cursor().and_then(|it| it.carried());
                let block = carried.map(|(hue, _)| (centre(x.into(), 0), Block::Colour(hue)));
                self.add(
                    view,
                    Cause::Drop(cursor::drawn_row(view, y) as u8),
                    1.0,
                    Vec::from_iter(block),
                    now,
                );
            }
            _ => {}
        }
    }

    fn clear(&mut self, view: &View, rows: u64, lines: u8, power: f32, kind: Kind, now: Duration) {
        let (board, delay) = match view.phase() {
            Phase::Clearing { progress, .. } => (view.board(), progress.total),
            _ => (self.before.as_deref().unwrap_or(view.board()), 0),
        };
        let full = (0..u64::BITS as usize).filter(|y| rows >> y & 1 == 1);
        let cells = full.flat_map(|y| (0..board.width()).map(move |x| (x, y)));
        let block = |(x, y)| (centre(x, y), board.block(x, y).unwrap_or(Block::Piece(kind)));
        self.cleared = cells.map(block).filter(|(_, block)| *block != Block::Fixed).collect();
        self.add(view, if lines >= 4 { Cause::Four } else { Cause::Clear }, power, self.cleared.clone(), now);
        let spec = view.rules().spec();
        if let Some(record) = self.records.last_mut().filter(|_| spec.look.clear == ClearStyle::Burst) {
            let delay = pace::duration(delay.into(), spec.timing.frame_rate).as_secs_f32();
            record.burst.vanishes = Some((0.8 * delay).clamp(VANISH.0, VANISH.1));
        }
    }

    fn count(&mut self, view: &View, outcome: &Outcome, now: Duration) {
        self.power = power(outcome);
        if outcome.spin != Spin::None {
            self.add(view, Cause::Spin, self.power, self.piece.clone(), now);
        }
        let combo = if view.combo() > 0 { outcome.combo } else { 0 };
        let run = 0.5 * combo as f32 + f32::from(outcome.link);
        if outcome.lines > 0 && run >= 1.0 {
            self.add(view, Cause::Chain, run.min(Burst::STRONGEST), self.cleared.clone(), now);
        }
        if outcome.perfect {
            self.add(view, Cause::Perfect, self.power, Vec::new(), now);
        }
    }

    pub(crate) fn add(&mut self, view: &View, cause: Cause, power: f32, blocks: Blocks, born: Duration) {
        let siblings = self.records.iter().filter(|record| record.born == born).count() as u32;
        let seed = view.frame().wrapping_mul(MOST as u32).wrapping_add(siblings);
        let burst = Burst { cause, power, age: 0.0, seed, blocks: Vec::new(), vanishes: None };
        self.records.drain(..self.records.len().saturating_sub(MOST - 1));
        self.records.push(Record { burst, blocks, born });
    }

    /// Where the last clear was, for its attack to set out from.
    pub(crate) fn last_clear(&self) -> Option<[f32; 2]> {
        let count = self.cleared.len() as f32;
        (count > 0.0)
            .then(|| [0, 1].map(|axis| self.cleared.iter().map(|it| it.0[axis]).sum::<f32>() / count))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    pub(crate) fn shown(&self, tiles: &Tiles, now: Duration) -> Vec<Burst> {
        let shown = |Record { burst, blocks, born }: &Record| Burst {
            age: (now - *born).as_secs_f32(),
            blocks: blocks.iter().map(|&(at, block)| (at, tiles.block(block))).collect(),
            ..burst.clone()
        };
        self.records.iter().map(shown).collect()
    }
}

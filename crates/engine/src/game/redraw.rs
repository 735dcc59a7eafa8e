//! Changes to the whole stack: drawings, effects, and the items that set effects off.

use super::Step;
use crate::board::set_bits;
use crate::random::Table;
use crate::rules::Drawings;
use crate::spec::{Effect, Layout, Mirror, Place, Sides};
use crate::{Block, Board, Dealt, Event, Kind};

/// Rows at the surface that a scramble leaves alone.
const UNSCRAMBLED_ROWS: usize = 3;

/// Rows at the top that a repeated drawing leaves free.
const ENTRY_ROWS: usize = 2;

/// What one trigger draws next.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Drawing {
    /// Picked one draw ahead, so that it can be foretold.
    next: Option<Pick>,
}

#[derive(Clone, Copy, Debug)]
struct Pick {
    board: u8,
    /// The column of the drawing's left edge, before any mirroring.
    left: i8,
    is_mirrored: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Items {
    /// The item that the next piece is to be.
    pub next: Option<Effect>,
    /// By effect: the kind of the last piece to be that item, and whether some of it has been cleared.
    pub kinds: [Kind; Effect::ALL.len()],
    cleared: [bool; Effect::ALL.len()],
}

impl Effect {
    pub(crate) const ALL: [Self; 3] = [Self::CloseHoles, Self::Thin, Self::Scramble];
}

impl Pick {
    /// The block that a row of the drawing puts in column `x`.
    fn block(self, row: &[Option<Block>], layout: &Layout, x: usize, width: usize) -> Option<Block> {
        let x = if self.is_mirrored { width - 1 - x } else { x } as i32 - i32::from(self.left);
        let x = match layout.sides {
            Sides::Empty => x,
            Sides::Edge => x.clamp(0, row.len() as i32 - 1),
            Sides::Tiled => x.rem_euclid(row.len() as i32),
        };
        *row.get(usize::try_from(x).ok()?)?
    }
}

impl Step<'_> {
    fn pick_drawing(&mut self, layout: &Layout, drawings: &Drawings, last: Option<Pick>) -> Pick {
        let (count, chance) = (drawings.0.len() as u32, &mut self.game.incoming.holes);
        let in_turn = last.map_or(0, |last| (u32::from(last.board) + 1) % count);
        let board = if layout.shuffled { chance.below(count) } else { in_turn } as u8;
        let own = drawings.0[usize::from(board)].0.first().map_or(0, Vec::len) as i32;
        let spare = self.game.board.width() as i32 - own;
        let left = match layout.place {
            Place::Left => 0,
            Place::Centre => spare / 2,
            Place::Random => {
                let margin = i32::from(layout.sides == Sides::Edge);
                let places = (spare + 2 * margin + 1).max(1) as u32;
                let place = match last {
                    Some(last) if places > 1 => {
                        (i32::from(last.left) + margin + 1).max(0) as u32 + chance.below(places - 1)
                    }
                    _ => chance.below(places),
                };
                (place % places) as i32 - margin
            }
        };
        let is_mirrored =
            layout.mirror == Mirror::Always || layout.mirror == Mirror::Random && chance.below(2) == 1;
        Pick { board, left: left.clamp(i8::MIN.into(), i8::MAX.into()) as i8, is_mirrored }
    }

    pub(super) fn draw(&mut self, trigger: usize, layout: &Layout, drawings: &Drawings) {
        self.empty_well();
        self.game.tally.since_empty = 0;
        if drawings.0.is_empty() {
            return self.emit(Event::Redrawn);
        }
        let pick = self.game.triggers.each[trigger].drawing.next;
        let pick = pick.unwrap_or_else(|| self.pick_drawing(layout, drawings, None));
        let next = self.pick_drawing(layout, drawings, Some(pick));
        self.game.triggers.each[trigger].drawing.next = Some(next);

        let ((rows, queue), width) = (&drawings.0[usize::from(pick.board)], self.game.board.width());
        let images = self.rules.mirror_images();
        let image = |kind: Kind| if pick.is_mirrored { images[kind] } else { kind };
        let most = usize::from(self.rules.well().height).saturating_sub(self.game.board.floor() + ENTRY_ROWS);
        self.change_stack(|board| {
            let rows = rows.iter().cycle().take(layout.rows.map_or(rows.len(), |rows| most.min(rows.into())));
            for (row, y) in rows.zip(board.floor()..) {
                for x in 0..width {
                    let block = pick.block(row, layout, x, width);
                    board.set(
                        x,
                        y,
                        block.map(
                            |it| if let Block::Piece(kind) = it { Block::Piece(image(kind)) } else { it },
                        ),
                    );
                }
            }
        });
        self.join_opening(&[]);
        if let Some(row) = drawings.0[usize::from(next.board)].0.first().filter(|_| layout.foretold) {
            let gaps = (0..width).filter(|&x| next.block(row, layout, x, width).is_none());
            self.game.course.foretold = gaps.fold(0, |all, x| all | 1 << x);
        }
        if !queue.is_empty() {
            self.game.hold = None;
            let table = Table { setup: self.setup, rules: self.rules, board: &self.game.board };
            self.game.dealer.replace(table, queue.iter().map(|&it| Dealt { kind: image(it.kind), ..it }));
        }
    }

    /// Changes the stack, and accounts for the blocks that came or went.
    fn change_stack(&mut self, change: impl FnOnce(&mut Board)) {
        let before = self.game.board.block_count();
        change(&mut self.game.board);
        self.game.board.join_if_sticky(self.spec);
        let after = self.game.board.block_count();
        self.lose_blocks(before.saturating_sub(after));
        if after > before {
            self.emit(Event::BlocksAdded { count: after - before });
        }
        self.emit(Event::Redrawn);
    }

    pub(super) fn apply(&mut self, effect: Effect) {
        let board = &self.game.board;
        let (floor, top, width) = (board.floor(), board.pile_height(), board.width());
        let buried = top.saturating_sub(floor + UNSCRAMBLED_ROWS) as u32;
        let by_rows = !self.clears_by_colour() && self.spec.cursor.is_none();
        let chance = &mut self.game.incoming.holes;
        let cell = (effect == Effect::Scramble && buried > 0)
            .then(|| (chance.below(width as u32) as usize, floor + chance.below(buried) as usize));
        self.change_stack(|board| {
            match (effect, cell) {
                (Effect::CloseHoles, _) => {
                    board.cut_joins();
                    while board.settle_one_row() {}
                }
                (Effect::Thin, _) => {
                    (floor + 1..top).step_by(2).rev().for_each(|y| board.remove_row(y, board.height()))
                }
                (Effect::Scramble, Some((x, y))) => {
                    let would_fill = board.rows()[y] | 1 << x == board.full_row();
                    board.set(
                        x,
                        y,
                        (board.block(x, y).is_none() && !would_fill).then_some(Block::Garbage(0)),
                    );
                }
                (Effect::Scramble, None) => {}
            }
            while let Some(y) = set_bits(board.full_rows(0..board.height())).next().filter(|_| by_rows) {
                board.remove_row(y, board.height());
            }
        });
    }

    /// Notes the items in full rows. The rest of each becomes plain blocks, so that it acts only once.
    pub(super) fn collect_items(&mut self, rows: u64) {
        let (board, items) = (&mut self.game.board, &mut self.game.items);
        for (y, x) in set_bits(rows).flat_map(|y| (0..32).map(move |x| (y, x))) {
            if let Some(Block::Item(effect)) = board.block(x, y) {
                items.cleared[effect as usize] = true;
                board.repaint(Block::Item(effect), Block::Piece(items.kinds[effect as usize]));
            }
        }
    }

    pub(super) fn use_items(&mut self) {
        for effect in Effect::ALL {
            if std::mem::take(&mut self.game.items.cleared[effect as usize]) {
                self.apply(effect);
            }
        }
    }
}

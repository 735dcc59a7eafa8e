//! A well in which pieces clear by colour: what splits, falls and pops, and where the game is lost.

use stackwell_engine::{Phase, Rules, View, spec::TopOut};
use stackwell_scene::{Block, Field, Joins, Role};

use crate::field::fraction;

/// The part of a clear for which its blocks are lit, before they pop.
pub(crate) const LIT: f32 = 0.65;
/// Frames of one pulse of a matched block: three a second, which is as fast as is safe.
const PULSE: u32 = 20;

/// Moves and lights the stack as the phase has it.
pub(crate) fn animate(field: &mut Field, view: &View, flash: bool) {
    let is_marked = |block: &Block| view.is_marked(block.x.into(), block.y.into());
    match view.phase() {
        Phase::Clearing { rows: 0, progress } => {
            for block in field.blocks.iter_mut().filter(|block| is_marked(block)) {
                light(block, progress.elapsed, flash);
                pop(block, (fraction(progress) - LIT) / (1.0 - LIT));
            }
        }
        Phase::Dropping(progress) => {
            let top = view.board().falling_rows() as f32;
            let mut falls = vec![0.0_f32; field.width.into()];
            for block in field.blocks.iter().filter(|block| is_marked(block)) {
                let fall = &mut falls[usize::from(block.x)];
                *fall = fall.max(top - f32::from(block.y));
            }
            let fallen = falls.iter().copied().fold(0.0, f32::max) * fraction(progress);
            for block in field.blocks.iter_mut().filter(|block| is_marked(block)) {
                block.lift = (falls[usize::from(block.x)] - fallen).max(0.0);
            }
        }
        _ => {
            let Some((progress, loose)) = view.settling() else { return };
            let loose: Vec<_> = loose.collect();
            let is_loose =
                |block: &Block| loose.get(usize::from(block.y)).is_some_and(|row| row >> block.x & 1 == 1);
            field.blocks.iter_mut().filter(|it| is_loose(it)).for_each(|it| it.lift = -fraction(progress));
        }
    }
}

/// Lights a block that was matched `frames` ago. Without flashes, the light is dim and steady.
pub(crate) fn light(block: &mut Block, frames: u32, flash: bool) {
    let pulse = (2.0 * (frames % PULSE) as f32 / PULSE as f32 - 1.0).abs();
    block.glow = if flash { 0.25 + 0.5 * pulse } else { 0.3 };
}

/// Shrinks a block that is this far through its pop.
pub(crate) fn pop(block: &mut Block, done: f32) {
    if done > 0.0 {
        block.size *= 1.0 - done * done;
        block.tile.joins = Joins::default();
    }
}

/// The visible cells that every piece enters on, where a block there ends the game.
pub(crate) fn fatal(rules: &Rules) -> Vec<(u8, u8)> {
    let (well, mut entries) = (rules.well(), rules.pieces().iter().map(|piece| piece.entry()));
    let Some(first) = entries.next() else { return Vec::new() };
    let is_fatal = |&cell: &(i32, i32)| {
        rules.spec().well.top_out.contains(&TopOut::EnterOverlapped)
            && rules.spec().cursor.is_none()
            && cell.1 < well.height.into()
            && entries.clone().all(|at| rules.cells(at).any(|other| other == cell))
    };
    rules.cells(first).filter(is_fatal).map(|(x, y)| (x as u8, y as u8)).collect()
}

/// Whether a high block is a threat. One in a far column is none if only the entry matters, and nor is a germ.
pub(crate) fn threatens(block: &Block, fatal: &[(u8, u8)], view: &View) -> bool {
    let is_near = fatal.is_empty()
        || view.rules().spec().well.top_out.contains(&TopOut::LeftHidden)
        || fatal.iter().any(|&(x, _)| x.abs_diff(block.x) < 2);
    block.role == Role::Stack && is_near && view.board().germs(block.y.into()) >> block.x & 1 == 0
}

/// Lets each cell of a landed piece fall by itself.
pub(crate) fn split<T>(cells: &mut [(i32, i32, T)], view: &View) {
    cells.sort_by_key(|cell| cell.1);
    for index in 0..cells.len() {
        let (x, y, _) = cells[index];
        let is_free = |&y: &i32| {
            view.board().block(x as usize, y as usize).is_none()
                && cells[..index].iter().all(|cell| (cell.0, cell.1) != (x, y))
        };
        cells[index].1 = (0..y).rev().take_while(is_free).last().unwrap_or(y);
    }
}

//! The inside of a well.
//!
//! # Marks in and beside the well
//!
//! | what you see | what it is |
//! | --- | --- |
//! | Cells in the colour of the walls | Fixed cells, which never move or clear. |
//! | A red line | The height that the stack must keep under. |
//! | A tinted column | Where the next gap will be. |
//! | White blocks marked `V`, `=` or `?` | An item. Clearing any of it closes every hole, deletes every second row, or changes a cell. |
//! | A grey stack with red, yellow and blue blocks | The stacking trainer's overhangs, lone blocks and sides of one-wide gaps. |
//! | A red piece, briefly | A piece that was taken back for a finesse fault. |
//! | "All clears 0/1", "Pieces left 2", "Faults 0 (max 2)" | What wins the stage, and what loses it. |
//! | A card of Game Genie codes | The codes that are on. The results say what each does. |

use stackwell_engine::{
    Block as Made, Phase, Progress, Rules, View,
    spec::{Arrival, ClearGravity, ClearStyle},
};
use stackwell_records::DisplaySettings;

use crate::{Animation, Tiles, chains, credits, cursor, ending, flaws, hues, targets, tiles::GREY};
use stackwell_scene::{Block, Field, Joins, Role, Tile, motion::Calm};

/// Frames over which a block that is about to turn invisible shrinks away.
const FADE: u16 = 12;
/// The part of a clear that its rows take to vanish. What is above them falls in the rest.
const VANISH: f32 = 0.7;
/// Frames that a lost stack takes to turn grey.
const GREYING: u32 = 45;

pub(crate) fn field(view: &View, tiles: &Tiles, animation: &Animation, display: &DisplaySettings) -> Field {
    let spec = view.rules().spec();
    let (width, height) = (view.rules().well().width, view.rules().well().height);
    let blocks = stack(view, tiles);
    let by_colour = view.rules().has_colours();
    let fatal = if by_colour { chains::fatal(view.rules()) } else { Vec::new() };
    // Only what shows counts, or the warning would give an invisible stack away.
    let highest = blocks.iter().rfind(|block| chains::threatens(block, &fatal, view));
    let nuisance = if has_tray(view.rules()) { view.pending_garbage() } else { 0 };
    let incoming = if nuisance > 0 { nuisance.div_ceil(width.into()) } else { view.pending_garbage() };
    let filled = highest.map_or(0.0, |block| f32::from(block.y) + 1.0) / f32::from(height);
    let mut field = Field {
        setting: Some(crate::setting(view.rules(), view.level())),
        width,
        height,
        headroom: headroom(view.rules()),
        magnified: view.rules().well().scale,
        blocks,
        incoming: incoming.try_into().unwrap_or(u16::MAX),
        by_colour,
        nuisance,
        fatal,
        callouts: animation.callouts(view, display.callouts),
        herald: animation.herald().filter(|_| display.callouts && display.flash),
        calm: Calm { no_flashes: !display.flash, no_motion: !display.shake },
        is_20g: is_20g(view),
        is_built_for_20g: view.section_end().is_some(),
        message: animation.message(view),
        limit: targets::limit(view).filter(|&rows| rows < height),
        tinted: view.foretold(),
        credits: credits::lines(view),
        danger: ((filled - 0.65) * 4.0).clamp(0.0, 1.0),
        ..Field::default()
    };
    if let Some((at, glow)) = animation.lock_flash().filter(|_| display.flash) {
        let cells: Vec<_> = view.rules().cells(at).collect();
        let locked =
            field.blocks.iter_mut().filter(|block| cells.contains(&(block.x.into(), block.y.into())));
        locked.for_each(|block| block.glow = if by_colour { glow / 2.0 } else { glow });
    }
    match view.phase() {
        _ if let Some(cursor) = view.cursor() => cursor::animate(&mut field, view, cursor, display.flash),
        Phase::Clearing { rows: rows @ 1.., progress } => {
            clear(&mut field, view, rows, progress, display.flash)
        }
        Phase::Settling if !by_colour => {}
        _ => chains::animate(&mut field, view, display.flash),
    }
    if by_colour {
        hues::join(&mut field.blocks, if spec.clearing.hidden_rows_match { u8::MAX } else { height });
    }
    let greys = view.ending().is_some() && !ending::is_won(view) && !ending::has_curtain(view);
    if let Some(frames) = animation.since_end().filter(|_| greys) {
        let rows = frames.saturating_mul((height + field.headroom).into()) / GREYING;
        field
            .blocks
            .iter_mut()
            .filter(|block| block.role == Role::Stack && u32::from(block.y) < rows)
            .for_each(|block| block.tile.color = GREY);
    }
    field.blocks.extend(animation.redone().into_iter().flat_map(|at| tiles.misplaced(at)));
    match view.cursor() {
        Some(cursor) => cursor::finish(&mut field, view, cursor, tiles, animation),
        None => add_piece(&mut field, view, tiles),
    }
    if display.flash {
        field.bursts = animation.bursts(tiles);
        field.streak = streak(view);
    }
    if display.shake {
        field.shake = animation.shake().map(|cells| cells / f32::from(field.scale()));
        field.shots = animation.shots();
    }
    ending::show(&mut field, view, tiles, animation, display.flash);
    field
}

/// Whether a piece falls the whole well in its first frame.
pub(crate) fn is_20g(view: &View) -> bool {
    view.cursor().is_none() && view.gravity().of(1) >= view.rules().well().height.min(20).into()
}

/// How long the present run of combos or of back-to-backs is, from 0 to 1.
fn streak(view: &View) -> f32 {
    let hard = if view.rules().has_back_to_back() { view.back_to_backs() } else { 0 };
    let run = (view.combo().saturating_sub(1) as f32 / 8.0).max(hard as f32 / 5.0);
    if view.ending().is_some() { 0.0 } else { run.min(1.0) }
}

/// Whether garbage comes from above, and so waits there.
fn has_tray(rules: &Rules) -> bool {
    if rules.has_cursor() { !rules.hangs() } else { rules.spec().garbage.arrives != (Arrival::Rises {}) }
}

/// The rows above the visible ones in which pieces enter, and nuisance waits.
fn headroom(rules: &Rules) -> u8 {
    if rules.has_cursor() {
        return 1;
    }
    let entries = rules.pieces().iter().flat_map(|piece| rules.cells(piece.entry()));
    let top = entries.map(|(_, y)| y + 1).max().unwrap_or(0);
    let rows = (top - i32::from(rules.well().height)).clamp(0, 8) as u8;
    if has_tray(rules) { rows.max(rows.min(1) + 1) } else { rows }
}

fn stack(view: &View, tiles: &Tiles) -> Vec<Block> {
    let board = view.board();
    let places = (0..board.stack_height()).flat_map(|y| (0..board.width()).map(move |x| (x, y)));
    let block = |(x, y)| {
        if board.block(x, y)? == Made::Fixed {
            // Walls end where the visible rows do.
            let is_fixed = |x: u8, y: u8| board.block(x.into(), y.into()) == Some(Made::Fixed);
            return (y < view.rules().well().height.into()).then(|| tiles.fixed(x as u8, y as u8, is_fixed));
        }
        let cell = view.cell(x, y).filter(|cell| cell.fades_in != Some(0))?;
        let joins = Joins {
            left: cell.joins.left,
            right: cell.joins.right,
            up: cell.joins.up,
            down: cell.joins.down,
        };
        let size = f32::from(cell.fades_in.unwrap_or(FADE).min(FADE)) / f32::from(FADE);
        let mut tile = Tile { joins, ..tiles.block(cell.block) };
        if view.rules().spec().look.marks_flaws && !matches!(cell.block, Made::Item(_)) {
            tile = flaws::marked(board, x, y, tile);
        }
        Some(Block { size, ..Block::new(x as u8, y as u8, tile, Role::Stack) })
    };
    places.filter_map(block).collect()
}

pub(crate) fn fraction(progress: Progress) -> f32 {
    (progress.elapsed as f32 / progress.total.max(1) as f32).min(1.0)
}

/// Shows full `rows` on their way out.
fn clear(field: &mut Field, view: &View, rows: u64, progress: Progress, flash: bool) {
    let spec = view.rules().spec();
    let (done, middle) = (fraction(progress), f32::from(field.width) / 2.0);
    let bursts = spec.look.clear == ClearStyle::Burst;
    for block in field.blocks.iter_mut().filter(|block| block.role == Role::Stack) {
        // From 0 at the middle to nearly 1 at a wall.
        let outward = (f32::from(block.x) + 0.5 - middle).abs() / middle;
        let full = rows >> block.y & 1 == 1;
        if full && bursts {
            block.size *= ((VANISH - done - (1.0 - outward) * 0.25) / 0.3).clamp(0.0, 1.0);
            block.glow = if flash { 0.8 } else { 0.0 };
        } else if full && outward < ((done * 5.0).floor() + 1.0) / 5.0 {
            block.size = 0.0;
        } else if !full && bursts && spec.clearing.gravity == ClearGravity::Rows {
            // A block falls only with the rows between it and the next fixed cell under it.
            let is_loose = |&y: &u8| view.board().block(block.x.into(), y.into()) != Some(Made::Fixed);
            let gone_below =
                (0..block.y).rev().take_while(is_loose).filter(|y| rows >> y & 1 == 1).count() as f32;
            block.lift = -gone_below * ((done - VANISH).max(0.0) / (1.0 - VANISH)).powi(2);
        }
    }
    field.blocks.retain(|block| block.size > 0.0);
    field.clearing = if flash && bursts { rows } else { 0 };
    if flash && spec.look.flash_on_four && rows.count_ones() >= 4 && progress.elapsed.is_multiple_of(4) {
        field.flash = 1.0;
    }
}

fn add_piece(field: &mut Field, view: &View, tiles: &Tiles) {
    // A resting piece darkens as its lock delay runs out.
    let light = 1.0 - 0.35 * view.lock_progress().map_or(0.0, fraction);
    let Some(active) = view.active() else { return };
    let (hues, made_of) = (view.active_hues(), view.active_block());
    let mut ghost = view.ghost().map(|at| (tiles.ghost(at, hues, made_of), Role::Ghost));
    if let Some((cells, _)) = ghost.as_mut().filter(|_| view.rules().spec().clearing.splits) {
        chains::split(cells, view);
        cells.iter_mut().for_each(|(.., tile)| tile.joins = Joins::default());
    }
    for (cells, role) in ghost.into_iter().chain([(tiles.piece_of(active, hues, made_of), Role::Active)]) {
        for (x, y, tile) in cells {
            let color = tile.color.map(|channel| (f32::from(channel) * light) as u8);
            if let (Ok(x), Ok(y)) = (x.try_into(), y.try_into()) {
                field.blocks.push(Block::new(x, y, Tile { color, ..tile }, role));
            }
        }
    }
}

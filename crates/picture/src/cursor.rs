//! A well that is played with a cursor: what each block is doing, the hand, and the next row.

use stackwell_engine::{
    Block as Made, View,
    cursor::{CursorView, Motion},
};
use stackwell_scene::{Block, Field, Hand, Item, Role, Tone, theme};

use crate::{Animation, Tiles, chains, field::fraction};

/// The height at which a row of the board is drawn. Under blocks that hang, the grabber has a row of its own.
pub(crate) fn drawn_row(view: &View, y: u8) -> f32 {
    match view.cursor() {
        Some(_) if view.rules().hangs() => f32::from(view.rules().well().height) - f32::from(y),
        cursor => f32::from(y) + cursor.and_then(|it| it.rise()).map_or(0.0, fraction),
    }
}

/// Moves and lights the stack, which is still the engine's way up.
pub(crate) fn animate(field: &mut Field, view: &View, cursor: CursorView, flash: bool) {
    let height = f32::from(field.height);
    for block in &mut field.blocks {
        match cursor.motion(block.x.into(), block.y.into()) {
            Motion::Swapping { from_left, progress } => {
                let left = 1.0 - (progress.elapsed + 1) as f32 / (progress.total + 1) as f32;
                block.slide = if from_left { -left } else { left };
            }
            Motion::Thrown(progress) => {
                block.lift = (height - f32::from(block.y)) * (1.0 - fraction(progress))
            }
            // The last frames of a game are not left half way through a clear.
            _ if view.ending().is_some() => {}
            Motion::Flashing(progress) => chains::light(block, progress.elapsed, flash),
            Motion::Doomed => chains::light(block, 0, false),
            Motion::Popping(progress) => {
                chains::light(block, 0, false);
                chains::pop(block, fraction(progress));
            }
            Motion::Popped => block.size = 0.0,
            Motion::Hovering(_) => block.lift = 0.06,
            Motion::Thawing => block.tile.color = theme::mix(block.tile.color, theme::BLACK, 0.4),
            _ => {}
        }
    }
    field.blocks.retain(|block| block.size > 0.0);
}

/// Adds the hand and the next row, and turns a well whose blocks hang upside down.
pub(crate) fn finish(
    field: &mut Field,
    view: &View,
    cursor: CursorView,
    tiles: &Tiles,
    animation: &Animation,
) {
    let (x, y) = cursor.at();
    let tile = |hue| tiles.block(Made::Colour(hue));
    if let Some(rise) = cursor.rise() {
        let row = (0..).zip(cursor.next_row());
        field.next_row = row.map(|(x, &hue)| Block::new(x, 0, tile(hue), Role::Stack)).collect();
        field.rise = fraction(rise);
    }
    field.danger = if cursor.is_in_danger() { 1.0 } else { field.danger.min(0.5) };
    let hand = if view.rules().hangs() {
        let rows = field.height;
        for block in &mut field.blocks {
            block.y = rows - block.y;
            block.lift = animation.row_lag() - block.lift;
            std::mem::swap(&mut block.tile.joins.up, &mut block.tile.joins.down);
        }
        field.hangs = true;
        field.height = rows + 1;
        field.limit = Some(field.limit.map_or(1, |limit| rows + 1 - limit));
        let carried = cursor.carried().map(|(hue, count)| (tile(hue), count));
        Hand::Grab { x: x as u8, reach: rows.saturating_sub(y as u8), carried }
    } else {
        Hand::Swap { x: x as u8, y: y as u8 }
    };
    field.hand = Some(hand).filter(|_| view.ending().is_none());
}

/// The seconds for which no row will come, where rows come at all.
pub(crate) fn stop_time(view: &View) -> Option<Item> {
    let frames = view.cursor().filter(|cursor| cursor.rise().is_some())?.stop_time();
    let tenths = (u64::from(frames) * 10).div_ceil(view.rules().clock_rate().of(1).max(1));
    let tone = if frames > 0 { Tone::Green } else { Tone::Quiet };
    Some(Item::Figure { label: "Stop".into(), value: format!("{}.{}", tenths / 10, tenths % 10), tone })
}

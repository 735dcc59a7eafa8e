//! The bot's moves for a cursor, on a well's picture.

use stackwell_bot::cursor::Step;
use stackwell_engine::View;

/// The field's cells that a move takes blocks from and to: a swap's two, or the end of the column to pull from
/// and the cell that a throw stops at.
pub(crate) fn pointed(step: Step, view: &View) -> Vec<(u8, u8)> {
    let Some(pile) = view.cursor().map(|cursor| cursor.pile()) else { return Vec::new() };
    // A well that hangs is drawn upside down, over a row for the player.
    let past_end = |x: u8| (x, (pile.height() - pile.reach(x.into())) as u8);
    match step {
        Step::Swap { x, y } => vec![(x, y), (x + 1, y)],
        Step::Carry { from, to } => vec![(from, past_end(from).1 + 1), past_end(to)],
        Step::Throw { to } => vec![past_end(to)],
        _ => Vec::new(),
    }
}

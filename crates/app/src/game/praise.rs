//! The kind word at the top of the results. It is always true of the game.

use stackwell_engine::Ending;
use stackwell_picture::ending;

use super::standing::Standing;
use crate::ui::figures::Played;

pub(super) fn word(played: &Played, standing: &Standing) -> &'static str {
    let figures = &played.figures;
    let has_cleared = figures.lines > 0 || figures.blocks.is_some_and(|blocks| blocks > 0);
    match (figures.ending, standing.place()) {
        _ if standing.beats_best() => "A new best!",
        (Some(Ending::Finished), _) if ending::is_won(&played.view()) => "You did it!",
        (Some(Ending::Finished), _) => "So close!",
        (None, _) => "Nicely done!",
        _ if !has_cleared => "Good try!",
        _ if standing.is_best() => "A great start!",
        (_, Some((2 | 3, 5..))) => "One of your best!",
        _ => "Well played!",
    }
}

//! How the score is written during play, and how it stands against a goal.

use stackwell_engine::{View, spec::ScoreStyle};

use crate::panels::grouped;

/// The points a line expected at first, for a goal of 1, 2, 3… hundred thousand.
const OPENING_RATES: [i64; 15] =
    [360, 760, 1150, 1510, 1900, 2250, 2650, 3000, 3390, 3826, 4140, 4500, 4920, 5300, 5640];
/// The lines after which the expected rate rises, and those by which the goal is due.
const RISE_LINES: i64 = 110;
const GOAL_LINES: i64 = 230;

/// Whether the score, and all that would give it away, is kept from the player for now.
pub(crate) fn is_hidden(view: &View) -> bool {
    view.rules().spec().look.score_style == ScoreStyle::Hidden && view.ending().is_none()
}

pub(crate) fn written(view: &View) -> String {
    let (look, score) = (&view.rules().spec().look, view.score());
    let lettered = |first: u64| {
        let first = char::from_digit(first.try_into().ok()?, 36)?.to_ascii_uppercase();
        Some(format!("{first}{:02},{:03}", score / 1000 % 100, score % 1000)).filter(|_| score >= 1_000_000)
    };
    let styled = match if view.ending().is_some() { ScoreStyle::Plain } else { look.score_style } {
        ScoreStyle::Hidden => Some("Hidden".into()),
        ScoreStyle::Capped => Some(grouped(score.min(999_999))),
        ScoreStyle::SevenDigits => Some(format!("{score:07}")),
        ScoreStyle::Millions if score >= 1_000_000 => {
            Some(format!("{}M {:03},{:03}", score / 1_000_000, score / 1000 % 1000, score % 1000))
        }
        ScoreStyle::FirstToF => lettered(score / 100_000 % 16),
        style if style == ScoreStyle::FirstToZ || look.letter_score => lettered(score / 100_000),
        _ => None,
    };
    styled.unwrap_or_else(|| grouped(score))
}

/// How far the score is ahead of one that is on course for `goal`, with its sign, until that is due.
pub(crate) fn lead(view: &View, goal: u32) -> Option<String> {
    let (goal, lines) = (i64::from(goal), Some(i64::from(view.lines())).filter(|&it| it <= GOAL_LINES)?);
    // A goal between those of the table takes the nearest one's rate, in proportion.
    let nearest = ((goal + 50_000) / 100_000).clamp(1, OPENING_RATES.len() as i64);
    let opening = OPENING_RATES[nearest as usize - 1] * goal / (nearest * 100_000);
    let (risen, span) = ((lines - RISE_LINES).max(0), GOAL_LINES - RISE_LINES);
    let rise = lines * (goal - opening * GOAL_LINES) * risen / (GOAL_LINES * span);
    let due = (lines * opening + rise).unsigned_abs();
    Some(format!("{}{}", if view.score() < due { '-' } else { '+' }, grouped(view.score().abs_diff(due))))
}

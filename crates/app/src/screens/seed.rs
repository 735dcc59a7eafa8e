//! The row in which a seed is typed.

use crate::{
    context::Context,
    page::Change,
    scene::{Row, Value},
};

pub(super) fn row(seed: Option<u32>) -> Row {
    let help = match seed {
        Some(_) => "Every round has the same pieces, and counts as practice. Erase it for new pieces.",
        None => "Type a number to have the same pieces in every round, or select this to draw one.",
    };
    Row::new("Seed", Value::Text(seed.map_or(String::new(), |seed| seed.to_string()))).help(help)
}

pub(super) fn change(seed: &mut Option<u32>, change: Change, context: &mut Context) {
    *seed = match change {
        Change::Type(digit) => {
            let longer = |digit| seed.unwrap_or(0).checked_mul(10)?.checked_add(digit);
            digit.to_digit(10).and_then(longer).or(*seed)
        }
        Change::Erase => seed.filter(|&seed| seed > 9).map(|seed| seed / 10),
        Change::Activate => Some(context.fresh_seed()),
        _ => *seed,
    };
}

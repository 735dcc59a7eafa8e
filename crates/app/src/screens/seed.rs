//! The row in which a seed is typed.

use crate::{
    context::Context,
    page::Change,
    scene::{Row, Value},
};

#[derive(Clone, Copy, Default)]
pub(super) struct SeedField {
    pub(super) seed: Option<u32>,
    /// Whether it has been typed in since it was last selected. Enter then only ends the typing.
    is_typed: bool,
}

impl SeedField {
    pub(super) fn new(seed: Option<u32>) -> Self {
        Self { seed, is_typed: false }
    }

    pub(super) fn row(self) -> Row {
        let help = match self.seed {
            Some(_) => "Every round has the same pieces, and counts as practice. Erase it for new pieces.",
            None => "Type a number to have the same pieces in every round, or select this to draw one.",
        };
        Row::new("Seed", Value::Text(self.seed.map_or(String::new(), |seed| seed.to_string()))).help(help)
    }

    pub(super) fn change(&mut self, change: Change, context: &mut Context) {
        let was_typed = std::mem::replace(&mut self.is_typed, change != Change::Activate);
        self.seed = match (change, self.seed) {
            (Change::Type(digit), seed) => match digit.to_digit(10) {
                Some(digit) => {
                    let longer = seed.unwrap_or(0).checked_mul(10).and_then(|it| it.checked_add(digit));
                    if longer.is_none() {
                        context.notify(format!("A seed is at most {}.", u32::MAX));
                    }
                    longer.or(seed)
                }
                None => seed,
            },
            (Change::Erase, seed) => seed.filter(|&seed| seed > 9).map(|seed| seed / 10),
            (Change::Activate, None) if !was_typed => Some(context.fresh_seed()),
            (_, seed) => seed,
        };
    }
}

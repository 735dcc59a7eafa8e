//! The row in which a seed is typed.

use stackwell_scene::{Row, Value};

use crate::ui::{Change, Context};

#[derive(Clone, Copy, Default)]
pub(crate) struct SeedField {
    pub(crate) seed: Option<u32>,
    /// Whether it has been typed in since it was last selected. Enter then only ends the typing.
    is_typed: bool,
}

impl SeedField {
    pub(crate) fn new(seed: Option<u32>) -> Self {
        Self { seed, is_typed: false }
    }

    pub(crate) fn row(self) -> Row {
        let help = match self.seed {
            Some(_) => "Every round has the same pieces, and counts as practice. Erase it for new pieces.",
            None => "Type a number to have the same pieces in every round, or select this for a random one.",
        };
        Row::new("Seed", Value::Text(self.seed.map_or(String::new(), |seed| seed.to_string()))).help(help)
    }

    pub(crate) fn change(&mut self, change: Change, context: &mut Context) {
        let was_typed = std::mem::replace(&mut self.is_typed, change != Change::Activate);
        let mut digits = self.seed.map_or(String::new(), |seed| seed.to_string());
        match change {
            Change::Type { letter, .. } if !letter.is_ascii_digit() => return,
            Change::Activate if digits.is_empty() && !was_typed => digits = context.fresh_seed().to_string(),
            _ => change.edit(&mut digits, usize::MAX),
        }
        match digits.parse() {
            Err(_) if !digits.is_empty() => context.notify(format!("A seed is at most {}.", u32::MAX)),
            seed => self.seed = seed.ok(),
        }
    }
}

//! The other wells of a large match.

use super::{Field, Rgb, theme::Palette, tidy};

/// A well that is only glanced at, and has no panels.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct SmallWell {
    pub name: String,
    /// A few short facts, the most telling first: its team, knockouts or score.
    pub note: String,
    /// Its team's colour.
    pub colour: Option<Rgb>,
    /// The large well's attacks go to it.
    pub is_target: bool,
    /// Its attacks go to the large well.
    pub is_attacker: bool,
    pub field: Field,
}

impl SmallWell {
    /// The colour of its frame.
    pub fn edge(&self, palette: &Palette) -> Rgb {
        if self.is_target { palette.accent } else { self.colour.unwrap_or(palette.wall) }
    }

    /// How full it is, from 0 to 1, for where there is no room to draw it.
    pub fn fullness(&self) -> f32 {
        let stack = self.field.blocks.iter().filter(|block| block.role == crate::Role::Stack);
        let rows: std::collections::BTreeSet<_> = stack.map(|block| block.y).collect();
        (rows.len() as f32 / f32::from(self.field.height.max(1))).min(1.0)
    }

    /// All that it says, as one line.
    pub fn words(&self) -> String {
        let banner = self.field.banner.as_ref().map_or("", |banner| &banner.text);
        let target = if self.is_target { "the target" } else { "" };
        let attacker = if self.is_attacker { "attacking" } else { "" };
        let mut parts = vec![&*self.name, banner, &self.note, target, attacker];
        parts.retain(|part| !part.is_empty());
        parts.join(", ")
    }

    pub(super) fn tidy(&mut self) {
        [&mut self.name, &mut self.note].into_iter().for_each(tidy);
        self.field.tidy();
    }
}

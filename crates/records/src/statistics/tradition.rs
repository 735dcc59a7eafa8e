//! Which figures a game's players go by.

use stackwell_engine::Rules;
use stackwell_engine::spec::{ClearBy, ClearScore, Levels, Panel};

/// A way of playing that has figures of its own. It follows from the mechanisms, so an old replay has one too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tradition {
    /// Clears score by a table, with no hold and no back-to-back: all depends on clearing fours.
    Classic,
    /// Pieces raise the level, section by section.
    Arcade,
    /// Back-to-backs are rewarded.
    Modern,
    /// Blocks clear by colour, and all depends on chains.
    Colour,
    Other,
}

impl Tradition {
    pub fn of(rules: &Rules) -> Self {
        let spec = rules.spec();
        let has_fours = rules.pieces().iter().any(|piece| super::meters::length(piece) >= 4);
        match (&spec.progress.levels, &spec.scoring.clears) {
            _ if spec.clearing.by != (ClearBy::Rows {}) || rules.has_cursor() => Self::Colour,
            (Levels::Pieces { .. }, _) => Self::Arcade,
            _ if rules.has_back_to_back() => Self::Modern,
            (_, ClearScore::Table(_)) if has_fours && !spec.controls.hold => Self::Classic,
            _ => Self::Other,
        }
    }

    /// The panels that show its figures.
    pub fn panels(self) -> &'static [Panel] {
        match self {
            Self::Classic => &[Panel::Fours, Panel::Burn, Panel::Drought, Panel::Transition],
            Self::Arcade => &[Panel::Sections],
            Self::Modern => &[Panel::Attack, Panel::BackToBack, Panel::Finesse],
            Self::Colour | Self::Other => &[],
        }
    }
}

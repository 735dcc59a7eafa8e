//! Which statistics a game's players go by.
//!
//! # Which statistics a game shows
//!
//! A game shows the statistics that its own players go by. Those follow from its rules and not from its name,
//! so an old replay or your own rule file has them too. A rule file gets any other by listing its panel in
//! `look.panels`.
//!
//! | rules | their own statistics |
//! | --- | --- |
//! | Blocks clear by colour. | The longest chain, blocks, germs and all clears, in place of lines. Chains by length, in place of clears by kind. With a cursor, moves in place of pieces. |
//! | Pieces raise the level (arcade). | Section times, x70 times, splits and best sections. Medals and the secret grade, if `look` has them. |
//! | Back-to-backs are rewarded (modern). | Attack, attack a minute, back-to-backs and finesse faults. |
//! | Clears score by a table, with no hold (classic). | The four-line rate, burns, the longest drought and the transition score. |
//! | Any other. | Finesse faults. |

use stackwell_engine::Rules;
use stackwell_engine::spec::{ClearBy, ClearScore, Levels, Panel};

/// A way of playing with statistics of its own. It follows from the mechanisms, so an old replay has one too.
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

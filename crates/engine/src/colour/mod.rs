//! Clearing by colour, for the game and for bots alike.

mod bits;
mod hues;
mod stack;

pub use bits::Bits;
pub use hues::{BadHues, Dealt, Hues};
pub use stack::{Chain, Link, Stack};

use crate::Rules;
use crate::spec::{ClearScore, entry};

/// What one link of a chain clears.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Found {
    /// Groups or runs.
    pub clears: u8,
    /// Coloured blocks, germs included.
    pub blocks: u16,
    /// Germs.
    pub germs: u16,
    /// The colour of each of the first groups or runs.
    pub hues: Hues,
    /// How many colours there are among them all.
    pub colours: u8,
    /// The sum of the groups' bonuses for their sizes.
    pub group_bonus: u32,
}

impl Rules {
    /// The points of a link, from 0, after `germs_before` germs earlier in its chain, before any factor for the
    /// level. `None` where the rules score by lines.
    pub fn link_points(&self, found: &Found, link: u8, germs_before: u32) -> Option<u64> {
        match &self.spec().scoring.clears {
            ClearScore::Chain(rule) => {
                let bonus = u32::from(entry(&rule.chain, link.into()))
                    + u32::from(entry(&rule.colours, u32::from(found.colours).saturating_sub(1)))
                    + found.group_bonus;
                Some(
                    u64::from(rule.block)
                        * u64::from(found.blocks)
                        * u64::from(bonus.clamp(1, rule.most.into())),
                )
            }
            ClearScore::Germs { points } => Some(
                (0..found.germs).map(|nth| u64::from(entry(points, germs_before + u32::from(nth)))).sum(),
            ),
            _ => None,
        }
    }
}

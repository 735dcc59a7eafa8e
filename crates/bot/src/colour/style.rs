//! What the bot plays for in a colour game, as the rules and the well decide it.

use stackwell_engine::colour::{Chain, Stack};
use stackwell_engine::spec::{ClearBy, ClearGravity, ClearScore};

use super::chains::Builder;
use super::well::Well;
use super::{Brief, Sight, germs, tidy};
use crate::Aim;

/// The longest chain that is waited for against an opponent, who may fire first.
const VERSUS_CHAIN: u8 = 10;
/// The value of each unit of garbage sent, and of each link after a chain's first, where no chain is being built.
const ATTACK: f32 = 2.0;
const LINK: f32 = 2.0;
/// The value of clearing the last germ, and what each piece before that takes from it.
const CURED: f32 = 1000.0;
const CURE_DELAY: f32 = 10.0;

pub(super) enum Style {
    /// Builds one long chain, and fires it.
    Chains(Builder),
    /// Clears the germs, of which this many in a line or a group go.
    Germs(u8),
    /// Keeps the stack low.
    Tidy,
}

impl Style {
    pub fn of<const N: usize>(well: &Well<N>, stack: &Stack<N>, sight: &Sight, brief: Brief) -> Self {
        let (spec, is_versus) = (well.rules.spec(), brief.aim == Aim::Versus);
        let chains_pay =
            matches!(&spec.scoring.clears, ClearScore::Chain(rule) if rule.chain.last() > rule.chain.first());
        let falls_apart = spec.clearing.splits && spec.clearing.gravity == ClearGravity::Blocks;
        match spec.clearing.by {
            ClearBy::Groups { size: length } | ClearBy::Runs { length, .. } if !stack.germs().is_empty() => {
                Self::Germs(length)
            }
            ClearBy::Groups { size } if chains_pay && falls_apart && brief.chain > 1 => {
                let wanted = if is_versus { brief.chain.min(VERSUS_CHAIN) } else { brief.chain };
                Self::Chains(Builder::new(well, stack, size, wanted, sight))
            }
            _ => Self::Tidy,
        }
    }

    /// How many made-up pieces are worth playing after those in sight.
    pub fn horizon(&self) -> usize {
        match self {
            Self::Chains(_) => 4,
            Self::Germs(_) | Self::Tidy => 1,
        }
    }

    /// The value of a stack.
    pub fn judge<const N: usize>(&self, well: &Well<N>, stack: &Stack<N>) -> f32 {
        match self {
            Self::Chains(builder) => builder.judge(well, stack),
            Self::Germs(length) => germs::judge(well, stack, *length),
            Self::Tidy => tidy::judge(well, stack),
        }
    }

    /// The value of a chain after which play goes on, and which attacks an opponent by this much.
    pub fn reward(&self, chain: &Chain, attack: u32) -> f32 {
        match self {
            Self::Chains(builder) => builder.reward(chain),
            _ => ATTACK * attack as f32 + LINK * f32::from(chain.links.saturating_sub(1)),
        }
    }

    /// The value of a chain that could be the goal of a line of play, after `waited` other pieces.
    pub fn goal<const N: usize>(
        &self,
        well: &Well<N>,
        stack: &Stack<N>,
        chain: &Chain,
        waited: usize,
    ) -> Option<f32> {
        match self {
            Self::Chains(builder) if chain.links > 0 => Some(builder.fired(well, stack, chain, waited)),
            Self::Germs(_) if stack.germs().is_empty() => Some(CURED - CURE_DELAY * waited as f32),
            _ => None,
        }
    }
}

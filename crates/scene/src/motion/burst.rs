//! One event in a well, and the particles that it throws.

use super::particles::{Dice, Mote, Spray, Throw};
use crate::{
    Field, Rgb, Tile,
    theme::{Effect, Effects},
};

/// What a [`Burst`] is for. Each has its own effect in a theme.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    /// A piece was dropped this many rows.
    Drop(u8),
    Clear,
    /// A clear of four lines or more.
    Four,
    Spin,
    /// A combo, or a link of a chain.
    Chain,
    Perfect,
    /// A level, a section or a grade.
    Level,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Burst {
    pub cause: Cause,
    /// How much it deserves: 1 for a single, 3 for four lines, and at most [`Burst::STRONGEST`].
    pub power: f32,
    /// In seconds, up to [`Burst::LIFE`].
    pub age: f32,
    pub seed: u32,
    /// The centre and the tile of each block that it comes from.
    pub blocks: Vec<([f32; 2], Tile)>,
    /// Where those blocks are full rows, the seconds that they take to vanish in the theme's way.
    pub vanishes: Option<f32>,
}

impl Burst {
    pub const LIFE: f32 = 2.0;
    pub const STRONGEST: f32 = 8.0;

    pub fn effect<'a>(&self, effects: &'a Effects) -> &'a Effect {
        match self.cause {
            Cause::Drop(_) => &effects.drop,
            Cause::Clear => &effects.clear,
            Cause::Four => &effects.four,
            Cause::Spin => &effects.spin,
            Cause::Chain => &effects.chain,
            Cause::Perfect => &effects.perfect,
            Cause::Level => &effects.level,
        }
    }

    /// The middle of its blocks.
    pub fn centre(&self) -> [f32; 2] {
        let count = self.blocks.len().max(1) as f32;
        [0, 1].map(|axis| self.blocks.iter().map(|(at, _)| at[axis]).sum::<f32>() / count)
    }

    /// The one colour that stands for it: the effect's first, or else its first block's, or else `accent`.
    pub fn color(&self, effect: &Effect, accent: Rgb) -> Rgb {
        let own = self.blocks.first().map(|(_, tile)| tile.color);
        effect.colours.first().copied().or(own).unwrap_or(accent)
    }

    /// Gives `show` each of its particles. A painter with little room asks for a `share` of them.
    pub fn motes(&self, field: &Field, effect: &Effect, accent: Rgb, share: f32, show: &mut dyn FnMut(Mote)) {
        let (width, height, power) = (f32::from(field.width), f32::from(field.height), self.power);
        let (centre, force) = (self.centre(), 4.0 + 2.6 * power);
        let (count, scale) = match self.cause {
            Cause::Drop(rows) => (3.0 + f32::from(rows.min(20)) / 4.0, 0.6),
            Cause::Clear | Cause::Four if self.blocks.len() == 1 => (3.0 + 2.0 * power, 0.8),
            Cause::Clear | Cause::Four => (20.0 * power, 0.85 + 0.06 * power),
            Cause::Spin => (10.0 * power, 1.0),
            Cause::Chain => (12.0 * power, 0.9 + 0.05 * power),
            Cause::Perfect => (160.0, 1.3),
            Cause::Level => (40.0 * power, 1.0),
        };
        let throw = |dice: &mut Dice| {
            let block = dice.pick(&self.blocks).map(|(at, tile)| (*at, tile.color));
            let ([x, y], color) = block.unwrap_or((centre, accent));
            let (side, [across, up]) = (if dice.roll() < 0.5 { -1.0 } else { 1.0 }, dice.heading());
            let (hard, wall) = (dice.between(0.3, 1.0), width * (0.5 + 0.5 * side));
            let (at, velocity, delay) = match self.cause {
                Cause::Drop(_) => ([x + across / 2.0, y], [2.5 * across, 6.0 * hard], 0.0),
                Cause::Clear | Cause::Four => {
                    let outward = (x - centre[0]) / width * 2.0;
                    let velocity = [(outward + 0.6 * across) * force * hard, (0.5 + 0.8 * up) * force * hard];
                    ([x + 0.4 * across, y + 0.4 * up], velocity, 0.05 * outward.abs())
                }
                // They leave along the rim of a wheel.
                Cause::Spin => {
                    let at = [centre[0] + 1.5 * across, centre[1] + 1.5 * up];
                    (
                        at,
                        [(up + 0.6 * across) * force * hard, (0.6 * up - across) * force * hard],
                        0.12 * hard,
                    )
                }
                // These keep to the walls, and so out of the way of the next piece.
                Cause::Chain => {
                    let velocity = [side * force * dice.between(0.05, 0.5), 1.4 * force * hard];
                    ([wall, y], velocity, 0.2 * dice.roll())
                }
                Cause::Perfect => {
                    let at = [width * dice.roll(), if field.hangs { height / 2.0 } else { 0.0 }];
                    (at, [6.0 * across, 1.6 * height * hard], 0.5 * dice.roll().powi(2))
                }
                Cause::Level => {
                    let risen = dice.roll();
                    ([wall, height * risen], [side * 7.0 * hard, 5.0 + 3.0 * up], 0.55 * risen)
                }
            };
            Throw { at, velocity, delay, color }
        };
        Spray { effect, seed: self.seed, age: self.age, count: count * share, scale }.throw(throw, show);
    }
}

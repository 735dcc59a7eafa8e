//! What a well shows when its game has ended well.
//!
//! # Ceremonies
//!
//! A ceremony is what a well shows when its game has ended well. Enter cuts it short. A terminal draws a
//! framed emblem, and particles only where nothing is written.

use super::particles::Dice;
use crate::Rgb;

/// From the lightest to the darkest. The highest honour is gold in every theme.
pub const GOLD: [Rgb; 3] = [[255, 244, 190], [255, 200, 64], [190, 120, 20]];

/// What a [`Ceremony`] is for, from the least.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Honour {
    /// Meeting the game's goal shows a medal with the result, for 1.6 seconds.
    Finish,
    /// Winning a match shows a cup and fireworks for 2.6 seconds. Online, or for a CPU, they last 1.6.
    Win,
    /// Beating your best shows a star and fireworks for 3.2 seconds.
    Best,
    /// The rules' highest grade turns the stack to gold, and fills the screen with a medal, a laurel and a
    /// crown for 8 seconds.
    Master,
}

/// It takes the place of the well's banner.
#[derive(Debug, Clone, PartialEq)]
pub struct Ceremony {
    pub honour: Honour,
    pub title: String,
    /// What earned it: a grade, a time or a score. It may be empty.
    pub detail: String,
    /// In seconds.
    pub age: f32,
}

/// One shell of a ceremony's fireworks.
#[derive(Debug, Clone, Copy)]
pub struct Firework {
    /// Where it bursts, from 0 to 1 across and down the sky.
    pub at: [f32; 2],
    /// Seconds since it burst. It climbs for [`Firework::CLIMB`] before that.
    pub age: f32,
    pub seed: u32,
}

impl Firework {
    pub const CLIMB: f32 = 0.4;
    const LIFE: f32 = 1.4;
}

impl Honour {
    /// How many seconds its ceremony lasts.
    pub fn length(self) -> f32 {
        match self {
            Self::Finish => 1.6,
            Self::Win => 2.6,
            Self::Best => 3.2,
            Self::Master => 8.0,
        }
    }

    /// The second at which its emblem lands.
    pub fn climax(self) -> f32 {
        if self == Self::Master { 1.8 } else { 0.3 }
    }
}

impl Ceremony {
    /// Those that are in the air. They burst on each side in turn, and fewer than three times a second.
    pub fn fireworks(&self) -> impl Iterator<Item = Firework> {
        let shells = match self.honour {
            Honour::Finish => 0,
            Honour::Win => 4,
            Honour::Best => 6,
            Honour::Master => 15,
        };
        let firework = |seed: u32| {
            let dice = &mut Dice::new(seed, 7);
            let aside = dice.between(0.2, 0.42) * if seed.is_multiple_of(2) { -1.0 } else { 1.0 };
            let age = self.age - self.honour.climax() - 0.15 - 0.35 * seed as f32;
            Firework { at: [0.5 + aside, dice.between(0.14, 0.5)], age, seed }
        };
        (0..shells).map(firework).filter(|it| (-Firework::CLIMB..Firework::LIFE).contains(&it.age))
    }
}

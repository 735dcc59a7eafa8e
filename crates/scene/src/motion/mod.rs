//! What passes over a well. The picture says what happened and how long ago, and the theme what that looks like.
//!
//! Nothing here has a state: each shape follows from a seed and an age in seconds. So an effect is the same at any
//! display rate, and after a seek in a replay.

mod burst;
mod ceremony;
mod particles;

pub use burst::{Burst, Cause};
pub use ceremony::{Ceremony, Firework, GOLD, Honour};
pub use particles::{Dice, Mote, Spray};

use crate::Tone;

/// A few words beside a well, for what was just earned.
#[derive(Debug, Clone, PartialEq)]
pub struct Callout {
    pub text: String,
    pub tone: Tone,
    /// It is the news, and the others are its details. Short of room, those go first.
    pub is_main: bool,
    /// Seconds since it came, and until it goes.
    pub age: f32,
    pub left: f32,
}

/// A new level or grade, or an all clear, written large behind the blocks.
#[derive(Debug, Clone, PartialEq)]
pub struct Herald {
    pub caption: String,
    pub text: String,
    /// In seconds, up to [`Herald::LIFE`].
    pub age: f32,
}

impl Herald {
    pub const LIFE: f32 = 1.8;
}

/// An attack on its way from one well to another, or landing there.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Shot {
    /// Where it left the sender's well.
    pub from: [f32; 2],
    /// The target's [seat](crate::Field::seat).
    pub to: u8,
    /// Its worth, in rows of garbage.
    pub rows: f32,
    /// Seconds since it left, and that it flies for.
    pub age: f32,
    pub flight: f32,
    pub seed: u32,
}

impl Shot {
    /// Seconds that its landing lasts.
    pub const LANDING: f32 = 0.6;

    /// Where it is `age` seconds after leaving `from`, on a screen whose y goes down. It is lobbed, and speeds up.
    pub fn place(&self, from: [f32; 2], to: [f32; 2], age: f32) -> [f32; 2] {
        let time = (age / self.flight).clamp(0.0, 1.0);
        let done = time * (0.45 + 0.55 * time);
        let lob = (to[0] - from[0]).hypot(to[1] - from[1]) * Dice::new(self.seed, 0).between(0.7, 1.2);
        let straight = |axis: usize| from[axis] + (to[axis] - from[axis]) * done;
        [straight(0), straight(1) - lob * done * (1.0 - done)]
    }
}

/// What the player's settings leave out.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Calm {
    /// Nothing flashes or throws particles.
    pub no_flashes: bool,
    /// Nothing is shaken, slid, spun or thrown.
    pub no_motion: bool,
}

/// How far `age` is through the `length` seconds that begin at `start`, from 0 to 1.
pub fn part(age: f32, start: f32, length: f32) -> f32 {
    ((age - start) / length).clamp(0.0, 1.0)
}

/// Starts fast, and comes to rest at 1.
pub fn ease_out(done: f32) -> f32 {
    1.0 - (1.0 - done).powi(3)
}

/// As [`ease_out`], but goes a little past 1 on the way.
pub fn overshoot(done: f32) -> f32 {
    1.0 + 2.7 * (done - 1.0).powi(3) + 1.7 * (done - 1.0).powi(2)
}

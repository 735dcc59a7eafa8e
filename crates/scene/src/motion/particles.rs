//! How each kind of particle flies. Places are in cells, with y up.

use std::f32::consts::TAU;

use crate::{
    Rgb,
    theme::{Effect, Particle},
};

/// The most particles in one spray, whatever the theme and the clear.
const MOST: f32 = 220.0;

/// The same random numbers on every frame, for one particle.
pub struct Dice(u32);

impl Dice {
    pub fn new(seed: u32, nth: u32) -> Self {
        Self(seed.wrapping_mul(0x85eb_ca6b) ^ nth.wrapping_mul(0xc2b2_ae35))
    }

    /// From 0 up to 1.
    pub fn roll(&mut self) -> f32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9);
        let mixed = (self.0 ^ self.0 >> 16).wrapping_mul(0x21f0_aaad);
        let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x735a_2d97);
        (mixed >> 8) as f32 / (1 << 24) as f32
    }

    pub fn between(&mut self, least: f32, most: f32) -> f32 {
        least + (most - least) * self.roll()
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get((self.roll() * items.len() as f32) as usize)
    }

    /// A direction, of length 1.
    pub fn heading(&mut self) -> [f32; 2] {
        (self.roll() * TAU).sin_cos().into()
    }
}

/// One particle, at one moment.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Mote {
    pub kind: Particle,
    pub at: [f32; 2],
    /// In cells a second.
    pub velocity: [f32; 2],
    /// About half its width, in cells.
    pub size: f32,
    /// How far it has spun, in radians.
    pub turn: f32,
    pub color: Rgb,
    /// How much of its life has passed, from 0 to 1.
    pub spent: f32,
    /// For a painter that gives each its own shape.
    pub seed: u32,
}

/// Particles that are thrown together.
#[derive(Clone, Copy)]
pub struct Spray<'a> {
    pub effect: &'a Effect,
    pub seed: u32,
    pub age: f32,
    /// How many, at a strength of 1.
    pub count: f32,
    /// Their size, as a factor.
    pub scale: f32,
}

/// Where and when one particle sets out.
pub(super) struct Throw {
    pub(super) at: [f32; 2],
    pub(super) velocity: [f32; 2],
    pub(super) delay: f32,
    /// For an effect with no colours of its own.
    pub(super) color: Rgb,
}

/// What sets one kind's flight apart.
struct Physics {
    /// How many there are, and how hard they are thrown, as factors.
    plenty: f32,
    speed: f32,
    /// The part of its speed that it loses in a second, as an exponent.
    drag: f32,
    /// The velocity that it settles to.
    drift: [f32; 2],
    /// How far it swings from side to side.
    sway: f32,
    size: f32,
    /// In seconds.
    life: f32,
}

fn physics(kind: Particle) -> Physics {
    let (plenty, speed, drag, drift, sway, size, life) = match kind {
        Particle::Sparks => (1.3, 1.7, 3.5, [0.0, -9.0], 0.0, 0.09, 0.75),
        Particle::Shards => (0.8, 1.0, 1.2, [0.0, -28.0], 0.0, 0.3, 1.0),
        Particle::Pixels => (0.9, 0.9, 1.5, [0.0, -17.0], 0.0, 0.17, 0.85),
        Particle::Confetti => (1.1, 1.5, 4.5, [0.0, -3.5], 0.35, 0.22, 1.4),
        Particle::Embers => (1.2, 0.8, 4.5, [0.0, 5.5], 0.3, 0.13, 1.3),
        Particle::Bubbles => (0.5, 0.9, 5.0, [0.0, 3.2], 0.22, 0.34, 1.3),
        Particle::Stars => (0.5, 1.5, 6.0, [0.0, -0.6], 0.0, 0.48, 1.0),
        Particle::Petals => (0.7, 1.0, 4.0, [3.2, -1.6], 0.4, 0.28, 1.4),
        Particle::Snow => (0.8, 1.1, 5.0, [-0.5, -2.2], 0.3, 0.24, 1.4),
        Particle::Bolts => (0.25, 1.2, 11.0, [0.0, 0.0], 0.0, 1.3, 0.4),
        Particle::None => (0.0, 0.0, 1.0, [0.0, 0.0], 0.0, 0.0, 0.1),
    };
    Physics { plenty, speed, drag, drift, sway, size, life }
}

impl Spray<'_> {
    /// Gives `show` each particle that is in the air. `throw` says how one sets out.
    pub(super) fn throw(&self, throw: impl Fn(&mut Dice) -> Throw, show: &mut dyn FnMut(Mote)) {
        let kind = self.effect.particle;
        let Physics { plenty, speed, drag, drift, sway, size, life } = physics(kind);
        for nth in 0..(self.count * plenty * self.effect.strength).min(MOST).ceil() as u32 {
            let dice = &mut Dice::new(self.seed, nth);
            let Throw { at, velocity, delay, color } = throw(dice);
            let (mut time, life) = (self.age - delay, life * dice.between(0.55, 1.0));
            if !(0.0..life).contains(&time) {
                continue;
            }
            if kind == Particle::Pixels {
                time = (time * 20.0).floor() / 20.0;
            }
            let (slowed, phase) = ((-drag * time).exp(), dice.roll() * TAU);
            let excess = [0, 1].map(|axis| velocity[axis] * speed - drift[axis]);
            let mut at = [0, 1].map(|it| at[it] + drift[it] * time + excess[it] * (1.0 - slowed) / drag);
            at[0] += sway * (phase + 7.0 * time).sin() * (1.0 - slowed);
            show(Mote {
                kind,
                at,
                velocity: [0, 1].map(|axis| drift[axis] + excess[axis] * slowed),
                size: size * self.scale * dice.between(0.55, 1.25),
                turn: phase + dice.between(-11.0, 11.0) * time,
                color: dice.pick(&self.effect.colours).copied().unwrap_or(color),
                spent: time / life,
                seed: dice.0,
            });
        }
    }

    /// Particles that fly every way from `at`, at up to `speed` cells a second.
    pub fn scatter(&self, at: [f32; 2], speed: f32, colours: &[Rgb], show: &mut dyn FnMut(Mote)) {
        let throw = |dice: &mut Dice| {
            let speed = speed * (1.0 - 0.7 * dice.roll().powi(2));
            let color = dice.pick(colours).copied().unwrap_or([255; 3]);
            Throw { at, velocity: dice.heading().map(|it| it * speed), delay: 0.0, color }
        };
        self.throw(throw, show);
    }
}

impl Mote {
    /// From 0 (invisible) to 1. It fades only at the end, so that it never looks muddy.
    pub fn opacity(&self) -> f32 {
        (2.5 - 2.5 * self.spent).min(1.0)
    }
}

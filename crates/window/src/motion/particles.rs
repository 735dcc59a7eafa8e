//! The shape of each kind of particle.

use std::f32::consts::{FRAC_PI_3, FRAC_PI_4, PI};

use eframe::{
    egui::{Color32, Pos2, Rect, Vec2, vec2},
    emath::Rot2,
};
use stackwell_scene::{
    motion::{Dice, Mote},
    theme::Particle,
};

use super::light::faded;
use crate::{
    canvas::Canvas,
    palette::{self, shade},
};

/// Draws `mote` in a space whose cells are `cell` wide and which begins at `origin`, if it is within `bounds`.
pub(super) fn draw(canvas: &mut Canvas, mote: &Mote, origin: Pos2, cell: f32, bounds: Rect) {
    let (at, size) = (origin + vec2(mote.at[0], -mote.at[1]) * cell, (mote.size * cell).max(canvas.pixel));
    if !bounds.shrink(size).contains(at) {
        return;
    }
    let (own, opacity, turn) = (palette::rgb(mote.color), mote.opacity(), Rot2::from_angle(mote.turn));
    let lit = |amount: f32| faded(shade(own, amount), opacity);
    let velocity = vec2(mote.velocity[0], -mote.velocity[1]) * cell;
    match mote.kind {
        Particle::Sparks => {
            let tail = at - velocity * 0.055 - velocity.normalized() * size;
            let (hot, tip) = (lit(0.75 - mote.spent), at + velocity.normalized() * size);
            canvas.ribbon(&[(tail, 0.3 * size, faded(own, 0.1)), (at, 1.5 * size, hot), (tip, 0.0, hot)]);
        }
        Particle::Shards => {
            let facing = (1.7 * mote.turn).cos();
            let corners = [vec2(0.0, -1.3), vec2(0.7, 0.6), vec2(-0.55, 0.9)];
            let outline = corners.map(|it| turn * (it * vec2(0.35 + 0.65 * facing.abs(), 1.0)) * size);
            canvas.fan(at, outline, [lit(0.55), lit(0.3 * facing)]);
        }
        Particle::Pixels => {
            let dot = canvas.thickness(cell / 5.0);
            let dots = (2.0 * size * (1.2 - mote.spent) / dot).round().max(1.0);
            let corner = origin + ((at - origin) / dot).round() * dot;
            canvas.fill(Rect::from_min_size(corner, Vec2::splat(dots * dot)), own);
        }
        Particle::Confetti => {
            let facing = (1.3 * mote.turn).sin();
            let corners = [vec2(-1.0, -0.6), vec2(1.0, -0.6), vec2(1.0, 0.6), vec2(-1.0, 0.6)];
            let outline = corners.map(|it| turn * (it * vec2(1.0, facing.abs().max(0.2))) * size);
            canvas.fan(at, outline, [lit(0.2 * facing); 2]);
        }
        Particle::Embers => {
            let size = size * (1.2 - 0.7 * mote.spent);
            canvas.glow(at, 4.0 * size, faded(own, 0.55 * opacity));
            canvas.fan(at, [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].map(|it| it * size), [lit(0.9), lit(0.4)]);
        }
        Particle::Bubbles => {
            // It swells, and pops at the last.
            let radius = size * ((6.0 * mote.spent).min(1.0) + (8.0 * mote.spent - 7.0).max(0.0) * 0.6);
            canvas.ring(at, radius, 0.55 * radius, lit(0.25));
            canvas.glow(at - Vec2::splat(0.35 * radius), 0.4 * radius, faded(Color32::WHITE, opacity));
        }
        Particle::Stars => {
            let size = size * (PI * mote.spent.sqrt()).sin();
            let point = |nth: u8| {
                Vec2::angled(f32::from(nth) * FRAC_PI_4 + 0.1 * mote.turn)
                    * [1.25, 0.33][usize::from(nth % 2)]
            };
            canvas.glow(at, 1.3 * size, faded(own, 0.4 * opacity));
            canvas.fan(at, (0..8).map(|nth| point(nth) * size), [faded(Color32::WHITE, opacity), lit(0.1)]);
        }
        Particle::Petals => {
            let half = [(0.0, -1.1), (0.5, -0.4), (0.65, 0.35), (0.35, 1.0), (0.0, 0.7)];
            let outline = half.into_iter().chain(half[1..4].iter().rev().map(|&(x, y)| (-x, y)));
            let (turn, facing) = (Rot2::from_angle(0.4 * mote.turn), 0.45 + 0.55 * mote.turn.cos().abs());
            canvas.fan(at, outline.map(|(x, y)| turn * vec2(x * facing, y) * size), [lit(0.5), lit(0.0)]);
        }
        Particle::Snow => {
            for nth in [0.0, 1.0, 2.0] {
                let arm = Vec2::angled(nth * FRAC_PI_3 + 0.2 * mote.turn) * size;
                canvas.ribbon(&[at - arm, at + arm].map(|end| (end, 0.2 * size, lit(0.45))));
            }
        }
        Particle::Bolts => bolt(canvas, mote, at, velocity.normalized() * size, own),
        Particle::None => {}
    }
}

/// A forked line along `reach`, which takes a new path a few times in its life.
fn bolt(canvas: &mut Canvas, mote: &Mote, at: Pos2, reach: Vec2, color: Color32) {
    let dice = &mut Dice::new(mote.seed, (mote.spent * 4.0) as u32);
    let path = [-1.0, -0.6, -0.2, 0.2, 0.6, 1.0]
        .map(|along: f32| (at + reach * along + reach.rot90() * dice.between(-0.3, 0.3), 1.2 - along.abs()));
    for (width, color) in [(0.26, faded(color, 0.5)), (0.08, shade(color, 0.8))] {
        canvas.ribbon(
            &path.map(|(at, thick)| (at, width * thick * reach.length(), faded(color, mote.opacity()))),
        );
    }
}

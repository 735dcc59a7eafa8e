//! The ceremony at a game's end: a veil, rays, an emblem that lands, its title, and fireworks.

use std::f32::consts::TAU;

use eframe::egui::{Align2, Color32, Pos2, Rect, Vec2, pos2, vec2};
use stackwell_scene::{
    motion::{Calm, Ceremony, Dice, Firework, GOLD, Honour, Mote, Spray, ease_out, overshoot, part},
    theme::{Effect, Particle},
};

use super::{
    emblems::{self, BRIGHT, DEEP, NIGHT, PALE},
    light::faded,
    particles,
};
use crate::{
    canvas::Canvas,
    palette::{self, CLEAR},
};

pub(super) struct Staged {
    pub(super) ceremony: Ceremony,
    pub(super) board: Rect,
    /// Where its fireworks may burst.
    pub(super) sky: Rect,
    pub(super) calm: Calm,
}

pub(super) fn draw(canvas: &mut Canvas, Staged { ceremony, board, sky, calm }: &Staged) {
    let (honour, sky) = (ceremony.honour, if canvas.is_keyed { *board } else { *sky });
    let is_grand = honour == Honour::Master;
    // The highest honour takes the whole screen, and the others their well.
    let stage = if is_grand { sky } else { *board };
    let radius = match is_grand {
        true => (stage.width() * 0.23).min(stage.height() * 0.165),
        false => (stage.width() * 0.28).min(stage.height() * 0.15),
    };
    let centre = stage.lerp_inside(vec2(0.5, if is_grand { 0.44 } else { 0.36 }));
    let since = ceremony.age - honour.climax();
    // Without motion, everything is at once where it would come to rest.
    let posed = if calm.no_motion { honour.length() } else { since };

    canvas.fill(
        stage,
        faded(
            NIGHT,
            if is_grand || canvas.theme.palette.is_light() { 0.87 } else { 0.72 }
                * part(since, -0.7, 0.8).powi(2),
        ),
    );
    if is_grand && since < 0.0 && !calm.no_flashes && !calm.no_motion {
        gather(canvas, centre, radius, 1.0 + since / honour.climax());
    }
    if since >= 0.0 {
        let reach = if is_grand { 0.6 * stage.size().max_elem() } else { 0.5 * stage.width() };
        rays(canvas, centre, reach * ease_out(part(posed, 0.0, 0.6)), 0.25 * posed, stage);
        canvas.glow(centre, 2.0 * radius, faded(BRIGHT, 0.45));
    }
    if !calm.no_flashes {
        celebrate(canvas, ceremony, centre, radius, sky);
    }
    if since < if calm.no_motion { 0.0 } else { -0.18 } {
        return;
    }
    let (size, turn) = (radius * overshoot(part(posed, -0.18, 0.42)), 0.2 * posed);
    match honour {
        Honour::Finish => emblems::tick(canvas, centre, size, turn),
        Honour::Win => emblems::cup(canvas, centre, size * 1.15),
        Honour::Best => emblems::star(canvas, centre, size, -2.5 * (1.0 - ease_out(part(posed, -0.18, 0.8)))),
        Honour::Master => {
            emblems::laurel(canvas, centre, radius, part(posed, 0.3, 1.3));
            emblems::grade(canvas, centre, size, turn, &ceremony.detail);
            let lowered = overshoot(part(posed, 2.3, 0.7));
            if lowered > 0.05 {
                let foot = centre - vec2(0.0, radius * (1.75 - 0.5 * lowered));
                emblems::crown(canvas, foot, 0.62 * radius * lowered);
            }
        }
    }
    let under = centre + vec2(0.0, radius * if is_grand { 2.15 } else { 1.65 });
    let width = if is_grand { (6.0 * radius).min(stage.width() * 0.92) } else { stage.width() * 0.88 };
    let written = if is_grand { part(posed, 1.0, 1.1) } else { part(posed, 0.0, 0.25) };
    let title = title(canvas, &ceremony.title, under, 0.5 * radius, width, written);
    if !is_grand {
        let (at, opacity) = (title.center_bottom() + vec2(0.0, 0.3 * radius), part(posed, 0.25, 0.2));
        let size = 0.36 * radius / canvas.unit;
        canvas.letter(&ceremony.detail, size, width, at, Align2::CENTER_TOP, faded(Color32::WHITE, opacity));
    }
}

/// Streaks that are drawn in to where the emblem will land, when `done` is 1.
fn gather(canvas: &mut Canvas, centre: Pos2, radius: f32, done: f32) {
    for nth in 0..70 {
        let dice = &mut Dice::new(1, nth);
        let (heading, near) = (Vec2::from(dice.heading()), part(done, dice.between(0.15, 0.7), 0.3));
        if near > 0.0 && near < 1.0 {
            let at = |near: f32| canvas.area.clamp(centre + heading * radius * 5.0 * (1.0 - near * near));
            let path = [(at(0.8 * near), 0.0, CLEAR), (at(near), radius * 0.035, faded(PALE, 2.0 * near))];
            canvas.ribbon(&path);
        }
    }
    canvas.glow(centre, 2.2 * radius * done * done, faded(BRIGHT, done));
    canvas.glow(centre, radius * done.powi(3), PALE);
}

fn rays(canvas: &mut Canvas, centre: Pos2, reach: f32, turn: f32, within: Rect) {
    const RAYS: u8 = 14;
    for nth in 0..RAYS {
        let angle = turn + f32::from(nth) * TAU / f32::from(RAYS);
        let ends = [-0.1, 0.1].map(|half| centre + Vec2::angled(angle + half) * reach);
        let light = faded(BRIGHT, if nth % 2 == 0 { 0.5 } else { 0.28 });
        canvas.mesh(|mesh| {
            let first = mesh.vertices.len() as u32;
            mesh.colored_vertex(centre, light);
            for end in ends {
                let room = (within.max - centre).min(centre - within.min) * 1.15;
                let fit = (room / (end - centre).abs()).min_elem().min(1.0);
                mesh.colored_vertex(centre + (end - centre) * fit, CLEAR);
            }
            mesh.add_triangle(first, first + 1, first + 2);
        });
    }
}

/// The burst as the emblem lands, the fireworks, and for the highest honour a fall of gold.
fn celebrate(canvas: &mut Canvas, ceremony: &Ceremony, centre: Pos2, radius: f32, sky: Rect) {
    let (theme, is_grand) = (canvas.theme.clone(), ceremony.honour == Honour::Master);
    let gold = Effect { particle: Particle::Sparks, colours: GOLD.into(), strength: 1.3 };
    let effect = if is_grand { &gold } else { &theme.effects.win };
    if effect.strength <= 0.0 {
        return;
    }
    let colours = [theme.palette.accent, theme.palette.heading, theme.palette.green, theme.palette.warning];
    let (since, cell) = (ceremony.age - ceremony.honour.climax(), sky.size().min_elem() / 26.0);
    let landed = part(since, 0.0, 0.7);
    if landed > 0.0 && landed < 1.0 {
        canvas.ring(
            centre,
            radius * (1.0 + 2.6 * ease_out(landed)),
            radius * 0.22,
            faded(BRIGHT, 1.0 - landed),
        );
        canvas.glow(centre, 4.0 * radius, faded(BRIGHT, (1.0 - landed).powi(3)));
    }
    let spray = Spray { effect, seed: 99, age: 0.7 * since, count: 70.0, scale: 1.2 };
    spray.scatter([0.0; 2], 22.0, &colours, &mut |mote| particles::draw(canvas, &mote, centre, cell, sky));
    for Firework { at, age, seed } in ceremony.fireworks() {
        let (at, own) = (sky.lerp_inside(at), [colours[seed as usize % colours.len()], GOLD[0]]);
        let color = palette::rgb(
            effect.colours.get(seed as usize % effect.colours.len().max(1)).map_or(own[0], |it| *it),
        );
        if age < 0.0 {
            let height = |age: f32| {
                pos2(at.x, at.y + (sky.bottom() - at.y) * (age / Firework::CLIMB).powi(2).min(1.0))
            };
            canvas.ribbon(&[(height(age - 0.07), 0.0, CLEAR), (height(age), cell * 0.14, color)]);
            continue;
        }
        canvas.glow(at, 5.0 * cell, faded(color, 0.5 * (1.0 - part(age, 0.0, 0.5))));
        let mut burst = |effect, age, count| {
            let show = &mut |mote| particles::draw(canvas, &mote, at, cell, sky);
            Spray { effect, seed, age, count, scale: 1.0 }.scatter([0.0; 2], 13.0, &own, show);
        };
        // A shell is a ball of sparks with the theme's own particles in it, unless those are pixels.
        let sparks = Effect { colours: vec![[color.r(), color.g(), color.b()]], ..gold.clone() };
        if !matches!(effect.particle, Particle::Pixels | Particle::Sparks | Particle::None) {
            burst(&sparks, 0.6 * age, 30.0);
        }
        burst(effect, age * if effect.particle == Particle::Sparks { 0.6 } else { 1.0 }, 44.0);
    }
    for seed in (0..90).filter(|_| is_grand) {
        let dice = &mut Dice::new(5, seed);
        let fallen = (since - dice.between(0.3, 5.0)) * dice.between(0.16, 0.3);
        let across = dice.roll() + 0.012 * (20.0 * fallen + dice.between(0.0, TAU)).sin();
        let (color, turn) = (GOLD[seed as usize % GOLD.len()], dice.between(4.0, 9.0) * since);
        let leaf = Mote {
            kind: Particle::Confetti,
            at: [0.0; 2],
            velocity: [0.0; 2],
            size: 0.24,
            turn,
            color,
            spent: 0.0,
            seed,
        };
        particles::draw(canvas, &leaf, sky.lerp_inside(vec2(across, fallen)), cell, sky);
    }
}

/// Gold capitals on a dark band, of which this much has been `written`. Returns where they all go.
fn title(canvas: &mut Canvas, text: &str, at: Pos2, height: f32, width: f32, written: f32) -> Rect {
    let size = height / canvas.unit;
    let whole = canvas.measure(|canvas| canvas.letter(text, size, width, at, Align2::CENTER_CENTER, PALE));
    let band = Rect::from_center_size(at, vec2(1.08 * width * ease_out(written), 1.7 * whole.height()));
    let line = canvas.thickness(whole.height() / 22.0);
    for (strip, color) in [
        (band, NIGHT),
        (band.with_max_y(band.top() + line), BRIGHT),
        (band.with_min_y(band.bottom() - line), BRIGHT),
    ] {
        canvas.across(strip.with_max_x(at.x), CLEAR, color);
        canvas.across(strip.with_min_x(at.x), color, CLEAR);
    }
    let shown: String = text.chars().take((written * text.chars().count() as f32).ceil() as usize).collect();
    for (drop, color) in [(0.07, DEEP), (0.0, PALE)].into_iter().filter(|_| !shown.is_empty()) {
        let at = whole.left_center() + vec2(0.0, drop * whole.height());
        canvas.letter(&shown, whole.height() / canvas.unit, f32::MAX, at, Align2::LEFT_CENTER, color);
    }
    band
}

//! What is behind everything: the theme's picture and scenery.

mod brush;
mod drift;
mod land;
mod logo;
mod machines;
mod sky;

use std::{sync::Arc, time::Duration};

use eframe::egui::{Color32, ColorImage, Mesh, Rect, Shape, TextureHandle, TextureOptions, Vec2, pos2, vec2};
use stackwell_scene::{
    Heading, Scene, Theme,
    theme::{Image, Scenery, mix},
};

use self::brush::Brush;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use self::logo::icon;
pub(crate) use self::logo::logo;
use crate::{canvas::Canvas, mesh::strip, palette};

/// The time between pictures, where only the scenery moves.
const BETWEEN_PICTURES: Duration = Duration::from_millis(33);
/// Seconds in which one stage's colours turn into the next's, and one theme's scenery into another's.
const STAGE_CHANGE: f32 = 1.5;
const THEME_CHANGE: f32 = 0.35;
/// The scenery's time at first. By then all that drifts is well spread.
const START: f32 = 100.0;

/// The scenery's own time, and the changes that are under way in it.
pub(crate) struct Backdrop {
    shown: Option<Shown>,
    /// What `shown` is taking the place of, and how much of that is left, from 1 to 0.
    fading: Option<(Shown, f32)>,
    /// Seconds, which pass only while the scenery moves.
    time: f32,
    clock: Duration,
    texture: Option<(Arc<Image>, TextureHandle)>,
}

struct Shown {
    theme: Arc<Theme>,
    stage: usize,
}

impl Default for Backdrop {
    fn default() -> Self {
        Self { shown: None, fading: None, time: START, clock: Duration::ZERO, texture: None }
    }
}

impl Backdrop {
    /// Brings the scenery up to the time of `scene`, and returns how soon it needs another picture.
    pub(crate) fn advance(&mut self, scene: &Scene, has_focus: bool) -> Option<Duration> {
        let moves = scene.background_moves && scene.key_colour.is_none() && has_focus;
        // After a rest it goes on from where it was.
        let passed = scene.clock.saturating_sub(self.clock).min(3 * BETWEEN_PICTURES).as_secs_f32();
        self.clock = scene.clock;
        let (background, reached) =
            (&scene.theme.background, scene.setting.as_ref().map_or(0, |it| it.stage));
        let now = Shown { theme: scene.theme.clone(), stage: background.stage_at(reached) };
        if let Some((old, left)) = &mut self.fading {
            *left -= passed / if Arc::ptr_eq(&old.theme, &now.theme) { STAGE_CHANGE } else { THEME_CHANGE };
        }
        let differs = |old: &Shown| old.stage != now.stage || old.theme.background != now.theme.background;
        if let Some(old) = self.shown.take().filter(differs) {
            self.fading = Some((old, 1.0));
        }
        self.shown = Some(now);
        self.fading.take_if(|&mut (_, left)| left <= 0.0 || !moves);
        if moves {
            // It wraps after some hours, before a float would be too coarse for smooth motion.
            self.time = (self.time + passed * background.speed_at(reached)) % 30_000.0;
        }
        (moves && (background.moves() || self.fading.is_some())).then_some(BETWEEN_PICTURES)
    }

    pub(crate) fn draw(&mut self, canvas: &Canvas, scene: &Scene) {
        if let Some(colour) = scene.key_colour {
            canvas.painter.rect_filled(canvas.area, 0.0, palette::rgb(colour));
            return;
        }
        let Some(Shown { theme, stage }) = &self.shown else { return };
        let mut mesh = Mesh::default();
        match &theme.background.picture.as_ref().and_then(|picture| picture.image.clone()) {
            Some(image) => picture(canvas, image, &mut self.texture),
            None => mesh.add_colored_rect(canvas.area, canvas.palette.background),
        }
        let mut paint =
            |theme, stages, opacity| scenery(&mut mesh, canvas, theme, stages, self.time, opacity);
        match &self.fading {
            Some((old, left)) if Arc::ptr_eq(&old.theme, theme) => {
                paint(theme, (*stage, old.stage, *left), 1.0)
            }
            Some((old, left)) => {
                paint(theme, (*stage, 0, 0.0), 1.0);
                paint(&old.theme, (old.stage, 0, 0.0), left * left);
            }
            None => paint(theme, (*stage, 0, 0.0), 1.0),
        }
        veil(&mut mesh, canvas, scene.heading != Heading::None);
        canvas.painter.with_clip_rect(canvas.area).add(Shape::mesh(mesh));
    }
}

/// Draws the scenery of one stage, at rest, with nothing under it.
#[cfg(not(target_arch = "wasm32"))]
pub(crate) fn still(canvas: &Canvas, reached: u32) {
    let (mut mesh, theme) = (Mesh::default(), &canvas.theme);
    scenery(&mut mesh, canvas, theme, (theme.background.stage_at(reached), 0, 0.0), START, 1.0);
    veil(&mut mesh, canvas, false);
    canvas.painter.add(Shape::mesh(mesh));
}

/// Draws the first stage's scenery at rest among the canvas's shapes, as the back of a small picture.
pub(crate) fn swatch(canvas: &mut Canvas) {
    let mut mesh = Mesh::default();
    mesh.add_colored_rect(canvas.area, canvas.palette.background);
    scenery(&mut mesh, canvas, &canvas.theme, (0, 0, 0.0), START, 1.0);
    canvas.clipped(canvas.area, |canvas| canvas.add(mesh));
}

/// The part of an image that fills a room of this `size`, in parts of the image's own size.
pub(crate) fn crop(image: &Image, size: Vec2) -> Rect {
    let share = size / vec2(image.size[0] as f32, image.size[1] as f32);
    Rect::from_center_size(pos2(0.5, 0.5), share / share.max_elem().max(f32::EPSILON))
}

fn picture(canvas: &Canvas, image: &Arc<Image>, kept: &mut Option<(Arc<Image>, TextureHandle)>) {
    kept.take_if(|(old, _)| !Arc::ptr_eq(old, image));
    let (_, texture) = kept.get_or_insert_with(|| {
        let pixels = ColorImage::from_rgba_unmultiplied(image.size, &image.rgba);
        (image.clone(), canvas.painter.ctx().load_texture("picture", pixels, TextureOptions::LINEAR))
    });
    let (area, plain) = (canvas.area, canvas.palette.background);
    canvas.painter.rect_filled(area, 0.0, plain);
    let light = Color32::WHITE.gamma_multiply(1.0 - canvas.theme.background.dim);
    canvas.painter.image(texture.id(), area, crop(image, area.size()), light);
}

/// Quietens the scenery where words stand straight on it: under the wells, and behind a heading.
fn veil(mesh: &mut Mesh, canvas: &Canvas, has_heading: bool) {
    const ACROSS: [(f32, f32); 4] = [(0.0, 0.0), (0.32, 1.0), (0.68, 1.0), (1.0, 0.0)];
    let area = canvas.area;
    for (edge, inward, depth) in [(area.bottom(), -1.0, 0.6), (area.top(), 1.0, 0.4 * f32::from(has_heading))]
    {
        let rows = [(0.0, 1.0), (70.0, 0.9), (120.0, 0.32), (190.0, 0.0)].map(|(far, strength)| {
            ACROSS.map(|(x, share)| {
                let place = pos2(area.left() + x * area.width(), edge + inward * far * canvas.unit);
                (place, canvas.palette.background.gamma_multiply(depth * strength * share))
            })
        });
        strip(mesh, rows);
    }
}

/// Adds the layers of `stage`, with `left` still to go of the change from the stage `before`.
fn scenery(
    mesh: &mut Mesh,
    canvas: &Canvas,
    theme: &Theme,
    (stage, before, left): (usize, usize, f32),
    time: f32,
    opacity: f32,
) {
    let background = &theme.background;
    for layer in &background.layers {
        let [now, then] = [stage, before].map(|stage| f32::from(layer.shows_in(stage)));
        let opacity = opacity * layer.opacity * (now + (then - now) * left);
        if opacity <= 0.0 {
            continue;
        }
        let ink = |ink| {
            let [now, then] =
                [stage, before].map(|at| background.colour(ink, at).unwrap_or(theme.palette.wall));
            palette::rgb(mix(now, then, left)).gamma_multiply(opacity)
        };
        let brush = &mut Brush::new(mesh, canvas, layer, layer.colours.iter().map(ink).collect(), time);
        match layer.kind {
            Scenery::Sky => sky::sky(brush),
            Scenery::Glow => sky::glow(brush),
            Scenery::Sun => sky::sun(brush),
            Scenery::Moon => sky::moon(brush),
            Scenery::Stars => sky::stars(brush),
            Scenery::Clouds => sky::clouds(brush),
            Scenery::Aurora => sky::aurora(brush),
            Scenery::Rays => sky::rays(brush),
            Scenery::Shafts => sky::shafts(brush),
            Scenery::Vignette => sky::vignette(brush),
            Scenery::Hills => land::hills(brush),
            Scenery::Mountains => land::mountains(brush),
            Scenery::Waves => land::waves(brush),
            Scenery::City => land::city(brush),
            Scenery::Pines => land::pines(brush),
            Scenery::Kelp => land::kelp(brush),
            Scenery::Floor => machines::floor(brush),
            Scenery::Paper => machines::paper(brush),
            Scenery::Tunnel => machines::tunnel(brush),
            Scenery::Gear => machines::gear(brush),
            Scenery::Dial => machines::dial(brush),
            Scenery::Pieces => drift::pieces(brush),
            Scenery::Embers => drift::embers(brush),
            Scenery::Bubbles => drift::bubbles(brush),
            Scenery::Snow => drift::snow(brush),
            Scenery::Petals => drift::petals(brush),
            Scenery::Fish => drift::fish(brush),
            Scenery::Birds => drift::birds(brush),
        }
    }
}

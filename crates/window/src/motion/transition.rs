//! One screen moving into the next. Only the picture waits: the new screen has the keys and the pointer at once.

use std::time::Duration;

use eframe::{
    egui::{Rect, Shape, Vec2, vec2},
    emath::TSTransform,
    epaint::shape_transform::adjust_colors,
};
use stackwell_scene::{
    Heading, Scene, Scroll,
    motion::{Dice, ease_out, part},
    theme::Transition,
};

use super::light::faded;
use crate::{canvas::Canvas, palette::shade};

const LENGTH: Duration = Duration::from_millis(260);
const DIALOG_LENGTH: Duration = Duration::from_millis(140);
/// How far a screen slides, in the canvas's units.
const SLIDE: f32 = 70.0;

/// Each with the area in which it shows.
type Shapes = Vec<(Rect, Shape)>;

/// Follows the screens as they come, and remembers the one that is leaving.
#[derive(Default)]
pub(crate) struct Transitions {
    /// How many screens were open in the last picture.
    depth: Option<usize>,
    leaving: Option<Leaving>,
    /// When the dialog opened, while it is still opening.
    dialog: Option<Duration>,
}

struct Leaving {
    scene: Scene,
    scroll: Scroll,
    since: Duration,
    /// 1 going into a screen, and -1 coming back.
    way: f32,
}

impl Transitions {
    /// Takes the scene that `new` replaces. `depth` is how many screens are now open.
    pub(crate) fn follow(&mut self, old: Scene, scroll: &Scroll, new: &Scene, depth: usize, moves: bool) {
        let (now, before) = (new.clock, self.depth.replace(depth));
        self.leaving.take_if(|it| now.saturating_sub(it.since) >= LENGTH);
        self.dialog.take_if(|since| now.saturating_sub(*since) >= DIALOG_LENGTH);
        let is_titled = |scene: &Scene| scene.heading != Heading::None;
        if !moves || new.theme.transition == Transition::None || new.key_colour.is_some() {
            (self.leaving, self.dialog) = (None, None);
        } else if let Some(before) = before.filter(|&it| it != depth || is_titled(&old) != is_titled(new)) {
            // A question opens over the screen that asks it, and closes without one.
            let is_question = old.body == new.body && old.heading == new.heading;
            let way = if depth < before { -1.0 } else { 1.0 };
            self.dialog = (is_question && new.dialog.is_some()).then_some(now);
            self.leaving = (!is_question).then(|| Leaving {
                scene: old,
                scroll: Scroll { body: scroll.body, ..Scroll::default() },
                since: now,
                way,
            });
        } else if new.dialog.is_some() && old.dialog.is_none() {
            self.dialog = Some(now);
        }
    }

    /// Moves the screen that has just been drawn on `canvas`, and adds the one that is leaving.
    pub(crate) fn draw(&mut self, canvas: &mut Canvas) {
        let (now, area) = (canvas.clock, canvas.area);
        if self.leaving.is_some() || self.dialog.is_some() {
            canvas.painter.ctx().request_repaint();
        }
        if let Some((since, first)) = self.dialog.zip(canvas.stage.under_dialog) {
            let done = ease_out(now.saturating_sub(since).div_duration_f32(DIALOG_LENGTH).min(1.0));
            let shapes = canvas.take_from(first);
            put(canvas, shapes, zoomed(area, 0.94 + 0.06 * done), 0.3 + 0.7 * done);
        }
        let Some(Leaving { scene, scroll, since, way }) = &mut self.leaving else { return };
        let done = now.saturating_sub(*since).div_duration_f32(LENGTH).min(1.0);
        let new = canvas.take_from(0);
        let mut before = canvas.like(scene);
        crate::scene::draw(&mut before, scene, scroll);
        let old = before.take_from(0);
        let (eased, still) = (ease_out(done), TSTransform::IDENTITY);
        let slid = |by: f32| TSTransform::from_translation(vec2(*way * by * SLIDE * canvas.unit, 0.0));
        let [from, to] = match canvas.theme.transition {
            Transition::Slide => [slid(-eased), slid(1.0 - eased)],
            Transition::Zoom => [eased, eased - 1.0].map(|by| zoomed(area, 1.0 + 0.14 * *way * by)),
            Transition::Fade | Transition::None => [still; 2],
            Transition::Wipe => return wipe(canvas, [old, new], *way, done),
            Transition::Blocks => return blocks(canvas, [old, new], *way, done),
        };
        put(canvas, old, from, 1.0 - part(done, 0.0, 0.4));
        put(canvas, new, to, ease_out(part(done, 0.1, 0.9)));
    }
}

fn zoomed(area: Rect, factor: f32) -> TSTransform {
    TSTransform::new(area.center().to_vec2() * (1.0 - factor), factor)
}

fn put(canvas: &mut Canvas, shapes: Shapes, transform: TSTransform, opacity: f32) {
    for (view, mut shape) in shapes.into_iter().filter(|_| opacity > 0.0) {
        shape.transform(transform);
        match &mut shape {
            Shape::Text(text) => text.opacity_factor *= opacity,
            shape => adjust_colors(shape, move |color| *color = faded(*color, opacity)),
        }
        canvas.add_within((transform * view).intersect(canvas.area), shape);
    }
    canvas.cut();
}

/// Draws each screen in its own part of the canvas.
fn apart(canvas: &mut Canvas, parts: [(Rect, Shapes); 2]) {
    for (area, shapes) in parts {
        shapes.into_iter().for_each(|(view, shape)| canvas.add_within(view.intersect(area), shape));
    }
    canvas.cut();
}

/// A bright edge crosses the screen, with the new one behind it.
fn wipe(canvas: &mut Canvas, [old, new]: [Shapes; 2], way: f32, done: f32) {
    let area = canvas.area;
    let edge = area.center().x + way * area.width() * (done * (2.0 - done) - 0.5);
    let (left, right) = area.split_left_right_at_x(edge);
    apart(canvas, if way > 0.0 { [(right, old), (left, new)] } else { [(left, old), (right, new)] });
    let light = faded(canvas.palette.accent, 2.0 - 2.0 * done);
    for (width, color) in [(90.0, faded(light, 0.35)), (6.0, light)] {
        let (clear, far) = (faded(color, 0.0), edge - way * width * canvas.unit);
        let wake = area.with_min_x(far.min(edge)).with_max_x(far.max(edge)).intersect(area);
        if way > 0.0 { canvas.across(wake, clear, color) } else { canvas.across(wake, color, clear) }
    }
}

/// A ragged band of blocks falls down the screen, or climbs it on the way back.
fn blocks(canvas: &mut Canvas, [old, new]: [Shapes; 2], way: f32, done: f32) {
    const BAND: f32 = 3.0;
    let area = canvas.area;
    let side = canvas.thickness(area.size().max_elem() / 24.0);
    let edge = area.center().y + way * (area.height() + 2.0 * BAND * side) * (done - 0.5);
    let (top, bottom) = area.split_top_bottom_at_y(area.y_range().clamp(edge));
    apart(canvas, if way > 0.0 { [(bottom, old), (top, new)] } else { [(top, old), (bottom, new)] });
    let count = (area.size() / side).ceil();
    for (x, y) in (0..count.x as u32).flat_map(|x| (0..count.y as u32).map(move |y| (x, y))) {
        let square = Rect::from_min_size(area.min + vec2(x as f32, y as f32) * side, Vec2::splat(side));
        let dice = &mut Dice::new(x, y);
        if (square.center().y - edge).abs() < side * dice.between(1.0, BAND) {
            let inks =
                [canvas.palette.accent, canvas.palette.heading, canvas.palette.green, canvas.palette.wall];
            let color = canvas.palette.panel.lerp_to_gamma(*dice.pick(&inks).unwrap_or(&inks[0]), 0.55);
            canvas.down(square.intersect(area), shade(color, -0.25), shade(color, -0.25));
            canvas.down(square.shrink(side / 10.0).intersect(area), color, color);
        }
    }
}

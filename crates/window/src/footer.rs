//! The hints along the bottom. Under a finger they are buttons, and none that can be pressed is ever left out.

use eframe::egui::{Align2, Pos2, Rect, pos2, vec2};
use stackwell_scene::{Hint, layout};

use crate::{canvas::Canvas, events::Target, hint, menu};

// Lengths are in the canvas's units.
const LINE: f32 = 26.0;
const GAP: f32 = 22.0;

/// The size of a button's words, which is legible even beside a small well.
fn button_text(canvas: &Canvas) -> f32 {
    (14.0 / canvas.unit).max(16.0)
}

fn is_button(canvas: &Canvas, hint: &Hint) -> bool {
    canvas.by_finger && hint.nav.is_some()
}

fn gap(canvas: &Canvas) -> f32 {
    canvas.unit * if canvas.by_finger { 6.0 } else { GAP }
}

/// Each line's hints, with their widths. With `one_line`, hints that name keys are left out sooner than wrapped.
pub(crate) struct Footer<'a>(Vec<Vec<(&'a Hint, f32)>>);

impl<'a> Footer<'a> {
    pub(crate) fn new(canvas: &mut Canvas, hints: &'a [Hint], one_line: bool) -> Self {
        let (gap, room) = (gap(canvas), canvas.area.width() - 16.0 * canvas.unit);
        let measure = |each: &'a Hint| match is_button(canvas, each) {
            true => (
                each,
                (canvas.text_width(&each.label, button_text(canvas)) + 26.0 * canvas.unit)
                    .max(1.6 * menu::FINGER),
            ),
            false => (each, canvas.measure(|canvas| hint::draw(canvas, each, Pos2::ZERO, room))),
        };
        let measured: Vec<_> = hints.iter().map(measure).collect();
        let mut lines = layout::wrap(&measured, room, gap, |&(_, width)| width);
        // The arrows need no telling, so they earn no line of their own.
        let names_arrows = |(hint, _): &(&Hint, f32)| hint.nav.is_none() && hint.keys.len() > 1;
        if lines.len() > 1 && lines.last().is_some_and(|line| line.iter().all(names_arrows)) {
            lines.pop();
        }
        lines.truncate(if one_line && !canvas.by_finger { 1 } else { lines.len() });
        Self(lines.into_iter().map(<[_]>::to_vec).collect())
    }

    fn line_height(canvas: &Canvas, line: &[(&Hint, f32)]) -> f32 {
        let has_button = line.iter().any(|(hint, _)| is_button(canvas, hint));
        if has_button { menu::touchable(canvas, LINE) + 4.0 } else { LINE * canvas.unit }
    }

    pub(crate) fn height(&self, canvas: &Canvas) -> f32 {
        self.0.iter().map(|line| Self::line_height(canvas, line)).sum()
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let (gap, mut top) = (gap(canvas), area.center().y - self.height(canvas) / 2.0);
        for line in &self.0 {
            let height = Self::line_height(canvas, line);
            let mut x = area.center().x - line.iter().fold(-gap, |sum, (_, width)| sum + width + gap) / 2.0;
            for &(each, width) in line {
                let place = Rect::from_min_size(pos2(x, top), vec2(width, height));
                if is_button(canvas, each) {
                    let colours = canvas.palette;
                    canvas.plate(
                        place.shrink2(vec2(0.0, 4.0)),
                        colours.panel.lerp_to_gamma(colours.border, 0.5),
                        colours.wall,
                    );
                    canvas.text(
                        &each.label,
                        button_text(canvas),
                        width,
                        place.center(),
                        Align2::CENTER_CENTER,
                        colours.text,
                    );
                } else {
                    hint::draw(canvas, each, place.left_center(), width + 1.0);
                }
                each.nav
                    .into_iter()
                    .for_each(|nav| canvas.target(place.expand2(vec2(gap / 2.0, 0.0)), Target::Nav(nav)));
                x += width + gap;
            }
            top += height;
        }
    }
}

//! Smooth shapes inside one cell. Points are in cells from its centre, with y down.

use std::f32::consts::{FRAC_PI_2, TAU};

use eframe::egui::{Color32, Pos2, Rangef, Rect, Vec2, pos2, vec2};

use crate::canvas::Canvas;

pub(super) struct Pen<'a> {
    pub(super) canvas: &'a mut Canvas,
    pub(super) cell: Rect,
    /// Whatever is above or below these heights is flattened onto them.
    pub(super) between: Rangef,
}

impl Pen<'_> {
    /// The cell's side, in pixels.
    pub(super) fn pixels(&self) -> f32 {
        self.cell.width() / self.canvas.pixel
    }

    fn place(&self, point: Vec2) -> Pos2 {
        self.cell.center() + point * self.cell.width()
    }

    pub(super) fn fill(&mut self, outline: &[Vec2], color: Color32) {
        self.shade(outline, |_| color);
    }

    /// Fills a clockwise outline, all of which can be seen from its middle. Its edge fades over one pixel.
    pub(super) fn shade(&mut self, outline: &[Vec2], color: impl Fn(Vec2) -> Color32) {
        let (count, between, half_pixel) = (outline.len(), self.between, self.canvas.pixel / 2.0);
        let middle = outline.iter().fold(Vec2::ZERO, |sum, &point| sum + point) / count as f32;
        let (centre, side) = (self.cell.center(), self.cell.width());
        // `normalized` is several times slower, and every block of a well comes here.
        let unit = |it: Vec2| it / it.length_sq().sqrt().max(f32::MIN_POSITIVE);
        self.canvas.mesh(|mesh| {
            let mut add = |at: Pos2, color| mesh.colored_vertex(pos2(at.x, between.clamp(at.y)), color);
            add(centre + middle * side, color(middle));
            let mut before = unit(outline[0] - outline[count - 1]);
            for (index, &point) in outline.iter().enumerate() {
                let after = unit(outline[(index + 1) % count] - point);
                let (at, outward) = (centre + point * side, unit(before + after).rot90() * half_pixel);
                add(at - outward, color(point));
                add(at + outward, Color32::TRANSPARENT);
                before = after;
            }
            let middle = (mesh.vertices.len() - 2 * count - 1) as u32;
            for index in 0..count {
                let [this, next] = [index, (index + 1) % count].map(|it| middle + 1 + 2 * it as u32);
                mesh.indices.extend([middle, this, next, this, this + 1, next, next, this + 1, next + 1]);
            }
        });
    }

    pub(super) fn oval(&mut self, centre: Vec2, radii: Vec2, color: Color32) {
        let points = (radii.max_elem() * self.pixels() * 1.2).clamp(8.0, 28.0) as usize;
        self.fill(
            &ring(points, |_| 1.0).into_iter().map(|it| centre + it * radii).collect::<Vec<_>>(),
            color,
        );
    }

    pub(super) fn disc(&mut self, centre: Vec2, radius: f32, color: Color32) {
        self.oval(centre, Vec2::splat(radius), color);
    }

    pub(super) fn line(&mut self, from: Vec2, to: Vec2, width: f32, color: Color32) {
        let side = (to - from).normalized().rot90() * width / 2.0;
        self.fill(&[from + side, to + side, to - side, from - side], color);
    }

    /// A rectangle on whole pixels, so that it meets its like in the next cell with no seam.
    pub(super) fn bar(&mut self, from: Vec2, to: Vec2, color: Color32) {
        let [from, to] = [from, to].map(|it| self.place(it)).map(|at| pos2(at.x, self.between.clamp(at.y)));
        self.canvas.fill(Rect::from_two_pos(from, to), color);
    }
}

/// Points round the centre, clockwise from the top, each at its own distance.
pub(super) fn ring(points: usize, radius: impl Fn(usize) -> f32) -> Vec<Vec2> {
    (0..points).map(|nth| Vec2::angled(TAU * nth as f32 / points as f32 - FRAC_PI_2) * radius(nth)).collect()
}

/// A rectangle with a radius for each corner, clockwise from the top left.
pub(super) fn rounded(min: Vec2, max: Vec2, radii: [f32; 4]) -> Vec<Vec2> {
    let corners = [min, vec2(max.x, min.y), max, vec2(min.x, max.y)];
    let mut outline = Vec::new();
    for ((corner, radius), quarter) in corners.into_iter().zip(radii).zip([2.0, 3.0, 0.0, 1.0]) {
        let centre = corner - Vec2::angled((quarter + 0.5) * FRAC_PI_2) * radius * std::f32::consts::SQRT_2;
        let steps = (radius * 16.0).ceil() as u8;
        let angle = |step| (quarter + f32::from(step) / f32::from(steps.max(1))) * FRAC_PI_2;
        outline.extend((0..=steps).map(|step| centre + Vec2::angled(angle(step)) * radius));
    }
    outline
}

/// `outline`, this many times its size and moved to `centre`.
pub(super) fn placed(outline: &[Vec2], centre: Vec2, size: f32) -> Vec<Vec2> {
    outline.iter().map(|&point| centre + point * size).collect()
}

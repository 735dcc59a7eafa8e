//! What a layer of scenery is painted with. Edges fade over one pixel, or in a layer of `pixels` are stepped.

use std::f32::consts::TAU;

use eframe::egui::{Color32, Mesh, Pos2, Rect, Vec2, pos2, vec2};
use stackwell_scene::theme::Layer;

use crate::{
    canvas::{Canvas, corners},
    mesh::strip,
    palette::CLEAR,
};

/// How many of the large dots there are to a span.
const DOTS: f32 = 130.0;

pub(super) struct Brush<'a> {
    mesh: &'a mut Mesh,
    layer: &'a Layer,
    inks: Vec<Color32>,
    pub(super) area: Rect,
    /// The layer's place.
    pub(super) at: Pos2,
    /// The window's height, or less in a narrow one.
    pub(super) span: f32,
    /// The span, times the layer's size.
    pub(super) size: f32,
    /// Seconds, times the layer's speed.
    pub(super) time: f32,
    /// 1, or -1 in a layer that runs backward.
    pub(super) heading: f32,
    pub(super) pixel: f32,
    /// The side of a large dot, in a layer that is made of them.
    pub(super) dot: Option<f32>,
}

impl<'a> Brush<'a> {
    pub(super) fn new(
        mesh: &'a mut Mesh,
        canvas: &Canvas,
        layer: &'a Layer,
        inks: Vec<Color32>,
        time: f32,
    ) -> Self {
        let area = canvas.area;
        // The lower bound keeps down the number of things that a very wide window takes.
        let span = area.height().min(area.width() * 1.25).max(area.width() / 4.0).max(1.0);
        Self {
            mesh,
            layer,
            inks,
            area,
            at: area.lerp_inside(vec2(layer.x, 1.0 - layer.y)),
            span,
            size: span * layer.size,
            time: time * layer.speed,
            heading: layer.speed.signum(),
            pixel: canvas.pixel,
            dot: layer.pixels.then(|| canvas.thickness(span / DOTS)),
        }
    }

    /// The layer's `nth` colour, or its last.
    pub(super) fn ink(&self, nth: usize) -> Color32 {
        self.extra_ink(nth).or(self.inks.last().copied()).unwrap_or(CLEAR)
    }

    pub(super) fn extra_ink(&self, nth: usize) -> Option<Color32> {
        self.inks.get(nth).copied()
    }

    /// The layer's colours in turn.
    pub(super) fn any_ink(&self, nth: i32) -> Color32 {
        self.ink(nth.unsigned_abs() as usize % self.inks.len().max(1))
    }

    /// The colour that is `along` the way from the layer's first to its last.
    pub(super) fn blend(&self, along: f32) -> Color32 {
        let place = along.clamp(0.0, 1.0) * self.inks.len().saturating_sub(1) as f32;
        self.ink(place as usize).lerp_to_gamma(self.ink(place as usize + 1), place.fract())
    }

    pub(super) fn count(&self, usual: u16) -> i32 {
        self.layer.count.unwrap_or(usual).into()
    }

    /// A number from 0 to 1, which is always the same for the `nth` thing's `aspect`.
    pub(super) fn chance(&self, nth: i32, aspect: u32) -> f32 {
        let mut bits = (nth as u32).wrapping_mul(0x9e37_79b1) ^ (aspect << 16 | u32::from(self.layer.seed));
        for factor in [0x7feb_352d_u32, 0x846c_a68b] {
            bits = (bits ^ bits >> 16).wrapping_mul(factor);
        }
        ((bits ^ bits >> 15) >> 8) as f32 / (1 << 24) as f32
    }

    /// A curve that wanders between 0 and 1, and turns about once for each 1 of `along`.
    pub(super) fn wander(&self, along: f32, aspect: u32) -> f32 {
        let (whole, part) = (along.floor(), along - along.floor());
        let [from, to] = [0, 1].map(|next| self.chance(whole as i32 + next, aspect));
        from + (to - from) * part * part * (3.0 - 2.0 * part)
    }

    /// From 0 in the middle, where the wells are, to 1 at either side.
    pub(super) fn outward(&self, x: f32) -> f32 {
        ((x - self.area.center().x).abs() * 2.0 / self.area.width().max(1.0)).min(1.0)
    }

    /// `length` in whole dots or pixels.
    pub(super) fn snap(&self, length: f32) -> f32 {
        let step = self.dot.unwrap_or(self.pixel);
        (length / step).round() * step
    }

    /// Joins each row of points to the next, as a ribbon.
    pub(super) fn ribbon<const N: usize>(&mut self, rows: impl IntoIterator<Item = [(Pos2, Color32); N]>) {
        strip(self.mesh, rows);
    }

    /// An upright box with hard edges, shaded from top to bottom.
    pub(super) fn block(&mut self, area: Rect, top: Color32, bottom: Color32) {
        let [a, b, c, d] = corners(area).map(|at| pos2(self.snap(at.x), self.snap(at.y)));
        self.ribbon([[(a, top), (b, top)], [(d, bottom), (c, bottom)]]);
    }

    /// Fills a clockwise outline that bulges everywhere, or nearly.
    pub(super) fn fill(&mut self, outline: &[Pos2], colour: impl Fn(Pos2) -> Color32) {
        let count = outline.len();
        let middle = (outline.iter().fold(Vec2::ZERO, |sum, at| sum + at.to_vec2()) / count as f32).to_pos2();
        if let Some(dot) = self.dot {
            return self.fill_with_dots(outline, dot, colour);
        }
        let first = self.mesh.vertices.len() as u32;
        let half = self.pixel / 2.0;
        self.ribbon((0..=count).map(|nth| {
            let [before, at, after] = [count - 1, 0, 1].map(|by| outline[(nth + by) % count]);
            let outward =
                ((at - before).normalized() + (after - at).normalized()).normalized().rot90() * half;
            [(at - outward, colour(at)), (at + outward, CLEAR)]
        }));
        let hub = self.mesh.vertices.len() as u32;
        self.mesh.colored_vertex(middle, colour(middle));
        (0..count as u32).for_each(|nth| self.mesh.add_triangle(hub, first + 2 * nth, first + 2 * nth + 2));
    }

    fn fill_with_dots(&mut self, outline: &[Pos2], dot: f32, colour: impl Fn(Pos2) -> Color32) {
        let bounds = Rect::from_points(outline).intersect(self.area);
        for row in (bounds.top() / dot).round() as i32..(bounds.bottom() / dot).round() as i32 {
            let y = (row as f32 + 0.5) * dot;
            let edges = outline.iter().zip(outline.iter().cycle().skip(1));
            let crossings = edges.filter(|(from, to)| (from.y <= y) != (to.y <= y));
            let places =
                crossings.map(|(from, to)| from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y));
            let (left, right) =
                places.fold((f32::MAX, f32::MIN), |(left, right), x| (left.min(x), right.max(x)));
            if left < right {
                let colour = colour(pos2(left.midpoint(right), y));
                self.block(
                    Rect::from_x_y_ranges(left..=right, y - dot / 2.0..=y + dot / 2.0),
                    colour,
                    colour,
                );
            }
        }
    }

    pub(super) fn disc(&mut self, centre: Pos2, radius: f32, colour: Color32) {
        self.fill(&circle(centre, radius), |_| colour);
    }

    /// Light that fades from its middle to nothing at `radius`.
    pub(super) fn halo(&mut self, centre: Pos2, radius: Vec2, colour: Color32) {
        let sides = if radius.x > 30.0 { 28 } else { 6 };
        self.ribbon((0..=sides).map(|nth| {
            let way = Vec2::angled(TAU * nth as f32 / sides as f32) * radius;
            [(0.0, 1.0), (0.2, 0.74), (0.45, 0.32), (0.72, 0.08), (1.0, 0.0)]
                .map(|(out, light)| (centre + way * out, colour.gamma_multiply(light)))
        }));
    }

    /// A line through `path`. `pen` gives its width and colour at each part of the way.
    pub(super) fn stroke(&mut self, path: &[Pos2], pen: impl Fn(f32) -> (f32, Color32)) {
        let (last, pixel) = (path.len() - 1, self.pixel);
        self.ribbon(path.iter().enumerate().map(|(nth, &at)| {
            let [before, after] = [at - path[nth.saturating_sub(1)], path[(nth + 1).min(last)] - at];
            let side = (before.normalized() + after.normalized()).normalized().rot90();
            let (width, colour) = pen(nth as f32 / last as f32);
            let colour = colour.gamma_multiply((width / pixel).min(1.0));
            let inner = (width - pixel).max(0.0) / 2.0;
            [(-inner - pixel, CLEAR), (-inner, colour), (inner, colour), (inner + pixel, CLEAR)]
                .map(|(by, colour)| (at + side * by, colour))
        }));
    }

    pub(super) fn line(&mut self, path: &[Pos2], width: f32, colour: Color32) {
        self.stroke(path, |_| (width, colour));
    }

    /// A line that ends where it began.
    pub(super) fn ring(&mut self, mut path: Vec<Pos2>, width: f32, colour: Color32) {
        path.push(path[0]);
        self.line(&path, width, colour);
    }

    /// Fills columns, each given as its x, top and bottom, from the left.
    pub(super) fn columns(&mut self, columns: &[[f32; 3]], colour: impl Fn(f32) -> Color32) {
        if self.dot.is_some() {
            for pair in columns.windows(2) {
                let [x, top, bottom] = pair[0];
                self.block(Rect::from_x_y_ranges(x..=pair[1][0], top..=bottom), colour(top), colour(bottom));
            }
            return;
        }
        let pixel = self.pixel;
        self.ribbon(columns.iter().enumerate().map(|(nth, &[x, top, bottom])| {
            // On a slope, the edge must fade further in height to fade as far across.
            let (before, after) = (columns[nth.saturating_sub(1)], columns[(nth + 1).min(columns.len() - 1)]);
            let fade = |edge: usize| {
                pixel * ((after[edge] - before[edge]) / (after[0] - before[0])).hypot(1.0).min(4.0)
            };
            [(top - fade(1), CLEAR), (top, colour(top)), (bottom, colour(bottom)), (bottom + fade(2), CLEAR)]
                .map(|(y, colour)| (pos2(x, y), colour))
        }));
    }
}

/// Clockwise, with as many points as its size needs.
pub(super) fn circle(centre: Pos2, radius: f32) -> Vec<Pos2> {
    let sides = ((radius.sqrt() * 4.5) as i32).clamp(6, 72);
    (0..sides).map(|nth| centre + Vec2::angled(TAU * nth as f32 / sides as f32) * radius).collect()
}

/// `colour` as light, which adds to what is under it.
pub(super) fn light(colour: Color32) -> Color32 {
    colour.additive()
}

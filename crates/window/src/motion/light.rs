//! Shapes for things that move: they are not put on whole pixels, and most have soft edges.

use std::f32::consts::TAU;

use eframe::egui::{Color32, Pos2, Rect, Vec2};

use crate::{canvas::Canvas, mesh::strip, palette::CLEAR};

/// `color`, with this much of its opacity.
pub(super) fn faded(color: Color32, opacity: f32) -> Color32 {
    color.gamma_multiply(opacity.clamp(0.0, 1.0))
}

impl Canvas {
    /// Fills an outline, all of which can be seen from `centre`, shading from one colour there to another.
    pub(super) fn fan(
        &mut self,
        centre: Pos2,
        outline: impl IntoIterator<Item = Vec2>,
        colors: [Color32; 2],
    ) {
        self.mesh(|mesh| {
            let first = mesh.vertices.len() as u32;
            mesh.colored_vertex(centre, colors[0]);
            outline.into_iter().for_each(|point| mesh.colored_vertex(centre + point, colors[1]));
            let count = mesh.vertices.len() as u32 - first - 1;
            (0..count)
                .for_each(|nth| mesh.add_triangle(first, first + 1 + nth, first + 1 + (nth + 1) % count));
        });
    }

    /// Enough directions to make a circle of this radius look round.
    fn directions(&self, radius: f32) -> impl Iterator<Item = Vec2> + use<> {
        let count = (3.2 * (radius / self.pixel).sqrt()).clamp(6.0, 48.0) as u8;
        let (step, mut heading) = (eframe::emath::Rot2::from_angle(TAU / f32::from(count)), Vec2::X);
        (0..count).map(move |_| {
            heading = step * heading;
            heading
        })
    }

    /// Light that fades from `centre` to nothing at `radius`.
    pub(super) fn glow(&mut self, centre: Pos2, radius: f32, color: Color32) {
        self.fan(centre, self.directions(radius / 2.0).map(|it| it * radius), [color, CLEAR]);
    }

    /// A circle that fades over `inward` on its inside, and over a pixel on its outside.
    pub(super) fn ring(&mut self, centre: Pos2, radius: f32, inward: f32, color: Color32) {
        let bands =
            [((radius - inward).max(0.0), CLEAR), (radius, color), (radius + 1.5 * self.pixel, CLEAR)];
        let directions = self.directions(radius);
        self.mesh(|mesh| {
            let first = mesh.vertices.len() as u32;
            for heading in directions {
                bands
                    .iter()
                    .for_each(|&(radius, color)| mesh.colored_vertex(centre + heading * radius, color));
            }
            let count = (mesh.vertices.len() as u32 - first) / 3;
            for (nth, band) in (0..count).flat_map(|nth| [(nth, 0), (nth, 1)]) {
                let [this, next] = [nth, (nth + 1) % count].map(|it| first + 3 * it + band);
                mesh.indices.extend([this, this + 1, next, next, this + 1, next + 1]);
            }
        });
    }

    /// A stroke through points, each with its half width and colour there. It is brightest along its middle.
    pub(super) fn ribbon(&mut self, path: &[(Pos2, f32, Color32)]) {
        let least = self.pixel;
        let rows = path.iter().enumerate().map(|(nth, &(at, half, color))| {
            let along = path[(nth + 1).min(path.len() - 1)].0 - path[nth.saturating_sub(1)].0;
            let side = along.normalized().rot90() * half.max(least);
            [(-1.0, CLEAR), (-0.35, color), (0.35, color), (1.0, CLEAR)]
                .map(|(across, color)| (at + side * across, color))
        });
        self.mesh(|mesh| strip(mesh, rows));
    }

    /// A rectangle that shades from its left to its right.
    pub(super) fn across(&mut self, area: Rect, left: Color32, right: Color32) {
        if area.is_positive() {
            self.quad(crate::canvas::corners(area), [left, right, right, left]);
        }
    }

    /// As [`Canvas::gradient`], but nothing where clipping has left nothing of `area`.
    pub(super) fn down(&mut self, area: Rect, top: Color32, bottom: Color32) {
        if area.is_positive() {
            self.gradient(area, top, bottom);
        }
    }
}

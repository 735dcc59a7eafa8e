//! Fills egui's triangles without a graphics card. Only the tiles whose triangles changed are filled again.

use std::ops::Range;

use eframe::egui::{
    Color32, ColorImage, Mesh, Pos2,
    epaint::{Vertex, WHITE_UV},
};

/// A tile's side, in pixels.
const TILE: usize = 16;
/// Corners are placed to this part of a pixel, in whole numbers, so that neighbours share an edge exactly.
const FINE: i64 = 64;

/// Columns and rows of pixels.
pub(super) type Patch = [Range<usize>; 2];

pub(super) struct Raster {
    size: [usize; 2],
    /// What is under every picture.
    ground: Vec<Color32>,
    pixels: Vec<Color32>,
    texture: ColorImage,
    /// For each tile, a hash of the triangles that were last drawn in it.
    drawn: Vec<u64>,
}

impl Raster {
    pub(super) fn new(size: [usize; 2], ground: Vec<Color32>) -> Self {
        Self { size, pixels: ground.clone(), ground, texture: ColorImage::default(), drawn: Vec::new() }
    }

    pub(super) fn set_texture(&mut self, texture: ColorImage) {
        self.texture = texture;
    }

    /// The picture, row by row, from the top.
    pub(super) fn pixels(&self) -> &[Color32] {
        &self.pixels
    }

    /// Draws a whole picture in place of the last, and returns where they may differ.
    pub(super) fn draw(&mut self, meshes: &[Mesh]) -> Vec<Patch> {
        let [across, down] = self.size.map(|length| length.div_ceil(TILE));
        let mut tiles = vec![(0, Vec::new()); across * down];
        for mesh in meshes {
            for indices in mesh.indices.as_chunks::<3>().0 {
                let corners = indices.map(|index| &mesh.vertices[index as usize]);
                let ([columns, rows], hash) = (self.bounds(corners), hash(corners));
                for y in rows.start / TILE..rows.end.div_ceil(TILE) {
                    for x in columns.start / TILE..columns.end.div_ceil(TILE) {
                        let (sum, triangles) = &mut tiles[y * across + x];
                        *sum = mix(*sum, hash);
                        triangles.push(corners);
                    }
                }
            }
        }
        let mut changed = Vec::new();
        for (index, (sum, triangles)) in tiles.iter().enumerate() {
            if self.drawn.get(index) == Some(sum) {
                continue;
            }
            let place = [index % across, index / across];
            let tile: Patch =
                [0, 1].map(|axis| place[axis] * TILE..self.size[axis].min((place[axis] + 1) * TILE));
            for y in tile[1].clone() {
                let row = y * self.size[0] + tile[0].start..y * self.size[0] + tile[0].end;
                self.pixels[row.clone()].copy_from_slice(&self.ground[row]);
            }
            triangles.iter().for_each(|&corners| self.fill(corners, &tile));
            changed.push(tile);
        }
        self.drawn = tiles.into_iter().map(|(sum, _)| sum).collect();
        changed
    }

    fn bounds(&self, [a, b, c]: [&Vertex; 3]) -> Patch {
        let (least, most) = (a.pos.min(b.pos).min(c.pos), a.pos.max(b.pos).max(c.pos).ceil());
        [
            least.x as usize..self.size[0].min(most.x as usize),
            least.y as usize..self.size[1].min(most.y as usize),
        ]
    }

    fn fill(&mut self, mut corners: [&Vertex; 3], tile: &Patch) {
        let fine = |at: Pos2| [at.x, at.y].map(|it| (it.clamp(-1e6, 1e6) * FINE as f32).round() as i64);
        let mut points = corners.map(|corner| fine(corner.pos));
        let area = side(points[0], points[1], points[2]);
        if area == 0 {
            return;
        } else if area < 0 {
            corners.swap(0, 1);
            points.swap(0, 1);
        }
        let edges = [(points[1], points[2]), (points[2], points[0]), (points[0], points[1])];
        // A pixel on an edge belongs to only one of the two triangles that share it.
        let least = edges.map(|(from, to)| i64::from([to[1] - from[1], from[0] - to[0]] > [0, 0]));
        let lettered = corners.iter().any(|corner| corner.uv != WHITE_UV);
        let bounds = self.bounds(corners);
        let [columns, rows] =
            [0, 1].map(|axis| bounds[axis].start.max(tile[axis].start)..bounds[axis].end.min(tile[axis].end));
        for y in rows {
            for x in columns.clone() {
                let centre = [x as i64 * FINE + FINE / 2, y as i64 * FINE + FINE / 2];
                let sides = edges.map(|(from, to)| side(from, to, centre));
                if sides[0] < least[0] || sides[1] < least[1] || sides[2] < least[2] {
                    continue;
                }
                let [a, b, c] = sides.map(|side| side as f32 / area.abs() as f32);
                let between = |values: [f32; 3]| values[0] * a + values[1] * b + values[2] * c;
                let cover = match lettered {
                    true => self.cover([0, 1].map(|axis| between(corners.map(|corner| corner.uv[axis])))),
                    false => 1.0,
                };
                let ink = [0, 1, 2, 3].map(|at| cover * between(corners.map(|it| it.color[at].into())));
                let pixel = &mut self.pixels[y * self.size[0] + x];
                let over = |at: usize| (ink[at] + f32::from(pixel[at]) * (1.0 - ink[3] / 255.0) + 0.5) as u8;
                *pixel = Color32::from_rgb(over(0), over(1), over(2));
            }
        }
    }

    /// How much of a pixel the texture covers here, from 0 to 1.
    fn cover(&self, uv: [f32; 2]) -> f32 {
        let size = self.texture.resolution();
        let [x, y] = [0, 1].map(|axis| (uv[axis] * size[axis] as f32) as usize);
        self.texture.pixels().get(y * size[0] + x).map_or(0.0, |texel| f32::from(texel.a()) / 255.0)
    }
}

/// Twice the area of a triangle, with the sign of its winding.
fn side(from: [i64; 2], to: [i64; 2], point: [i64; 2]) -> i64 {
    (to[0] - from[0]) * (point[1] - from[1]) - (to[1] - from[1]) * (point[0] - from[0])
}

fn mix(sum: u64, next: u64) -> u64 {
    (sum.rotate_left(23) ^ next).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

fn hash(corners: [&Vertex; 3]) -> u64 {
    let bits = |at: Pos2| u64::from(at.x.to_bits()) << 32 | u64::from(at.y.to_bits());
    corners.iter().fold(1, |sum, corner| {
        mix(
            mix(mix(sum, bits(corner.pos)), bits(corner.uv)),
            u32::from_le_bytes(corner.color.to_array()).into(),
        )
    })
}

//! Blocks for the small wells of a crowd. There are hundreds, so each has a few triangles in place of its full skin.

use eframe::egui::{Color32, Rect, pos2};
use stackwell_scene::{Block, BlockStyle, Joins, theme::Skin};

use crate::{
    block,
    canvas::Canvas,
    colour,
    mesh::strip,
    palette::{self, shade},
};

pub(crate) fn draw(canvas: &mut Canvas, cell: Rect, &Block { tile, glow, .. }: &Block) {
    let seam = if cell.width() > 8.0 * canvas.pixel { canvas.pixel } else { 0.0 };
    let body = block::inset(cell, Joins { left: true, up: true, ..tile.joins }, seam);
    match (tile.emblem, tile.mark) {
        (_, Some(_)) => block::draw(canvas, cell, &tile, glow),
        (Some(emblem), _) => {
            let color = shade(palette::rgb(tile.color), glow);
            let (back, ink) = match tile.style {
                BlockStyle::Gem => return colour::emblem(canvas, cell, emblem, 0.48, color),
                BlockStyle::Germ => (shade(color, -0.7), shade(color, 0.25)),
                _ => (color, shade(color, -0.62)),
            };
            cut_box(canvas, body, if tile.style == BlockStyle::Panel { 0.1 } else { 0.28 }, back);
            colour::emblem(canvas, cell, emblem, 0.26, ink);
        }
        _ if canvas.theme.blocks.style_of(&tile) == BlockStyle::Bevel => {
            let color = shade(palette::rgb(canvas.theme.tile_colour(&tile)), glow);
            match canvas.theme.blocks.skin {
                Skin::Jelly => cut_box(canvas, body, 0.16, color),
                Skin::Neon => {
                    canvas.fill(body, shade(color, 0.15));
                    canvas.fill(body.shrink(body.width() * 0.22), shade(color, -0.45));
                }
                // These are told apart by more than colour.
                Skin::Lcd | Skin::Flat | Skin::Glint => block::draw(canvas, cell, &tile, glow),
                _ => canvas.gradient(body, shade(color, 0.22), shade(color, -0.22)),
            }
        }
        _ => block::draw(canvas, cell, &tile, glow),
    }
}

/// A box that is lit from above, with this `part` of each side cut off at its corners.
fn cut_box(canvas: &mut Canvas, area: Rect, part: f32, color: Color32) {
    let area = Rect::from_min_max(canvas.snap_point(area.min), canvas.snap_point(area.max));
    let cut = canvas.snap(area.width() * part).min(area.height() / 2.0);
    let (light, dark) = (shade(color, 0.35), shade(color, -0.25));
    let rows = [
        (area.top(), cut, light),
        (area.top() + cut, 0.0, color),
        (area.bottom() - cut, 0.0, color),
        (area.bottom(), cut, dark),
    ];
    let rows = rows
        .map(|(y, inward, color)| [area.left() + inward, area.right() - inward].map(|x| (pos2(x, y), color)));
    canvas.mesh(|mesh| strip(mesh, rows));
}

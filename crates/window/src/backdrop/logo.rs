//! The logo and the icon.

use eframe::egui::{Color32, Pos2, Rect, vec2};
use stackwell_scene::{Rgb, Shape, Tile, theme};

use crate::{block, canvas::Canvas};

/// The logo's colours run through these from left to right.
const LOGO_COLORS: [Rgb; 4] = [[255, 196, 64], [250, 96, 110], [158, 104, 246], [60, 208, 204]];

/// Draws the name in blocks, hanging from `top`, and returns its height.
pub(crate) fn logo(canvas: &mut Canvas, top: Pos2) -> f32 {
    let logo = Shape::logo();
    let columns = f32::from(logo.width);
    let most = (canvas.area.width() * 0.9 / columns).min(canvas.area.height() * 0.028);
    let cell = canvas.thickness((20.0 * canvas.unit).min(most));
    let origin = canvas.snap_point(top - vec2(columns * cell / 2.0, 0.0));
    let cells = logo.tiles.iter().map(|&(x, y, _)| (f32::from(x), f32::from(logo.height - 1 - y)));
    let square = |x, y| Rect::from_min_size(origin + vec2(x, y) * cell, vec2(cell, cell));
    let shadow = Color32::from_black_alpha(if canvas.theme.palette.is_light() { 45 } else { 130 });
    for (x, y) in cells.clone() {
        canvas.fill(square(x, y).translate(vec2(0.25, 0.35) * cell), shadow);
    }
    for (x, y) in cells {
        let along = x / columns * (LOGO_COLORS.len() - 1) as f32;
        let color = theme::mix(LOGO_COLORS[along as usize], LOGO_COLORS[along as usize + 1], along.fract());
        block::draw(canvas, square(x, y), &Tile { color, ..Tile::default() }, 0.0);
    }
    f32::from(logo.height) * cell
}

/// The window's icon: a stack of blocks in the logo's colours.
#[cfg(not(target_arch = "wasm32"))]
pub(crate) fn icon() -> eframe::egui::IconData {
    const BLOCKS: [&[u8; 4]; 4] = [b"0   ", b"0  3", b"0133", b"1122"];
    const CELL: usize = 16;
    const SIZE: usize = CELL * BLOCKS.len();
    let pixel = |index: usize| {
        let (x, y) = (index % SIZE, index / SIZE);
        let Some(kind) = BLOCKS[y / CELL][x / CELL].checked_sub(b'0') else { return [0; 4] };
        let light = match (x % CELL, y % CELL) {
            (14.., _) | (_, 14..) => -0.4,
            (..2, _) | (_, ..2) => 0.4,
            _ => 0.0,
        };
        crate::palette::shade(crate::palette::rgb(LOGO_COLORS[usize::from(kind)]), light).to_array()
    };
    eframe::egui::IconData {
        rgba: (0..SIZE * SIZE).flat_map(pixel).collect(),
        width: SIZE as u32,
        height: SIZE as u32,
    }
}

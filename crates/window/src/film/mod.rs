//! A replay as a GIF. It is painted by the same code as the window, and needs no display.

mod encoder;
mod raster;

use std::{io, ops::Range, time::Duration};

use eframe::egui::{self, LayerId, Pos2, RawInput, Rect, pos2, vec2};
use stackwell_picture::Live;
use stackwell_records::{DisplaySettings, Playback};
use stackwell_scene::Element;

use self::{encoder::Encoder, raster::Raster};
use crate::{canvas::Canvas, fonts, palette, scene};

/// A GIF counts time in hundredths of a second, and browsers slow down any picture shorter than two.
const HUNDREDTHS_A_PICTURE: u16 = 4;
const STEP: Duration = Duration::from_millis(10 * HUNDREDTHS_A_PICTURE as u64);
/// In pixels.
const HEIGHT: f32 = 480.0;
const WIDEST_WELL: f32 = 640.0;
const MARGIN: f32 = 12.0;
const UNIT: f32 = 0.8;

/// Draws `span` of a replay as a GIF that lasts as long. Past the replay's end, its last picture stays.
/// `progress` is told how much has been drawn.
pub fn write_gif(
    replay: &mut Live<Playback>,
    span: Range<Duration>,
    out: impl io::Write,
    mut progress: impl FnMut(Duration),
) -> io::Result<()> {
    // These change most of the picture on every frame, which would make the file several times larger.
    let mut display = DisplaySettings::default();
    display.shake = false;
    display.flash = false;
    let context = egui::Context::default();
    fonts::add_fallbacks(&context);
    let mut widths = Vec::new();
    paint(&context, Rect::from_min_size(Pos2::ZERO, vec2(HEIGHT, HEIGHT)), |canvas| {
        let width = |each| scene::widths(canvas, each, HEIGHT - 2.0 * MARGIN)[1].min(WIDEST_WELL).ceil();
        widths = replay.body(&display, None, |_, _| {}).iter().map(width).collect();
    });
    let size = vec2(widths.iter().map(|width| width + 2.0 * MARGIN).sum(), HEIGHT);
    let (area, pixels) = (Rect::from_min_size(Pos2::ZERO, size), [size.x as usize, size.y as usize]);
    let mut raster = Raster::new(pixels, palette::rgb(stackwell_scene::theme::Palette::PLAIN.background));
    let mut encoder = Encoder::new(out, pixels)?;
    let mut shown = Vec::new();
    for time in (0..).map(|picture| span.start + STEP * picture).take_while(|time| *time < span.end) {
        replay.seek(replay.tick_at(time));
        let wells = replay.body(&display, None, |_, _| {});
        if wells != shown {
            let (meshes, new_letters) = paint(&context, area, |canvas| draw(canvas, &wells, &widths));
            if new_letters || shown.is_empty() {
                raster.set_texture(context.fonts(|fonts| fonts.image()));
            }
            let changed = raster.draw(&meshes);
            encoder.show(raster.pixels(), changed)?;
            shown = wells;
        }
        encoder.wait(HUNDREDTHS_A_PICTURE)?;
        progress(time + STEP - span.start);
    }
    encoder.finish()
}

fn draw(canvas: &mut Canvas, wells: &[Element], widths: &[f32]) {
    let mut x = MARGIN;
    for (each, &width) in wells.iter().zip(widths) {
        let area = Rect::from_min_size(pos2(x, MARGIN), vec2(width, HEIGHT - 2.0 * MARGIN));
        scene::element(canvas, each, area, &mut Default::default());
        x += width + 2.0 * MARGIN;
    }
}

/// The triangles of one picture, and whether the font's texture has changed for it.
fn paint(context: &egui::Context, area: Rect, draw: impl FnOnce(&mut Canvas)) -> (Vec<egui::Mesh>, bool) {
    context.begin_pass(RawInput { screen_rect: Some(area), ..RawInput::default() });
    let mut canvas = Canvas::new(context.layer_painter(LayerId::background()), area, Default::default());
    canvas.unit = UNIT;
    draw(&mut canvas);
    canvas.finish();
    let mut output = context.end_pass();
    let new_letters = !output.textures_delta.is_empty();
    output.textures_delta.clear();
    let meshes = context.tessellate(output.shapes, 1.0).into_iter().filter_map(|each| match each.primitive {
        egui::epaint::Primitive::Mesh(mesh) => Some(mesh),
        _ => None,
    });
    (meshes.collect(), new_letters)
}

//! A replay as a GIF. It is painted by the same code as the window, and needs no display.

mod encoder;
mod raster;

use std::{io, ops::Range, sync::Arc, time::Duration};

use eframe::egui::{self, Color32, LayerId, Pos2, RawInput, Rect, pos2, vec2};
use stackwell_picture::Live;
use stackwell_records::{DisplaySettings, Playback};
use stackwell_scene::{Element, Theme, theme::mix};

use self::{encoder::Encoder, raster::Raster};
use crate::{backdrop, canvas::Canvas, fonts, palette, scene};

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
    theme: &Arc<Theme>,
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
    paint(&context, theme, Rect::from_min_size(Pos2::ZERO, vec2(HEIGHT, HEIGHT)), |canvas| {
        let width = |each| scene::widths(canvas, each, HEIGHT - 2.0 * MARGIN)[1].min(WIDEST_WELL).ceil();
        widths = replay.body(&display, None, |_, _| {}).iter().map(width).collect();
    });
    let size = vec2(widths.iter().map(|width| width + 2.0 * MARGIN).sum(), HEIGHT);
    let (area, pixels) = (Rect::from_min_size(Pos2::ZERO, size), [size.x as usize, size.y as usize]);
    let mut raster = Raster::new(pixels, ground(theme, pixels));
    let mut encoder = Encoder::new(out, pixels)?;
    let mut shown = Vec::new();
    for time in (0..).map(|picture| span.start + STEP * picture).take_while(|time| *time < span.end) {
        replay.seek(replay.tick_at(time));
        let wells = replay.body(&display, None, |_, _| {});
        if wells != shown {
            let (meshes, new_letters) = paint(&context, theme, area, |canvas| draw(canvas, &wells, &widths));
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

/// The pixels under the scenery: the theme's picture, or its plain background.
fn ground(theme: &Theme, [width, height]: [usize; 2]) -> Vec<Color32> {
    let (plain, size) = (theme.palette.background, vec2(width as f32, height as f32));
    let Some(image) = theme.background.picture.as_ref().and_then(|picture| picture.image.as_ref()) else {
        return vec![palette::rgb(plain); width * height];
    };
    let pixel = |nth: usize| {
        let at =
            backdrop::crop(image, size).lerp_inside(vec2((nth % width) as f32, (nth / width) as f32) / size);
        let [x, y] =
            [0, 1].map(|axis| ((at[axis] * image.size[axis] as f32) as usize).min(image.size[axis] - 1));
        let [red, green, blue, opacity] = image.rgba.as_chunks().0[y * image.size[0] + x];
        palette::rgb(mix(
            plain,
            [red, green, blue],
            f32::from(opacity) / 255.0 * (1.0 - theme.background.dim),
        ))
    };
    (0..width * height).map(pixel).collect()
}

/// The scenery stands still, since a picture that changed everywhere would make the file many times larger.
fn draw(canvas: &mut Canvas, wells: &[Element], widths: &[f32]) {
    let setting = wells
        .iter()
        .find_map(|each| if let Element::Well(it) = each { it.field.setting.as_ref() } else { None });
    backdrop::still(canvas, setting.map_or(0, |setting| setting.stage));
    let mut x = MARGIN;
    for (each, &width) in wells.iter().zip(widths) {
        let area = Rect::from_min_size(pos2(x, MARGIN), vec2(width, HEIGHT - 2.0 * MARGIN));
        scene::element(canvas, each, area, &mut Default::default());
        x += width + 2.0 * MARGIN;
    }
    crate::motion::after_wells(canvas);
}

/// The triangles of one picture, and whether the font's texture has changed for it.
fn paint(
    context: &egui::Context,
    theme: &Arc<Theme>,
    area: Rect,
    draw: impl FnOnce(&mut Canvas),
) -> (Vec<egui::Mesh>, bool) {
    context.begin_pass(RawInput { screen_rect: Some(area), ..RawInput::default() });
    let mut canvas = Canvas::new(context.layer_painter(LayerId::background()), area, theme.clone());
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

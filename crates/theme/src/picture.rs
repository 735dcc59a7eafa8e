//! A player's own picture, from a PNG or JPEG file.

use std::io::Cursor;

use image::{
    DynamicImage, ImageDecoder, RgbaImage, codecs::png::PngDecoder, imageops::thumbnail,
    metadata::Orientation,
};
use stackwell_scene::theme::Image;
use zune_jpeg::{
    JpegDecoder,
    zune_core::{bytestream::ZCursor, colorspace::ColorSpace, options::DecoderOptions},
};

/// The most pixels in a picture. A telephone's photographs have fewer.
const MAX_PIXELS: u64 = 25_000_000;
/// A longer side is scaled down to this, which every graphics card can take.
const LONGEST_SIDE: u32 = 2048;

pub(crate) fn decode(bytes: &[u8]) -> Result<Image, String> {
    let (mut picture, orientation) = match bytes {
        [0x89, b'P', b'N', b'G', ..] => (png(bytes)?, None),
        [0xff, 0xd8, ..] => jpeg(bytes)?,
        _ => return Err("it is neither a PNG nor a JPEG picture".into()),
    };
    let (width, height) = picture.dimensions();
    if width.max(height) > LONGEST_SIDE {
        let scaled =
            |side| (u64::from(side) * u64::from(LONGEST_SIDE) / u64::from(width.max(height))).max(1) as u32;
        picture = thumbnail(&picture, scaled(width), scaled(height));
    }
    let mut picture = DynamicImage::ImageRgba8(picture);
    picture.apply_orientation(orientation.unwrap_or(Orientation::NoTransforms));
    let size = [picture.width() as usize, picture.height() as usize];
    Ok(Image { size, rgba: picture.into_bytes() })
}

fn damaged(why: impl std::fmt::Display) -> String {
    format!("the picture is damaged ({})", why.to_string().trim())
}

fn check_size((width, height): (u32, u32)) -> Result<(), String> {
    match u64::from(width) * u64::from(height) {
        1..=MAX_PIXELS => Ok(()),
        _ => Err(format!("it is {width} × {height} pixels: the limit is {} million", MAX_PIXELS / 1_000_000)),
    }
}

fn png(bytes: &[u8]) -> Result<RgbaImage, String> {
    let decoder = PngDecoder::with_limits(Cursor::new(bytes), image::Limits::default()).map_err(damaged)?;
    check_size(decoder.dimensions())?;
    Ok(DynamicImage::from_decoder(decoder).map_err(damaged)?.into_rgba8())
}

fn jpeg(bytes: &[u8]) -> Result<(RgbaImage, Option<Orientation>), String> {
    let options = DecoderOptions::default().jpeg_set_out_colorspace(ColorSpace::RGBA);
    let options = options.set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers().map_err(damaged)?;
    let (width, height) = decoder.info().map_or((0, 0), |info| (info.width.into(), info.height.into()));
    check_size((width, height))?;
    let picture = RgbaImage::from_raw(width, height, decoder.decode().map_err(damaged)?);
    let orientation = decoder.exif().and_then(|exif| Orientation::from_exif_chunk(exif));
    Ok((picture.ok_or("its colours are of a kind that cannot be read")?, orientation))
}

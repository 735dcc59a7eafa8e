//! Writes pictures as a GIF in which each frame holds only the pixels that changed.

use std::{cmp::Reverse, collections::BTreeMap, io};

use eframe::egui::Color32;
use gif::{DisposalMethod, Frame, Repeat};

use super::raster::Patch;

type Rgb = [u8; 3];

/// The place in each frame's palette that leaves a pixel as it was.
const UNCHANGED: u8 = 0;

pub(super) struct Encoder<W: io::Write> {
    gif: gif::Encoder<W>,
    width: usize,
    /// The last picture. Before the first, no pixel has a colour.
    shown: Vec<Option<Rgb>>,
    /// The last frame, which is written once its length is known.
    pending: Option<Frame<'static>>,
}

impl<W: io::Write> Encoder<W> {
    pub(super) fn new(out: W, [width, height]: [usize; 2]) -> io::Result<Self> {
        let mut gif = gif::Encoder::new(out, width as u16, height as u16, &[]).map_err(cause)?;
        gif.set_repeat(Repeat::Infinite).map_err(cause)?;
        Ok(Self { gif, width, shown: vec![None; width * height], pending: None })
    }

    /// Shows a new picture, which is like the last outside `patches`.
    pub(super) fn show(&mut self, pixels: &[Color32], patches: Vec<Patch>) -> io::Result<()> {
        let mut changes = Vec::new();
        for [columns, rows] in patches {
            for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
                let at = y * self.width + x;
                // Six bits are as many as the eye sees here, and make gradients far cheaper.
                let color = [0, 1, 2].map(|channel| pixels[at][channel] & !3 | pixels[at][channel] >> 6);
                if self.shown[at].replace(color) != Some(color) {
                    changes.push((x, y, color));
                }
            }
        }
        if changes.is_empty() { Ok(()) } else { self.begin(frame(&changes)) }
    }

    /// Keeps the picture for this many hundredths of a second more.
    pub(super) fn wait(&mut self, hundredths: u16) -> io::Result<()> {
        if self.pending.as_ref().is_some_and(|frame| frame.delay.checked_add(hundredths).is_none()) {
            self.begin(frame(&[]))?;
        }
        self.pending.iter_mut().for_each(|frame| frame.delay += hundredths);
        Ok(())
    }

    pub(super) fn finish(mut self) -> io::Result<()> {
        self.write_pending()?;
        self.gif.into_inner().map_err(cause)?.flush()
    }

    fn begin(&mut self, frame: Frame<'static>) -> io::Result<()> {
        self.write_pending()?;
        self.pending = Some(frame);
        Ok(())
    }

    fn write_pending(&mut self) -> io::Result<()> {
        self.pending.take().map_or(Ok(()), |frame| self.gif.write_frame(&frame).map_err(cause))
    }
}

fn cause(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}

/// The smallest frame that holds these columns, rows and colours.
fn frame(changes: &[(usize, usize, Rgb)]) -> Frame<'static> {
    let span = |places: &mut dyn Iterator<Item = usize>| {
        let first = places.next().unwrap_or(0);
        let (least, most) = places.fold((first, first), |(least, most), it| (least.min(it), most.max(it)));
        (least, most + 1 - least)
    };
    let (left, width) = span(&mut changes.iter().map(|change| change.0));
    let (top, height) = span(&mut changes.iter().map(|change| change.1));
    let (palette, places) = palette(changes.iter().map(|change| change.2));
    let mut buffer = vec![UNCHANGED; width * height];
    for (x, y, color) in changes {
        buffer[(y - top) * width + x - left] = places[color];
    }
    Frame {
        left: left as u16,
        top: top as u16,
        width: width as u16,
        height: height as u16,
        dispose: DisposalMethod::Keep,
        transparent: Some(UNCHANGED),
        palette: Some(palette.concat()),
        buffer: buffer.into(),
        ..Frame::default()
    }
}

/// A frame's palette, and each colour's place in it. With too many, the commonest stay exact, so that a
/// patch never shows on a flat ground, and the rest share entries with the most alike.
fn palette(pixels: impl Iterator<Item = Rgb>) -> (Vec<Rgb>, BTreeMap<Rgb, u8>) {
    const SIZE: usize = 256;
    const EXACT: usize = 128;
    let mut counts = BTreeMap::<Rgb, u32>::new();
    pixels.for_each(|color| *counts.entry(color).or_default() += 1);
    let mut colors: Vec<_> = counts.keys().copied().collect();
    colors.sort_by_key(|color| Reverse(counts[color]));
    let distance = |a: Rgb, b: Rgb| (0..3).map(|at| u32::from(a[at].abs_diff(b[at])).pow(2)).sum::<u32>();
    let mut palette = vec![[0; 3]];
    // For each colour, its distance from the nearest entry so far, and that entry.
    let mut nearest = vec![(u32::MAX, UNCHANGED); colors.len()];
    while palette.len() < SIZE.min(colors.len() + 1) {
        let error = |&at: &usize| u64::from(nearest[at].0) * u64::from(counts[&colors[at]].isqrt());
        let next = match palette.len() <= EXACT || colors.len() < SIZE {
            true => palette.len() - 1,
            false => (0..colors.len()).max_by_key(error).unwrap_or(0),
        };
        for (best, &color) in nearest.iter_mut().zip(&colors) {
            *best = (*best).min((distance(color, colors[next]), palette.len() as u8));
        }
        palette.push(colors[next]);
    }
    (palette, colors.into_iter().zip(nearest.into_iter().map(|(_, place)| place)).collect())
}

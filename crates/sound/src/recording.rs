//! A player's own sound file as a song. It is decoded a packet at a time, so a long one costs no wait.

use std::collections::VecDeque;
use std::io::Cursor;
use std::sync::Arc;

use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, TrackType, probe::Hint};
use symphonia::core::io::MediaSourceStream;

use crate::synth::{Block, Frame};

/// Records are mastered far louder than the synthesizer plays, and would drown the effects.
const LEVEL: f32 = 0.5;
/// So many damaged or empty packets in a row end the recording.
const MOST_SKIPPED: usize = 64;
const RATES: std::ops::RangeInclusive<u32> = 4_000..=384_000;

/// A file that is known to begin with sound.
#[derive(Clone)]
pub(crate) struct Recording(Arc<[u8]>);

impl Recording {
    pub(crate) fn new(bytes: Arc<[u8]>) -> Result<Self, String> {
        let recording = Self(bytes);
        let mut decoder = Decoder::open(&recording).ok_or("it is not an MP3, Ogg Vorbis or WAV file")?;
        decoder.next().ok_or("it has no sound in it, or is damaged")?;
        Ok(recording)
    }
}

/// The frames of a recording, left and right.
struct Decoder {
    format: Box<dyn FormatReader>,
    codec: Box<dyn AudioDecoder>,
    track: u32,
    rate: u32,
    frames: VecDeque<[f32; 2]>,
}

impl Decoder {
    fn open(recording: &Recording) -> Option<Self> {
        let source = MediaSourceStream::new(Box::new(Cursor::new(recording.0.clone())), Default::default());
        let probe = symphonia::default::get_probe();
        let format = probe.probe(&Hint::new(), source, Default::default(), Default::default()).ok()?;
        let track = format.default_track(TrackType::Audio)?;
        let audio = track.codec_params.as_ref()?.audio()?;
        let rate = audio.sample_rate.filter(|rate| RATES.contains(rate))?;
        let codec = symphonia::default::get_codecs().make_audio_decoder(audio, &Default::default()).ok()?;
        Some(Self { track: track.id, format, codec, rate, frames: VecDeque::new() })
    }
}

impl Iterator for Decoder {
    type Item = [f32; 2];

    fn next(&mut self) -> Option<[f32; 2]> {
        for _ in 0..MOST_SKIPPED {
            if let Some(frame) = self.frames.pop_front() {
                return Some(frame);
            }
            let packet = self.format.next_packet().ok()??;
            if packet.track_id != self.track {
                continue;
            }
            let audio = match self.codec.decode(&packet) {
                Err(Error::DecodeError(_)) => continue,
                decoded => decoded.ok()?,
            };
            let (mut samples, channels) = (Vec::<f32>::new(), audio.num_planes().max(1));
            audio.copy_to_vec_interleaved(&mut samples);
            let safe = |sample: f32| if sample.is_finite() { sample.clamp(-1.0, 1.0) } else { 0.0 };
            let stereo = |frame: &[f32]| [frame[0], frame[1.min(channels - 1)]].map(safe);
            self.frames.extend(samples.chunks_exact(channels).map(stereo));
        }
        None
    }
}

/// Plays a recording round and round, at the device's rate.
pub(crate) struct Deck {
    recording: Recording,
    decoder: Option<Decoder>,
    /// The frames on each side of the play head, and how far it is from the first to the second.
    around: [[f32; 2]; 2],
    between: f32,
}

impl Deck {
    pub(crate) fn new(recording: Recording) -> Self {
        Self { decoder: Decoder::open(&recording), recording, around: [[0.0; 2]; 2], between: 1.0 }
    }

    pub(crate) fn render(&mut self, rate: f32) -> Block {
        let step = self.decoder.as_ref().map_or(0.0, |decoder| decoder.rate as f32 / rate);
        std::array::from_fn(|_| {
            while self.between >= 1.0 {
                self.between -= 1.0;
                self.around = [self.around[1], self.next_frame().unwrap_or_default()];
            }
            let [from, to] = self.around;
            let side = |side: usize| (from[side] + (to[side] - from[side]) * self.between) * LEVEL;
            let frame = Frame { left: side(0), right: side(1), echo: 0.0 };
            self.between += step;
            frame
        })
    }

    fn next_frame(&mut self) -> Option<[f32; 2]> {
        self.decoder.as_mut()?.next().or_else(|| {
            self.decoder = Decoder::open(&self.recording);
            self.decoder.as_mut()?.next()
        })
    }
}

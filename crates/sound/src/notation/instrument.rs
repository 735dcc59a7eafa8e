//! An `instrument` line: a wave, then pairs of a setting and its value.
//!
//! # Instruments
//!
//! An `instrument` line has a name, a wave (`pulse`, `triangle`, `noise` or `hiss`), and then any of these
//! settings, each followed by its value.
//!
//! | settings | unit |
//! | --- | --- |
//! | `level`, `duty`, `sustain`, `echo` | Percent. |
//! | `gate` | The percent of a note for which it is held. |
//! | `pan` | From -100 at the left to 100 at the right. |
//! | `attack`, `decay`, `release` | Milliseconds. |
//! | `vibrato` | Cents. |
//! | `cutoff` | Hertz. |
//! | `floor` | A note: the lowest that a chord gives the instrument. |
//! | `hit` | A note or a glide: what it plays as a drum. |

use super::{Parsed, harmony, number};
use crate::synth::{Patch, Wave};

#[derive(Clone, Copy)]
pub(super) struct Instrument {
    pub patch: Patch,
    /// The lowest pitch that a chord gives it.
    pub floor: i32,
    /// What it plays as a drum: a glide.
    pub hit: [i32; 2],
}

impl Instrument {
    pub(super) fn parse(wave: &str, settings: &[&str]) -> Parsed<Self> {
        let mut patch = Patch::plain(match wave {
            "pulse" => Wave::Pulse,
            "triangle" => Wave::Triangle,
            "noise" => Wave::Noise,
            "hiss" => Wave::Hiss,
            _ => return Err(format!("`{wave}` is not a wave")),
        });
        let (mut floor, mut hit) = (60, [60; 2]);
        for pair in settings.chunks(2) {
            let &[setting, value] = pair else { return Err(format!("`{}` needs a value", pair[0])) };
            let scaled = |range, unit: f32| number::<f32>(value, range).map(|value| value * unit);
            let (percent, milliseconds) = (|| scaled(0.0..=100.0, 0.01), || scaled(1.0..=5000.0, 0.001));
            match setting {
                "duty" => patch.duty = percent()?,
                "level" => patch.level = percent()?,
                "attack" => patch.attack = milliseconds()?,
                "decay" => patch.decay = milliseconds()?,
                "sustain" => patch.sustain = percent()?,
                "gate" => patch.gate = scaled(1.0..=100.0, 0.01)?,
                "release" => patch.release = milliseconds()?,
                "vibrato" => patch.vibrato = scaled(0.0..=1200.0, 0.01)?,
                "cutoff" => patch.cutoff = number(value, 20.0..=20_000.0)?,
                "pan" => patch.pan = scaled(-100.0..=100.0, 0.01)?,
                "echo" => patch.echo = percent()?,
                "floor" => floor = harmony::pitch(value)?,
                "hit" => hit = super::glide(value, harmony::pitch)?,
                _ => return Err(format!("`{setting}` is not a setting of an instrument")),
            }
        }
        Ok(Self { patch, floor, hit })
    }
}

//! One note as samples: a wave, shaped by an envelope and softened by a filter.

use std::f32::consts::TAU;

/// Frames rendered at a time. Pitches and envelopes move once a block, and levels ramp across it.
pub(crate) const BLOCK: usize = 32;
const VIBRATO_HZ: f32 = 5.8;
/// Short notes stay straight: vibrato takes this long to reach its depth.
const VIBRATO_ONSET_SECONDS: f32 = 0.45;
/// Noise takes this many new values in each cycle of its note's pitch.
const NOISE_STEPS: f32 = 16.0;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Frame {
    pub left: f32,
    pub right: f32,
    /// What is fed to a song's echo.
    pub echo: f32,
}

pub(crate) type Block = [Frame; BLOCK];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Wave {
    Pulse,
    Triangle,
    Noise,
    /// Noise without its low end, for cymbals.
    Hiss,
}

/// How an instrument sounds. Times are in seconds, and pitches in semitones with A 440 at 69.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Patch {
    pub wave: Wave,
    /// The share of a pulse's cycle that is high.
    pub duty: f32,
    pub level: f32,
    pub attack: f32,
    /// The time constant of the fall to `sustain`.
    pub decay: f32,
    pub sustain: f32,
    /// The share of a note's written length that is held before the release.
    pub gate: f32,
    pub release: f32,
    pub vibrato: f32,
    /// The corner of the low-pass filter, in hertz.
    pub cutoff: f32,
    /// From -1 (left) to 1 (right).
    pub pan: f32,
    pub echo: f32,
}

impl Patch {
    pub(crate) fn plain(wave: Wave) -> Self {
        Self {
            wave,
            duty: 0.5,
            level: 0.1,
            attack: 0.003,
            decay: 0.2,
            sustain: 1.0,
            gate: 0.9,
            release: 0.02,
            vibrato: 0.0,
            cutoff: 5000.0,
            pan: 0.0,
            echo: 0.0,
        }
    }

    fn envelope(&self, age: f32, held: f32) -> f32 {
        let attack = (age / self.attack).min(1.0);
        let decay = self.sustain + (1.0 - self.sustain) * (-age / self.decay).exp();
        let release = (1.0 - (age - held) / self.release).clamp(0.0, 1.0);
        self.level * attack * decay * release
    }
}

/// A note that is sounding.
pub(crate) struct Tone {
    patch: Patch,
    /// The pitch at the start and at the release.
    glide: [f32; 2],
    held: f32,
    age: f32,
    gain: f32,
    phase: f32,
    filtered: f32,
    noise: [f32; 2],
    random: fastrand::Rng,
}

impl Tone {
    pub(crate) fn new(patch: Patch, glide: [f32; 2], seconds: f32, seed: u64) -> Self {
        let (held, random) = (seconds * patch.gate, fastrand::Rng::with_seed(seed));
        Self { patch, glide, held, age: 0.0, gain: 0.0, phase: 0.0, filtered: 0.0, noise: [0.0; 2], random }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.age >= self.held + self.patch.release
    }

    pub(crate) fn add_to(&mut self, block: &mut Block, rate: f32) {
        let step = self.hertz() / rate;
        self.age += BLOCK as f32 / rate;
        let ramp = (self.patch.envelope(self.age, self.held) - self.gain) / BLOCK as f32;
        let Patch { cutoff, pan, echo, .. } = self.patch;
        let smoothing = 1.0 - (-TAU * cutoff / rate).exp();
        let (left, right) = ((1.0 - pan).min(1.0), (1.0 + pan).min(1.0));
        for frame in block {
            self.filtered += (self.oscillate(step) - self.filtered) * smoothing;
            self.gain += ramp;
            let sample = self.filtered * self.gain;
            frame.left += sample * left;
            frame.right += sample * right;
            frame.echo += sample * echo;
        }
    }

    fn hertz(&self) -> f32 {
        let [from, to] = self.glide;
        let depth = self.patch.vibrato * (self.age / VIBRATO_ONSET_SECONDS).min(1.0).powi(2);
        let pitch = from
            + (to - from) * (self.age / self.held).min(1.0)
            + depth * (TAU * VIBRATO_HZ * self.age).sin();
        440.0 * ((pitch - 69.0) / 12.0).exp2()
    }

    /// The next raw sample, for a wave that advances `step` of a cycle each frame.
    fn oscillate(&mut self, step: f32) -> f32 {
        let is_noise = matches!(self.patch.wave, Wave::Noise | Wave::Hiss);
        let step = if is_noise { (step * NOISE_STEPS).min(1.0) } else { step.min(0.45) };
        self.phase += step;
        if self.phase >= 1.0 {
            self.phase -= 1.0;
            if is_noise {
                self.noise = [self.random.f32() * 2.0 - 1.0, self.noise[0]];
            }
        }
        let (phase, duty) = (self.phase, self.patch.duty);
        match self.patch.wave {
            // The difference of two saws is a pulse with no offset, whatever its duty.
            Wave::Pulse => {
                saw(if phase < duty { phase + 1.0 - duty } else { phase - duty }, step) - saw(phase, step)
            }
            Wave::Triangle => 4.0 * (phase - 0.5).abs() - 1.0,
            Wave::Noise => self.noise[0],
            Wave::Hiss => (self.noise[0] - self.noise[1]) * 0.5,
        }
    }
}

/// A saw whose edge is rounded over two samples (PolyBLEP), which takes out most of its aliasing.
fn saw(phase: f32, step: f32) -> f32 {
    let rounding = if phase < step {
        (1.0 - phase / step) * (1.0 - phase / step)
    } else if phase > 1.0 - step {
        -(1.0 + (phase - 1.0) / step) * (1.0 + (phase - 1.0) / step)
    } else {
        0.0
    };
    2.0 * phase - 1.0 + rounding
}

#[cfg(test)]
mod tests {
    use super::*;

    const RATE: f32 = 48_000.0;

    fn render(patch: Patch, pitch: f32) -> Vec<f32> {
        let mut tone = Tone::new(Patch { gate: 1.0, ..patch }, [pitch; 2], 1.0, 0);
        let mut samples = Vec::new();
        while !tone.is_over() {
            let mut block = Block::default();
            tone.add_to(&mut block, RATE);
            samples.extend(block.iter().map(|frame| frame.left));
        }
        samples
    }

    fn strength(samples: &[f32], hertz: f64) -> f64 {
        let angle = std::f64::consts::TAU * hertz / f64::from(RATE);
        let against = |wave: fn(f64) -> f64| -> f64 {
            samples.iter().zip(0..).map(|(&sample, i)| f64::from(sample) * wave(angle * f64::from(i))).sum()
        };
        against(f64::sin).hypot(against(f64::cos))
    }

    #[test]
    fn waves_are_in_tune() {
        for wave in [Wave::Pulse, Wave::Triangle] {
            for (pitch, hertz) in [(33.0, 55), (69.0, 440), (60.0, 262), (96.0, 2093)] {
                let samples = render(Patch { duty: 0.125, ..Patch::plain(wave) }, pitch);
                let cycles = samples[..48_000].windows(2).filter(|w| w[0] > 0.0 && w[1] <= 0.0).count();
                assert!(cycles.abs_diff(hertz) <= 1, "{wave:?} at {pitch} gave {cycles} Hz");
            }
        }
    }

    #[test]
    fn a_high_pulse_hardly_aliases() {
        let samples = render(Patch::plain(Wave::Pulse), 93.0);
        // The 27th harmonic of 1760 Hz folds to 480 Hz. In a naive pulse it is 1/27 of the fundamental.
        assert!(strength(&samples, 480.0) < strength(&samples, 1760.0) / 1000.0);
    }

    #[test]
    fn notes_start_and_end_at_rest_and_have_no_offset() {
        for wave in [Wave::Pulse, Wave::Triangle, Wave::Noise, Wave::Hiss] {
            let samples = render(Patch { duty: 0.125, ..Patch::plain(wave) }, 81.0);
            let mean = samples.iter().sum::<f32>() / samples.len() as f32;
            for value in [samples[0], samples[samples.len() - 1], mean] {
                assert!(value.abs() < 0.002, "{wave:?}: {value}");
            }
        }
    }
}

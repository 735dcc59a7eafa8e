//! Cues in, samples out.

use crate::Cue;
use crate::effects::Effects;
use crate::music::Music;
use crate::synth::{BLOCK, Block};

/// Louder samples than this are squeezed into the room left below full scale.
const KNEE: f32 = 0.7;
const CEILING: f32 = 0.98;

/// Turns cues into stereo samples. It knows no device, and the same cues always give the same samples.
///
/// ```
/// use stackwell_sound::{Cue, Effect, EffectSet, Mixer};
///
/// let mut mixer = Mixer::new(48_000);
/// mixer.apply(Cue::Effect(EffectSet::Chip, Effect::Lock));
/// let mut second = vec![0.0; 2 * 48_000];
/// mixer.fill(&mut second);
/// assert!(second.iter().any(|&sample| sample != 0.0) && mixer.is_idle());
/// ```
pub struct Mixer {
    rate: f32,
    music: Option<Music>,
    /// The song before, while it fades.
    ending: Option<Music>,
    effects: Effects,
    music_level: f32,
    effects_level: f32,
    /// The last block rendered, and how many of its samples have been handed out.
    samples: [f32; 2 * BLOCK],
    handed_out: usize,
}

impl Mixer {
    /// A silent mixer at full volumes. A `sample_rate` outside 8,000 to 768,000 counts as the nearer limit.
    pub fn new(sample_rate: u32) -> Self {
        Self {
            rate: rate(sample_rate),
            music: None,
            ending: None,
            effects: Effects::default(),
            music_level: 1.0,
            effects_level: 1.0,
            samples: [0.0; 2 * BLOCK],
            handed_out: 2 * BLOCK,
        }
    }

    /// Goes on at another device's rate, with the same pitch and tempo.
    pub fn set_sample_rate(&mut self, sample_rate: u32) {
        self.rate = rate(sample_rate);
    }

    /// Acts on a cue.
    pub fn apply(&mut self, cue: Cue) {
        match (cue, &mut self.music) {
            (Cue::Play(song), _) => self.change_song(Some(Music::new(&song, self.rate))),
            (Cue::Stop, _) => self.change_song(None),
            (Cue::DieAway, Some(music)) => music.is_dying = true,
            (Cue::Pause, Some(music)) => music.paused = true,
            (Cue::Resume, Some(music)) => music.paused = false,
            (Cue::Hurry(hurried), Some(music)) => music.hurried = hurried,
            (Cue::DieAway | Cue::Pause | Cue::Resume | Cue::Hurry(_), None) => {}
            (Cue::Effect(set, effect), _) => self.effects.play(set, effect, self.effects_level),
            (Cue::MusicVolume(volume), _) => self.music_level = level(volume),
            (Cue::EffectsVolume(volume), _) => self.effects_level = level(volume),
            (Cue::DropEffects, _) => self.effects.cut(|_| true),
        }
    }

    /// Whether there is only silence to come until the next cue.
    pub fn is_idle(&self) -> bool {
        self.music.as_ref().is_none_or(|music| music.is_waiting(self.music_level))
            && self.ending.is_none()
            && self.effects.is_idle()
            && self.samples[self.handed_out..].iter().all(|&sample| sample == 0.0)
    }

    /// Overwrites `out` with the next samples, left and right by turns, each between -1 and 1.
    pub fn fill(&mut self, mut out: &mut [f32]) {
        while !out.is_empty() {
            if self.handed_out == self.samples.len() {
                self.render_block();
            }
            let count = out.len().min(self.samples.len() - self.handed_out);
            let (now, later) = out.split_at_mut(count);
            now.copy_from_slice(&self.samples[self.handed_out..][..count]);
            self.handed_out += count;
            out = later;
        }
    }

    fn change_song(&mut self, next: Option<Music>) {
        let audible = std::mem::replace(&mut self.music, next).filter(|music| !music.is_waiting(0.0));
        self.ending = audible.or(self.ending.take());
    }

    fn render_block(&mut self) {
        let mut mix = Block::default();
        for (music, level) in [(&mut self.music, self.music_level), (&mut self.ending, 0.0)] {
            if let Some(music) = music {
                music.add_to(&mut mix, level, self.rate);
            }
        }
        self.ending.take_if(|music| music.is_waiting(0.0));
        self.effects.add_to(&mut mix, self.effects_level, self.rate);
        for (pair, frame) in self.samples.chunks_exact_mut(2).zip(mix) {
            pair.copy_from_slice(&[limit(frame.left), limit(frame.right)]);
        }
        self.handed_out = 0;
    }
}

fn rate(sample_rate: u32) -> f32 {
    sample_rate.clamp(8_000, 768_000) as f32
}

/// Squared, so that equal steps of a slider sound roughly equal.
fn level(volume: u8) -> f32 {
    (f32::from(volume.min(100)) / 100.0).powi(2)
}

fn limit(sample: f32) -> f32 {
    const ROOM: f32 = CEILING - KNEE;
    let excess = sample.abs() - KNEE;
    if excess <= 0.0 { sample } else { (KNEE + ROOM * (excess / ROOM).tanh()).copysign(sample) }
}

//! Part of the `stackwell` program, and not a library: anything here may change in any release.
//!
//! Stackwell's songs, effects and synthesizer.
//!
//! A game holds a [`Sound`] and sends it [`Cue`]s. Nothing here knows a rule of play.
//!
//! ```
//! use stackwell_sound::{Cue, Effect, EffectSet, Song, Sound};
//!
//! let sound = Sound::silent(); // `Sound::open()` plays on the sound card
//! sound.send(Cue::MusicVolume(60));
//! sound.send(Song::named("lantern").map_or(Cue::Stop, Cue::Play));
//! sound.send(Cue::Effect(EffectSet::default(), Effect::Clear { lines: 4 }));
//! ```
#![deny(missing_docs)]

mod cue;
mod device;
mod effects;
mod fader;
mod handle;
mod mixer;
mod music;
mod notation;
mod recording;
mod score;
mod song;
mod synth;

pub use cue::{Cue, Effect, EffectSet};
#[cfg(target_arch = "wasm32")]
pub use device::browser::Speaker;
pub use handle::Sound;
pub use mixer::Mixer;
pub use song::Song;

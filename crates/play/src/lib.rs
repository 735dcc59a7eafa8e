//! Part of the `stackwell` program, and not a library: anything here may change in any release.
//!
//! A match in play, apart from any screen. The [`Runner`] steps it at its own rate, takes each player's buttons
//! from a [`Source`], and tells its observers of each [`Moment`]: [`Autosave`] and [`SoundEffects`] are two of them.

mod audio;
mod autosave;
mod bindings;
mod course;
mod cpu;
mod devices;
mod handling;
mod jukebox;
mod keys;
mod opponent;
pub mod pace;
mod pad;
mod plan;
mod pointer;
mod runner;
mod seat;
mod source;
mod speed;

pub use audio::{Audio, SoundEffects};
pub use autosave::{Autosave, is_blank, is_unplayed};
pub use bindings::{
    ACTIONS, ALL_GAMES, Action, Binding, Bindings, family, family_key, is_cursor_family, unknown_names,
};
pub use course::Course;
pub use cpu::{Cpu, MOST_SLICED_NODES};
pub use devices::{Devices, Edge};
pub use jukebox::Top;
pub use keys::Keys;
pub use opponent::{BETWEEN_SLICES, Opponent, OutsideBot, SLICE, StartBot};
pub use plan::{Controller, Plan};
pub use runner::{Moment, Observer, Phase, Runner};
pub use seat::Seat;
pub use source::Source;
pub use speed::Speed;
pub use stackwell_review::{HUMAN_TAPS, bot_for, within_reach};

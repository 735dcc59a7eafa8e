//! Where a recording has got to.

use super::Tone;

/// A bar under the body that stands for a whole recording, with buttons to step and to play or pause.
///
/// The buttons send [`Nav::Left`](crate::Nav::Left), [`Nav::Confirm`](crate::Nav::Confirm) and
/// [`Nav::Right`](crate::Nav::Right). The bar is a slider, and is picked as row [`Timeline::ROW`].
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Timeline {
    /// Whether the replay is playing, and not paused.
    pub playing: bool,
    /// How much of the replay has played, from 0 to 1.
    pub fraction: f32,
    /// The time reached and the whole length.
    pub time: String,
    /// The speed, or while paused the frame.
    pub status: String,
    /// Places worth a look, each from 0 to 1.
    pub marks: Vec<(f32, Tone)>,
}

impl Timeline {
    /// The row for [`Input::Pick`](crate::Input::Pick), which no menu has.
    pub const ROW: usize = usize::MAX;
}

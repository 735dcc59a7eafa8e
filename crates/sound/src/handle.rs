//! The handle through which a game sends cues to the mixer.

use std::sync::mpsc::{self, Receiver, Sender};

use crate::{Cue, device};

/// A cheap handle that takes cues and never blocks. Clones share one output. The default is silent.
#[derive(Clone, Debug, Default)]
pub struct Sound {
    cues: Option<Sender<Cue>>,
}

impl Sound {
    /// Plays on the system's default device, or silently if there is none.
    ///
    /// It returns at once and prints nothing. The device is opened in the background, rests while nothing
    /// sounds, is opened afresh when the system changes to another, and is closed when the last clone is dropped.
    pub fn open() -> Self {
        let (sound, cues) = Self::channel();
        device::spawn(cues);
        sound
    }

    /// Ignores every cue.
    pub fn silent() -> Self {
        Self::default()
    }

    /// Hands every cue to the returned receiver, for a test to read or a [`Mixer`](crate::Mixer) to play.
    pub fn channel() -> (Self, Receiver<Cue>) {
        let (sender, receiver) = mpsc::channel();
        (Self { cues: Some(sender) }, receiver)
    }

    /// Queues a cue and returns at once.
    pub fn send(&self, cue: Cue) {
        if let Some(cues) = &self.cues {
            // The other end is gone when there is no device, and then the game plays in silence.
            let _ = cues.send(cue);
        }
    }
}

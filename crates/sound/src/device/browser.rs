//! Sound in a browser, which has no threads and stays silent until the player has done something.

use std::sync::mpsc::Receiver;

use super::{Card, SharedMixer, backend::Output, catch_up};
use crate::{Cue, Sound};

/// The other end of a [`Sound`] in a browser.
pub struct Speaker {
    cues: Receiver<Cue>,
    /// The sound device: `None` until opening is tried, and `Some(None)` if that failed.
    output: Option<Option<(Output, SharedMixer)>>,
}

impl Speaker {
    /// A handle, and a speaker for it that is not open yet.
    pub fn new() -> (Sound, Self) {
        let (sound, cues) = Sound::channel();
        (sound, Self { cues, output: None })
    }

    /// Call this for each key press or click. The first that the browser accepts starts the sound.
    pub fn open(&mut self) {
        let output = self.output.get_or_insert_with(|| {
            let mixer = SharedMixer::new();
            let output = Output::open(&mixer)?;
            catch_up(&self.cues, &mixer);
            Some((output, mixer))
        });
        if let Some((output, _)) = output {
            output.set_running(true);
        }
    }

    /// Plays the cues that have been sent. Call this after each frame.
    pub fn serve(&self) {
        let Some(output) = &self.output else { return };
        for cue in self.cues.try_iter() {
            output.iter().for_each(|(_, mixer)| mixer.lock().apply(cue.clone()));
        }
    }
}

//! The thread that opens the sound card, passes cues to the mixer, and stops the card while all is quiet.
//!
//! # The sound device
//!
//! Sound goes to the system's default device, which on Linux is PulseAudio or else ALSA. With no device, the
//! game plays in silence. The device is stopped three to six seconds after the last sound, so a menu whose
//! song is off costs no CPU.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::{Cue, Mixer};

#[cfg_attr(all(feature = "device", target_os = "linux"), path = "linux.rs")]
#[cfg_attr(all(feature = "device", not(target_os = "linux")), path = "portable.rs")]
#[cfg_attr(not(feature = "device"), path = "silent.rs")]
mod backend;
#[cfg(target_arch = "wasm32")]
pub(crate) mod browser;
#[cfg(all(feature = "device", target_os = "linux"))]
mod mute_logs;

/// The card runs at least this long after the last sound, since starting it again delays the next one.
const IDLE_TIMEOUT: Duration = Duration::from_secs(3);

#[derive(Clone)]
struct SharedMixer(Arc<Mutex<Mixer>>);

impl SharedMixer {
    #[cfg(any(feature = "device", test))]
    fn new(sample_rate: u32) -> Self {
        Self(Arc::new(Mutex::new(Mixer::new(sample_rate))))
    }

    fn lock(&self) -> MutexGuard<'_, Mixer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// With no device, or no threads, `cues` is dropped and sending to it does nothing.
pub(crate) fn spawn(cues: Receiver<Cue>) {
    let _ = std::thread::Builder::new().name("sound".into()).spawn(move || {
        if let Some((mut output, mixer)) = backend::Output::open() {
            serve(&cues, &mixer, IDLE_TIMEOUT, |running| output.set_running(running));
        }
    });
}

/// Opening can be slow, and the effects asked for meanwhile would all sound at once, and late.
fn catch_up(cues: &Receiver<Cue>, mixer: &SharedMixer) {
    for cue in cues.try_iter().chain([Cue::DropEffects]) {
        mixer.lock().apply(cue);
    }
}

/// Runs until every sender is gone. `set_running` starts or stops the card, and says whether it could.
fn serve(
    cues: &Receiver<Cue>,
    mixer: &SharedMixer,
    idle_timeout: Duration,
    mut set_running: impl FnMut(bool) -> bool,
) {
    catch_up(cues, mixer);
    let mut running = false;
    loop {
        let was_idle = mixer.lock().is_idle();
        if !running && !was_idle {
            running = set_running(true);
        }
        let next = if running { cues.recv_timeout(idle_timeout) } else { cues.recv().map_err(Into::into) };
        match next {
            Ok(cue) => mixer.lock().apply(cue),
            Err(RecvTimeoutError::Timeout) if was_idle => running = !set_running(false),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;
    use crate::{Effect, EffectSet, Song, Sound};

    #[test]
    fn the_card_runs_only_while_something_sounds() {
        let (sound, cues) = Sound::channel();
        let (report, reports) = mpsc::channel();
        let server = std::thread::spawn(move || {
            let mixer = SharedMixer::new(48_000);
            serve(&cues, &mixer, Duration::from_millis(1), |running| report.send(running).is_ok());
        });
        sound.send(Cue::MusicVolume(50));
        for (cue, running) in [(Cue::Play(Song::of_menus()), true), (Cue::Pause, false), (Cue::Resume, true)]
        {
            sound.send(cue.clone());
            assert_eq!(reports.recv(), Ok(running), "{cue:?}");
        }
        drop(sound);
        server.join().unwrap();
        assert_eq!(reports.try_iter().count(), 0);
    }

    #[test]
    fn effects_sent_before_the_card_opened_are_dropped() {
        let (sound, cues) = Sound::channel();
        sound.send(Cue::Effect(EffectSet::Chip, Effect::Victory));
        drop(sound);
        let mixer = SharedMixer::new(48_000);
        serve(&cues, &mixer, IDLE_TIMEOUT, |_| panic!("there is nothing to play"));
        assert!(mixer.lock().is_idle());
    }
}

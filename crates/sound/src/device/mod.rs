//! The thread that opens the sound card, passes cues to the mixer, and stops the card while all is quiet.
//!
//! # The sound device
//!
//! Sound goes to the system's default device, which on Linux is PulseAudio or else ALSA. With no device, the
//! game plays in silence. The device is stopped three to six seconds after the last sound, so a menu whose
//! song is off costs no CPU.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::{Cue, Mixer};

#[cfg_attr(all(feature = "device", target_os = "linux"), path = "linux.rs")]
#[cfg_attr(all(feature = "device", not(target_os = "linux")), path = "portable.rs")]
#[cfg_attr(not(feature = "device"), path = "silent.rs")]
mod backend;
#[cfg(target_arch = "wasm32")]
pub(crate) mod browser;
#[cfg(all(feature = "device", target_os = "linux"))]
mod mute_logs;

/// Whether a card that is missing at the start may be plugged in later. On Linux a sound server stands in for
/// the cards, so there it means a machine with no sound.
const CARDS_COME_AND_GO: bool = cfg!(all(feature = "device", not(target_os = "linux")));

/// An open sound card, which plays what the mixer makes.
trait Card {
    /// Starts or stops it, and says whether it could.
    fn set_running(&mut self, running: bool) -> bool;

    /// Whether it has been unplugged, or the system now plays through another.
    fn is_lost(&self) -> bool {
        false
    }
}

#[derive(Clone, Copy)]
struct Pace {
    /// The card runs at least this long after the last sound, since starting it again delays the next one.
    idle: Duration,
    /// How often the card is checked while there is sound, or a missing one looked for.
    check: Duration,
}

const PACE: Pace = Pace { idle: Duration::from_secs(3), check: Duration::from_millis(500) };

#[derive(Clone)]
struct SharedMixer(Arc<Mutex<Mixer>>);

impl SharedMixer {
    /// Each card sets its own sample rate as it opens.
    fn new() -> Self {
        Self(Arc::new(Mutex::new(Mixer::new(48_000))))
    }

    fn lock(&self) -> MutexGuard<'_, Mixer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// With no sound system, or no threads, `cues` is dropped and sending to it does nothing.
pub(crate) fn spawn(cues: Receiver<Cue>) {
    let _ = std::thread::Builder::new().name("sound".into()).spawn(move || {
        let mixer = SharedMixer::new();
        let open = || backend::Output::open(&mixer);
        let card = open();
        if card.is_some() || CARDS_COME_AND_GO {
            serve(&cues, &mixer, PACE, card, open);
        }
    });
}

/// Opening can be slow, and the effects asked for meanwhile would all sound at once, and late.
fn catch_up(cues: &Receiver<Cue>, mixer: &SharedMixer) {
    for cue in cues.try_iter().chain([Cue::DropEffects]) {
        mixer.lock().apply(cue);
    }
}

/// Runs until every sender is gone. When `card` is lost, the song goes on from the next one that `open` finds.
fn serve<C: Card>(
    cues: &Receiver<Cue>,
    mixer: &SharedMixer,
    pace: Pace,
    mut card: Option<C>,
    mut open: impl FnMut() -> Option<C>,
) {
    catch_up(cues, mixer);
    let mut running = false;
    let (mut last_sound, mut last_search) = (Instant::now(), Instant::now());
    loop {
        card.take_if(|card| card.is_lost());
        running &= card.is_some();
        if card.is_none() && !mixer.lock().is_idle() && last_search.elapsed() >= pace.check {
            card = open();
            last_search = Instant::now();
            catch_up(cues, mixer);
        }
        let has_sound = !mixer.lock().is_idle();
        if has_sound {
            last_sound = Instant::now();
        }
        let should_run = has_sound || running && last_sound.elapsed() < pace.idle;
        if should_run != running {
            card.take_if(|card| !card.set_running(should_run));
            running = should_run && card.is_some();
        }
        let next = if should_run { cues.recv_timeout(pace.check) } else { cues.recv().map_err(Into::into) };
        match next {
            Ok(cue) => mixer.lock().apply(cue),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};
    use std::sync::mpsc::{self, Sender};
    use std::thread::JoinHandle;

    use super::*;
    use crate::{Effect, EffectSet, Song, Sound};

    const QUICK: Pace = Pace { idle: Duration::from_millis(1), check: Duration::from_millis(1) };

    /// Reports its number each time that it is started or stopped.
    struct Numbered {
        number: usize,
        /// The number of the card that the system plays through, or 0 for none.
        in_use: Arc<AtomicUsize>,
        report: Sender<(usize, bool)>,
    }

    impl Card for Numbered {
        fn set_running(&mut self, running: bool) -> bool {
            self.report.send((self.number, running)).is_ok()
        }

        fn is_lost(&self) -> bool {
            self.in_use.load(Ordering::SeqCst) != self.number
        }
    }

    /// A search that finds no card is reported as card 0.
    fn start(cues: Receiver<Cue>, in_use: Arc<AtomicUsize>) -> (JoinHandle<()>, Receiver<(usize, bool)>) {
        let (report, reports) = mpsc::channel();
        let open = move || match in_use.load(Ordering::SeqCst) {
            0 => report.send((0, false)).ok().and(None),
            number => Some(Numbered { number, in_use: in_use.clone(), report: report.clone() }),
        };
        (std::thread::spawn(move || serve(&cues, &SharedMixer::new(), QUICK, open(), open)), reports)
    }

    #[test]
    fn the_card_runs_only_while_something_sounds() {
        let (sound, cues) = Sound::channel();
        let (server, reports) = start(cues, Arc::new(1.into()));
        sound.send(Cue::MusicVolume(50));
        for (cue, running) in [(Cue::Play(Song::of_menus()), true), (Cue::Pause, false), (Cue::Resume, true)]
        {
            sound.send(cue.clone());
            assert_eq!(reports.recv(), Ok((1, running)), "{cue:?}");
        }
        drop(sound);
        server.join().unwrap();
        assert_eq!(reports.try_iter().count(), 0);
    }

    #[test]
    fn the_song_follows_the_system_from_card_to_card_with_no_new_cue() {
        let (sound, cues) = Sound::channel();
        let in_use = Arc::new(AtomicUsize::new(1));
        let (_server, reports) = start(cues, in_use.clone());
        sound.send(Cue::Play(Song::of_menus()));
        assert_eq!(reports.recv(), Ok((1, true)));
        for (number, report) in [(2, (2, true)), (0, (0, false)), (3, (3, true))] {
            in_use.store(number, Ordering::SeqCst);
            assert_eq!(reports.iter().find(|&(card, _)| card == number), Some(report));
        }
    }

    #[test]
    fn effects_sent_before_the_card_opened_are_dropped() {
        let (sound, cues) = Sound::channel();
        sound.send(Cue::Effect(EffectSet::Chip, Effect::Victory));
        drop(sound);
        let (server, reports) = start(cues, Arc::new(1.into()));
        server.join().unwrap();
        assert_eq!(reports.try_iter().count(), 0);
    }
}

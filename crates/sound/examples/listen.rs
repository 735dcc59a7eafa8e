//! Plays a shipped song once through: `listen SONG`. With `--raw`, writes it to stdout instead, as 48 kHz stereo
//! 32-bit floats.

use std::io::Write;

use stackwell_sound::{Cue, Mixer, Song, Sound};

const RATE: u32 = 48_000;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let song = std::env::args().nth(1).and_then(|id| Song::named(&id));
    let song = song.ok_or_else(|| format!("name a song: {}", Song::ids().join(", ")))?;
    let duration = song.duration().unwrap_or_default();
    if std::env::args().any(|argument| argument == "--raw") {
        let mut mixer = Mixer::new(RATE);
        mixer.apply(Cue::Play(song));
        let mut samples = vec![0.0; 2 * (duration * RATE).as_secs() as usize];
        mixer.fill(&mut samples);
        std::io::stdout().write_all(&samples.into_iter().flat_map(f32::to_le_bytes).collect::<Vec<_>>())?;
    } else {
        let sound = Sound::open();
        sound.send(Cue::Play(song));
        std::thread::sleep(duration);
    }
    Ok(())
}

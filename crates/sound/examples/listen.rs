//! Plays a song once through: `listen SONG`. With `--raw`, writes it to stdout instead, as 48 kHz stereo
//! 32-bit floats.

use std::io::Write;

use stackwell_sound::{Cue, Mixer, Song, Sound};

const RATE: u32 = 48_000;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let ids: Vec<_> = Song::ALL.iter().map(|song| song.id()).collect();
    let song = std::env::args().nth(1).and_then(|id| Song::named(&id));
    let song = song.ok_or_else(|| format!("name a song: {}", ids.join(", ")))?;
    if std::env::args().any(|argument| argument == "--raw") {
        let mut mixer = Mixer::new(RATE);
        mixer.apply(Cue::Play(song));
        let mut samples = vec![0.0; 2 * (song.duration() * RATE).as_secs() as usize];
        mixer.fill(&mut samples);
        std::io::stdout().write_all(&samples.into_iter().flat_map(f32::to_le_bytes).collect::<Vec<_>>())?;
    } else {
        let sound = Sound::open();
        sound.send(Cue::Play(song));
        std::thread::sleep(song.duration());
    }
    Ok(())
}

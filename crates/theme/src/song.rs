//! A theme's tracks as songs that can be played.

use std::sync::Arc;

use stackwell_scene::theme::Track;
use stackwell_sound::Song;

/// The songs of tracks that have been read and checked.
pub fn songs(tracks: &[Track]) -> Vec<Song> {
    let song = |track: &Track| match &track.bytes {
        Some(bytes) => of_file(&track.name, bytes.clone()).ok(),
        None => Song::named(&track.name),
    };
    tracks.iter().filter_map(song).collect()
}

pub(crate) fn check_song(name: &str, bytes: &[u8]) -> Result<(), String> {
    of_file(name, bytes.into()).map(drop)
}

fn of_file(name: &str, bytes: Arc<[u8]>) -> Result<Song, String> {
    match name.to_lowercase().ends_with(".txt") {
        true => Song::from_notation(name, &crate::file::decoded(&bytes)),
        false => Song::from_recording(name, bytes),
    }
}

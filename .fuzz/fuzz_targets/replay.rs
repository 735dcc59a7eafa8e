//! Replays, positions and links. The first byte says what the input is.
#![no_main]

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use stackwell_fuzz::{assert_harmless, check_replay, parts, play_alone, replay_file};
use stackwell_records::{Link, Replay};

fn read_file(file: &[u8]) {
    match Replay::read(file) {
        Ok((replay, _)) => check_replay(replay),
        Err(why) => assert_harmless(&why.to_string()),
    }
}

fn read_link(address: &str) {
    let link = match Link::read(address) {
        Ok(link) => link,
        Err(why) => return assert_harmless(&why.to_string()),
    };
    if let Ok(again) = link.address("") {
        Link::read(&again).expect("what we write can be read");
    }
    match link {
        Link::Position(position) => {
            assert_harmless(&position.name);
            play_alone(position.setup);
        }
        Link::Replay(replay) => check_replay(*replay),
        _ => {}
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| match input.first() {
    // A replay's chunks, unpacked.
    Some(b'H') => read_file(&replay_file(parts(input))),
    // A position's file.
    Some(b'{') => {
        let packed = miniz_oxide::deflate::compress_to_vec_zlib(input, 0);
        read_link(&format!("position=1.{}", URL_SAFE_NO_PAD.encode(packed)));
    }
    Some(0x89) => read_file(input),
    _ => read_link(&String::from_utf8_lossy(input)),
});

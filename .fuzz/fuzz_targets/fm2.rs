//! FCEUX movies. A line that begins with `*` and any byte stands for that many of the rest of it.
#![no_main]

use stackwell_engine::PlayerId;
use stackwell_fuzz::assert_harmless;
use stackwell_records::{Playback, fm2};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let lines = input.split_inclusive(|&byte| byte == b'\n').flat_map(|line| match line {
        [b'*', count, rest @ ..] => std::iter::repeat_n(rest, (*count).into()),
        _ => std::iter::repeat_n(line, 1),
    });
    match fm2::import(&lines.take(4000).collect::<Vec<_>>().concat(), 0) {
        Ok(replay) => {
            assert_harmless(&replay.about.name(PlayerId::FIRST));
            assert_eq!(Playback::new(replay).divergence(), None);
        }
        Err(why) => assert_harmless(&why.to_string()),
    }
});

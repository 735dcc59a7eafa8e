//! A challenge's file. Its solution is then played and judged, as `rules check` and Show me do.
#![no_main]

use stackwell_fuzz::assert_harmless;
use stackwell_journey::{Challenge, MOST_STARS, Solution, Verdict};

/// A longer solution is read but not played, which would only slow the search.
const MAX_PLAYED_FRAMES: usize = 4000;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let challenge = match Challenge::read("own.toml", &String::from_utf8_lossy(input)) {
        Ok(challenge) => challenge,
        Err(why) => return assert_harmless(&why),
    };
    [challenge.name(), challenge.goal(), &challenge.guide.text].into_iter().for_each(assert_harmless);
    assert_eq!(challenge.solution.to_string().parse::<Solution>().as_ref(), Ok(&challenge.solution));

    let opening = challenge.opening();
    let view = opening.view(&challenge.setup);
    std::hint::black_box(challenge.place(&view));
    for star in &challenge.stars {
        assert_harmless(&star.words);
        star.readings(&view).iter().for_each(|(label, _)| assert_harmless(label));
    }
    if challenge.solution.0.len() <= MAX_PLAYED_FRAMES {
        match challenge.judge(&challenge.solution) {
            Some(Verdict::Missed(why)) => assert_harmless(&why),
            Some(passed) => assert!(passed.stars() <= MOST_STARS),
            None => {}
        }
    }
});

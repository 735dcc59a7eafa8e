//! Scenarios of `stackwell sim`.
#![no_main]

use libfuzzer_sys::Corpus;
use serde_json::Value;
use stackwell_rules::NoFiles;

libfuzzer_sys::fuzz_target!(|input: &[u8]| -> Corpus {
    // Millions of frames are allowed, and would only slow the search.
    if input.windows(6).any(|it| it[5] == b':' && it[..5].iter().all(u8::is_ascii_digit)) {
        return Corpus::Reject;
    }
    let mut output = Vec::new();
    stackwell_records::simulate(input, &mut output, &NoFiles, &Default::default())
        .expect("memory can be read and written");
    let answers = str::from_utf8(&output).unwrap().lines();
    assert!(answers.clone().count() <= input.split(|&byte| byte == b'\n').count());
    for answer in answers {
        let answer: Value = serde_json::from_str(answer).expect("each answer is a line of JSON");
        assert_ne!(answer["error"].is_string(), answer["over"].is_boolean());
    }
    Corpus::Keep
});

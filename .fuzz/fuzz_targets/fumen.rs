//! Fumen strings and links.
#![no_main]

use std::sync::LazyLock;

use stackwell_engine::{Handling, Match, Rules, Setup};
use stackwell_fuzz::{assert_harmless, play};
use stackwell_records::fumen;
use stackwell_rules::RuleFile;

static RULES: LazyLock<Rules> = LazyLock::new(|| RuleFile::preset("modern").unwrap().rules().clone());

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let text = String::from_utf8_lossy(input);
    let pages = match fumen::decode(&text) {
        Ok(pages) => pages,
        Err(why) => return assert_harmless(&why.to_string()),
    };
    let last = pages.last().expect("there is a page");
    let json = fumen::to_json(&text, std::slice::from_ref(last));
    assert_harmless(&(last.drawing() + &json));
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!(json["pages"][0]["comment"], last.comment);

    if let Ok(start) = last.start(&RULES) {
        let written = fumen::encode(&RULES, &start).expect("what a fumen gave fits in one");
        assert_eq!(fumen::decode(&written).unwrap()[0].start(&RULES).unwrap(), start);
        play(Match::solo(Setup::new(RULES.clone(), Handling::default(), 0, start).unwrap()), 20);
    }
});

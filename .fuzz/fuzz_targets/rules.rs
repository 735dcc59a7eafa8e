//! A rule file, and after a divider the file `base.toml` that it may extend.
#![no_main]

use std::io;

use stackwell_engine::{Contest, Match, Setup};
use stackwell_fuzz::{assert_harmless, parts, play, play_alone};
use stackwell_rules::{Choices, Document, Files, NoFiles, RuleFile, diff, modes, to_toml};

struct Base<'a>(&'a [u8]);

impl Files for Base<'_> {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        if path == "base.toml" { Ok(self.0.to_vec()) } else { Err(io::ErrorKind::NotFound.into()) }
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut parts = parts(input);
    let (text, base) = (parts.next().unwrap_or_default(), Base(parts.next().unwrap_or_default()));
    let file = match RuleFile::parse("own.toml", text, &base) {
        Ok(file) => file,
        Err(error) => return assert_harmless(&format!("{error}{}", error.report())),
    };
    let rules = file.rules();
    assert_harmless(&format!("{}{}", rules.spec().name, rules.spec().family));
    play_alone(Setup::plain(rules.clone(), 1));

    // Each of these is slow, so an input gets one.
    match input.len() % 4 {
        0 => {
            let written = RuleFile::parse("own.toml", to_toml(rules).as_bytes(), &NoFiles);
            assert_eq!(diff(rules, written.expect("what we write can be read").rules()), []);
        }
        1 => {
            let document = Document::open("own.toml", text, &base).expect("what plays can be edited");
            assert_eq!(document.check(&base).expect("nothing was changed").rules().spec(), rules.spec());
        }
        2 => drop(file.check_options()),
        _ => {
            let mode = &modes()[input.len() / 4 % modes().len()].name;
            if let Ok(other) = file.resolve(&Choices::default().with_mode(mode)) {
                let setups = [rules.clone(), other, rules.clone()].map(|rules| Setup::plain(rules, 2));
                let setups = setups[..2 + input.len() % 2].to_vec();
                play(Match::new(setups, Contest::Garbage { travel: 3 }).unwrap(), 400);
            }
        }
    }
});

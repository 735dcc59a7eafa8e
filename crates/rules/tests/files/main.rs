//! Rule files as people write them, right and wrong.

mod drawings;
mod editing;
mod extending;
mod faults;
mod manual;
mod modes;
mod options;
mod review;

use std::collections::BTreeMap;
use std::io;

use stackwell_engine::Rules;
use stackwell_rules::{Error, Files, RuleFile};

struct Folder(BTreeMap<String, String>);

impl Files for Folder {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        self.0
            .get(&path.replace('\\', "/"))
            .map(|text| text.clone().into_bytes())
            .ok_or(io::ErrorKind::NotFound.into())
    }
}

/// Loads the first of these files.
fn load_among(files: &[(&str, &str)]) -> Result<RuleFile, Error> {
    let folder = Folder(files.iter().map(|(path, text)| ((*path).to_owned(), (*text).to_owned())).collect());
    RuleFile::load(files[0].0, &folder)
}

fn file(text: &str) -> RuleFile {
    load_among(&[("game.toml", text)]).unwrap_or_else(|error| panic!("{error}"))
}

fn rules(text: &str) -> Rules {
    file(text).rules().clone()
}

fn fault(text: &str) -> String {
    load_among(&[("game.toml", text)]).and_then(|file| file.check_options()).unwrap_err().to_string()
}

/// What a review says of a file that loads, or nothing.
fn review(text: &str) -> String {
    let songs = "meadow lantern tailwind skyline undertow snowfall pocket overdrive ember vertigo zenith pellets gumdrop prism";
    let songs: Vec<_> = songs.split(' ').collect();
    file(text)
        .review(&songs, &["chip", "maze", "bubble"])
        .err()
        .map(|error| error.to_string())
        .unwrap_or_default()
}

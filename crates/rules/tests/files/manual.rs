//! Holds the examples of `docs/inventing.md`, and those in `examples/`, to the product.

use std::path::Path;

use stackwell_rules::{Disk, RuleFile};

use crate::file;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// The manual's blocks of TOML.
pub fn examples() -> Vec<String> {
    let text =
        std::fs::read_to_string(Path::new(ROOT).join("docs/inventing.md")).unwrap().replace("\r\n", "\n");
    text.split("```toml\n").skip(1).map(|rest| rest.split("```").next().unwrap().to_owned()).collect()
}

#[test]
fn the_manuals_examples_pass_the_check() {
    let examples: Vec<_> = examples().into_iter().filter(|it| it.starts_with("extends")).collect();
    assert!(examples.len() >= 5);
    for example in examples {
        assert_eq!(file(&example).check_options(), Ok(()), "{example}");
        assert_eq!(crate::review(&example), "", "{example}");
    }
}

#[test]
fn the_example_games_load() {
    let paths: Vec<_> = std::fs::read_dir(Path::new(ROOT).join("examples"))
        .unwrap()
        .map(|it| it.unwrap().path())
        .filter(|path| path.is_file())
        .collect();
    assert_eq!(paths.len(), 11);
    for path in paths {
        let file = RuleFile::load(path.to_str().unwrap(), &Disk).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(file.check_options(), Ok(()));
        assert!(!file.rules().spec().description.is_empty());
    }
}

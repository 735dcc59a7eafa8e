//! The rule files of `examples/`, built in. Each has a path in a folder that no disk has, so that it is read,
//! shared and copied like any other file.

use std::io;

use stackwell_rules::Files;

macro_rules! embedded {
    ($($name:literal),* $(,)?) => {
        [$((concat!("(examples)/", $name, ".toml"), include_str!(concat!("../../../examples/", $name, ".toml")))),*]
    };
}

/// Paths and texts, in the order of the menu.
#[rustfmt::skip]
const EXAMPLES: &[(&str, &str)] = &embedded![
    "puzzle",
    "stages",
    "shaped-well",
    "worst-piece",
    "pentominoes",
    "triominoes",
    "four-wide",
    "invisible",
    "nes-cascade",
    "colour-tetrominoes",
    "wide-pairs",
];

/// The examples, as files that can be read.
pub struct Examples;

impl Examples {
    pub fn paths() -> impl Iterator<Item = &'static str> {
        EXAMPLES.iter().map(|(path, _)| *path)
    }

    pub fn has(path: &str) -> bool {
        Self::paths().any(|own| own == path)
    }
}

impl Files for Examples {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let found = EXAMPLES.iter().find(|(own, _)| std::path::Path::new(own) == std::path::Path::new(path));
        found.map(|(_, text)| text.as_bytes().to_vec()).ok_or(io::ErrorKind::NotFound.into())
    }
}

//! Finds the preset or file that a name means.
//!
//! # What a name means
//!
//! A name in `extends` or on the command line means the first of these that exists. So a name keeps its
//! meaning when a release adds a preset.
//!
//! 1. A preset of release 0.1.0: `lj65-center`, `lj65-bottom`, `nes`, `nes-pal`, `tgm1`, `tap`, `tgm3`,
//!    `ace-ars`, `ace-ars2`, `modern`, `extreme-classic`, `extreme`, `sticky` or `cascade`. Write `nes.toml`
//!    for a file of such a name.
//! 2. A file of that name, with or without `.toml`. For `extends` it is looked for beside the file, which
//!    never extends itself. For a command it is looked for in the working folder, and then in your rules
//!    folder.
//! 3. Any later preset.

use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;

use crate::presets::{PRESETS, is_reserved_for_preset};
use crate::source::Source;
use crate::{Files, characters, spelling};

pub(crate) struct Search<'a> {
    files: &'a dyn Files,
    /// Names and texts.
    presets: &'a [(&'a str, &'a str)],
    /// The file whose `extends` has the name.
    child: Option<&'a Source>,
    /// The paths of files that answer to their names from any folder.
    known: &'a [String],
}

impl<'a> Search<'a> {
    pub fn among(known: &'a [String], files: &'a dyn Files) -> Self {
        Self { files, presets: PRESETS, child: None, known }
    }

    pub fn beside(child: &'a Source, files: &'a dyn Files) -> Self {
        Self { child: Some(child), ..Self::among(&[], files) }
    }

    pub fn find(&self, name: &str) -> Result<Arc<Source>, String> {
        let preset = self.presets.iter().find(|(preset, _)| spelling::same(preset, name));
        let Some((preset, text)) = preset else {
            return self.file(name)?.ok_or_else(|| self.missing(name));
        };
        let comes_first = is_reserved_for_preset(preset) || self.child.is_some_and(|child| child.built_in);
        let file = if comes_first { None } else { self.file(name)? };
        let is_child = |file: &Arc<Source>| self.child.is_some_and(|child| child.is_same_file(file));
        Ok(file.filter(|file| !is_child(file)).unwrap_or_else(|| Source::built_in(preset, text)))
    }

    fn path(&self, name: &str) -> String {
        let folder = self.child.and_then(|child| Path::new(&child.name).parent()).unwrap_or(Path::new(""));
        folder.join(name.trim()).to_string_lossy().into_owned()
    }

    /// The file of this name, whose `.toml` may be left off.
    pub fn file(&self, name: &str) -> Result<Option<Arc<Source>>, String> {
        let (path, name) = (self.path(name), name.trim());
        let with_suffix = &format!("{name}.toml");
        let known = |same: fn(&str, &str) -> bool| {
            let answers = move |own: &str| same(own, name) || same(own, with_suffix);
            self.known.iter().filter(move |path| answers(file_name(path))).cloned()
        };
        let nearby = [path.clone(), format!("{path}.toml")].into_iter();
        for path in nearby.chain(known(|one, other| one == other)).chain(known(spelling::same)) {
            match self.files.read(&path) {
                Ok(bytes) => return Source::own(&path, &bytes).map(Some),
                Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::IsADirectory) => {}
                Err(error) => return Err(format!("cannot read {path}: {error}")),
            }
        }
        Ok(None)
    }

    fn missing(&self, name: &str) -> String {
        let path = self.path(name);
        match self.files.read(&path) {
            Err(error) if error.kind() == ErrorKind::IsADirectory => format!("cannot read {path}: {error}"),
            _ if name.contains(['.', '/', '\\']) => characters::explained(
                format!("there is no file {path}"),
                name.chars().filter(|it| !it.is_alphabetic()),
            ),
            _ => {
                let own = self.known.iter().filter_map(|path| Path::new(path).file_stem()?.to_str());
                let names = self.presets.iter().map(|(name, _)| *name).chain(own);
                format!("there is no preset or file `{name}`: {}", spelling::advice(name, names))
            }
        }
    }
}

fn file_name(path: &str) -> &str {
    Path::new(path).file_name().and_then(|name| name.to_str()).unwrap_or(path)
}

#[cfg(test)]
mod tests {
    use std::io;

    use super::*;
    use crate::presets::FIRST_RELEASE;

    /// Each file holds its own path. One that ends in `/` is a folder.
    struct Folder<'a>(&'a [&'a str]);

    impl Files for Folder<'_> {
        fn read(&self, path: &str) -> io::Result<Vec<u8>> {
            let path = path.replace('\\', "/");
            match self.0.iter().find(|own| own.trim_end_matches('/') == path) {
                Some(own) if own.ends_with('/') => Err(ErrorKind::IsADirectory.into()),
                own => own.map(|own| own.as_bytes().to_vec()).ok_or(ErrorKind::NotFound.into()),
            }
        }
    }

    /// The text that `name` finds in a release that has added the preset `pairs`.
    fn found(name: &str, child: Option<Arc<Source>>, files: &[&str]) -> String {
        let known: Vec<_> = files.iter().filter(|it| it.starts_with("rules/")).map(|&it| it.into()).collect();
        let presets = &[("nes", "the first preset"), ("pairs", "the later preset")];
        let search = Search { files: &Folder(files), presets, child: child.as_deref(), known: &known };
        search.find(name).unwrap().text.clone()
    }

    #[test]
    fn a_later_preset_does_not_take_the_name_of_a_file() {
        let child = || Source::own("a/mine.toml", b"").ok();
        assert_eq!(found("pairs", child(), &["a/pairs.toml"]), "a/pairs.toml");
        assert_eq!(found("pairs", child(), &["a/pairs", "a/pairs.toml"]), "a/pairs");
        assert_eq!(found("pairs", child(), &["pairs.toml", "a/pairs/"]), "the later preset");
        assert_eq!(found("nes", child(), &["a/nes.toml"]), "the first preset");
    }

    #[test]
    fn a_file_does_not_extend_itself_and_a_preset_extends_no_file() {
        let edited = Source::own("pairs.toml", b"not yet saved").ok();
        assert_eq!(found("pairs", edited, &["pairs.toml"]), "the later preset");
        assert_eq!(
            found("pairs", Some(Source::built_in("triples", "")), &["pairs.toml"]),
            "the later preset"
        );
    }

    #[test]
    fn a_name_on_the_command_line_keeps_its_meaning_too() {
        assert_eq!(found("pairs", None, &["pairs.toml", "rules/pairs.toml"]), "pairs.toml");
        assert_eq!(found("pairs", None, &["rules/Pairs.toml"]), "rules/Pairs.toml");
        assert_eq!(found("pairs", None, &[]), "the later preset");
        assert_eq!(found("nes", None, &["nes.toml", "rules/nes.toml"]), "the first preset");
    }

    #[test]
    fn the_presets_of_the_first_release_are_all_still_there() {
        assert!(FIRST_RELEASE.iter().all(|first| crate::presets().any(|name| name == *first)));
    }
}

//! The layers of the app's source, as ARCHITECTURE.md gives them.

use std::{
    fs,
    path::{Path, PathBuf},
};

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

/// All the source under `path`.
fn source(path: &Path) -> String {
    if path.is_dir() {
        entries(path).map(|it| source(&it)).collect()
    } else {
        fs::read_to_string(path).unwrap()
    }
}

/// The first name of each path that `source` takes from the crate's root.
fn imports(source: &str) -> Vec<&str> {
    let mut names = Vec::new();
    for rest in source.split("crate::").skip(1) {
        let (mut depth, mut starts) = (0, vec![0]);
        for (at, sign) in rest.char_indices().take_while(|_| rest.starts_with('{')) {
            depth += i32::from(sign == '{') - i32::from(sign == '}');
            match (depth, sign) {
                (0, _) => break,
                (1, '{' | ',') => starts.push(at + 1),
                _ => {}
            }
        }
        let name = |start: usize| rest[start..].trim_start().split(|it: char| !it.is_alphanumeric()).next();
        names.extend(starts.into_iter().filter_map(name).filter(|name| !name.is_empty()));
    }
    names
}

#[test]
fn a_feature_imports_only_what_features_share() {
    assert_eq!(imports("use crate::{a::{b, c},\n d}; crate::e::f()"), ["a", "d", "e"]);
    let folders: Vec<_> =
        entries(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).filter(|it| it.is_dir()).collect();
    assert!(folders.len() > 10);
    for folder in folders.iter().filter(|it| !it.ends_with("shell")) {
        let own = folder.file_name().unwrap().to_str().unwrap();
        let below: &[&str] = if own == "services" { &[] } else { &["services", "ui"] };
        let code: String =
            source(folder).lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        for name in imports(&code) {
            assert!(name == own || below.contains(&name), "{own} imports {name}");
        }
    }
}

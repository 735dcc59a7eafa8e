//! The licences of the crates and fonts that are built into the program, which a copy of it must carry.
//!
//! `python/build.rs` includes this file, for the wheel.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::Outcome;

/// What a licence's file has in its name.
const MARKS: [&str; 5] = ["license", "licence", "copying", "copyright", "notice"];
const APACHE: &str = include_str!("../../../LICENSE-APACHE");
const MIT: &str = include_str!("../../../LICENSE-MIT");
const BOOST: &str = include_str!("../licences/BSL-1.0.txt");
const STANDARD_LIBRARY: &str = "Rust's standard library";
const PREFACE: &str = "\
Stackwell is built with Rust's standard library (MIT OR Apache-2.0) and the crates below, each under its own licence.
No crate has been changed. The source of each, and so of those under the Mozilla Public License (MPL-2.0), is at the
address beside it. The texts of the licences follow the list.

";

/// Runs Cargo with these arguments, and returns what it prints.
pub(crate) type Cargo<'a> = &'a dyn Fn(&[&str]) -> Outcome<String>;

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
}

#[derive(Deserialize)]
pub(crate) struct Package {
    name: String,
    version: String,
    license: Option<String>,
    authors: Vec<String>,
    /// Where the crate comes from. The project's own crates have no source.
    source: Option<String>,
    manifest_path: PathBuf,
}

impl Package {
    pub(crate) fn folder(&self) -> &Path {
        self.manifest_path.parent().expect("a manifest is in a folder")
    }
}

/// A list of the crates that are built into `package` for `target`, and then each text once, under the names of
/// those that have it. A crate for which there is no text is an error.
pub(crate) fn gather(cargo: Cargo, package: &str, target: &str) -> Outcome<String> {
    let mut list = PREFACE.to_owned();
    let mut texts = BTreeMap::from([(tidied(APACHE), BTreeSet::from([STANDARD_LIBRARY.to_owned()]))]);
    for package in dependencies(cargo, package, target)? {
        let Package { name, version, license, .. } = &package;
        let license = license.as_deref().unwrap_or("see below");
        list += &format!("{name} {version}: {license}\n    https://crates.io/crates/{name}/{version}\n");
        for text in licence_texts(&package)? {
            texts.entry(tidied(&text)).or_default().insert(format!("{name} {version}"));
        }
    }
    let rule = "=".repeat(80);
    let sections = texts
        .into_iter()
        .map(|(text, crates)| format!("\n{rule}\n{}\n{rule}\n\n{text}\n", Vec::from_iter(crates).join("\n")));
    Ok(list + &sections.collect::<String>())
}

fn tidied(text: &str) -> String {
    text.trim().replace("\r\n", "\n")
}

/// The crates of others that are built into `package`.
pub(crate) fn dependencies(cargo: Cargo, package: &str, target: &str) -> Outcome<Vec<Package>> {
    let edges = "--edges=normal,no-proc-macro";
    let tree =
        cargo(&["tree", "--locked", "--prefix=none", edges, "--package", package, "--target", target])?;
    // A line begins with a name and a version, such as `gif v0.14.2`.
    let used: HashSet<_> =
        tree.lines().map(|line| line.split(' ').take(2).collect::<Vec<_>>().join(" ")).collect();
    let metadata = cargo(&["metadata", "--locked", "--format-version=1", "--filter-platform", target])?;
    let Metadata { mut packages } = serde_json::from_str(&metadata)?;
    packages.retain(|it| it.source.is_some() && used.contains(&format!("{} v{}", it.name, it.version)));
    Ok(packages)
}

/// The texts that come with a crate. Many are published without their own, and get the standard one.
fn licence_texts(package: &Package) -> Outcome<Vec<String>> {
    let files = licence_files(package.folder())?;
    let read = |path: &PathBuf| Ok(String::from_utf8_lossy(&fs::read(path)?).into_owned());
    let mut texts = files.iter().map(read).collect::<Outcome<Vec<_>>>()?;
    if !files.iter().any(|path| path.parent() == Some(package.folder())) {
        let Package { name, version, license, authors, .. } = package;
        let license = license.as_deref().unwrap_or_default();
        let holders = if authors.is_empty() { format!("the authors of {name}") } else { authors.join(", ") };
        // What follows an AND is the licence of something bundled, which has its own file.
        let standard =
            standard_text(license, &holders).filter(|_| !license.contains(" AND ") || !files.is_empty());
        texts.push(standard.ok_or_else(|| {
            format!("{name} {version} comes with no text of its licence ({license}): add one to notices.rs")
        })?);
    }
    Ok(texts)
}

/// The text of one of the licences that an SPDX expression offers.
fn standard_text(license: &str, holders: &str) -> Option<String> {
    let offers = |wanted: &str| license.split([' ', '/', '(', ')']).any(|name| name == wanted);
    if offers("Apache-2.0") {
        Some(APACHE.to_owned())
    } else if offers("MIT") {
        Some(format!("MIT License\n\nCopyright (c) {holders}\n\n{}", &MIT[MIT.find("Permission")?..]))
    } else {
        offers("BSL-1.0").then(|| BOOST.to_owned())
    }
}

/// The licence files of a crate, and of whatever it bundles.
fn licence_files(folder: &Path) -> Outcome<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy().to_lowercase());
        let is_code = name.ends_with(".rs") || name.ends_with(".a");
        let is_named_so = MARKS.iter().any(|mark| name.contains(mark)) && !is_code;
        let is_kept_so =
            (folder.ends_with("fonts") || folder.ends_with("LICENSES")) && name.ends_with(".txt");
        if entry.file_type()?.is_dir() {
            files.extend(licence_files(&path)?);
        } else if is_named_so || is_kept_so {
            files.push(path);
        }
    }
    Ok(files)
}

#[cfg(test)]
mod tests {
    use super::standard_text;

    #[test]
    fn only_a_licence_that_is_offered_stands_in() {
        let mit = standard_text("Zlib OR MIT", "Ada").unwrap();
        assert!(mit.contains("Copyright (c) Ada\n\nPermission") && !mit.contains("Stackwell"), "{mit}");
        assert_eq!(standard_text("MIT-0 OR GPL-2.0-only", "Ada"), None);
    }
}

//! The licences of the crates and fonts that are built into the program, which a copy of it must carry.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::{Outcome, cargo, output_of};

/// What a licence's file has in its name.
const MARKS: [&str; 5] = ["license", "licence", "copying", "copyright", "notice"];

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    version: String,
    license: Option<String>,
    authors: Vec<String>,
    repository: Option<String>,
    /// Where the crate comes from. The project's own crates have no source.
    source: Option<String>,
    manifest_path: PathBuf,
}

/// A list of the crates, and then each text once, under the names of those that have it.
pub(crate) fn gather(package: &str) -> Outcome<String> {
    let mut list = "Stackwell is built with these crates, each under its own licence.\n\n".to_owned();
    let mut texts = BTreeMap::<String, Vec<String>>::new();
    for Package { name, version, license, authors, repository, manifest_path, .. } in dependencies(package)? {
        list += &format!("{name} {version}: {}\n", license.as_deref().unwrap_or("see below"));
        let files = licence_files(&manifest_path.with_file_name(""))?;
        if files.is_empty() {
            let makers: Vec<_> = authors.into_iter().chain(repository).collect();
            list += &format!("    It comes with no copy of the standard text. By: {}\n", makers.join(", "));
        }
        for path in files {
            let text = String::from_utf8_lossy(&fs::read(path)?).trim().replace("\r\n", "\n");
            texts.entry(text).or_default().push(format!("{name} {version}"));
        }
    }
    let rule = "=".repeat(80);
    let sections =
        texts.iter().map(|(text, crates)| format!("\n{rule}\n{}\n{rule}\n\n{text}\n", crates.join("\n")));
    Ok(list + &sections.collect::<String>())
}

fn dependencies(package: &str) -> Outcome<Vec<Package>> {
    let mut tree = cargo(&["tree", "--locked", "--package", package, "--edges=normal,no-proc-macro"]);
    let tree = output_of(tree.arg("--prefix=none"))?;
    // A line begins with a name and a version, such as `gif v0.14.2`.
    let used: HashSet<_> =
        tree.lines().map(|line| line.split(' ').take(2).collect::<Vec<_>>().join(" ")).collect();
    let mut metadata = cargo(&["metadata", "--locked", "--format-version=1", "--filter-platform=host-tuple"]);
    let Metadata { mut packages } = serde_json::from_str(&output_of(&mut metadata)?)?;
    packages.retain(|it| it.source.is_some() && used.contains(&format!("{} v{}", it.name, it.version)));
    Ok(packages)
}

/// The licence files of a crate, and of whatever it bundles.
fn licence_files(folder: &Path) -> Outcome<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy().to_lowercase());
        let is_named_so = MARKS.iter().any(|mark| name.contains(mark)) && !name.ends_with(".rs");
        if entry.file_type()?.is_dir() {
            files.extend(licence_files(&path)?);
        } else if is_named_so || folder.ends_with("fonts") && name.ends_with(".txt") {
            files.push(path);
        }
    }
    Ok(files)
}

//! The release archive: one folder, laid out as a prefix such as `~/.local` or `/usr/local` is.

use std::collections::BTreeMap;
use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::UNIX_EPOCH;

use flate2::{Compression, write::GzEncoder};

use crate::{Outcome, cargo, notices, output_of, root};

const DOC: &str = "share/doc/stackwell";
/// These keep their places beside each other, so that the links between them work.
const DOCUMENTS: [&str; 7] =
    ["README.md", "ARCHITECTURE.md", "CHANGELOG.md", "LICENSE-APACHE", "LICENSE-MIT", "docs", "examples"];
const DESKTOP_FILES: [(&str, &str); 2] = [
    ("crates/xtask/stackwell.desktop", "share/applications/stackwell.desktop"),
    ("crates/web/site/icon.svg", "share/icons/hicolor/scalable/apps/stackwell.svg"),
];
const COMPLETIONS: [(&str, &str); 3] = [
    ("bash", "share/bash-completion/completions/stackwell"),
    ("fish", "share/fish/vendor_completions.d/stackwell.fish"),
    ("zsh", "share/zsh/site-functions/_stackwell"),
];

/// The bytes of each file, by its path under the prefix.
#[derive(Default)]
struct Contents(BTreeMap<String, Vec<u8>>);

/// Writes the archive into the folder `out`, and returns its path. Without a `program`, it builds one.
pub fn dist(out: &Path, program: Option<PathBuf>) -> Outcome<PathBuf> {
    let program = std::path::absolute(program.map_or_else(build, Ok)?)?;
    let ask = |arguments: &[&str]| output_of(Command::new(&program).args(arguments));
    let version = ask(&["--version"])?;
    let version = version.trim().strip_prefix("stackwell ").ok_or("that program is not Stackwell")?;

    let mut contents = Contents::default();
    contents.copy(&program, &format!("bin/stackwell{EXE_SUFFIX}"))?;
    for (shell, path) in COMPLETIONS {
        contents.0.insert(path.into(), ask(&["completions", shell])?.into());
    }
    let manual = tempfile::tempdir()?;
    output_of(Command::new(&program).arg("manual").arg(manual.path()))?;
    contents.copy(manual.path(), "share/man/man1")?;
    for (from, to) in DESKTOP_FILES {
        contents.copy(&root().join(from), to)?;
    }
    for name in DOCUMENTS {
        contents.copy(&root().join(name), &format!("{DOC}/{name}"))?;
    }
    contents.0.insert(format!("{DOC}/THIRD-PARTY-LICENSES"), notices::gather("stackwell")?.into());

    let name = format!("stackwell-{version}-{ARCH}-{OS}");
    let (path, packed) = (out.join(format!("{name}.tar.gz")), contents.pack(&name)?);
    let written = fs::create_dir_all(out).and_then(|()| fs::write(&path, packed));
    written.map_err(|error| format!("{}: {error}", path.display()))?;
    Ok(path)
}

/// Returns where the program is, which only Cargo knows.
fn build() -> Outcome<PathBuf> {
    #[derive(serde::Deserialize)]
    struct Message {
        executable: Option<PathBuf>,
    }
    let mut build = cargo(&["build", "--release", "--locked", "--package", "stackwell"]);
    let messages = output_of(build.arg("--message-format=json-render-diagnostics"))?;
    let program = messages.lines().find_map(|line| serde_json::from_str::<Message>(line).ok()?.executable);
    Ok(program.ok_or("Cargo built no program")?)
}

impl Contents {
    /// Adds a file, or all that is in a folder.
    fn copy(&mut self, from: &Path, to: &str) -> Outcome<()> {
        if !from.is_dir() {
            let bytes = fs::read(from).map_err(|error| format!("{}: {error}", from.display()))?;
            self.0.insert(to.into(), bytes);
            return Ok(());
        }
        for entry in fs::read_dir(from)? {
            let entry = entry?;
            self.copy(&entry.path(), &format!("{to}/{}", entry.file_name().display()))?;
        }
        Ok(())
    }

    /// The archive has no entries for folders, so unpacking leaves the owners and modes of those that exist alone.
    fn pack(&self, folder: &str) -> Outcome<Vec<u8>> {
        let mut archive = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::default()));
        let now = UNIX_EPOCH.elapsed()?.as_secs();
        for (path, bytes) in &self.0 {
            let mut header = tar::Header::new_gnu();
            header.set_size(bytes.len() as u64);
            header.set_mode(if path.starts_with("bin/") { 0o755 } else { 0o644 });
            header.set_uid(0);
            header.set_gid(0);
            header.set_mtime(now);
            archive.append_data(&mut header, format!("{folder}/{path}"), bytes.as_slice())?;
        }
        Ok(archive.into_inner()?.finish()?)
    }
}

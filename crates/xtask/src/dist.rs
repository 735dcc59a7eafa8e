//! The release archive. For Windows it is a folder to unpack anywhere. For other systems it is laid out as a
//! prefix such as `~/.local` or `/usr/local` is.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::archive::Contents;
use crate::rust::Rust;
use crate::{Outcome, notices, output_of, release, root};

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

/// What to pack.
#[derive(Default, clap::Args)]
#[group(skip)]
pub struct Dist {
    /// The system to build for, such as x86_64-pc-windows-gnu [default: this machine's]
    #[arg(long, value_name = "TRIPLE")]
    pub target: Option<String>,
    /// A Rust installation that has the target, or else rust-src, to use in place of the usual one
    #[arg(long, value_name = "DIR")]
    pub toolchain: Option<PathBuf>,
    /// Pack this program, and build none
    #[arg(long, value_name = "FILE")]
    pub program: Option<PathBuf>,
}

impl Dist {
    /// Writes the archive into the folder `out`, and returns its path.
    pub fn write(self, out: &Path) -> Outcome<PathBuf> {
        let rust = Rust::new(self.toolchain.as_deref())?;
        let target = self.target.map_or_else(|| rust.print(&["host-tuple"]), Ok)?;
        let settings = rust.print(&["cfg", "--target", &target])?;
        let setting = |key: &str| {
            let value = settings.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix('='));
            value.unwrap_or_default().trim_matches('"')
        };
        let (arch, os) = (setting("target_arch"), setting("target_os"));
        let name = format!("stackwell-{}-{arch}-{os}", env!("CARGO_PKG_VERSION"));
        let notices = notices::gather(&|arguments| rust.cargo(arguments), "stackwell", &target)?;
        let program =
            std::path::absolute(self.program.map_or_else(|| release::compile(&rust, &target), Ok)?)?;

        let (path, packed) = match os {
            "windows" => (out.join(format!("{name}.zip")), for_windows(&program, &notices)?.zip()?),
            _ => (out.join(format!("{name}.tar.gz")), for_a_prefix(&program, &notices)?.tar_gz(&name)?),
        };
        let written = fs::create_dir_all(out).and_then(|()| fs::write(&path, packed));
        written.map_err(|error| format!("{}: {error}", path.display()))?;
        Ok(path)
    }
}

/// The program is never run, as it may be another system's.
fn for_windows(program: &Path, notices: &str) -> Outcome<Contents> {
    let bytes = fs::read(program).map_err(|error| format!("{}: {error}", program.display()))?;
    if !bytes.starts_with(b"MZ") {
        return Err(format!("{} is not a Windows program", program.display()).into());
    }
    let mut contents = Contents::default();
    contents.add("stackwell.exe", bytes);
    for name in DOCUMENTS {
        contents.copy(&root().join(name), name)?;
    }
    contents.add("THIRD-PARTY-LICENSES.txt", notices);
    Ok(contents)
}

/// The program writes its own manual and completions, so it has to run on this machine.
fn for_a_prefix(program: &Path, notices: &str) -> Outcome<Contents> {
    let ask = |arguments: &[&str]| output_of(Command::new(program).args(arguments));
    if ask(&["--version"])?.trim() != concat!("stackwell ", env!("CARGO_PKG_VERSION")) {
        return Err(format!("{} is not this version of Stackwell", program.display()).into());
    }
    let mut contents = Contents::default();
    contents.copy(program, "bin/stackwell")?;
    for (shell, path) in COMPLETIONS {
        contents.add(path, ask(&["completions", shell])?);
    }
    let manual = tempfile::tempdir()?;
    output_of(Command::new(program).arg("manual").arg(manual.path()))?;
    contents.copy(manual.path(), "share/man/man1")?;
    for (from, to) in DESKTOP_FILES {
        contents.copy(&root().join(from), to)?;
    }
    for name in DOCUMENTS {
        contents.copy(&root().join(name), &format!("{DOC}/{name}"))?;
    }
    contents.add(&format!("{DOC}/THIRD-PARTY-LICENSES"), notices);
    Ok(contents)
}

//! The ways in which the program reaches a player: the release archive, and `cargo install`.
#![cfg(unix)]

use std::collections::BTreeSet;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;
use xtask::Dist;

fn output(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Makes the archive, and unpacks it into a new prefix as `docs/installing.md` says to.
fn install() -> TempDir {
    let (work, prefix) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    // A script stands in for the debug program, which is slow to compress.
    let program = work.path().join("program");
    let command = stackwell_tbp::command_line([env!("CARGO_BIN_EXE_stackwell")]);
    fs::write(&program, format!("#!/bin/sh\nexec {command} \"$@\"\n")).unwrap();
    fs::set_permissions(&program, fs::Permissions::from_mode(0o700)).unwrap();
    let archive = Dist { program: Some(program), ..Dist::default() }.write(work.path()).unwrap();
    output(
        Command::new("tar").arg("-xzf").arg(archive).arg("--strip-components=1").arg("-C").arg(prefix.path()),
    );
    prefix
}

/// Each command under this one, as its help lists them.
fn commands_under(program: &Path, words: &[String]) -> Vec<Vec<String>> {
    let help = output(Command::new(program).args(words).arg("-h"));
    let list =
        help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names =
        list.filter_map(|line| line[2..].split(' ').next()).filter(|name| !["", "help"].contains(name));
    let commands = names.map(|name| [words, &[name.to_owned()]].concat());
    commands.flat_map(|command| [vec![command.clone()], commands_under(program, &command)].concat()).collect()
}

#[test]
fn the_archive_unpacks_into_a_prefix_with_everything_in_its_place() {
    let prefix = install();
    let (program, share) = (prefix.path().join("bin/stackwell"), prefix.path().join("share"));
    let read =
        |path: &str| fs::read_to_string(share.join(path)).unwrap_or_else(|error| panic!("{path}: {error}"));

    let example = "doc/stackwell/examples/pentominoes.toml";
    assert!(
        output(Command::new(&program).args(["rules", "check", example]).current_dir(&share))
            .starts_with("ok")
    );

    let commands = commands_under(&program, &[]);
    assert!(commands.iter().any(|words| words == &["bot", "tune"]), "{commands:?}");
    for words in commands {
        let page = |words: &[String]| [&["stackwell".to_owned()], words].concat().join("-");
        let text = |words| read(&format!("man/man1/{}.1", page(words))).replace('\\', "");
        assert!(text(&words).contains(&format!("stackwell {}", words.join(" "))), "{words:?}");
        assert!(text(&words[..words.len() - 1]).contains(&page(&words)), "nothing leads to {words:?}");
    }

    for script in [
        "bash-completion/completions/stackwell",
        "fish/vendor_completions.d/stackwell.fish",
        "zsh/site-functions/_stackwell",
    ] {
        assert!(read(script).contains("tap-rate") && read(script).contains("marathon"), "{script}");
    }

    let entry = read("applications/stackwell.desktop");
    for key in ["Exec", "Icon", "StartupWMClass"] {
        assert!(entry.lines().any(|line| line == format!("{key}=stackwell")), "{key}");
    }
    assert!(read("icons/hicolor/scalable/apps/stackwell.svg").contains("<svg"));

    let readme = read("doc/stackwell/README.md");
    let links: Vec<_> = readme.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()).collect();
    assert!(links.contains(&"LICENSE-MIT"));
    for link in links.iter().filter(|link| !link.contains("://")) {
        assert!(share.join("doc/stackwell").join(link).exists(), "the README links to {link}");
    }
    assert_documents_are_in(&share.join("doc/stackwell"));
    assert_every_crate_has_its_licence(&read("doc/stackwell/THIRD-PARTY-LICENSES"), "host-tuple");
}

#[test]
fn the_windows_archive_has_the_program_at_the_top_and_the_licences_of_its_own_crates() {
    const TARGET: &str = "x86_64-pc-windows-gnu";
    let (work, unpacked) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let pack = |bytes: &str| {
        let program = work.path().join("program");
        fs::write(&program, bytes).unwrap();
        Dist { target: Some(TARGET.into()), program: Some(program), toolchain: None }.write(work.path())
    };
    assert!(pack("#!/bin/sh").unwrap_err().to_string().ends_with("is not a Windows program"));
    let archive = pack("MZ program").unwrap();
    assert!(archive.ends_with(concat!("stackwell-", env!("CARGO_PKG_VERSION"), "-x86_64-windows.zip")));
    zip::ZipArchive::new(fs::File::open(archive).unwrap()).unwrap().extract(&unpacked).unwrap();

    let read = |name: &str| fs::read_to_string(unpacked.path().join(name)).unwrap();
    assert_eq!(read("stackwell.exe"), "MZ program");
    assert_documents_are_in(unpacked.path());
    assert_every_crate_has_its_licence(&read("THIRD-PARTY-LICENSES.txt"), TARGET);
}

/// Every page, picture and example, however deep it lies.
fn assert_documents_are_in(folder: &Path) {
    let mut left =
        ["docs", "examples", "README.md", "LICENSE-MIT", "LICENSE-APACHE"].map(PathBuf::from).to_vec();
    while let Some(path) = left.pop() {
        let original = xtask::root().join(&path);
        match fs::read_dir(&original) {
            Ok(entries) => left.extend(entries.map(|entry| path.join(entry.unwrap().file_name()))),
            Err(_) => {
                assert!(fs::read(folder.join(&path)).ok() == Some(fs::read(original).unwrap()), "{path:?}")
            }
        }
    }
}

fn assert_every_crate_has_its_licence(notices: &str, target: &str) {
    /// Words from the terms of each licence, which a file that only names it does not have.
    const TERMS: [&str; 6] = [
        "permission is hereby granted",
        "terms and conditions for use",
        "redistribution and use in source",
        "permission to use, copy, modify",
        "permission is granted to anyone",
        "mozilla public license version 2.0",
    ];
    // A crate that is given to the public domain asks for no terms to be passed on.
    let has_terms = |text: &str| {
        let text = text.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ");
        TERMS.iter().any(|terms| text.contains(terms)) || text.contains("cc0")
    };
    let rule = format!("\n{}\n", "=".repeat(80));
    let sections: Vec<_> = notices.split(&rule).skip(1).collect();
    let with_terms = sections.chunks(2).filter(|section| has_terms(section[1]));
    let covered: BTreeSet<_> = with_terms.flat_map(|section| section[0].lines()).collect();

    let mut tree = Command::new(env!("CARGO"));
    tree.args(["tree", "--locked", "--edges=normal,no-proc-macro", "--prefix=none", "--target", target]);
    let tree = output(tree.current_dir(xtask::root()));
    for line in tree.lines().filter(|line| !line.starts_with("stackwell")) {
        let (name, version) = line.trim_end_matches(" (*)").split_once(" v").unwrap();
        assert!(covered.contains(&*format!("{name} {version}")), "{line} has no licence text");
        assert!(notices.contains(&format!("https://crates.io/crates/{name}/{version}\n")), "{line}");
    }
    assert!(tree.contains("\nsymphonia v") && notices.contains("SIL OPEN FONT LICENSE"));
    assert!(!notices.contains("\ntar 0.") && !notices.contains('\0'));
}

/// The packages with binaries that `cargo install --git` finds. It looks in every folder but hidden ones.
fn packages_with_binaries(folder: &Path) -> Vec<PathBuf> {
    let has_binary = |manifest: String| {
        manifest.contains("[[bin]]") || folder.join("src/main.rs").exists() || folder.join("src/bin").exists()
    };
    let mut found = Vec::new();
    if fs::read_to_string(folder.join("Cargo.toml")).is_ok_and(has_binary) {
        found.push(folder.to_owned());
    }
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_passed_over = name.starts_with('.') || name == "target" || entry.path().join(".git").exists();
        if entry.file_type().unwrap().is_dir() && !is_passed_over {
            found.extend(packages_with_binaries(&entry.path()));
        }
    }
    found
}

#[test]
fn installing_from_git_needs_no_package_name() {
    assert_eq!(packages_with_binaries(xtask::root()), [xtask::root()]);
}

//! The ways in which the program reaches a player: the release archive, and `cargo install`.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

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
    let archive = xtask::dist(work.path(), Some(program)).unwrap();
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
    let notices = read("doc/stackwell/THIRD-PARTY-LICENSES");
    assert!(
        notices.contains("\nclap 4.")
            && notices.contains("SIL OPEN FONT LICENSE")
            && !notices.contains("\ntar 0.")
    );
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

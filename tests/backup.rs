//! `stackwell backup`, `restore` and `scores`, on a data folder of the first release.

use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

fn run(home: &Path, zone: &str, arguments: &[&str]) -> Result<String, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_stackwell"));
    let output = command.args(arguments).env("STACKWELL_HOME", home).env("TZ", zone).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

fn stored(folder: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)
}

#[test]
fn a_backup_carries_every_score_to_another_home_and_no_path() {
    let (old, folder) = (stored("tests/corpus/v1/data-folder"), TempDir::new().unwrap());
    let [home, file, other] = ["home", "all.zip", "notes.txt"].map(|name| folder.path().join(name));
    let [file, other] = [&file, &other].map(|path| path.to_str().unwrap());
    run(&old, "UTC", &["backup", file]).unwrap();
    assert!(run(&home, "UTC", &["restore", file]).unwrap().starts_with("Added "));
    assert_eq!(run(&home, "UTC", &["restore", file]).unwrap(), "Everything in the backup is here already.\n");
    let [before, after] = [&old, &home].map(|home| run(home, "UTC", &["scores", "--csv"]).unwrap());
    assert_eq!(before, after);
    assert!(before.contains(".toml") && !before.contains("/home/"), "{before}");

    std::fs::write(other, "mine").unwrap();
    assert!(run(&home, "UTC", &["backup", other]).unwrap_err().contains("is not a backup"));
    assert!(
        run(&home, "UTC", &["restore", other])
            .unwrap_err()
            .contains("notes.txt: it is not a Stackwell backup")
    );
    assert_eq!(std::fs::read_to_string(other).unwrap(), "mine");
}

#[cfg(unix)]
#[test]
fn a_leaderboard_shows_the_player_s_own_dates() {
    // The sample's games were played at 06:30 UTC on the 25th.
    let home = stored("crates/records/tests/samples/records-1");
    assert!(run(&home, "PST8", &["scores"]).unwrap().contains("  2026-12-24  "));
    assert!(run(&home, "JST-9", &["scores"]).unwrap().contains("  2026-12-25  "));
    assert!(run(&home, "PST8", &["scores", "--csv"]).unwrap().contains("2026-12-25T06:30:"));
}

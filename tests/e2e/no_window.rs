//! The build without the `window` feature.

use std::process::Command;

fn dependencies(flags: &[&str]) -> String {
    let mut tree = Command::new(env!("CARGO"));
    tree.args(["tree", "--frozen", "--package=stackwell", "--edges=normal,build", "--prefix=none"]);
    let output = tree.args(flags).current_dir(env!("CARGO_MANIFEST_DIR")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn it_needs_no_toolkit_and_no_audio_binding() {
    let (full, lean) = (dependencies(&[]), dependencies(&["--no-default-features"]));
    let audio = if cfg!(target_os = "linux") { "maudio" } else { "cpal" };
    for name in ["egui", "eframe", "winit", audio] {
        let has = |tree: &str| tree.lines().any(|line| line.starts_with(name));
        assert!(has(&full) && !has(&lean), "{name}");
    }
}

#[cfg(not(feature = "window"))]
#[test]
fn it_says_what_it_lacks() {
    let home = crate::home::Home::new();
    for arguments in [&["play"][..], &["replay", "export", "game.swr", "out.gif", "--from", "3"]] {
        let mut command = Command::new(crate::home::PROGRAM);
        let output = command.args(arguments).env_clear().envs(home.variables()).output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&output.stderr).contains("no window, sound or GIF"), "{output:?}");
    }
}

//! The command itself. The site that it builds is tested in a browser, by `crates/web/tests`.

use std::process::Command;

#[test]
fn with_no_rust_to_be_found_it_says_what_to_do() {
    let output = Command::new(env!("CARGO_BIN_EXE_xtask")).arg("site").env("PATH", "").output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(!output.status.success() && message.contains("--toolchain"), "{message}");
}

//! Gathers the licences of the crates that are built in, for the wheel to carry.

#[path = "../crates/xtask/src/notices.rs"]
mod notices;

use std::path::Path;
use std::process::Command;
use std::{env, fs};

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

fn main() -> Outcome {
    println!("cargo::rerun-if-changed=Cargo.lock");
    let path = Path::new(&env::var("OUT_DIR")?).join("THIRD-PARTY-LICENSES");
    Ok(fs::write(path, notices::gather(&cargo, env!("CARGO_PKG_NAME"), &env::var("TARGET")?)?)?)
}

fn cargo(arguments: &[&str]) -> Outcome<String> {
    let mut command = Command::new(env!("CARGO"));
    let output = command.args(arguments).output()?;
    if !output.status.success() {
        return Err(format!("{command:?} failed: {}", String::from_utf8_lossy(&output.stderr)).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

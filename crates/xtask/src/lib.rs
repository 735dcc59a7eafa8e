//! The project's own build steps, which `cargo xtask` runs. It is not a library for others.

mod archive;
mod dist;
mod notices;
mod release;
mod rust;
mod site;
mod wasm;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub use dist::Dist;

pub type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

/// The top of the repository.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this is crates/xtask")
}

/// Builds the browser's site in `out`, and returns its gzipped size. `toolchain` is a Rust installation to use in
/// place of the usual one.
pub fn site(out: &Path, toolchain: Option<PathBuf>) -> Outcome<usize> {
    site::assemble(root(), &wasm::compile(&rust::Rust::new(toolchain.as_deref())?)?, out)
}

/// What a command prints, if it succeeds. Its complaints go to the terminal.
fn output_of(command: &mut Command) -> Outcome<String> {
    let output = command.stderr(Stdio::inherit()).output();
    let name = command.get_program().display();
    match output.map_err(|error| format!("{name} cannot be run: {error}"))? {
        output if output.status.success() => Ok(String::from_utf8(output.stdout)?),
        output => Err(format!("{name} failed ({})", output.status).into()),
    }
}

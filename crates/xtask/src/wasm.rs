//! Compiling the game to WebAssembly.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::rust::Rust;
use crate::{Outcome, root};

const TARGET: &str = "wasm32-unknown-unknown";

/// Returns where the module is.
pub(crate) fn compile(rust: &Rust) -> Outcome<PathBuf> {
    let succeeds = |mut command: Command| command.status().is_ok_and(|status| status.success());
    if !rust.has_target(TARGET)? && !succeeds(rust.tool("rustup", &["target", "add", TARGET])?) {
        return Err(format!(
            "this Rust has no {TARGET} target, and rustup could not add it.\n\
             Install the target, or name a Rust that has it with --toolchain (see docs/hosting.md)."
        )
        .into());
    }
    // A folder of its own, since another compiler would otherwise undo the desktop's build.
    let folder = "target/web";
    let mut build = rust.tool("cargo", &["build", "--package", "stackwell-web", "--profile", "web"])?;
    build.args(["--target", TARGET, "--target-dir", folder, "--config", &without_paths(root())?]);
    if !succeeds(build) {
        return Err("the game did not compile".into());
    }
    Ok(root().join(folder).join(TARGET).join("web/stackwell_web.wasm"))
}

/// A setting for Cargo that keeps this machine's folders out of the module, where a panic would show them.
fn without_paths(root: &Path) -> Outcome<String> {
    let home = env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cargo")));
    let folders = home.iter().map(|home| (&**home, "cargo")).chain([(root, "stackwell")]);
    let flags: Vec<_> =
        folders.map(|(from, to)| format!("--remap-path-prefix={}={to}", from.display())).collect();
    // A list of strings in JSON is one in TOML too.
    Ok(format!("target.{TARGET}.rustflags={}", serde_json::to_string(&flags)?))
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::symlink;

    #[test]
    fn a_rust_that_cannot_get_the_target_is_told_what_to_do() {
        let installation = tempfile::tempdir().unwrap();
        let programs = installation.path().join("bin");
        std::fs::create_dir(&programs).unwrap();
        symlink("/bin/echo", programs.join("rustc")).unwrap();
        symlink("/usr/bin/false", programs.join("rustup")).unwrap();
        let rust = super::Rust::new(Some(installation.path())).unwrap();
        let message = super::compile(&rust).unwrap_err().to_string();
        assert!(message.contains("--toolchain"), "{message}");
    }
}

//! Compiling the game to WebAssembly.

use std::{
    env,
    ffi::OsStr,
    path::{Path, PathBuf},
    process::Command,
};

use crate::Outcome;

const TARGET: &str = "wasm32-unknown-unknown";

/// Returns where the module is.
pub(crate) fn compile(root: &Path, toolchain: Option<PathBuf>) -> Outcome<PathBuf> {
    compile_with(root, toolchain, &env::var_os("PATH").unwrap_or_default())
}

fn compile_with(root: &Path, toolchain: Option<PathBuf>, path: &OsStr) -> Outcome<PathBuf> {
    let first = toolchain.map(|folder| std::path::absolute(folder.join("bin"))).transpose()?;
    let path = env::join_paths(first.into_iter().chain(env::split_paths(path)))?;
    let tool = |name: &str, arguments: &[&str]| {
        let mut command = Command::new(name);
        command.args(arguments).env("PATH", &path).current_dir(root);
        command
    };
    let succeeds = |mut command: Command| command.status().is_ok_and(|status| status.success());

    let libraries = tool("rustc", &["--print", "target-libdir", "--target", TARGET]).output();
    let libraries = libraries.map(|output| output.stdout).unwrap_or_default();
    if !Path::new(String::from_utf8(libraries)?.trim()).is_dir()
        && !succeeds(tool("rustup", &["target", "add", TARGET]))
    {
        return Err(format!(
            "this Rust has no {TARGET} target, and rustup could not add it.\n\
             Install the target, or name a Rust that has it with --toolchain (see docs/hosting.md)."
        )
        .into());
    }
    // A folder of its own, since another compiler would otherwise undo the desktop's build.
    let folder = "target/web";
    let mut build = tool("cargo", &["build", "--package", "stackwell-web", "--profile", "web"]);
    build.args(["--target", TARGET, "--target-dir", folder, "--config", &without_paths(root)?]);
    if !succeeds(build) {
        return Err("the game did not compile".into());
    }
    Ok(root.join(folder).join(TARGET).join("web/stackwell_web.wasm"))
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

#[cfg(test)]
mod tests {
    #[test]
    fn with_no_rust_to_be_found_it_says_what_to_do() {
        let message = super::compile_with(crate::root(), None, "".as_ref()).unwrap_err().to_string();
        assert!(message.contains("--toolchain"), "{message}");
    }
}

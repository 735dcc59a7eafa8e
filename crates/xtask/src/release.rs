//! Compiling the program for others to run: it needs nothing installed, and names no folder of this machine.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::rust::Rust;
use crate::{Outcome, notices, output_of, root};

/// Returns where the program is, which only Cargo knows.
pub(crate) fn compile(rust: &Rust, target: &str) -> Outcome<PathBuf> {
    #[derive(serde::Deserialize)]
    struct Message {
        executable: Option<PathBuf>,
    }
    #[derive(serde::Deserialize)]
    struct Metadata {
        target_directory: PathBuf,
    }
    let metadata: Metadata =
        serde_json::from_str(&rust.cargo(&["metadata", "--no-deps", "--format-version=1"])?)?;
    let sysroot = PathBuf::from(rust.print(&["sysroot"])?);
    let fetched = notices::dependencies(&|arguments| rust.cargo(arguments), "stackwell", target)?;
    let registries: BTreeSet<_> = fetched.iter().filter_map(|package| package.folder().parent()).collect();
    // Where two of these fit a path, the later one is used.
    let mut stand_ins =
        vec![(root(), "stackwell"), (&metadata.target_directory, "target"), (&sysroot, "rust")];
    stand_ins.extend(registries.iter().map(|&folder| (folder, "crates.io")));

    let mut build = rust.tool("cargo", &["build", "--release", "--locked", "--package", "stackwell"])?;
    // A folder of its own, since other flags or another compiler would undo the usual build.
    build.args(["--target", target, "--target-dir"]).arg(metadata.target_directory.join("dist-build"));
    build.env("CARGO_ENCODED_RUSTFLAGS", flags(&stand_ins, target).join("\x1f"));
    if !rust.has_target(target)? {
        if !sysroot.join("lib/rustlib/src").is_dir() {
            return Err(format!(
                "this Rust has no {target} target. Add it with `rustup target add {target}`, or name a Rust \
                 that has it, or has rust-src, with --toolchain."
            )
            .into());
        }
        build.arg("-Zbuild-std").env("RUSTC_BOOTSTRAP", "1");
    }
    let messages = output_of(build.arg("--message-format=json-render-diagnostics"))?;
    let program = messages.lines().find_map(|line| serde_json::from_str::<Message>(line).ok()?.executable);
    let program = program.ok_or("Cargo built no program")?;

    // A short root such as `/app` could be in the program by chance, so these are longer.
    let sources = [root().join("crates"), sysroot.join("lib").join("rustlib")];
    let folders = sources.iter().map(PathBuf::as_path).chain(registries).chain([&*metadata.target_directory]);
    names_none(&fs::read(&program)?, folders)?;
    Ok(program)
}

/// The compiler's flags: those of the environment, and ours.
fn flags(stand_ins: &[(&Path, &str)], target: &str) -> Vec<String> {
    let given = env::var("RUSTFLAGS").unwrap_or_default();
    let remaps =
        stand_ins.iter().map(|(folder, name)| format!("--remap-path-prefix={}={name}", folder.display()));
    // Windows itself does not come with the C runtime of Microsoft's compiler.
    let runtime = target.ends_with("-msvc").then(|| "-Ctarget-feature=+crt-static".to_owned());
    given.split_whitespace().map(String::from).chain(remaps).chain(runtime).collect()
}

/// The flags do not reach a path that comes from `env!` or from C.
fn names_none<'a>(program: &[u8], folders: impl IntoIterator<Item = &'a Path>) -> Outcome<()> {
    let text = String::from_utf8_lossy(program);
    match folders.into_iter().find_map(|folder| text.find(&*folder.to_string_lossy())) {
        Some(at) => {
            let path: String = text[at..].chars().take_while(|it| !it.is_control()).take(160).collect();
            Err(format!("the program holds a path of this machine: {path}").into())
        }
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_program_that_names_a_folder_of_this_machine_is_refused() {
        let folders = [Path::new("/home/ada/.cargo")];
        assert!(names_none(b"\xff\0crates.io/gif/src/lib.rs\0", folders).is_ok());
        let error = names_none(b"\xff\0/home/ada/.cargo/ring/a.c\0more", folders).unwrap_err();
        assert!(error.to_string().ends_with(": /home/ada/.cargo/ring/a.c"), "{error}");
    }
}

//! The Rust that builds a release.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::{Outcome, output_of, root};

/// The usual Rust, or an installation in a folder.
pub(crate) struct Rust(Option<PathBuf>);

impl Rust {
    pub fn new(installation: Option<&Path>) -> Outcome<Self> {
        let programs = installation.map(|folder| std::path::absolute(folder.join("bin"))).transpose()?;
        match programs {
            Some(folder) if !folder.is_dir() => {
                Err(format!("there is no Rust in {}", folder.display()).into())
            }
            programs => Ok(Self(programs)),
        }
    }

    /// `cargo` or `rustc`, to be run at the top of the repository.
    pub fn tool(&self, name: &str, arguments: &[&str]) -> Outcome<Command> {
        let usual = env::var_os("PATH").unwrap_or_default();
        let path = env::join_paths(self.0.iter().cloned().chain(env::split_paths(&usual)))?;
        let mut command = Command::new(name);
        command.args(arguments).env("PATH", path).current_dir(root());
        Ok(command)
    }

    /// What `rustc --print` says for these arguments.
    pub fn print(&self, arguments: &[&str]) -> Outcome<String> {
        Ok(output_of(self.tool("rustc", &["--print"])?.args(arguments))?.trim().to_owned())
    }

    pub fn has_target(&self, target: &str) -> Outcome<bool> {
        Ok(Path::new(&self.print(&["target-libdir", "--target", target])?).is_dir())
    }

    /// What Cargo prints for these arguments.
    pub fn cargo(&self, arguments: &[&str]) -> Outcome<String> {
        output_of(&mut self.tool("cargo", arguments)?)
    }
}

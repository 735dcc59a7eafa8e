//! The project's own build commands, run as `cargo xtask`.

mod site;
mod toolchain;

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Command {
    /// Build the game for the browser, as a static site
    Site {
        /// Where to put it [default: target/site]
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
        /// A Rust installation that has the WebAssembly target, to use in place of the usual one
        #[arg(long, value_name = "DIR")]
        toolchain: Option<PathBuf>,
    },
}

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    let Command::Site { out, toolchain } = Command::parse();
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this is crates/xtask");
    let out = out.unwrap_or_else(|| root.join("target/site"));
    match toolchain::compile(root, toolchain).and_then(|module| site::assemble(root, &module, &out)) {
        Ok(compressed) => {
            println!("The site is in {}: {:.2} MB compressed.", out.display(), compressed as f64 / 1e6);
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

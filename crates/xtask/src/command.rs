//! The project's own build commands, run as `cargo xtask`.

use std::{path::PathBuf, process::ExitCode};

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
    /// Build a release archive: a .zip for Windows, and otherwise a .tar.gz
    Dist {
        /// The folder to put it in [default: target/dist]
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
        #[command(flatten)]
        dist: xtask::Dist,
    },
}

fn run(command: Command) -> xtask::Outcome<String> {
    let target = xtask::root().join("target");
    Ok(match command {
        Command::Site { out, toolchain } => {
            let out = out.unwrap_or(target.join("site"));
            let compressed = xtask::site(&out, toolchain)?;
            format!(
                "The site is in {}: {:.2} MB compressed to start.",
                out.display(),
                compressed as f64 / 1e6
            )
        }
        Command::Dist { out, dist } => {
            let archive = dist.write(&out.unwrap_or(target.join("dist")))?;
            format!("The archive is {}: {:.1} MB.", archive.display(), archive.metadata()?.len() as f64 / 1e6)
        }
    })
}

fn main() -> ExitCode {
    match run(Command::parse()) {
        Ok(result) => {
            println!("{result}");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

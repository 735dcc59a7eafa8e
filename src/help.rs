//! `stackwell completions` and `stackwell manual`: the help, for a shell and for `man`.

use std::io::{self, Write, stdout};
use std::path::{Path, PathBuf};

use clap::builder::PossibleValuesParser;
use clap::{Arg, Args, Command, ValueHint};
use clap_complete::Shell;
use clap_mangen::Man;

use crate::{Outcome, files, picks};

#[derive(Args)]
#[command(after_help = "Example: source <(stackwell completions bash)")]
pub struct Completions {
    /// The shell that will read it
    #[arg(ignore_case = true)]
    shell: Shell,
}

#[derive(Args)]
#[command(after_help = "Example: stackwell manual ~/.local/share/man/man1")]
pub struct Manual {
    /// Where to write stackwell.1, and a page for each command
    #[arg(value_name = "DIR", value_hint = ValueHint::DirPath)]
    folder: PathBuf,
}

pub fn completions(Completions { shell }: Completions, program: Command) -> Outcome {
    // The generator panics if it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut with_suggestions(program, shell), "stackwell", &mut script);
    Ok(stdout().write_all(&script)?)
}

/// Lists the values that the rules check. Listing them for the parser too would refuse every other value.
fn with_suggestions(command: Command, shell: Shell) -> Command {
    let suggest =
        |argument: Arg| match argument.get_value_names().and_then(<[_]>::first).map(|it| it.as_str()) {
            Some("MODE") => argument.value_parser(PossibleValuesParser::new(stackwell_rules::mode_names())),
            // Only bash goes on to files when no listed value matches.
            Some(picks::GAME) if shell != Shell::Bash => argument.value_hint(ValueHint::FilePath),
            Some(picks::GAME) => argument.value_parser(PossibleValuesParser::new(stackwell_rules::presets())),
            _ => argument,
        };
    command.mut_args(suggest).mut_subcommands(|command| with_suggestions(command, shell))
}

pub fn manual(Manual { folder }: Manual, program: Command) -> Outcome {
    let mut program = program.disable_help_subcommand(true);
    program.build();
    let written = std::fs::create_dir_all(&folder).and_then(|()| write_pages(&program, &folder));
    written.map_err(|error| files::unwritable(&folder, error))?;
    Ok(writeln!(stdout(), "Wrote the manual to {}.", files::shown(&folder))?)
}

fn write_pages(command: &Command, folder: &Path) -> io::Result<()> {
    Man::new(command.clone()).source(concat!("Stackwell ", env!("CARGO_PKG_VERSION"))).generate_to(folder)?;
    command.get_subcommands().try_for_each(|command| write_pages(command, folder))
}

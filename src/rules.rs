//! `stackwell rules`: tools for those who write rule files.

use std::io::{Write, stdout};
use std::path::PathBuf;

use clap::Subcommand;
use clap::builder::PossibleValuesParser;
use stackwell_rules::{Disk, Files, Mode, RuleFile};
use stackwell_sound::{EffectSet, Song};

use crate::output::{Force, Kind, Output, check_not_folder};
use crate::picks::{GAME, GAME_HELP, Picks, load, load_mode};
use crate::{Outcome, console, files, listing};

#[derive(Subcommand)]
pub enum Command {
    /// List the presets, the examples, your own games and the modes, or the options of one game or mode
    List {
        #[arg(value_name = GAME, help = GAME_HELP)]
        rules: Option<String>,
    },
    /// Find the mistakes in rule files and mode files
    Check {
        /// A rule file or a mode file; each of its options is tried too
        #[arg(value_name = "FILE", value_hint = clap::ValueHint::FilePath, required = true)]
        files: Vec<String>,
    },
    /// Print the resolved rules as a file that loads again
    Show {
        #[arg(value_name = GAME, help = GAME_HELP)]
        rules: String,
        #[command(flatten)]
        picks: Picks,
    },
    /// Start a new rule file
    New {
        /// Where to write it; without this it is printed
        file: Option<PathBuf>,
        /// The game to begin from
        #[arg(long, value_name = "PRESET", ignore_case = true, default_value = stackwell_rules::presets().next(),
            value_parser = PossibleValuesParser::new(stackwell_rules::presets()))]
        extends: String,
        #[command(flatten)]
        replacing: Force,
    },
    /// Print the keys in which two games differ
    Diff {
        #[arg(value_name = GAME, help = GAME_HELP)]
        before: String,
        /// The game to compare it with
        #[arg(value_name = GAME)]
        after: String,
    },
    /// Print a JSON Schema of rule files, for editors
    Schema,
}

pub fn run(command: Command) -> Outcome {
    let out = &mut stdout().lock();
    match command {
        Command::List { rules } => listing::list(out, rules.as_deref())?,
        Command::Check { files } => console::check_each(&files, |path| check(path))?,
        Command::Show { rules, picks } => {
            write!(out, "{}", stackwell_rules::to_toml(&picks.resolve(&rules)?))?
        }
        Command::New { file, extends, replacing } => {
            let output = file.map(|path| Output { path, may_replace: replacing.force });
            new(out, output, &RuleFile::preset(&extends)?)?
        }
        Command::Diff { before, after } => {
            for difference in stackwell_rules::diff(load(&before)?.rules(), load(&after)?.rules()) {
                writeln!(out, "{difference}")?;
            }
        }
        Command::Schema => writeln!(out, "{:#}", stackwell_rules::schema())?,
    }
    Ok(())
}

fn check(path: &str) -> Outcome<String> {
    let file = match load(path) {
        Ok(file) => file,
        Err(error) => {
            // The name may lack its `.toml`, or be that of a file in the player's folder.
            let is_mode =
                Disk.read(path).map_or_else(|_| load_mode(path).is_ok(), |it| Mode::is_file(path, &it));
            let is_broken_mode = load_mode(path).is_err_and(|it| it.problems()[0].file().is_some());
            let is_missing = error.problems()[0].file().is_none();
            return if is_mode || is_missing && is_broken_mode {
                check_mode(path)
            } else if crate::themes::is_theme(path.as_ref()) {
                Err(files::about(
                    path.as_ref(),
                    "it is not a rule file, but it reads as a theme: use `stackwell themes check`",
                )
                .into())
            } else {
                Err(error.into())
            };
        }
    };
    file.check_options()?;
    let songs = Song::ids();
    let effects: Vec<_> = EffectSet::ALL.iter().map(|set| set.id()).collect();
    file.review(&songs, &effects)?;
    stackwell_journey::Challenge::of_file(&file)?;
    let spec = file.rules().spec();
    let (name, pieces, well) = (&spec.name, spec.pieces.len(), &spec.well);
    let plural = if pieces == 1 { "" } else { "s" };
    let player = if spec.cursor.is_some() { "a cursor".into() } else { format!("{pieces} piece{plural}") };
    Ok(format!("ok: {name}, {player} in a well of {} × {}", well.width, well.height))
}

fn check_mode(path: &str) -> Outcome<String> {
    let mode = load_mode(path)?;
    Ok(format!("ok: {}, a mode for {}", mode.label, mode.check()?.join(", ")))
}

fn new(out: &mut impl Write, output: Option<Output>, parent: &RuleFile) -> Outcome {
    const RULES: Kind = Kind { name: "a rule file", extension: "toml", needs_extension: false };
    let Some(mut output) = output else {
        return Ok(write!(out, "{}", stackwell_rules::starter_file("My game", parent))?);
    };
    check_not_folder(&output.path, RULES.extension)?;
    if output.path.extension().is_none() {
        output.path.set_extension(RULES.extension);
    }
    output
        .check(&RULES, |path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(RULES.extension)))?;
    let name = output.path.file_stem().unwrap_or_default().to_string_lossy();
    output.write(stackwell_rules::starter_file(&name, parent).as_bytes())?;
    Ok(writeln!(out, "Wrote {0}. Play it with `stackwell play {0}`.", files::shown(&output.path))?)
}

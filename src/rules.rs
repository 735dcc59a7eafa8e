//! `stackwell rules`: tools for those who write rule files.

use std::fs::File;
use std::io::{Write, stdout};
use std::path::{Path, PathBuf};

use clap::Subcommand;
use clap::builder::PossibleValuesParser;
use stackwell_records::text;
use stackwell_rules::{OptionKind, RuleFile, RuleOption};
use stackwell_sound::{EffectSet, Song};

use crate::picks::{self, GAME, GAME_HELP, Picks, load};
use crate::{Outcome, console, files};

#[derive(Subcommand)]
pub enum Command {
    /// List the presets, your own games and the modes, or the options of one game
    List {
        #[arg(value_name = GAME, help = GAME_HELP)]
        rules: Option<String>,
    },
    /// Find the mistakes in rule files
    Check {
        /// A rule file; each of its options is tried too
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
        Command::List { rules: None } => list_games(out)?,
        Command::List { rules: Some(name) } => list_options(out, &load(&name)?)?,
        Command::Check { files } => console::check_each(&files, |path| check(path))?,
        Command::Show { rules, picks } => {
            write!(out, "{}", stackwell_rules::to_toml(&picks.resolve(&rules)?))?
        }
        Command::New { file, extends } => new(out, file, &RuleFile::preset(&extends)?)?,
        Command::Diff { before, after } => {
            for difference in stackwell_rules::diff(load(&before)?.rules(), load(&after)?.rules()) {
                writeln!(out, "{difference}")?;
            }
        }
        Command::Schema => writeln!(out, "{:#}", stackwell_rules::schema())?,
    }
    Ok(())
}

fn list_games(out: &mut impl Write) -> Outcome {
    for name in stackwell_rules::presets() {
        writeln!(out, "{name:<16} {}", RuleFile::preset(name)?.rules().spec().description)?;
    }
    list_own_games(out)?;
    writeln!(out, "\nModes, for --mode:")?;
    for mode in stackwell_rules::modes() {
        writeln!(out, "  {:<14} {}", mode.name, mode.help)?;
    }
    Ok(writeln!(out, "\n`stackwell rules list NAME` shows a game's options.")?)
}

fn list_own_games(out: &mut impl Write) -> Outcome {
    for (place, path) in picks::own_files().iter().enumerate() {
        let file = Path::new(path);
        if place == 0 {
            writeln!(out, "\nYour games, in {}:", files::shown(file.parent().unwrap_or(file)))?;
        }
        // A preset, or a file in the working folder, may have the shorter names.
        let loaded = load(path);
        let same = |name: &&str| load(name).as_ref().map(RuleFile::id) == loaded.as_ref().map(RuleFile::id);
        let name = [file.file_stem(), file.file_name()].into_iter().filter_map(|it| it?.to_str()).find(same);
        let about = match loaded.as_ref().map(|file| file.rules().spec()) {
            Ok(spec) if spec.description.is_empty() => &spec.name,
            Ok(spec) => &spec.description,
            Err(_) => "Has a mistake, which `stackwell rules check` shows.",
        };
        writeln!(out, "  {:<14} {}", text::printable(name.unwrap_or(path)), text::printable(about))?;
    }
    Ok(())
}

fn list_options(out: &mut impl Write, file: &RuleFile) -> Outcome {
    if file.options().is_empty() {
        writeln!(out, "{} has no options.", file.rules().spec().name)?;
    }
    for option @ RuleOption { name, label, help, kind, .. } in file.options() {
        let (values, choices) = match kind {
            OptionKind::Choice(choices) => ("one of these, the first by default".to_owned(), &choices[..]),
            OptionKind::Set(choices) => {
                ("any of these names or codes, parted by commas".to_owned(), &choices[..])
            }
            OptionKind::Number { min, max, default } => {
                (format!("{min} to {max}, by default {default}"), &[][..])
            }
            _ => ("on or off".to_owned(), &[][..]),
        };
        let needs =
            option.needs.as_ref().map_or(String::new(), |(name, value)| format!(" Needs {name}={value}."));
        writeln!(out, "{name}: {values}\n  {label}. {help}{needs}")?;
        for choice in choices {
            let line = [choice.codes.join(" "), choice.help.clone()].join(" ");
            writeln!(out, "    {}", format!("{:<16} {}", choice.name, line.trim()).trim_end())?;
        }
    }
    Ok(())
}

fn check(path: &str) -> Outcome<String> {
    let file = load(path)?;
    file.check_options()?;
    let songs: Vec<_> = Song::ALL.iter().map(|song| song.id()).collect();
    let effects: Vec<_> = EffectSet::ALL.iter().map(|set| set.id()).collect();
    file.review(&songs, &effects)?;
    let spec = file.rules().spec();
    let (name, pieces, well) = (&spec.name, spec.pieces.len(), &spec.well);
    let plural = if pieces == 1 { "" } else { "s" };
    Ok(format!("ok: {name}, {pieces} piece{plural} in a well of {} × {}", well.width, well.height))
}

fn new(out: &mut impl Write, path: Option<PathBuf>, parent: &RuleFile) -> Outcome {
    let Some(mut path) = path else {
        return Ok(write!(out, "{}", stackwell_rules::starter_file("My game", parent))?);
    };
    if path.extension().is_none() {
        path.set_extension("toml");
    }
    let text = stackwell_rules::starter_file(&path.file_stem().unwrap_or_default().to_string_lossy(), parent);
    let written = File::create_new(&path).and_then(|mut file| file.write_all(text.as_bytes()));
    written.map_err(|error| files::unwritable(&path, error))?;
    Ok(writeln!(out, "Wrote {0}. Play it with `stackwell play {0}`.", files::shown(&path))?)
}

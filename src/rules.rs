//! `stackwell rules`: tools for those who write rule files.

use std::fs::File;
use std::io::{Write, stdout};
use std::path::PathBuf;

use clap::{Args, Subcommand};
use stackwell_engine::Rules;
use stackwell_rules::{Choices, Disk, OptionKind, RuleFile, RuleOption};

use crate::Outcome;

#[derive(Subcommand)]
pub enum Command {
    /// List the presets and modes, or the options of one game
    List {
        #[arg(value_name = "PRESET|FILE")]
        rules: Option<String>,
    },
    /// Find the mistakes in rule files
    Check {
        #[arg(value_name = "FILE", required = true)]
        files: Vec<String>,
    },
    /// Print the resolved rules as a file that loads again
    Show {
        #[arg(value_name = "PRESET|FILE")]
        rules: String,
        #[command(flatten)]
        picks: Picks,
    },
    /// Start a new rule file
    New {
        /// Where to write it; without this it is printed
        file: Option<PathBuf>,
        /// The game to begin from
        #[arg(long, alias = "from", value_name = "PRESET", default_value = "lj65-center")]
        extends: String,
    },
    /// Print the keys in which two games differ
    Diff {
        #[arg(value_name = "PRESET|FILE")]
        before: String,
        #[arg(value_name = "PRESET|FILE")]
        after: String,
    },
    /// Print a JSON Schema of rule files, for editors
    Schema,
}

/// The flags that adjust a rule file, for every command that takes one.
#[derive(Args)]
pub struct Picks {
    /// marathon, sprint, ultra, dig or zen
    #[arg(long)]
    mode: Option<String>,
    /// One of the game's options, which `stackwell rules list PRESET` shows; may be repeated
    #[arg(long = "option", value_name = "NAME=VALUE")]
    options: Vec<String>,
}

impl Picks {
    /// A name alone turns a switch on, and a name given twice lists both values.
    pub fn choices(&self) -> Choices {
        let mut choices = Choices::default();
        choices.mode.clone_from(&self.mode);
        for option in &self.options {
            let (name, value) = option.split_once('=').unwrap_or((option, "on"));
            let values = choices.options.entry(name.trim().to_lowercase());
            values.and_modify(|values| *values += &format!(",{value}")).or_insert_with(|| value.to_owned());
        }
        choices
    }

    pub fn resolve(&self, preset_or_path: &str) -> Result<Rules, stackwell_rules::Error> {
        RuleFile::load(preset_or_path, &Disk)?.resolve(&self.choices())
    }
}

pub fn run(command: Command) -> Outcome {
    let load = |name: &str| RuleFile::load(name, &Disk);
    let out = &mut stdout().lock();
    match command {
        Command::List { rules: None } => list_presets(out)?,
        Command::List { rules: Some(name) } => list_options(out, &load(&name)?)?,
        Command::Check { files } => check(out, &files)?,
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

fn list_presets(out: &mut impl Write) -> Outcome {
    for name in stackwell_rules::presets() {
        writeln!(out, "{name:<16} {}", RuleFile::preset(name)?.rules().spec().description)?;
    }
    writeln!(out, "\nModes, for --mode:")?;
    for mode in stackwell_rules::modes() {
        writeln!(out, "  {:<14} {}", mode.name, mode.help)?;
    }
    Ok(writeln!(out, "\n`stackwell rules list PRESET` shows a game's options.")?)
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

fn check(out: &mut impl Write, paths: &[String]) -> Outcome {
    let mut faulty = 0;
    for path in paths {
        match RuleFile::load(path, &Disk).and_then(|file| file.check_options().map(|()| file)) {
            Ok(file) => {
                let spec = file.rules().spec();
                let (name, pieces, well) = (&spec.name, spec.pieces.len(), &spec.well);
                let plural = if pieces == 1 { "" } else { "s" };
                writeln!(
                    out,
                    "ok: {name}, {pieces} piece{plural} in a well of {} × {}",
                    well.width, well.height
                )?;
            }
            Err(error) => {
                faulty += 1;
                eprintln!("{}\n", error.report());
            }
        }
    }
    match faulty {
        0 => Ok(()),
        1 => Err("1 file cannot be played".into()),
        _ => Err(format!("{faulty} files cannot be played").into()),
    }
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
    written.map_err(|error| format!("cannot create {}: {error}", path.display()))?;
    Ok(writeln!(out, "Wrote {0}. Play it with `stackwell play {0}`.", path.display())?)
}

//! `stackwell rules`: tools for those who write rule files.

use std::io::{Write, stdout};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Subcommand;
use clap::builder::PossibleValuesParser;
use stackwell_records::{Examples, RuleFolder, text};
use stackwell_rules::{Choices, Disk, Files, Mode, OptionKind, RuleFile, RuleOption};
use stackwell_sound::{EffectSet, Song};

use crate::output::{Force, Kind, Output, check_not_folder};
use crate::picks::{self, GAME, GAME_HELP, Picks, load, load_mode};
use crate::{Outcome, console, files};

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
        Command::List { rules: None } => list_games(out)?,
        Command::List { rules: Some(name) } => match load(&name) {
            Ok(file) => list_game(out, &file)?,
            Err(error) => list_mode(out, &*load_mode(&name).map_err(|_| error)?)?,
        },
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

fn list_games(out: &mut impl Write) -> Outcome {
    for name in stackwell_rules::presets() {
        writeln!(out, "{name:<16} {}", RuleFile::preset(name)?.rules().spec().description)?;
    }
    list_own_games(out)?;
    writeln!(out, "\nExamples:")?;
    for path in Examples::paths() {
        writeln!(out, "  {:<14} {}", stem(path), load(path)?.rules().spec().description)?;
    }
    list_modes(out)?;
    Ok(writeln!(out, "\n`stackwell rules list NAME` shows a game's options and modes, or a mode's options.")?)
}

fn stem(path: &str) -> String {
    text::printable(&Path::new(path).file_stem().unwrap_or_default().to_string_lossy())
}

/// The built-in modes and the player's own, each with what `--mode` calls it. A broken file is an error.
fn all_modes() -> Vec<(String, Result<Arc<Mode>, stackwell_rules::Error>)> {
    let built_in = stackwell_rules::modes().iter().map(|mode| (mode.name.clone(), Ok(mode.clone())));
    let mut all: Vec<_> = built_in.collect();
    let paths = picks::own_files(RuleFolder::MODES);
    for path in &paths {
        let load = |name: &str| Mode::load(name, rivals(path, &paths), &Disk);
        let (stem, mode) = (stem(path), load(path));
        // A built-in mode, or a file in the working folder, may have the short name.
        all.push((if load(&stem) == mode { stem } else { text::printable(path) }, mode));
    }
    all
}

/// Those of a folder's files that have to be searched for a short name of the one at `path`. A name that is spelt
/// exactly comes first, so no other file can take that of a plain `NAME.toml`.
fn rivals<'a>(path: &'a String, all: &'a [String]) -> &'a [String] {
    let is_plain = path.strip_suffix(".toml").is_some_and(|start| !start.to_lowercase().ends_with(".toml"));
    if is_plain { std::slice::from_ref(path) } else { all }
}

fn list_modes(out: &mut impl Write) -> Outcome {
    let (all, mut groups) = (all_modes(), Vec::new());
    let readable = || all.iter().filter_map(|(name, mode)| Some((name, mode.as_ref().ok()?)));
    writeln!(out, "\nModes, for --mode, each with the options that it adds:")?;
    for (_, first) in readable() {
        if groups.contains(&&first.group) {
            continue;
        }
        groups.push(&first.group);
        writeln!(out, " {}", first.group)?;
        for (name, mode) in readable().filter(|(_, mode)| mode.group == first.group) {
            writeln!(out, "  {name:<14} {}", mode.help)?;
            for parameter in &mode.parameters {
                writeln!(out, "  {:<14}   {}: {}", "", parameter.name, values(parameter))?;
            }
        }
    }
    for error in all.iter().filter_map(|(_, mode)| mode.as_ref().err()) {
        writeln!(out, " Has a mistake: {error}")?;
    }
    Ok(())
}

/// The values that a parameter takes, on one line.
fn values(parameter: &RuleOption) -> String {
    let values = match &parameter.kind {
        OptionKind::Choice(choices) | OptionKind::Set(choices) => {
            choices.iter().map(|choice| &*choice.name).collect::<Vec<_>>().join(", ")
        }
        OptionKind::Number { min, max, .. } => format!("{min} to {max}"),
        _ => "on or off".to_owned(),
    };
    match parameter.default_value() {
        default if default.is_empty() => format!("any of {values}"),
        default => format!("{values}; by default {default}"),
    }
}

fn list_own_games(out: &mut impl Write) -> Outcome {
    let paths = picks::own_files(RuleFolder::PATH);
    for (place, path) in paths.iter().enumerate() {
        let file = Path::new(path);
        if place == 0 {
            writeln!(out, "\nYour games, in {}:", files::shown(file.parent().unwrap_or(file)))?;
        }
        // A preset, or a file in the working folder, may have the shorter names.
        let names = [file.file_stem(), file.file_name()].into_iter().filter_map(|it| it?.to_str());
        let mut names =
            names.filter(|name| RuleFile::id_among(name, rivals(path, &paths), &Disk).as_ref() == Some(path));
        let (name, loaded) = (names.next(), RuleFile::load(path, &Disk));
        let about = match loaded.as_ref().map(|file| file.rules().spec()) {
            Ok(spec) if spec.description.is_empty() => &spec.name,
            Ok(spec) => &spec.description,
            Err(_) => "Has a mistake, which `stackwell rules check` shows.",
        };
        writeln!(out, "  {:<14} {}", text::printable(name.unwrap_or(path)), text::printable(about))?;
    }
    Ok(())
}

fn list_game(out: &mut impl Write, file: &RuleFile) -> Outcome {
    list_options(out, &file.rules().spec().name, file.options())?;
    let suits = |mode: &Arc<Mode>| file.resolve(&Choices::default().with_mode_file(mode.clone())).is_ok();
    let modes = all_modes().into_iter().filter(|(_, mode)| mode.as_ref().is_ok_and(suits));
    Ok(writeln!(out, "\nModes that suit it: {}", modes.map(|(name, _)| name).collect::<Vec<_>>().join(", "))?)
}

fn list_mode(out: &mut impl Write, mode: &Mode) -> Outcome {
    writeln!(out, "{}, a mode. {}", mode.label, mode.help)?;
    list_options(out, &mode.label, &mode.parameters)
}

fn list_options(out: &mut impl Write, owner: &str, options: &[RuleOption]) -> Outcome {
    if options.is_empty() {
        writeln!(out, "{owner} has no options.")?;
    }
    for option @ RuleOption { name, label, help, kind, .. } in options {
        let default = option.default_value();
        let (values, choices) = match kind {
            OptionKind::Choice(choices) if choices[0].name != default => {
                (format!("one of these, by default {default}"), &choices[..])
            }
            OptionKind::Switch if default == "on" => ("on or off, by default on".to_owned(), &[][..]),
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

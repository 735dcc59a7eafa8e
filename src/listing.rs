//! `stackwell rules list`: the games and modes that there are, and their options.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use stackwell_records::{Examples, RuleFolder, text};
use stackwell_rules::{Choices, Disk, Mode, OptionKind, RuleFile, RuleOption};

use crate::picks::{self, load, load_mode};
use crate::{Outcome, files};

/// Everything, or else the options of the game or mode with this name.
pub fn list(out: &mut impl Write, name: Option<&str>) -> Outcome {
    let Some(name) = name else { return list_games(out) };
    match load(name) {
        Ok(file) => list_game(out, &file),
        Err(error) => list_mode(out, &*load_mode(name).map_err(|_| error)?),
    }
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

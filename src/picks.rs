//! The arguments that name a game and adjust it, the same in every command.

use std::io;
use std::path::Path;
use std::sync::Arc;

use clap::Args;
use stackwell_engine::Rules;
use stackwell_records::{Examples, KnownFiles, RuleFolder, Store, fumen};
use stackwell_rules::{Choices, Disk, Error, Files, Mode, RuleFile};

use crate::{Outcome, files};

/// What help calls an argument that names a game, and what it says of it.
pub const GAME: &str = "PRESET|FILE";
pub const GAME_HELP: &str = "A game that `stackwell rules list` names, or the path of a rule file";
pub const SET_HELP: &str = "Deal the pieces of this TetrisGYM seed: six hexadecimal digits, such as 1A2B3C";

#[derive(Args)]
pub struct Picks {
    /// A mode that `stackwell rules list` names, such as sprint, ultra, dig or zen, or the path of a mode file
    #[arg(long)]
    mode: Option<String>,
    /// Set one of the options that `stackwell rules list PRESET` shows, such as speed=high, or one of the mode's; may be repeated
    #[arg(long = "option", value_name = "NAME=VALUE")]
    options: Vec<String>,
}

impl Picks {
    /// A name alone turns a switch on, and a name given twice lists both values.
    pub fn choices(&self) -> Result<Choices, Error> {
        let mode = self.mode.as_deref().map(load_mode).transpose()?;
        let mut choices = mode.into_iter().fold(Choices::default(), Choices::with_mode_file);
        for option in &self.options {
            let (name, value) = option.split_once('=').unwrap_or((option, "on"));
            let values = choices.options.entry(name.trim().to_lowercase());
            values.and_modify(|values| *values += &format!(",{value}")).or_insert_with(|| value.to_owned());
        }
        Ok(choices)
    }

    pub fn resolve(&self, preset_or_path: &str) -> Outcome<Rules> {
        Ok(load_game(preset_or_path)?.resolve(&self.choices()?)?)
    }

    /// The same flags again, for another process.
    pub fn to_arguments(&self) -> Vec<String> {
        let mode = self.mode.iter().map(|mode| format!("--mode={mode}"));
        mode.chain(self.options.iter().map(|option| format!("--option={option}"))).collect()
    }
}

/// As [`load`], but a mode or a fumen that stands in a game's place is told where it belongs.
pub fn load_game(name: &str) -> Outcome<RuleFile> {
    load(name).map_err(|error| match load_mode(name) {
        _ if error.problems()[0].file().is_some() => error.into(),
        Ok(mode) => {
            format!("{} is a mode, not a game: name a game, and add --mode {name}", mode.label).into()
        }
        Err(_) if fumen::decode(name).is_ok() => {
            "that is a fumen, not a game: `play` and `solve` take one after --fumen".into()
        }
        Err(_) => error.into(),
    })
}

/// The game that a command line names.
pub fn load(name: &str) -> Result<RuleFile, Error> {
    RuleFile::load_among(name, &known_games(), &WithExamples)
}

/// The files that answer to their bare names.
pub fn known_files() -> KnownFiles {
    KnownFiles { rules: known_games(), modes: own_files(RuleFolder::MODES) }
}

/// The player's own games, and the examples whose names those leave free.
fn known_games() -> Vec<String> {
    let mut known = own_files(RuleFolder::PATH);
    let plain = |path: &str| {
        Path::new(path).file_name().map(|it| it.to_string_lossy().to_lowercase().replace(['_', ' '], "-"))
    };
    let taken: Vec<_> = known.iter().map(|path| plain(path)).collect();
    known.extend(Examples::paths().filter(|path| !taken.contains(&plain(path))).map(String::from));
    known
}

/// The disk, and the examples that are built in.
pub struct WithExamples;

impl Files for WithExamples {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        Examples.read(path).or_else(|_| Disk.read(path))
    }
}

/// The mode that a command line names.
pub fn load_mode(name: &str) -> Result<Arc<Mode>, Error> {
    Mode::load(name, &own_files(RuleFolder::MODES), &Disk)
}

/// The paths of the files in the player's folder of rules or of modes, spelt as the app spells them.
pub fn own_files(folder: &str) -> Vec<String> {
    let Ok(home) = files::home() else { return Vec::new() };
    let names = home.list(folder).unwrap_or_default().into_iter();
    let names = names.filter(|name| name.to_lowercase().ends_with(".toml") && !name.starts_with('.'));
    names.map(|name| home.locate(&format!("{folder}/{name}"))).collect()
}

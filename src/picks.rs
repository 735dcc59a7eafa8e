//! The arguments that name a game and adjust it, the same in every command.

use clap::Args;
use stackwell_engine::Rules;
use stackwell_records::Store;
use stackwell_rules::{Choices, Disk, RuleFile};

use crate::files;

/// What help calls an argument that names a game, and what it says of it.
pub const GAME: &str = "PRESET|FILE";
pub const GAME_HELP: &str = "A game that `stackwell rules list` names, or the path of a rule file";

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
        load(preset_or_path)?.resolve(&self.choices())
    }

    /// The same flags again, for another process.
    pub fn to_arguments(&self) -> Vec<String> {
        let mode = self.mode.iter().map(|mode| format!("--mode={mode}"));
        mode.chain(self.options.iter().map(|option| format!("--option={option}"))).collect()
    }
}

/// The game that a command line names.
pub fn load(name: &str) -> Result<RuleFile, stackwell_rules::Error> {
    RuleFile::load_among(name, &own_files(), &Disk)
}

/// The paths of the rule files in the player's rules folder, spelt as the app spells them.
pub fn own_files() -> Vec<String> {
    let Ok(home) = files::home() else { return Vec::new() };
    let names = home.list("rules").unwrap_or_default().into_iter();
    let names = names.filter(|name| name.to_lowercase().ends_with(".toml") && !name.starts_with('.'));
    names.map(|name| home.locate(&format!("rules/{name}"))).collect()
}

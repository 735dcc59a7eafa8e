//! Opening the game on this machine.

use std::{
    hash::{BuildHasher, RandomState},
    rc::Rc,
    time::UNIX_EPOCH,
};

use clap::Args;
use stackwell_app::{App, Launch, Opponent, Platform};
use stackwell_bot::Strength;
use stackwell_records::FolderStore;
use stackwell_rules::{Disk, RuleFile};
use stackwell_sound::Sound;

use crate::Outcome;

#[derive(Args)]
pub struct FrontEnd {
    /// Play in this terminal, not in a window. It is the default where there is no display
    #[arg(long)]
    terminal: bool,
}

#[derive(Args)]
pub struct Arguments {
    /// A preset, as `stackwell rules list` names it, or a rule file
    #[arg(value_name = "PRESET|FILE", default_value = stackwell_rules::presets().next())]
    rules: String,
    /// The level to start on
    #[arg(long, value_name = "N")]
    level: Option<u32>,
    /// Deal the same pieces in every round
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// A goal in place of the game's own, such as `sprint`
    #[arg(long, value_name = "M")]
    mode: Option<String>,
    /// Set one of the game's options, such as `speed=high`. May be repeated
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = name_and_value)]
    options: Vec<(String, String)>,
    /// Practise, with undo, rewind and slow motion
    #[arg(long)]
    practice: bool,
    /// Practise from the first page of this fumen string or link
    #[arg(long, value_name = "STRING")]
    fumen: Option<String>,
    /// Play a match against the CPU: beginner, casual, skilled, expert or master
    #[arg(long, value_name = "STRENGTH", value_parser = strength, conflicts_with_all = ["practice", "fumen"])]
    cpu: Option<Strength>,
    /// Play a match against a Tetris Bot Protocol bot, which this command starts
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["practice", "fumen", "cpu"])]
    bot: Option<String>,
    #[command(flatten)]
    front_end: FrontEnd,
}

fn name_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE, such as speed=high")?;
    Ok((name.trim().into(), value.into()))
}

fn strength(name: &str) -> Result<Strength, String> {
    let names = || Strength::ALL.map(Strength::name).join(", ").to_lowercase();
    Opponent::strength(name).ok_or_else(|| format!("the strengths are {}", names()))
}

pub fn menu(front_end: FrontEnd) -> Outcome {
    front_end.show(open())
}

pub fn run(arguments: Arguments) -> Outcome {
    let mut launch = Launch::new(RuleFile::load(&arguments.rules, &Disk).map_err(|error| error.report())?);
    launch.seed = arguments.seed;
    (launch.practice, launch.fumen) = (arguments.practice, arguments.fumen);
    launch.opponent = arguments.cpu.map(Opponent::Cpu).or(arguments.bot.map(crate::guest::opponent));
    launch.settings.level = arguments.level;
    launch.settings.mode = arguments.mode;
    launch.settings.options.extend(arguments.options);
    let mut app = open();
    app.play(launch)?;
    arguments.front_end.show(app)
}

pub fn open() -> App {
    let mut platform = Platform::in_memory();
    platform.files = Rc::new(crate::files::OwnFiles);
    platform.sound = Sound::open();
    platform.network = crate::online::network();
    platform.entropy = RandomState::new().hash_one(());
    platform.calendar = Rc::new(|| UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs()));
    let Some(home) = FolderStore::home() else {
        let mut app = App::new(platform);
        app.notify("There is no home folder, so nothing will be saved. Set STACKWELL_HOME to name one.");
        return app;
    };
    platform.store = Rc::new(home);
    App::new(platform)
}

impl FrontEnd {
    pub fn show(&self, mut app: App) -> Outcome {
        app.allow_demo();
        if self.terminal || !stackwell_window::display_available() {
            return Ok(stackwell_terminal::run(app)?);
        }
        stackwell_window::run(app).map_err(|cause| {
            format!("no window could be opened: {cause}\nTo play in this terminal instead, add --terminal.")
                .into()
        })
    }
}

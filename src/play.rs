//! Opening the game on this machine.
//!
//! # `stackwell play`
//!
//! It takes no mode, level or option from the menu, but it does use your controls, panels and handling. A
//! seed is from 0 to 4294967295. With `--seed` or `--set`, a game counts as practice.
//!
//! Any of the flags under "A match" asks for one. Their lists are in the players' order: the people first,
//! and then the CPUs. `--level` and `--option` apply only to those who play the first game. The bot of
//! `--bot` is the only opponent. A series is of 1 to 25 wins. [Settings](settings.md#targeting) explains the
//! targeting rules, badges and defence.

use std::env;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::rc::Rc;
use std::time::UNIX_EPOCH;

use clap::Args;
use stackwell_app::{App, Launch, Platform};
use stackwell_engine::PieceSet;
use stackwell_records::FolderStore;
use stackwell_sound::Sound;

use crate::Outcome;
use crate::picks::{GAME, GAME_HELP, Picks, SET_HELP};

#[cfg(not(feature = "window"))]
pub const NO_WINDOW: &str = "This build of Stackwell has no window, sound or GIF export. \
    For those, build it without --no-default-features.";

#[derive(Args)]
pub struct FrontEnd {
    /// Play in this terminal, not in a window. It is the default where there is no display
    #[arg(long)]
    pub terminal: bool,
}

#[derive(Args)]
pub struct Arguments {
    #[arg(value_name = GAME, help = GAME_HELP, default_value = stackwell_rules::presets().next())]
    rules: String,
    #[command(flatten)]
    picks: Picks,
    /// The level to start on
    #[arg(long, value_name = "N")]
    level: Option<u32>,
    /// Deal the same pieces in every round
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    #[arg(long, value_name = "DIGITS", help = SET_HELP)]
    set: Option<PieceSet>,
    /// Practise, with undo, rewind and slow motion
    #[arg(long)]
    practice: bool,
    /// Practise from the first page of this fumen string or link
    #[arg(long, value_name = "STRING")]
    fumen: Option<String>,
    #[arg(long, value_name = "THEME", help = crate::themes::THEME_HELP)]
    theme: Option<String>,
    #[command(flatten)]
    pub front_end: FrontEnd,
    #[command(flatten)]
    versus: crate::versus::Arguments,
}

pub fn run(arguments: Arguments) -> Outcome {
    let mut launch = Launch::new(crate::picks::load_game(&arguments.rules)?);
    launch.seed = arguments.seed;
    launch.set = arguments.set;
    launch.practice = arguments.practice;
    launch.fumen = arguments.fumen;
    launch.settings.level = arguments.level;
    let choices = arguments.picks.choices()?;
    launch.mode = choices.find_mode()?;
    arguments.versus.apply(&mut launch, &choices)?;
    launch.settings.options = choices.options;
    let mut app = open();
    if let Some(theme) = &arguments.theme {
        crate::themes::insist(app.themes(), theme)?;
    }
    app.play(launch)?;
    arguments.front_end.show(app)
}

/// Seconds since 1970.
pub fn now() -> u64 {
    UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs())
}

/// Where a browser puts files, if that is to be found, and otherwise the working directory.
fn first_folder() -> PathBuf {
    let downloads = env::home_dir().map(|home| home.join("Downloads")).filter(|folder| folder.is_dir());
    downloads.or_else(|| env::current_dir().ok()).unwrap_or_default()
}

pub fn open() -> App {
    let mut platform = Platform::in_memory();
    platform.files = Rc::new(crate::files::OwnFiles);
    platform.sound = Sound::open();
    platform.network = crate::online::network();
    platform.entropy = RandomState::new().hash_one(());
    platform.calendar = Rc::new(now);
    platform.folder = Some(first_folder());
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
        let losses = app.losses();
        let play = || {
            self.run(app)?;
            losses.try_recv().map_or(Ok(()), |loss| Err(loss.into()))
        };
        #[cfg(all(windows, feature = "window"))]
        if self.is_window() {
            return crate::own_console::close_for(play);
        }
        play()
    }

    #[cfg(feature = "window")]
    fn is_window(&self) -> bool {
        !self.terminal && stackwell_window::display_available()
    }

    #[cfg(not(feature = "window"))]
    fn run(&self, app: App) -> Outcome {
        // Whoever did not ask for the terminal, and has none, expected a window.
        let explain = |cause: std::io::Error| {
            if self.terminal { cause.into() } else { format!("{cause}\n{NO_WINDOW}").into() }
        };
        stackwell_terminal::run(app).map_err(explain)
    }

    #[cfg(feature = "window")]
    fn run(&self, app: App) -> Outcome {
        if !self.is_window() {
            return Ok(stackwell_terminal::run(app)?);
        }
        stackwell_window::run(app).map_err(|cause| {
            format!("no window could be opened: {cause}\nTo play in a terminal instead, add --terminal.")
                .into()
        })
    }
}

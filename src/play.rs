//! Opening the game on this machine.

use std::{
    hash::{BuildHasher, RandomState},
    rc::Rc,
};

use clap::Args;
use stackwell_app::{App, Platform};
use stackwell_records::FolderStore;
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
    #[command(flatten)]
    front_end: FrontEnd,
}

pub fn menu(front_end: FrontEnd) -> Outcome {
    front_end.show(open())
}

pub fn run(arguments: Arguments) -> Outcome {
    arguments.front_end.show(open())
}

fn open() -> App {
    let mut platform = Platform::in_memory();
    platform.sound = Sound::open();
    platform.entropy = RandomState::new().hash_one(());
    let Some(home) = FolderStore::home() else {
        let mut app = App::new(platform);
        app.notify("There is no home folder, so nothing will be saved. Set STACKWELL_HOME to name one.");
        return app;
    };
    platform.store = Rc::new(home);
    App::new(platform)
}

impl FrontEnd {
    fn show(&self, app: App) -> Outcome {
        if self.terminal || !stackwell_window::display_available() {
            return Err("this build has no terminal front end".into());
        }
        stackwell_window::run(app).map_err(|cause| {
            format!("no window could be opened: {cause}\nTo play in this terminal instead, add --terminal.")
                .into()
        })
    }
}

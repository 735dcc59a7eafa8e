//! `stackwell race` and `stackwell daily`.

use std::path::Path;

use clap::Args;
use stackwell_records::{Daily, Link};

use crate::{Outcome, play, replay};

#[derive(Args)]
pub struct Arguments {
    /// A replay's file or link, or its name from `stackwell scores`
    replay: String,
    #[command(flatten)]
    pub front_end: play::FrontEnd,
}

#[derive(Args)]
pub struct DailyArguments {
    /// Another day than today, as in 2027-01-31
    date: Option<Daily>,
    #[command(flatten)]
    pub front_end: play::FrontEnd,
}

pub fn run(arguments: Arguments) -> Outcome {
    let path = Path::new(&arguments.replay);
    let replay = match arguments.replay.contains('#') && !path.exists() {
        false => replay::open(path)?.0,
        true => match Link::read(&arguments.replay)? {
            Link::Replay(replay) => *replay,
            _ => {
                return Err(
                    "this link holds no replay. To open what it does hold, use `stackwell open`".into()
                );
            }
        },
    };
    let mut app = play::open();
    app.race(replay)?;
    arguments.front_end.show(app)
}

pub fn daily(arguments: DailyArguments) -> Outcome {
    let mut app = play::open();
    app.daily(arguments.date);
    arguments.front_end.show(app)
}

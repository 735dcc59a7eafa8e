//! `stackwell open`.

use crate::{Outcome, play};

#[derive(clap::Args)]
pub struct Arguments {
    /// A link that holds rules, a position or a replay, or that leads to a room
    link: String,
    #[command(flatten)]
    pub front_end: play::FrontEnd,
}

pub fn run(arguments: Arguments) -> Outcome {
    let mut app = play::open();
    app.open_link(&arguments.link)?;
    arguments.front_end.show(app)
}

//! `stackwell replay export` in a build without the window, whose painter draws the GIF.

#[derive(clap::Args)]
#[command(after_help = crate::play::NO_WINDOW)]
pub struct Arguments {
    // Whatever is asked for, the answer is that this build cannot do it.
    #[arg(hide = true, allow_hyphen_values = true)]
    _ignored: Vec<std::ffi::OsString>,
}

pub fn run(_: Arguments) -> crate::Outcome {
    Err(format!("no GIF can be drawn.\n{}", crate::play::NO_WINDOW).into())
}

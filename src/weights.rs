//! The bot's weights in files: one that the player names, or the one that `tune` saved for a game.

use std::path::{Path, PathBuf};

use stackwell_bot::{Aim, Bot, Weights};
use stackwell_engine::Rules;
use stackwell_records::text;

use crate::{console, files};

const MAX_MEGABYTES: usize = 16;

pub fn read(path: &Path) -> Result<Weights, String> {
    let bytes = files::read(path, MAX_MEGABYTES << 20)?;
    if bytes.len() > MAX_MEGABYTES << 20 {
        return Err(files::about(path, format_args!("it is too large: the limit is {MAX_MEGABYTES} MB")));
    }
    Weights::from_json(text::decoded(&bytes).as_bytes()).map_err(|error| files::about(path, error))
}

/// Where the player's weights for exactly these rules are kept.
pub fn saved_path(rules: &Rules) -> Result<PathBuf, &'static str> {
    Ok(files::home()?.root().join("weights").join(format!("{:016x}.json", rules.digest())))
}

/// The bot, with the weights in `file`, or else with any that were saved for playing these rules alone.
pub fn bot(rules: &Rules, aim: Aim, file: Option<&Path>) -> Result<Bot, String> {
    let bot = Bot::new(rules, aim);
    if let Some(path) = file {
        if !bot.has_weights() {
            return Err("the bot uses no weights in a game that clears by colour: leave out --weights".into());
        }
        return Ok(bot.with_weights(read(path)?));
    }
    let Some(path) = saved_path(rules).ok().filter(|path| aim == Aim::Solo && path.exists()) else {
        return Ok(bot);
    };
    Ok(match read(&path) {
        Ok(weights) => {
            console::note(format_args!("Using the weights in {}.", files::shown(&path)));
            bot.with_weights(weights)
        }
        Err(error) => {
            console::warn(format_args!("{error}. Using the built-in weights."));
            bot
        }
    })
}

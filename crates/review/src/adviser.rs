//! The bot that advises one player of a match.

use stackwell_bot::{Aim, Bot, Position, Skill};
use stackwell_engine::{Contest, Match, PlayerId, View};

/// Taps a second that advice may ask of a person.
pub const HUMAN_TAPS: f32 = 10.0;

/// A bot for one player's game, which plays for what the match is decided by.
pub fn bot_for(game: &Match, player: PlayerId) -> Bot {
    let attacks = matches!(game.contest(), Some(Contest::Garbage { .. }));
    Bot::new(game.setup(player).rules(), if attacks { Aim::Versus } else { Aim::Solo })
}

/// The position, with only the moves that can be made at so many taps a second.
pub fn within_reach(bot: &Bot, view: &View, taps: f32) -> Option<Position> {
    let mut skill = Skill::default();
    skill.tap_rate = taps;
    bot.position_in_time(view, &skill)
}

//! The bot in the app: as an opponent, on the title screen, and as a coach.
//!
//! Every search here is spent in slices or on other threads, so that none delays a picture.

pub(crate) mod demo;
pub(crate) mod hint;
pub(crate) mod opponent;
pub(crate) mod review;

use std::time::Duration;

use stackwell_bot::{Aim, Bot, Position, Skill};
use stackwell_engine::{Contest, View};
use stackwell_records::Lineup;

/// Stacks judged between two frames of a game.
const SLICE: u64 = 3000;
/// The time between slices while no game is running.
pub(crate) const BETWEEN_SLICES: Duration = Duration::from_millis(16);
/// Taps a second that advice may ask of a person.
const HUMAN_TAPS: f32 = 10.0;

/// A bot for one of the games, which plays for what the lineup is decided by.
fn bot_for(lineup: &Lineup, player: usize) -> Bot {
    let attacks = matches!(lineup.contest(), Some(Contest::Garbage { .. }));
    Bot::new(lineup.setups()[player].rules(), if attacks { Aim::Versus } else { Aim::Solo })
}

/// The position, with only the moves that can be made at so many taps a second.
fn within_reach(bot: &Bot, view: &View, taps: f32) -> Option<Position> {
    let mut skill = Skill::default();
    skill.tap_rate = taps;
    bot.position_in_time(view, &skill)
}

//! The bot's tries at a challenge. It plays for a good stack and a high score, and knows nothing of the goal.

use stackwell_bot::{Aim, Bot, Strength};
use stackwell_engine::Game;
use stackwell_journey::{Challenge, Solution};

/// The strengths that a person can be measured by. Master presses faster than anyone can.
pub const COMPARED: [Strength; 4] =
    [Strength::Beginner, Strength::Casual, Strength::Skilled, Strength::Expert];
/// A try that takes longer than these three minutes is given up.
const MOST_FRAMES: usize = 10_800;

pub fn named(name: &str) -> Result<Strength, String> {
    let strength = COMPARED.into_iter().find(|strength| strength.name().eq_ignore_ascii_case(name));
    strength.ok_or_else(|| format!("use one of {}", COMPARED.map(Strength::name).join(", ")))
}

pub fn play(challenge: &Challenge, strength: Strength) -> Solution {
    let setup = &challenge.setup;
    let mut player = Bot::new(setup.rules(), Aim::Solo).player(strength.skill());
    let (mut game, mut buttons) = (Game::new(setup), Vec::new());
    while game.ending().is_none() && buttons.len() < MOST_FRAMES {
        let held = player.play(&game.view(setup), u64::MAX);
        game.step(setup, held, &mut |_| {});
        buttons.push(held);
    }
    Solution(buttons)
}

//! A Tetris Bot Protocol bot as the player's opponent.

use std::{rc::Rc, time::Duration};

use stackwell_app::{Opponent, OutsideBot};
use stackwell_bot::Skill;
use stackwell_engine::{Buttons, View};
use stackwell_tbp::Guest;

/// Its time for each piece.
const THINK: Duration = Duration::from_millis(300);

struct Seated(Guest);

impl OutsideBot for Seated {
    fn name(&self) -> &str {
        self.0.name()
    }

    fn play(&mut self, view: &View) -> Result<Buttons, String> {
        self.0.play(view).map_err(|forfeit| forfeit.to_string())
    }
}

pub fn opponent(command: String) -> Opponent {
    Opponent::Outside(Rc::new(move |rules| match Guest::launch(&command, rules, THINK, Skill::default()) {
        Ok(guest) => Ok(Box::new(Seated(guest))),
        Err(forfeit) => Err(forfeit.to_string()),
    }))
}

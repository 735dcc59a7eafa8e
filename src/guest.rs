//! A Tetris Bot Protocol bot as the player's opponent.

use std::{
    cell::OnceCell,
    rc::Rc,
    sync::mpsc::{Receiver, channel},
    time::Duration,
};

use stackwell_app::Opponent;
use stackwell_bot::{Aim, Skill};
use stackwell_engine::{Buttons, Rules, View};
use stackwell_tbp::OutsideBot;

/// The bot's time for each piece.
const THINK: Duration = Duration::from_millis(300);

struct Seated {
    name: String,
    /// The bot, or `None` while it starts and its pieces fall untouched.
    guest: Option<OutsideBot>,
    arrival: Receiver<Result<OutsideBot, String>>,
}

impl stackwell_app::OutsideBot for Seated {
    fn name(&self) -> &str {
        &self.name
    }

    fn caveat(&self, start: &View, attacks: bool) -> Option<String> {
        stackwell_tbp::caveat(start, if attacks { Aim::Versus } else { Aim::Solo })
    }

    fn play(&mut self, view: &View) -> Result<Buttons, String> {
        if let Ok(started) = self.arrival.try_recv() {
            self.guest = Some(started?);
        }
        let Some(guest) = &mut self.guest else { return Ok(Buttons::NONE) };
        guest.play(view).map_err(|forfeit| forfeit.to_string())
    }
}

fn launch(command: &str, rules: &Rules) -> Result<OutsideBot, String> {
    OutsideBot::launch(command, rules, THINK, Skill::default()).map_err(|forfeit| forfeit.to_string())
}

/// The first start is waited for, to learn the bot's name. Later ones must not hold up the screen.
pub fn opponent(command: String) -> Opponent {
    let known_name = OnceCell::<String>::new();
    Opponent::Outside(Rc::new(move |rules| {
        let (started, arrival) = channel();
        if let Some(name) = known_name.get().cloned() {
            let (command, rules) = (command.clone(), rules.clone());
            std::thread::spawn(move || drop(started.send(launch(&command, &rules))));
            return Ok(Box::new(Seated { name, guest: None, arrival }));
        }
        let guest = launch(&command, rules)?;
        let name = known_name.get_or_init(|| guest.name().to_owned()).clone();
        Ok(Box::new(Seated { name, guest: Some(guest), arrival }))
    }))
}

//! Bots in a match: our own CPU, and outside programs.
//!
//! Every search is spent in slices or on other threads, so that none delays a picture.

use std::{cell::RefCell, rc::Rc, time::Duration};

use stackwell_engine::{Buttons, Contest, PlayerId, Rules, View};
use stackwell_records::{Recorder, text};

use crate::{Controller, Cpu, Plan, Runner, Source};

/// Stacks that a bot judges between two frames of a game.
pub const SLICE: u64 = 3000;
/// The time between slices while no game is running.
pub const BETWEEN_SLICES: Duration = Duration::from_millis(16);

/// What a recording has in place of a CPU's strength, for an outside bot.
const OUTSIDE: &str = "outside";

/// A bot that is not ours. One plays every round, until it forfeits.
pub trait OutsideBot {
    /// The name that the bot gives itself.
    fn name(&self) -> &str;

    /// What the bot cannot be told about the game that `start` begins, for the player to read. `attacks` says
    /// whether it is played with garbage.
    fn caveat(&self, _start: &View, _attacks: bool) -> Option<String> {
        None
    }

    /// The buttons for the next frame, at once. An error forfeits the match, and is shown to the player.
    fn play(&mut self, view: &View) -> Result<Buttons, String>;
}

/// Starts an outside bot for these rules, and again for the round after a forfeit. The error is for the player.
pub type StartBot = Rc<dyn Fn(&Rules) -> Result<Box<dyn OutsideBot>, String>>;

/// Who plays a game of a match in place of a person.
#[derive(Clone)]
pub enum Opponent {
    /// Our own bot.
    Cpu(Cpu),
    /// An outside bot, which speaks the bot protocol.
    Outside(StartBot),
}

impl Plan {
    /// Gives a player's game to `opponent`. The error is for the player.
    pub fn seat(&mut self, player: PlayerId, opponent: &Opponent) -> Result<(), String> {
        let start = match opponent {
            Opponent::Cpu(cpu) => {
                self.seat_cpu(player, *cpu);
                return Ok(());
            }
            Opponent::Outside(start) => start.clone(),
        };
        let rules = self.start.setup(player).rules().clone();
        let bot = start(&rules)?;
        let name = Some(text::tidy_name(bot.name())).filter(|name| !name.is_empty()).unwrap_or("Bot".into());
        let attacks = matches!(self.start.contest(), Some(Contest::Garbage { .. }));
        self.caveat = bot.caveat(&self.start.view(player), attacks);
        let shared = SharedBot(Rc::new(RefCell::new(Ok(bot))));
        let start = move || -> Box<dyn Source> {
            if shared.forfeit().is_some() {
                *shared.0.borrow_mut() = start(&rules);
            }
            Box::new(shared.clone())
        };
        self.seat_bot(player, Controller::Bot { name, start: Rc::new(start) });
        self.about.cpus[player] = Some(OUTSIDE.into());
        Ok(())
    }

    pub(crate) fn seat_cpu(&mut self, player: PlayerId, cpu: Cpu) {
        let game = self.start.clone();
        let is_among_cpus = player == PlayerId::FIRST || self.cpu(PlayerId::FIRST).is_some();
        let name = if game.players().len() > 2 || is_among_cpus { cpu.name_as(player) } else { cpu.name() };
        self.seat_bot(player, Controller::Bot { name, start: Rc::new(move || cpu.source(&game, player)) });
        self.set_handling(player, cpu.handling(self.start.setup(player).rules()));
        self.about.cpus[player] = Some(cpu.to_string());
    }

    /// The CPU that plays this game, if ours does.
    pub fn cpu(&self, player: PlayerId) -> Option<Cpu> {
        self.about.cpus.get(player.index())?.as_deref()?.parse().ok()
    }

    /// Makes the CPUs of `runner` think less and at once, so that it can be stepped faster than life.
    pub fn hurry(&self, runner: &mut Runner<Recorder>) {
        for player in self.start.players() {
            self.cpu(player)
                .into_iter()
                .for_each(|cpu| runner.seat(player, cpu.hurried(&self.start, player)));
        }
    }
}

/// The outside bot that the rounds share, or why it has forfeited.
#[derive(Clone)]
struct SharedBot(Rc<RefCell<Result<Box<dyn OutsideBot>, String>>>);

impl Source for SharedBot {
    fn buttons(&mut self, view: &View) -> Buttons {
        let mut state = self.0.borrow_mut();
        let Ok(bot) = &mut *state else { return Buttons::NONE };
        bot.play(view).unwrap_or_else(|why| {
            *state = Err(why);
            Buttons::NONE
        })
    }

    fn forfeit(&self) -> Option<String> {
        self.0.borrow().as_ref().err().cloned()
    }
}

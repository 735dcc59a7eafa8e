//! A program on the other side of a match.

use std::{cell::RefCell, rc::Rc};

use stackwell_bot::{Player, Strength};
use stackwell_engine::{Buttons, Handling, Rules, View};
use stackwell_records::{About, text};

use super::{SLICE, bot_for};
use crate::{
    choice::Choice,
    input::bindings::Seat,
    play::{
        Source,
        plan::{Driver, MakeBot, Plan},
    },
};

/// It goes on with the game of an outside bot, which cannot be started again from a replay.
const STAND_IN: Strength = Strength::Skilled;

/// A bot that is not ours. One plays every round, until it forfeits.
pub trait OutsideBot {
    /// What it calls itself.
    fn name(&self) -> &str;

    /// The buttons for the next frame, at once. An error forfeits the match, and is shown to the player.
    fn play(&mut self, view: &View) -> Result<Buttons, String>;
}

/// Starts an outside bot for these rules, and again for the round after a forfeit. The error is for the player.
pub type StartBot = Rc<dyn Fn(&Rules) -> Result<Box<dyn OutsideBot>, String>>;

/// Who plays the second game of a match, in place of a person.
#[derive(Clone)]
#[non_exhaustive]
pub enum Opponent {
    /// Our own bot.
    Cpu(Strength),
    /// Someone else's.
    Outside(StartBot),
}

impl std::fmt::Debug for Opponent {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Cpu(strength) => formatter.write_str(&cpu_name(*strength)),
            Self::Outside(_) => formatter.write_str("an outside bot"),
        }
    }
}

impl Opponent {
    /// The strength with this name, in any letter case.
    pub fn strength(name: &str) -> Option<Strength> {
        Strength::ALL.iter().copied().find(|strength| strength.name().eq_ignore_ascii_case(name.trim()))
    }

    /// Takes the second game of the match in `plan`. The error is for the player.
    pub(crate) fn join(&self, plan: Plan) -> Result<Plan, String> {
        match self {
            Self::Cpu(strength) => Ok(against_cpu(plan, *strength)),
            Self::Outside(start) => against_outsider(plan, start.clone()),
        }
    }
}

impl Choice {
    /// A match by these rules on both sides if there is an opponent, and otherwise [`Choice::plan`].
    pub(crate) fn plan_against(&self, opponent: Option<&Opponent>) -> Result<Plan, String> {
        opponent.map_or_else(|| self.plan(), |opponent| opponent.join(Self::versus([self, self], false)?))
    }
}

fn cpu_name(strength: Strength) -> String {
    format!("{} CPU", strength.name())
}

/// Gives a recorded match its CPU back, if it had one.
pub(crate) fn restore(plan: Plan, about: &About) -> Plan {
    if !about.marks.bot || plan.drivers.len() < 2 {
        return plan;
    }
    let named = Strength::ALL.iter().copied().find(|&strength| cpu_name(strength) == about.name(1));
    against_cpu(plan, named.unwrap_or(STAND_IN))
}

fn against(mut plan: Plan, name: String, make: MakeBot) -> Plan {
    for ((title, seat), name) in plan.titles.iter_mut().zip(Seat::VERSUS).zip(["You", &name]) {
        *title = title.replacen(seat.label(), name, 1);
    }
    // A person's handling is no business of a bot's.
    let setup = &mut plan.lineup.setups_mut()[1];
    let (rules, start) = (setup.rules().clone(), setup.start().clone());
    if let Ok(plain) = stackwell_engine::Setup::new(rules, Handling::default(), setup.seed(), start) {
        *setup = plain;
    }
    Plan { drivers: vec![Driver::Person(Seat::Solo), Driver::Bot { name, make }], ..plan }
}

fn against_cpu(plan: Plan, strength: Strength) -> Plan {
    let (bot, skill) = (bot_for(&plan.lineup, 1), strength.skill());
    let make = move |_: &_, _: &_| -> Box<dyn Source> {
        let player = bot.player(skill);
        Box::new(if skill.nodes > SLICE { player.in_background() } else { player })
    };
    against(plan, cpu_name(strength), Rc::new(make))
}

impl Source for Player {
    fn buttons(&mut self, view: &View) -> Buttons {
        self.play(view, SLICE)
    }
}

fn against_outsider(plan: Plan, start: StartBot) -> Result<Plan, String> {
    let rules = plan.lineup.setups()[1].rules().clone();
    let bot = start(&rules)?;
    let name = Some(text::tidy_name(bot.name())).filter(|name| !name.is_empty()).unwrap_or("Bot".into());
    let outsider = Outsider(Rc::new(RefCell::new(Ok(bot))));
    let make = move |_: &_, _: &_| -> Box<dyn Source> {
        if outsider.forfeit().is_some() {
            *outsider.0.borrow_mut() = start(&rules);
        }
        Box::new(outsider.clone())
    };
    Ok(against(plan, name, Rc::new(make)))
}

/// The bot that the rounds share, or why it has forfeited.
#[derive(Clone)]
struct Outsider(Rc<RefCell<Result<Box<dyn OutsideBot>, String>>>);

impl Source for Outsider {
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

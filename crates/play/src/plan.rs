//! What is to be played, and by whom.

use std::rc::Rc;

use stackwell_bot::Strength;
use stackwell_engine::{Handling, Match, PieceSet, PlayerId, Setup};
use stackwell_records::{About, Recorder, Settings};
use stackwell_sound::Song;

use crate::{Cpu, Keys, Runner, Seat, Source};

/// The CPU that goes on with the game of an outside bot, which cannot be started again from a replay.
const STAND_IN: Strength = Strength::Skilled;

/// Who presses one player's buttons.
#[derive(Clone)]
pub enum Controller {
    /// Someone at this machine, with this seat's controls.
    Person(Seat),
    /// A program, which `start` makes afresh for each round. The game is marked as a bot's.
    Bot { name: String, start: Rc<dyn Fn() -> Box<dyn Source>> },
}

/// What to play, as often as the player likes.
#[derive(Clone)]
pub struct Plan {
    /// The match before its first tick.
    pub start: Match,
    /// The preset, choices and marks of each round's recording. The date and names are filled in.
    pub about: About,
    /// For each player.
    pub controllers: Vec<Controller>,
    /// For each player, what their game is called.
    pub titles: Vec<String>,
    /// For each player, a name in place of the usual one, or nothing.
    pub names: Vec<String>,
    /// The seed of every round. Without one, each has its own.
    pub seed: Option<u32>,
    /// The song that the player chose, in place of the game's own.
    pub song: Option<Song>,
    /// A recording that every round goes on from, in place of the first tick.
    pub opening: Option<Box<Recorder>>,
    /// What an outside bot that plays cannot be told about its game.
    pub caveat: Option<String>,
}

impl Plan {
    /// People play every game, to the rules' own songs, with a new seed in each round.
    pub fn new(start: Match, about: About) -> Self {
        let suffix = about.choices.mode_title().map_or(String::new(), |mode| format!(" - {mode}"));
        let titles = start.setups().iter().map(|it| it.rules().spec().name.clone() + &suffix).collect();
        let seat = |player: PlayerId| Seat::of_person(player.index(), start.players().len());
        let controllers = start.players().map(seat).map(Controller::Person).collect();
        Self {
            start,
            about,
            controllers,
            titles,
            names: Vec::new(),
            seed: None,
            song: None,
            opening: None,
            caveat: None,
        }
    }

    /// More games like a recorded one, played by people, or against its CPUs.
    pub fn like(recorder: &Recorder) -> Self {
        let (game, old) = (recorder.game(), recorder.about());
        let mut about = About::new(&old.preset, old.choices.clone(), 0);
        about.races = old.races.clone();
        about.marks.daily = old.marks.daily;
        let mut plan = Self::new(game.with_setups(recorder.latest_setups()), about);
        plan.seed = old.marks.set_seed.then(|| game.setup(PlayerId::FIRST).seed());
        plan.about.series = old.series.clone();
        let has_cpus = old.cpus.iter().any(Option::is_some);
        for player in game.players().filter(|_| old.marks.bot) {
            let cpu = old.cpus.get(player.index()).and_then(Option::as_deref);
            if cpu.is_some() || !has_cpus && player != PlayerId::FIRST {
                plan.seat_cpu(player, cpu.and_then(|cpu| cpu.parse().ok()).unwrap_or(STAND_IN.into()));
            }
        }
        // A stand-in does not take the outside bot's name.
        let is_named = |&player: &PlayerId| {
            let was_cpu = old
                .cpus
                .get(player.index())
                .and_then(Option::as_deref)
                .is_some_and(|it| it.parse::<Cpu>().is_ok());
            was_cpu || matches!(plan.controllers[player], Controller::Person(_))
        };
        if !game.is_solo() {
            let name = |player| Some(player).filter(is_named).map_or(String::new(), |it| old.name(it));
            plan.names = game.players().map(name).collect();
        }
        plan
    }

    /// Gives a player's game to a bot. The people who are left take the first seats, and one alone has the
    /// whole keyboard.
    pub(crate) fn seat_bot(&mut self, player: PlayerId, bot: Controller) {
        // A person's handling is no business of a bot's.
        let mut setups = self.start.setups().to_vec();
        let own = &setups[player];
        if let Ok(plain) =
            Setup::new(own.rules().clone(), Handling::default(), own.seed(), own.start().clone())
        {
            setups[player] = plain;
        }
        self.start = self.start.with_setups(setups);
        self.controllers[player] = bot;
        let people: Vec<_> = self.seats().map(|(player, _)| player).collect();
        for (nth, &player) in people.iter().enumerate() {
            self.controllers[player] = Controller::Person(Seat::of_person(nth, people.len()));
        }
        self.about.marks.bot = true;
        self.about.cpus.resize(self.controllers.len(), None);
    }

    /// The recording of a new round. `seed` is drawn unless the plan or its piece set has one, and `name` is the solo player's.
    pub fn recorder(&self, seed: impl FnOnce() -> u32, date: u64, name: &str) -> Recorder {
        let chosen = self.seed.or(self.start.setup(PlayerId::FIRST).start().set.map(PieceSet::seed));
        let mut recorder = self.opening.as_deref().cloned().unwrap_or_else(|| {
            let seed = chosen.unwrap_or_else(seed);
            let seeded = |it| chosen.and_then(|_| untimed(it)).as_ref().unwrap_or(it).with_seed(seed);
            let start = self.start.with_setups(self.start.setups().iter().map(seeded).collect());
            Recorder::new(start, self.about.clone())
        });
        let name = |(controller, player): (_, PlayerId)| match (controller, self.names.get(player.index())) {
            (_, Some(own)) if !own.is_empty() => own.clone(),
            (&Controller::Person(Seat::Solo), _) => name.to_owned(),
            (Controller::Person(_), _) => Seat::player_name(player),
            (Controller::Bot { name, .. }, _) => name.clone(),
        };
        let about = recorder.about_mut();
        about.date = date;
        about.names = self.controllers.iter().zip(self.start.players()).map(name).collect();
        about.marks.set_seed |= chosen.is_some();
        about.marks.assisted |= self.about.marks.assisted;
        recorder
    }

    /// A round that goes on from where `recorder` stands.
    pub fn runner(&self, recorder: &Recorder, settings: &Settings) -> Runner<Recorder> {
        Runner::resume(recorder, |player| match &self.controllers[player] {
            Controller::Person(seat) => {
                Some(Keys::among(self.seats().count(), *seat, self.start.setup(player).rules(), settings))
            }
            Controller::Bot { start, .. } => Some(start()),
        })
    }
}

/// `setup` in the rules for a chosen seed, if those are not its own.
fn untimed(setup: &Setup) -> Option<Setup> {
    let rules = stackwell_records::untimed(setup.rules())?;
    Setup::new(rules, *setup.handling(), setup.seed(), setup.start().clone()).ok()
}

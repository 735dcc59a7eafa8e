//! What is to be played, and by whom.

use std::rc::Rc;

use stackwell_engine::{Handling, Match, PieceSet, PlayerId, Setup};
use stackwell_records::{About, Recorder, Settings};
use stackwell_sound::Song;

use crate::{Keys, Opponent, Runner, Seat, Source, audio};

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
    /// The seed of every round. Without one, each has its own.
    pub seed: Option<u32>,
    /// The rounds take these in turn.
    pub songs: Vec<Song>,
    /// A recording that every round goes on from, in place of the first tick.
    pub opening: Option<Box<Recorder>>,
}

impl Plan {
    /// People play every game, to the rules' own songs, with a new seed in each round.
    pub fn new(start: Match, about: About) -> Self {
        let suffix = about.choices.mode_title().map_or(String::new(), |mode| format!(" - {mode}"));
        let titles = start.setups().iter().map(|it| it.rules().spec().name.clone() + &suffix).collect();
        let seat = |player| if start.is_solo() { Seat::Solo } else { Seat::in_versus(player) };
        let controllers = start.players().map(seat).map(Controller::Person).collect();
        let songs = audio::songs(start.setup(PlayerId::FIRST).rules());
        Self { start, about, controllers, titles, seed: None, songs, opening: None }
    }

    /// More games like a recorded one, played by people, or against its CPUs.
    pub fn like(recorder: &Recorder) -> Self {
        let (game, old) = (recorder.game(), recorder.about());
        let mut about = About::new(&old.preset, old.choices.clone(), 0);
        (about.races, about.marks.daily) = (old.races.clone(), old.marks.daily);
        let mut plan = Self::new(game.with_setups(recorder.latest_setups()), about);
        plan.seed = old.marks.set_seed.then(|| game.setup(PlayerId::FIRST).seed());
        for player in game.players().skip(1).filter(|_| old.marks.bot) {
            let strength =
                old.cpus.get(player.index()).and_then(Option::as_deref).and_then(Opponent::strength);
            plan.seat_cpu(player, strength.unwrap_or(Opponent::STAND_IN));
        }
        plan
    }

    /// The name under a player's well.
    pub fn title(&self, player: PlayerId) -> String {
        let name = match &self.controllers[player] {
            _ if self.start.is_solo() => return self.titles[player].clone(),
            Controller::Person(Seat::Solo) => "You".into(),
            Controller::Person(_) => Seat::player_name(player),
            Controller::Bot { name, .. } => name.clone(),
        };
        format!("{name}: {}", self.titles[player])
    }

    /// Gives a player's game to a bot. Its opponent then has the whole keyboard.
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
        self.controllers[PlayerId::FIRST] = Controller::Person(Seat::Solo);
        self.controllers[player] = bot;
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
        let name = |(controller, player)| match controller {
            &Controller::Person(Seat::Solo) => name.to_owned(),
            Controller::Person(_) => Seat::player_name(player),
            Controller::Bot { name, .. } => name.clone(),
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
            Controller::Person(seat) => Some(Keys::source(*seat, self.start.setup(player).rules(), settings)),
            Controller::Bot { start, .. } => Some(start()),
        })
    }
}

/// `setup` in the rules for a chosen seed, if those are not its own.
fn untimed(setup: &Setup) -> Option<Setup> {
    let rules = stackwell_records::untimed(setup.rules())?;
    Setup::new(rules, *setup.handling(), setup.seed(), setup.start().clone()).ok()
}

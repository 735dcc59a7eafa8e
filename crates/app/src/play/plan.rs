//! What is to be played, and by whom.

use std::rc::Rc;

use stackwell_engine::Setup;
use stackwell_records::{About, Lineup, Recorder};
use stackwell_sound::Song;

use super::{Source, audio, human::Human, session::Session};
use crate::{catalog, context::Context, input::bindings::Seat};

/// Makes a bot afresh for each round.
pub(crate) type MakeBot = Rc<dyn Fn(&Setup, &Context) -> Box<dyn Source>>;

/// Who presses one game's buttons.
#[derive(Clone)]
pub(crate) enum Driver {
    /// Someone at this machine, with this seat's controls.
    Person(Seat),
    /// A program. The game is marked as a bot's.
    Bot { name: String, make: MakeBot },
}

/// What to play, as often as the player likes.
#[derive(Clone)]
pub(crate) struct Plan {
    pub(crate) lineup: Lineup,
    /// The preset, choices and marks of each round's recording. The date and names are filled in.
    pub(crate) about: About,
    /// One for each game.
    pub(crate) drivers: Vec<Driver>,
    /// For each game, the name under its well.
    pub(crate) titles: Vec<String>,
    /// The seed of every round. Without one, each has its own.
    pub(crate) seed: Option<u32>,
    /// The rounds take these in turn.
    pub(crate) songs: Vec<Song>,
    /// A recording that every round goes on from, in place of the lineup's first tick.
    pub(crate) opening: Option<Box<Recorder>>,
}

impl Plan {
    /// People play every game, to the rules' own songs, with a new seed in each round.
    pub(crate) fn new(lineup: Lineup, about: About) -> Self {
        let is_chosen = |name: &String| about.choices.mode.as_ref() == Some(name);
        let mode = stackwell_rules::modes().iter().skip(1).find(|mode| is_chosen(&mode.name));
        let suffix = mode.map_or(String::new(), |mode| format!(" - {}", mode.label));
        let name = |setup: &Setup| setup.rules().spec().name.clone() + &suffix;
        let (seats, titles): (&[Seat], _) = match &lineup {
            Lineup::Solo(setup) => (&[Seat::Solo], vec![name(setup)]),
            Lineup::Versus(setups, _) => {
                let title = |(seat, setup): (&Seat, _)| format!("{}: {}", seat.label(), name(setup));
                (&Seat::VERSUS, Seat::VERSUS.iter().zip(setups).map(title).collect())
            }
        };
        let songs = audio::songs(lineup.setups()[0].rules());
        let drivers = seats.iter().copied().map(Driver::Person).collect();
        Self { songs, lineup, about, drivers, titles, seed: None, opening: None }
    }

    /// More games like a recorded one, played by people, or against its CPU.
    pub(crate) fn like(recorder: &Recorder) -> Self {
        let (lineup, old) = (recorder.games().lineup(), recorder.about());
        let seed = old.marks.set_seed.then(|| lineup.setups()[0].seed());
        let plan = Self::new(lineup.clone(), About::new(&old.preset, old.choices.clone(), 0));
        crate::rival::opponent::restore(Self { seed, ..plan }, old)
    }

    /// The seat of the person who plays this game, if one does.
    pub(crate) fn seat(&self, player: usize) -> Option<Seat> {
        match self.drivers[player] {
            Driver::Person(seat) => Some(seat),
            Driver::Bot { .. } => None,
        }
    }

    pub(crate) fn family(&self, player: usize) -> &str {
        catalog::family(self.lineup.setups()[player].rules())
    }

    /// A new round.
    pub(crate) fn session(&self, context: &mut Context) -> Session {
        let mut recorder = self.opening.as_deref().cloned().unwrap_or_else(|| {
            let seed = self.seed.unwrap_or_else(|| context.fresh_seed());
            let mut lineup = self.lineup.clone();
            for setup in lineup.setups_mut() {
                *setup = self.seed.and_then(|_| untimed(setup)).as_ref().unwrap_or(setup).with_seed(seed);
            }
            Recorder::new(lineup, self.about.clone())
        });
        let name = |driver: &Driver| match driver {
            Driver::Person(Seat::Solo) => context.archive.last_name(),
            Driver::Person(seat) => seat.label().into(),
            Driver::Bot { name, .. } => name.clone(),
        };
        let about = recorder.about_mut();
        (about.date, about.names) = (context.date(), self.drivers.iter().map(name).collect());
        about.marks.set_seed |= self.seed.is_some();
        about.marks.assisted |= self.about.marks.assisted;
        about.marks.bot |= (0..self.drivers.len()).any(|player| self.seat(player).is_none());
        self.session_from(recorder, context)
    }

    /// A round that goes on with `recorder` as it is.
    pub(crate) fn session_from(&self, recorder: Recorder, context: &Context) -> Session {
        let lineup = recorder.games().lineup().clone();
        Session::new(recorder, |player| match &self.drivers[player] {
            Driver::Person(seat) => Box::new(Human::new(*seat, self.family(player), context)),
            Driver::Bot { make, .. } => make(&lineup.setups()[player], context),
        })
    }
}

/// `setup` in the rules for a chosen seed, if those are not its own.
fn untimed(setup: &Setup) -> Option<Setup> {
    let rules = stackwell_records::untimed(setup.rules())?;
    Setup::new(rules, *setup.handling(), setup.seed(), setup.start().clone()).ok()
}

//! One game, or two in a match, with the sources of their buttons and their animations.

use stackwell_engine::{Buttons, Contest, Event, Game, Match, Setup, Verdict, View, spec::Ratio};
use stackwell_sound::{Cue, Effect, EffectSet, Sound};

use super::{Source, audio};
use crate::picture::Animation;

/// The games of a session, before they begin.
#[derive(Clone)]
pub(crate) enum Lineup {
    Solo(Setup),
    Versus([Setup; 2], Contest),
}

impl Lineup {
    pub(crate) fn setups(&self) -> &[Setup] {
        match self {
            Self::Solo(setup) => std::slice::from_ref(setup),
            Self::Versus(setups, _) => setups,
        }
    }

    pub(crate) fn setups_mut(&mut self) -> &mut [Setup] {
        match self {
            Self::Solo(setup) => std::slice::from_mut(setup),
            Self::Versus(setups, _) => setups,
        }
    }

    /// Ticks a second.
    pub(crate) fn rate(&self) -> Ratio {
        match self {
            Self::Solo(setup) => setup.rules().spec().timing.frame_rate,
            Self::Versus(setups, _) => Match::tick_rate(setups),
        }
    }

    fn begin(&self) -> Games {
        match self {
            Self::Solo(setup) => Games::Solo(Box::new(Game::new(setup))),
            Self::Versus(setups, contest) => Games::Versus(Box::new(Match::new(setups, *contest))),
        }
    }
}

enum Games {
    Solo(Box<Game>),
    Versus(Box<Match>),
}

impl Games {
    fn all(&self) -> &[Game] {
        match self {
            Self::Solo(game) => std::slice::from_ref(game),
            Self::Versus(contest) => contest.games(),
        }
    }
}

pub(crate) struct Player {
    pub(crate) source: Box<dyn Source>,
    pub(crate) animation: Animation,
    /// What the last tick did to this player's game.
    pub(crate) events: Vec<Event>,
    pub(crate) best_combo: u32,
}

pub(crate) struct Session {
    lineup: Lineup,
    games: Games,
    /// One for each game.
    pub(crate) players: Vec<Player>,
    hurried: bool,
}

impl Session {
    /// `source` gives the source of each player's buttons, by index.
    pub(crate) fn new(lineup: Lineup, source: impl FnMut(usize) -> Box<dyn Source>) -> Self {
        let player =
            |source| Player { source, animation: Animation::default(), events: Vec::new(), best_combo: 0 };
        let players = (0..lineup.setups().len()).map(source).map(player).collect();
        Self { games: lineup.begin(), lineup, players, hurried: false }
    }

    pub(crate) fn lineup(&self) -> &Lineup {
        &self.lineup
    }

    pub(crate) fn view(&self, player: usize) -> View<'_> {
        self.games.all()[player].view(&self.lineup.setups()[player])
    }

    pub(crate) fn verdict(&self) -> Option<Verdict> {
        match &self.games {
            Games::Solo(_) => None,
            Games::Versus(contest) => contest.verdict(),
        }
    }

    pub(crate) fn is_over(&self) -> bool {
        match &self.games {
            Games::Solo(game) => game.ending().is_some(),
            Games::Versus(contest) => contest.verdict().is_some(),
        }
    }

    /// Ends a countdown. Before the first frame, what is held goes into the setup, so that it is no press
    /// and a direction is already charged.
    pub(crate) fn go(&mut self) {
        let fresh = self.view(0).frame() == 0;
        for (player, setup) in self.players.iter_mut().zip(self.lineup.setups_mut()) {
            let held = player.source.settle();
            if fresh && !held.is_empty() {
                let mut start = setup.start().clone();
                start.held = held;
                if let Ok(charged) = Setup::new(setup.rules().clone(), *setup.handling(), setup.seed(), start)
                {
                    *setup = charged;
                }
            }
        }
        if fresh {
            self.games = self.lineup.begin();
        }
    }

    /// Runs one tick. Once the session is over, only its animations move.
    pub(crate) fn tick(&mut self, sound: &Sound) {
        let waiting =
            |session: &Self| (0..session.players.len()).map(|it| session.view(it).pending_garbage()).sum();
        let waited: u32 = waiting(self);
        self.players.iter_mut().for_each(|player| player.events.clear());
        if !self.is_over() {
            self.step();
        }
        let mut hurried = false;
        for ((player, game), setup) in self.players.iter_mut().zip(self.games.all()).zip(self.lineup.setups())
        {
            let view = game.view(setup);
            player.animation.tick(&view, &player.events);
            player.best_combo = player.best_combo.max(view.combo());
            audio::play(sound, &view, &player.events);
            hurried |= audio::hurries(&view);
        }
        if waiting(self) > waited {
            sound.send(Cue::Effect(EffectSet::default(), Effect::GarbageWarning));
        }
        if std::mem::replace(&mut self.hurried, hurried) != hurried {
            sound.send(Cue::Hurry(hurried));
        }
    }

    fn step(&mut self) {
        let players = &mut self.players;
        match (&mut self.games, &self.lineup) {
            (Games::Solo(game), Lineup::Solo(setup)) => {
                let held = players[0].source.buttons(&game.view(setup));
                game.step(setup, held, &mut |event| players[0].events.push(event));
            }
            (Games::Versus(contest), Lineup::Versus(setups, _)) => {
                // A slower game skips ticks, and must not use up a tap on one.
                let steps = contest.will_step(setups);
                let held = [0, 1].map(|index| match steps[index] {
                    true => players[index].source.buttons(&contest.games()[index].view(&setups[index])),
                    false => Buttons::NONE,
                });
                contest.step(setups, held, &mut |index, event| players[index].events.push(event));
            }
            _ => unreachable!("the games were begun from the lineup"),
        }
    }
}

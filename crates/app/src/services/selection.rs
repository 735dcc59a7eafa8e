//! The games that the players have chosen, who plays them, and what for.

use stackwell_engine::{Contest, Match};
use stackwell_play::{Opponent, Plan, Seat};
use stackwell_records::{Format, KeyColour, Series, Settings, text};
use stackwell_rules::RuleFile;

use crate::services::{Catalog, Choice};

/// A match at this machine, apart from its games.
#[derive(Clone)]
pub struct Lineup {
    /// For each player, the program that plays, or `None` for a person.
    pub players: Vec<Option<Opponent>>,
    /// The first players' names. An empty one leaves the usual name.
    pub names: Vec<String>,
    /// The contest, the series, and the terms.
    pub format: Format,
    /// The background of the streaming layout, if that is wanted.
    pub stream: Option<KeyColour>,
}

impl Lineup {
    /// One person against `opponents`, in the usual format.
    pub fn against(opponents: impl IntoIterator<Item = Opponent>) -> Self {
        let players = [None].into_iter().chain(opponents.into_iter().map(Some)).collect();
        Self { players, names: Vec::new(), format: Format::usual(), stream: None }
    }
}

#[derive(Clone)]
pub(crate) struct Selection {
    /// For each player. Any who are left over have the last.
    pub(crate) choices: Vec<Choice>,
    /// The seed of every round. Without one, each has its own.
    pub(crate) seed: Option<u32>,
    /// Without one, it is played alone, or by as many people as its rules say.
    pub(crate) lineup: Option<Lineup>,
}

impl Selection {
    pub(crate) fn solo(choice: Choice, seed: Option<u32>) -> Self {
        Self { choices: vec![choice], seed, lineup: None }
    }

    /// `first`, and each game `against` it in the same mode, with the handling of whoever plays it.
    pub(crate) fn of(
        first: Choice,
        against: Vec<RuleFile>,
        seed: Option<u32>,
        lineup: Option<Lineup>,
        catalog: &Catalog,
        stored: &Settings,
    ) -> Self {
        let Some(Lineup { players, .. }) = &lineup else { return Self::solo(first, seed) };
        let mut choices = vec![first.clone()];
        for game in against {
            let mut choice = first.clone();
            choice.game = catalog.add(game);
            if choice.game.id() != first.game.id() {
                (choice.settings.level, choice.settings.options) = Default::default();
            }
            choices.push(choice);
        }
        choices.resize(players.len().max(1), choices[choices.len() - 1].clone());
        let people: Vec<_> = choices.iter_mut().zip(players).filter(|(_, bot)| bot.is_none()).collect();
        let count = people.len();
        for (nth, (choice, _)) in people.into_iter().enumerate().take(Seat::VERSUS.len()) {
            *choice = choice.renewed(Seat::of_person(nth, count), catalog, stored);
        }
        Self { choices, seed, lineup }
    }

    /// The match that was selected, and who plays it. The error is for the player.
    pub(crate) fn plan(&self) -> Result<Plan, String> {
        let (first, setup) = (&self.choices[0], self.choices[0].setup()?);
        let players = self.lineup.as_ref().map_or(setup.rules().spec().players.into(), |it| it.players.len());
        let choices = (0..players).map(|player| &self.choices[player.min(self.choices.len() - 1)]);
        let setups = choices.clone().map(Choice::setup).collect::<Result<_, _>>()?;
        let start = match &self.lineup {
            Some(lineup) => lineup.format.begin(setups, 0)?,
            // Rules for two are a game of their own, and keep their goal.
            None => Match::new(setups, Contest::Garbage { travel: 0 }).map_err(|error| error.to_string())?,
        };
        let (titles, song) = (choices.map(Choice::title).collect(), first.song());
        let mut plan = Plan { titles, song, seed: self.seed, ..Plan::new(start, first.about()) };
        if let Some(Lineup { players, names, format, .. }) = &self.lineup {
            plan.names = names.iter().map(|name| text::tidy_name(name)).collect();
            plan.about.series = Series::first_to(format.first_to);
            for (player, opponent) in plan.start.players().zip(players) {
                opponent.iter().try_for_each(|opponent| plan.seat(player, opponent))?;
            }
        }
        Ok(plan)
    }
}

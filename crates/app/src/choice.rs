//! A game as a player has chosen it, and the way from there to something playable.

use std::rc::Rc;

use stackwell_engine::{Contest, Handling, Setup, Start, spec::RuleSpec};
use stackwell_records::{About, GameSettings, Lineup};
use stackwell_rules::{Choices, OptionKind, RuleFile, RuleOption};
use stackwell_sound::Song;

use crate::{
    catalog,
    context::Context,
    input::bindings::Seat,
    play::{audio, plan::Plan},
};

#[derive(Clone)]
pub(crate) struct Choice {
    pub(crate) game: Rc<RuleFile>,
    pub(crate) settings: GameSettings,
    pub(crate) handling: Handling,
}

impl Choice {
    /// `game` with these settings, and the handling that `seat` keeps for its family.
    pub(crate) fn new(game: Rc<RuleFile>, settings: GameSettings, seat: Seat, context: &Context) -> Self {
        let handling = context.settings.handling_of(catalog::family(game.rules()), seat.name()).into();
        Self { game, settings, handling }
    }

    /// What `seat` last chose.
    pub(crate) fn last(seat: Seat, context: &Context) -> Self {
        let id = context.settings.seats.get(seat.name()).and_then(|seat| seat.game.as_deref());
        Self::of(context.catalog.find_or_default(id), seat, context)
    }

    /// `game` as `seat` last set it up, less anything that its file no longer offers.
    pub(crate) fn of(game: Rc<RuleFile>, seat: Seat, context: &Context) -> Self {
        let stored = context.settings.seats.get(seat.name()).and_then(|seat| seat.games.get(game.id()));
        let mut settings = stored.cloned().unwrap_or_default();
        if seat != Seat::Solo {
            settings.mode.clone_from(&context.settings.versus.mode);
        }
        let mut choice = Self::new(game, settings, seat, context);
        choice.tidy();
        choice
    }

    /// The file's rules with nothing chosen, which have its name, description and family.
    pub(crate) fn spec(&self) -> &RuleSpec {
        self.game.rules().spec()
    }

    pub(crate) fn for_rules(&self) -> Choices {
        let mut choices = Choices::default();
        (choices.options, choices.mode) = (self.settings.options.clone(), self.settings.mode.clone());
        choices
    }

    /// Less the options that the mode undoes, which are remembered only for other modes.
    pub(crate) fn in_force(&self) -> Choices {
        let mut choices = self.for_rules();
        let chosen = self.game.options().iter().filter(|option| choices.options.contains_key(&option.name));
        let undone: Vec<_> = chosen.filter(|option| !self.game.offers(option, &choices)).collect();
        for option in undone {
            choices.options.remove(&option.name);
        }
        choices
    }

    /// Forgets whatever is at its default, or is not on offer in any mode.
    pub(crate) fn tidy(&mut self) {
        let choices = self.game.tidied(&self.for_rules());
        (self.settings.options, self.settings.mode) = (choices.options, choices.mode);
    }

    /// The place of its mode among [`stackwell_rules::modes`].
    pub(crate) fn mode(&self) -> usize {
        let name = self.settings.mode.as_deref();
        stackwell_rules::modes().iter().position(|mode| Some(&*mode.name) == name).unwrap_or(0)
    }

    pub(crate) fn remember(&self, seat: Seat, context: &mut Context) {
        let mut settings = self.settings.clone();
        if seat != Seat::Solo {
            context.settings.versus.mode = settings.mode.take();
        }
        let stored = context.settings.seats.entry(seat.name().into()).or_default();
        stored.game = Some(self.game.id().into());
        stored.games.insert(self.game.id().into(), settings);
        stored.games.retain(|_, settings| *settings != GameSettings::default());
    }

    /// The game's name, the switches that are on, and its mode unless that is the usual one.
    pub(crate) fn title(&self) -> String {
        let values = self.in_force().options;
        let is_on = |option: &&RuleOption| {
            matches!(option.kind, OptionKind::Switch)
                && values.get(&option.name).is_some_and(|value| value == "on")
        };
        let mut parts = vec![&*self.spec().name];
        parts.extend(self.game.options().iter().filter(is_on).map(|option| &*option.label));
        parts.extend((self.mode() > 0).then(|| &*stackwell_rules::modes()[self.mode()].label));
        parts.join(" - ")
    }

    /// The setup, with a seed that is yet to be chosen. The error is for the player.
    pub(crate) fn setup(&self) -> Result<Setup, String> {
        let rules = self.game.resolve(&self.for_rules()).map_err(|error| error.to_string())?;
        let start = Start::chosen(&rules, self.settings.level);
        Setup::new(rules, self.handling, 0, start).map_err(|error| error.to_string())
    }

    fn songs(&self, setup: &Setup) -> Vec<Song> {
        let chosen = self.settings.song.as_deref().and_then(Song::named);
        chosen.map_or_else(|| audio::songs(setup.rules()), |song| vec![song])
    }

    /// What a recording of this game says of it, less the date.
    pub(crate) fn about(&self) -> About {
        About::new(self.game.id(), self.in_force(), 0)
    }

    /// A game for one, or for two if its rules say so.
    pub(crate) fn plan(&self) -> Result<Plan, String> {
        let setup = self.setup()?;
        if setup.rules().spec().players > 1 {
            return Self::versus([self, self], false);
        }
        Ok(Plan {
            songs: self.songs(&setup),
            titles: vec![self.title()],
            ..Plan::new(Lineup::Solo(setup), self.about())
        })
    }

    pub(crate) fn versus(choices: [&Self; 2], for_score: bool) -> Result<Plan, String> {
        let setups = [choices[0].setup()?, choices[1].setup()?];
        let contest = if for_score { Contest::Score } else { Contest::Garbage { travel: 0 } };
        let title = |(seat, choice): (&Seat, &Self)| format!("{}: {}", seat.label(), choice.title());
        Ok(Plan {
            songs: choices[0].songs(&setups[0]),
            titles: Seat::VERSUS.iter().zip(choices).map(title).collect(),
            ..Plan::new(Lineup::Versus(setups, contest), choices[0].about())
        })
    }
}

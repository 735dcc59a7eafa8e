//! A game as a player has chosen it, and the way from there to something playable.

use std::{rc::Rc, sync::Arc};

use stackwell_engine::{Contest, Handling, PieceSet, Rules, Setup, Start, spec::RuleSpec};
use stackwell_play::{Seat, family};
use stackwell_records::{About, GameSettings, Settings, adds_goal, can_be_lost};
use stackwell_rules::{Choices, Mode, OptionKind, RuleFile, RuleOption};
use stackwell_sound::Song;

use crate::services::Catalog;

#[derive(Clone)]
pub(crate) struct Choice {
    pub(crate) game: Rc<RuleFile>,
    pub(crate) settings: GameSettings,
    pub(crate) handling: Handling,
    /// Like a seed, it is not remembered.
    pub(crate) set: Option<PieceSet>,
    /// What the game is to be played for, in a match. It narrows the modes on offer.
    pub(crate) contest: Option<Contest>,
    /// The mode that `settings` names, once it has been found.
    mode: Option<Arc<Mode>>,
}

impl Choice {
    /// `game` with these settings, and the handling that `seat` keeps for its family.
    pub(crate) fn new(game: Rc<RuleFile>, settings: GameSettings, seat: Seat, stored: &Settings) -> Self {
        let handling = stored.handling_of(family(game.rules()), seat.name()).into();
        Self { game, settings, handling, set: None, contest: None, mode: None }
    }

    /// The same with the handling that `seat` keeps now, and the mode as its file is now.
    pub(crate) fn renewed(&self, seat: Seat, catalog: &Catalog, stored: &Settings) -> Self {
        let handling = stored.handling_of(family(self.game.rules()), seat.name()).into();
        let mode = self.settings.mode.as_deref().and_then(|name| catalog.modes.find(name));
        let mut choice = Self { handling, mode: mode.or_else(|| self.mode.clone()), ..self.clone() };
        choice.tidy();
        choice
    }

    /// What `seat` last chose.
    pub(crate) fn last(seat: Seat, catalog: &Catalog, stored: &Settings) -> Self {
        let id = stored.seats.get(seat.name()).and_then(|seat| seat.game.as_deref());
        Self::of(catalog.find_or_default(id), seat, catalog, stored)
    }

    /// `game` as `seat` last set it up, less anything that its file no longer offers.
    pub(crate) fn of(game: Rc<RuleFile>, seat: Seat, catalog: &Catalog, stored: &Settings) -> Self {
        let last = stored.seats.get(seat.name()).and_then(|seat| seat.games.get(game.id()));
        let mut settings = last.cloned().unwrap_or_default();
        if seat != Seat::Solo {
            settings.mode.clone_from(&stored.versus.mode);
            settings.parameters.clone_from(&stored.versus.parameters);
        }
        Self::new(game, settings, seat, stored).renewed(seat, catalog, stored)
    }

    pub(crate) fn with_set(&self, set: Option<PieceSet>) -> Self {
        Self { set, ..self.clone() }
    }

    /// The file's rules with nothing chosen, which have its name, description and family.
    pub(crate) fn spec(&self) -> &RuleSpec {
        self.game.rules().spec()
    }

    pub(crate) fn for_rules(&self) -> Choices {
        let mut choices = Choices::default();
        choices.mode = self.settings.mode.clone();
        let name = choices.mode.as_deref().unwrap_or_default().trim().to_lowercase();
        let parameters = self.settings.parameters.get(&name).into_iter().flatten();
        let parameters = parameters.map(|(name, value)| (Mode::key(name), value.clone()));
        choices.options = parameters.chain(self.settings.options.clone()).collect();
        self.mode.iter().cloned().fold(choices, Choices::with_mode_file)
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

    /// Forgets whatever is at its default, or is not on offer in any mode. The mode's parameters move from
    /// among the options to a table of that mode's own.
    pub(crate) fn tidy(&mut self) {
        let mut choices = self.game.tidied(&self.for_rules());
        if let Some(mode) = &choices.mode {
            self.settings.parameters.insert(mode.to_lowercase(), choices.parameters());
        }
        self.settings.parameters.retain(|_, values| !values.is_empty());
        self.mode = choices.find_mode().ok().flatten();
        choices.options.retain(|name, _| !name.starts_with(Mode::PREFIX));
        self.settings.options = choices.options;
        self.settings.mode = choices.mode;
    }

    pub(crate) fn mode(&self) -> Arc<Mode> {
        self.for_rules().find_mode().ok().flatten().unwrap_or_else(Mode::usual)
    }

    pub(crate) fn set_mode(&mut self, mode: Arc<Mode>) {
        self.settings.mode = Some(mode.name.clone());
        self.mode = Some(mode);
    }

    /// Whether `rules`, which a mode makes of this game, suit its contest: they can be lost, and for garbage the
    /// mode is no goal, since that would be left out.
    pub(crate) fn may_contest(&self, rules: &Rules) -> bool {
        let usual = || {
            let mut choices = Choices::default();
            choices.options.clone_from(&self.settings.options);
            self.game.resolve(&choices).unwrap_or_else(|_| self.game.rules().clone())
        };
        self.contest
            .is_none_or(|it| can_be_lost(rules) && (it == Contest::Score || !adds_goal(rules, &usual())))
    }

    /// Goes back to the usual mode if the chosen one does not suit the contest.
    pub(crate) fn fit_mode(&mut self) {
        if self.settings.mode.is_some() && self.rules().is_ok_and(|rules| !self.may_contest(&rules)) {
            self.set_mode(Mode::usual());
            self.tidy();
        }
    }

    pub(crate) fn remember(&self, seat: Seat, stored: &mut Settings) {
        let mut settings = self.settings.clone();
        if seat != Seat::Solo {
            stored.versus.mode = settings.mode.take();
            stored.versus.parameters = std::mem::take(&mut settings.parameters);
        }
        let stored = stored.seats.entry(seat.name().into()).or_default();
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
        let mode = self.for_rules().mode_title();
        parts.extend(mode.as_deref());
        parts.join(" - ")
    }

    /// The rules as they are chosen. The error is for the player.
    pub(crate) fn rules(&self) -> Result<Rules, String> {
        self.game.resolve(&self.for_rules()).map_err(|error| error.to_string())
    }

    /// The setup, with a seed that is yet to be chosen. The error is for the player.
    pub(crate) fn setup(&self) -> Result<Setup, String> {
        let rules = self.rules()?;
        let mut start = Start::chosen(&rules, self.settings.level);
        start.set = self.set;
        Setup::new(rules, self.handling, 0, start).map_err(|error| error.to_string())
    }

    pub(crate) fn song(&self) -> Option<Song> {
        self.settings.song.as_deref().and_then(Song::named)
    }

    /// What a recording of this game says of it, less the date.
    pub(crate) fn about(&self) -> About {
        About::new(self.game.id(), self.in_force(), 0)
    }
}

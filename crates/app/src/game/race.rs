//! A replay that plays beside the player, on the same pieces.

use std::cmp::Ordering;

use stackwell_engine::spec::{Ranking, Ratio};
use stackwell_engine::{Match, PlayerId, Tick, View};
use stackwell_picture::{Live, panels::grouped};
use stackwell_play::{Plan, Seat, family};
use stackwell_records::{About, DisplaySettings, Playback, Replay, text};
use stackwell_scene::{Card, Item, Tone, Well};

use crate::ui::{Context, figures::Figure};

pub(super) struct Race {
    live: Live<Playback>,
    rival: PlayerId,
}

impl Race {
    pub(super) fn new(replay: Replay, context: &Context) -> Self {
        Self { rival: replay.rival(), live: Live::of_replay(replay, &context.audio.sound) }
    }

    fn replay(&self) -> &Replay {
        self.live.playback().replay()
    }

    /// The player's own side of it. The error is for the player.
    pub(super) fn plan(&self, context: &Context) -> Result<Plan, String> {
        let (replay, recorded) = (self.replay(), &self.replay().about);
        let rules = replay.start().setup(self.rival).rules();
        let handling = context.settings.handling_of(family(rules), Seat::Solo.name()).into();
        let setup = replay.race_setup(handling).map_err(|error| error.to_string())?;
        // Only the first player's preset and choices are recorded.
        let mut about = match self.rival {
            PlayerId::FIRST => About::new(&recorded.preset, recorded.choices.clone(), 0),
            _ => About::default(),
        };
        about.races = replay.id();
        about.marks.daily = recorded.marks.daily;
        Ok(Plan { seed: Some(setup.seed()), ..Plan::new(Match::solo(setup), about) })
    }

    /// Brings the replay to the same moment as the player's game.
    pub(super) fn follow(&mut self, own: &Match) {
        let (rate, own_rate) = (self.live.runner.game().rate(), own.rate());
        let across = |one: Ratio, other: Ratio| one.numerator() as u128 * u128::from(other.denominator());
        let tick = u128::from(own.tick().0) * across(rate, own_rate) / across(own_rate, rate);
        self.live.seek(Tick(tick.try_into().unwrap_or(u32::MAX)));
    }

    fn name(&self) -> String {
        Some(self.replay().about.name(self.rival))
            .filter(|name| !name.is_empty())
            .unwrap_or("The replay".into())
    }

    fn ranking(&self) -> Ranking {
        self.replay().start().setup(self.rival).rules().spec().progress.ranking
    }

    /// What the rival came to, by the figure that ranks the game.
    fn result(&self) -> Option<String> {
        Figure::ranked_by(self.ranking()).of(self
            .live
            .playback()
            .summary()
            .players
            .get(self.rival.index())?)
    }

    pub(super) fn well(&self, display: &DisplaySettings) -> Well {
        let mut well = self.live.well_of(&self.live.runner.view(self.rival), self.rival, display);
        well.title = format!("{}, {}", self.name(), text::local_day(self.replay().about.date));
        well.field.banner = self.live.end_banner(self.rival);
        well.field.ceremony = None;
        well.rival = true;
        well
    }

    /// How far the player is ahead at this moment.
    pub(super) fn lead(&self, own: &View) -> Card {
        let (unit, measure): (_, fn(&View) -> u64) = match self.ranking() {
            Ranking::Grade => ("Levels", |view| view.level().into()),
            Ranking::Score => ("Points", |view| view.score()),
            _ if own.rules().has_colours() => ("Blocks", |view| view.blocks_cleared().into()),
            _ => ("Lines", |view| view.lines().into()),
        };
        let (own, other) = (measure(own), measure(&self.live.runner.view(self.rival)));
        let (sign, tone) = match own.cmp(&other) {
            Ordering::Greater => ("+", Tone::Bright),
            Ordering::Less => ("-", Tone::Warning),
            Ordering::Equal => ("", Tone::Plain),
        };
        let value = format!("{sign}{}", grouped(own.abs_diff(other)));
        Card::new("", vec![Item::Figure { label: format!("{unit} lead"), value, tone }])
    }

    /// What the results say of the race, once the player's game is `own`.
    pub(super) fn verdict(&self, own: &Replay) -> Vec<Item> {
        let figures = own.summary().and_then(|summary| summary.players.first());
        let (words, tone) = match figures.and_then(|figures| self.replay().compare(figures)) {
            Some(Ordering::Greater) => ("You won the race!", Tone::Bright),
            Some(Ordering::Less) => ("You lost the race.", Tone::Plain),
            Some(Ordering::Equal) => ("The race is a draw.", Tone::Plain),
            None => return Vec::new(),
        };
        let result = self.result().map(|result| Item::pair(self.name(), result));
        [Item::Text(words.into(), tone)].into_iter().chain(result).collect()
    }
}

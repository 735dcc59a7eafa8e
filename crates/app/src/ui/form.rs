//! The rows that set up one player's game: its mode, level, song and options.

use std::sync::Arc;

use stackwell_engine::{Rules, Start};
use stackwell_play::Seat;
use stackwell_records::Settings;
use stackwell_rules::Mode;
use stackwell_scene::{Element, Row, Value};
use stackwell_sound::Song;

use super::option_rows::{self, OptionId};
use crate::services::{Catalog, Choice};
use crate::ui::{Change, Context, Rows, Transition, games, modes};

#[derive(Clone)]
pub(crate) enum FormRow {
    Level,
    Song,
    Option(OptionId),
}

pub(crate) struct Form {
    seat: Seat,
    pub(crate) choice: Choice,
    /// What the choice comes to, kept since it takes a while to work out.
    rules: Result<Rules, String>,
    /// The level that the player chose, which outlasts a step through a mode that lacks it.
    wanted_level: Option<u32>,
}

impl Form {
    pub(crate) fn new(seat: Seat, choice: Choice) -> Self {
        Self { seat, rules: choice.rules(), wanted_level: choice.settings.level, choice }
    }

    /// The rules as chosen, or why there are none.
    pub(crate) fn rules(&self) -> Result<&Rules, &str> {
        self.rules.as_ref().map_err(String::as_str)
    }

    /// What the chosen game is like, to go beside the rows.
    pub(crate) fn card(&self, context: &Context) -> Element {
        Element::Card(games::summary(&self.choice.title(), self.rules(), context))
    }

    /// The levels that the game can really start on, and the place of the chosen one.
    fn levels(&self) -> (Vec<u32>, usize) {
        let rules = self.rules().unwrap_or(self.choice.game.rules());
        let progress = &rules.spec().progress;
        let real = |level| Start::chosen(rules, level).level;
        let offered = (progress.first_level..=progress.highest_start).step_by(progress.start_step as usize);
        let mut levels: Vec<_> = offered.filter_map(|level| real(Some(level))).collect();
        levels.sort_unstable();
        levels.dedup();
        let place = levels.iter().rposition(|&level| Some(level) <= real(self.choice.settings.level));
        (levels, place.unwrap_or(0))
    }

    /// Adds the row `id` for the mode, and one for each of its parameters.
    pub(crate) fn add_mode<Id>(&self, rows: &mut Rows<Id>, id: Id, name: impl Fn(FormRow) -> Id) {
        let mode = self.choice.mode();
        let help = format!("{} Select this for the list of modes.", mode.help);
        rows.add(id, Row::new("Mode", Value::Choice(mode.label.clone())).help(help.trim()));
        option_rows::add_parameters(rows, &self.choice, |id| name(FormRow::Option(id)));
    }

    /// Takes a change to the mode's row, where the form is the only one: Enter opens the list.
    pub(crate) fn change_mode(
        &mut self,
        change: Change,
        catalog: &Catalog,
        context: &mut Context,
    ) -> Transition {
        match change {
            Change::Activate => return modes::open(&[&self.choice], catalog, context),
            Change::Step(_) => {
                self.set_mode(modes::stepped(&[&self.choice], change, catalog), &mut context.settings)
            }
            _ => {}
        }
        Transition::Stay
    }

    pub(crate) fn set_mode(&mut self, mode: Arc<Mode>, stored: &mut Settings) {
        self.choice.set_mode(mode);
        self.choice.settings.level = self.wanted_level;
        self.settle(stored);
    }

    pub(crate) fn song_row(&self) -> Row {
        let song = self.choice.song();
        Row::new("Song", Value::Choice(song.as_ref().map_or("The game's own", Song::title).into()))
            .help("A game with several songs of its own plays them in turn, or by section.")
    }

    pub(crate) fn level_row(&self) -> Option<Row> {
        let (levels, place) = self.levels();
        let (&first, &last) = levels.first().zip(levels.last()).filter(|_| levels.len() > 1)?;
        Some(
            Row::number("Level", levels[place].into(), first.into(), last.into())
                .help("The level to start on."),
        )
    }

    pub(crate) fn add_options<Id>(&self, rows: &mut Rows<Id>, name: impl Fn(FormRow) -> Id) {
        option_rows::add(rows, &self.choice, |id| name(FormRow::Option(id)));
    }

    pub(crate) fn change(&mut self, field: FormRow, change: Change, stored: &mut Settings) {
        let (levels, place) = self.levels();
        let settings = &mut self.choice.settings;
        match field {
            FormRow::Song => cycle(&mut settings.song, Song::ids().into_iter().map(Into::into), change),
            FormRow::Level => {
                let place = change.number(place as i64, 0, levels.len().saturating_sub(1) as i64);
                settings.level = levels.get(place as usize).copied();
                self.wanted_level = settings.level;
            }
            FormRow::Option(id) => option_rows::change(&mut self.choice, id, change),
        }
        self.settle(stored);
    }

    /// Works out what the changed choice comes to, and remembers it.
    fn settle(&mut self, stored: &mut Settings) {
        self.choice.tidy();
        self.rules = self.choice.rules();
        self.fit_level();
        self.choice.remember(self.seat, stored);
    }

    /// Takes the nearest level on offer, since an option or a mode may have changed which there are.
    pub(crate) fn fit_level(&mut self) {
        let (levels, place) = self.levels();
        self.choice.settings.level = levels.get(place).copied().filter(|_| place > 0);
    }
}

/// Steps `value` through `None` and then each of `names`.
fn cycle(value: &mut Option<String>, names: impl Iterator<Item = String>, change: Change) {
    let mut all: Vec<_> = [None].into_iter().chain(names.map(Some)).collect();
    let place = all.iter().position(|each| each == value).unwrap_or(0);
    *value = all.swap_remove(change.cycle(place, all.len()));
}

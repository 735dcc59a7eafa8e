//! The rows that set up one player's game: its mode, level, song and options.

use stackwell_engine::{Rules, Setup, Start};
use stackwell_rules::modes;
use stackwell_sound::Song;

use super::option_rows::{self, OptionId};
use crate::{
    choice::Choice,
    context::Context,
    input::bindings::Seat,
    page::{Change, Rows},
    scene::{Row, Value},
};

#[derive(Clone)]
pub(super) enum Field {
    Mode,
    Level,
    Song,
    Option(OptionId),
}

pub(super) struct Form {
    seat: Seat,
    pub(super) choice: Choice,
    /// What the choice comes to, kept since it takes a while to work out.
    setup: Result<Setup, String>,
}

impl Form {
    pub(super) fn new(seat: Seat, choice: Choice) -> Self {
        Self { seat, setup: choice.setup(), choice }
    }

    /// The rules as chosen, or why there are none.
    pub(super) fn rules(&self) -> Result<&Rules, &str> {
        self.setup.as_ref().map(Setup::rules).map_err(String::as_str)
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

    pub(super) fn mode_row(&self) -> Row {
        let mode = &modes()[self.choice.mode()];
        Row::new("Mode", Value::Choice(mode.label.clone())).help(&mode.help)
    }

    pub(super) fn song_row(&self) -> Row {
        let song = self.choice.settings.song.as_deref().and_then(Song::named);
        Row::new("Song", Value::Choice(song.map_or("The game's own", Song::title).into()))
            .help("A game with several songs of its own plays them in turn.")
    }

    pub(super) fn level_row(&self) -> Option<Row> {
        let (levels, place) = self.levels();
        let (&first, &last) = levels.first().zip(levels.last()).filter(|_| levels.len() > 1)?;
        Some(
            Row::number("Level", levels[place].into(), first.into(), last.into())
                .help("The level to start on."),
        )
    }

    pub(super) fn add_options<Id>(&self, rows: &mut Rows<Id>, name: impl Fn(Field) -> Id) {
        option_rows::add(rows, &self.choice, |id| name(Field::Option(id)));
    }

    pub(super) fn change(&mut self, field: Field, change: Change, context: &mut Context) {
        let (levels, place) = self.levels();
        let settings = &mut self.choice.settings;
        match field {
            Field::Mode => {
                cycle(&mut settings.mode, modes().iter().skip(1).map(|mode| mode.name.clone()), change)
            }
            Field::Song => cycle(&mut settings.song, Song::ALL.iter().map(|song| song.id().into()), change),
            Field::Level => {
                let place = change.number(place as i64, 0, levels.len().saturating_sub(1) as i64);
                settings.level = levels.get(place as usize).copied();
            }
            Field::Option(id) => option_rows::change(&mut self.choice, id, change),
        }
        self.choice.tidy();
        self.setup = self.choice.setup();
        // An option or a mode may have changed the levels on offer.
        let (levels, place) = self.levels();
        let level = levels.get(place).copied().filter(|_| place > 0);
        if std::mem::replace(&mut self.choice.settings.level, level) != level {
            self.setup = self.choice.setup();
        }
        self.choice.remember(self.seat, context);
    }
}

/// Steps `value` through `None` and then each of `names`.
fn cycle(value: &mut Option<String>, names: impl Iterator<Item = String>, change: Change) {
    let mut all: Vec<_> = [None].into_iter().chain(names.map(Some)).collect();
    let place = all.iter().position(|each| each == value).unwrap_or(0);
    *value = all.swap_remove(change.cycle(place, all.len()));
}

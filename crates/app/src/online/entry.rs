//! What a player brings to a room: a name and a game.

use std::rc::Rc;

use stackwell_engine::Contest;
use stackwell_net::{MAX_NAME_CHARS, Profile};
use stackwell_play::Seat;
use stackwell_records::Settings;
use stackwell_rules::RuleFile;
use stackwell_scene::{Row, Value};

use crate::services::{Catalog, Choice, Launch, Network};
use crate::ui::{Change, Cursor, Form, Rows, TextField, option_rows};

/// The entry in the settings' `seats` that remembers the games chosen in rooms.
const ONLINE: &str = "online";

pub(super) struct Entry {
    pub(super) typed: TextField,
    /// The last name typed that can be one.
    name: String,
    pub(super) form: Form,
}

impl Entry {
    /// With no `game`, it is the one last brought to a room, or at first the solo game.
    pub(super) fn new(name: &str, game: Option<Launch>, catalog: &Catalog, stored: &mut Settings) -> Self {
        let mut choice = match game {
            Some(launch) => Choice::new(catalog.add(launch.game), launch.settings, Seat::Solo, stored),
            None => apart(stored, |stored| Choice::last(Seat::Solo, catalog, stored)),
        };
        // The contest is not known yet, and one for score allows the most.
        choice.contest = Some(Contest::Score);
        choice.fit_mode();
        let mut typed = TextField::offering(name, MAX_NAME_CHARS);
        typed.is_offered = super::is_made_up(name);
        Self { typed, name: name.into(), form: Form::new(Seat::Solo, choice) }
    }

    /// The error is for the player.
    pub(super) fn profile(&self) -> Result<Profile, String> {
        profile(&self.name, &self.form.choice)
    }

    pub(super) fn is_nameless(&self) -> bool {
        super::is_made_up(&self.name)
    }

    pub(super) fn name_row(&self) -> Row {
        let help = match self.typed.name().is_empty() {
            true => format!("Type a name. Until then, the others see you as {}.", self.name),
            false if self.is_nameless() => "Type your name for the others to see, and press Enter.".into(),
            false => "What the others see you as.".into(),
        };
        self.typed.row("Your name").help(help)
    }

    /// Takes a change to the name's row.
    pub(super) fn rename(&mut self, change: Change, stored: &mut Settings) {
        if change != Change::Activate {
            self.typed.change(change);
        }
        let name = self.typed.name();
        if !name.is_empty() && name != self.name {
            stored.online.insert(Network::NAME.into(), name.clone());
            self.name = name;
        } else if name.is_empty() && change == Change::Activate {
            self.typed.text.clone_from(&self.name);
        }
    }

    pub(super) fn choose(&mut self, game: Rc<RuleFile>, catalog: &Catalog, stored: &mut Settings) {
        self.edit(stored, |form, stored| {
            let mut choice = Choice::of(game, Seat::Solo, catalog, stored);
            choice.contest = form.choice.contest;
            choice.fit_mode();
            *form = Form::new(Seat::Solo, choice);
            form.choice.remember(Seat::Solo, stored);
        });
    }

    /// Leaves any mode that does not suit the room's contest. Returns whether the contest was news.
    pub(super) fn suit(&mut self, for_score: bool) -> bool {
        let contest = Some(if for_score { Contest::Score } else { Contest::Garbage { travel: 0 } });
        if self.form.choice.contest == contest {
            return false;
        }
        let mut choice = self.form.choice.clone();
        choice.contest = contest;
        choice.fit_mode();
        self.form = Form::new(Seat::Solo, choice);
        self.form.fit_level();
        true
    }

    /// Changes the form, which remembers what it is given apart from the solo game.
    pub(super) fn edit(&mut self, stored: &mut Settings, edit: impl FnOnce(&mut Form, &mut Settings)) {
        apart(stored, |stored| edit(&mut self.form, stored));
    }
}

/// Does `work` with the games chosen in rooms standing in for the solo seat's, whose controls and handling
/// still apply.
fn apart<T>(stored: &mut Settings, work: impl FnOnce(&mut Settings) -> T) -> T {
    let solo = stored.seats.remove(Seat::Solo.name());
    let mut before = stored.seats.get(ONLINE).or(solo.as_ref()).cloned().unwrap_or_default();
    before.learned.clear();
    stored.seats.insert(Seat::Solo.name().into(), before.clone());
    let outcome = work(stored);
    let after = stored.seats.remove(Seat::Solo.name()).filter(|after| *after != before);
    stored.seats.extend(after.map(|seat| (ONLINE.into(), seat)));
    stored.seats.extend(solo.map(|seat| (Seat::Solo.name().into(), seat)));
    outcome
}

/// The error is for the player.
pub(super) fn profile(name: &str, choice: &Choice) -> Result<Profile, String> {
    let profile = Profile::new(name, &choice.title(), &choice.setup()?).map_err(|fault| fault.to_string())?;
    Ok(profile.with_options(&options(choice)))
}

/// The options that are not at their defaults, in the words of their rows, less those that the title names.
fn options(choice: &Choice) -> String {
    let rows = |choice: &Choice| {
        let mut rows = Rows::new();
        option_rows::add_parameters(&mut rows, choice, drop);
        option_rows::add(&mut rows, choice, drop);
        Cursor::default().menu(rows).0.rows
    };
    let mut plain = choice.clone();
    plain.settings.options.clear();
    plain.settings.parameters.clear();
    let (usual, title): (Vec<_>, _) = (rows(&plain).iter().map(Row::words).collect(), choice.title());
    let changed = rows(choice).into_iter().filter(|row| !usual.contains(&row.words()));
    let words = changed.filter_map(|row| match row.value {
        Value::Heading => None,
        Value::Switch(true) => (!title.split(" - ").any(|part| part == row.label)).then_some(row.label),
        _ => Some(row.words()),
    });
    words.collect::<Vec<_>>().join(", ")
}

/// A player's game in full: its title, and all that the title does not show.
pub(super) fn describe(profile: &Profile) -> String {
    let setup = profile.setup();
    let level = setup.start().level.filter(|&level| level != setup.rules().spec().progress.first_level);
    let parts = [
        Some(profile.title().to_owned()),
        level.map(|level| format!("level {level}")),
        Some(profile.options().to_owned()).filter(|options| !options.is_empty()),
        setup.is_modified().then(|| "own handling".into()),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

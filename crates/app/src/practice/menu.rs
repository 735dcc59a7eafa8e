//! What can be asked of a practice game, by a key, a hint or its menu.

use stackwell_play::{Action, Speed};
use stackwell_scene::{Card, Dialog, Hint, Nav, Row, Value};

use crate::ui::{Change, Context, Cursor, Event, Reminder, Rows};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Command {
    /// Closes any menu, and waits for a move.
    Resume,
    Undo,
    /// Goes back a second.
    Rewind,
    Retry,
    /// Changes the speed by this many steps.
    Speed(i32),
    /// The next slower speed, or after the slowest full speed.
    NextSpeed,
    /// Turns the hints on or off.
    Hint,
    Edit,
    Save,
    Copy,
    Share,
    Controls,
    Handling,
    Leave,
}

/// The practice keys as the bottom line shows them. A new key is an [`Action`], a [`Command`] and a line here.
const KEYS: &[(&[Action], &str)] = &[
    (&[Action::Undo], "Undo"),
    (&[Action::Rewind], "Rewind"),
    (&[Action::Restart], "Retry"),
    (&[Action::Hint], "Hint"),
    (&[Action::Slower, Action::Faster], "Speed"),
    (&[Action::Edit], "Edit"),
];

impl Command {
    pub(super) fn of(action: Action) -> Option<Self> {
        Some(match action {
            Action::Undo => Self::Undo,
            Action::Restart => Self::Retry,
            Action::Slower => Self::Speed(-1),
            Action::Faster => Self::Speed(1),
            Action::Edit => Self::Edit,
            Action::Hint => Self::Hint,
            _ => return None,
        })
    }
}

pub(super) fn hints(reminder: &Reminder) -> Vec<Hint> {
    let keys = KEYS.iter().zip(0..).filter_map(|(&(actions, label), place)| {
        Some(Hint { nav: Some(Nav::Command(place)), ..reminder.hint(actions, label)? })
    });
    // It comes first because a narrow screen leaves out the last, and it leads to all the others.
    reminder.pause_hint().into_iter().chain(keys).collect()
}

/// What a click or a tap on one of the [`hints`] asks for.
pub(super) fn clicked(nav: Nav) -> Option<Command> {
    let Nav::Command(place) = nav else { return None };
    match *KEYS.get(usize::from(place))?.0.first()? {
        Action::Rewind => Some(Command::Rewind),
        Action::Slower => Some(Command::NextSpeed),
        action => Command::of(action),
    }
}

/// What the menu shows the state of.
#[derive(Clone, Copy)]
pub(super) struct Aids {
    pub(super) speed: Speed,
    pub(super) hints: bool,
}

fn rows(Aids { speed, hints }: Aids) -> Rows<Command> {
    let mut rows = Rows::new();
    rows.add(Command::Resume, Row::action("Resume"));
    rows.add(Command::Undo, Row::action("Undo"));
    rows.add(Command::Retry, Row::action("Retry"));
    rows.add(Command::Speed(0), Row::new("Speed", Value::Choice(speed.to_string())));
    rows.add(Command::Hint, Row::new("Hints", Value::Switch(hints)));
    rows.add(Command::Edit, Row::action("Edit the board"));
    rows.add(Command::Save, Row::action("Save position"));
    rows.add(Command::Copy, Row::action("Copy as a fumen"));
    rows.add(Command::Share, Row::action("Share link"));
    rows.add(Command::Controls, Row::action("Controls"));
    rows.add(Command::Handling, Row::action("Handling"));
    rows.add(Command::Leave, Row::action("Leave practice"));
    rows
}

pub(super) fn dialog(cursor: Cursor, aids: Aids) -> Dialog {
    Dialog { card: Card::new("Practice", Vec::new()), menu: cursor.menu(rows(aids)).0 }
}

pub(super) fn event(cursor: &mut Cursor, event: Event, aids: Aids, context: &Context) -> Option<Command> {
    if event.nav() == Some(Nav::Back) {
        return Some(Command::Resume);
    }
    match cursor.event(event, rows(aids), context)? {
        (Command::Speed(_), Change::Step(step)) => Some(Command::Speed(step as i32)),
        (Command::Speed(_), Change::Activate) => Some(Command::NextSpeed),
        (command, Change::Activate) | (command @ Command::Hint, Change::Step(_)) => Some(command),
        _ => None,
    }
}

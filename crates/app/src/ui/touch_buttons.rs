//! The buttons that a touch screen shows for a game.

use stackwell_engine::spec::CursorAction;
use stackwell_play::{Action, Binding};
use stackwell_scene::{Button, Key, Purpose};

use super::reminder::{Reminder, cursor_action, works};

const SWAP_BUTTONS: &[(Action, Purpose)] = &[
    (Action::Down, Purpose::SoftDrop),
    (Action::Up, Purpose::Up),
    (Action::Clockwise, Purpose::Swap),
    (Action::Hold, Purpose::Hurry),
];
const GRAB_BUTTONS: &[(Action, Purpose)] =
    &[(Action::Down, Purpose::Pull), (Action::Up, Purpose::Throw), (Action::Hold, Purpose::Hurry)];
const PIECE_BUTTONS: &[(Action, Purpose)] = &[
    (Action::Down, Purpose::SoftDrop),
    (Action::Up, Purpose::Drop),
    (Action::Anticlockwise, Purpose::TurnLeft),
    (Action::Clockwise, Purpose::TurnRight),
    (Action::Half, Purpose::HalfTurn),
    (Action::Hold, Purpose::Hold),
    (Action::Flip, Purpose::Flip),
];

impl Reminder<'_> {
    /// What is on the touch screen's button for `action`, if it has one. Arrows have the names of their keys.
    pub(super) fn touch_button(&self, action: Action) -> Option<&'static str> {
        Some(match (cursor_action(self.rules), action) {
            (_, Action::Left) => "Left",
            (_, Action::Right) => "Right",
            (Some(_), Action::Hold) => "Hurry",
            (Some(CursorAction::Grab), Action::Down | Action::Anticlockwise) => "Pull",
            (Some(CursorAction::Grab), Action::Up | Action::Clockwise) => "Throw",
            (Some(_), Action::Anticlockwise | Action::Clockwise) => "Swap",
            (Some(_), Action::Up) => "Up",
            (_, Action::Down) => "Down",
            (_, Action::Up) => "Drop",
            (_, Action::Anticlockwise) => "↺",
            (_, Action::Clockwise) => "↻",
            (_, Action::Half) => "180",
            (_, Action::Hold) => "Hold",
            (_, Action::Flip) => "Flip",
            _ => return None,
        })
    }

    /// The controls that do something in the rules, for a touch screen.
    pub(crate) fn buttons(&self) -> Vec<Button> {
        let button = |(action, purpose)| {
            self.bindings.of(action).find_map(|binding| match binding {
                Binding::Key(key) if works(action, self.rules) => Some(Button { purpose, key }),
                _ => None,
            })
        };
        let own = match cursor_action(self.rules) {
            None => PIECE_BUTTONS,
            Some(CursorAction::Grab) => GRAB_BUTTONS,
            Some(_) => SWAP_BUTTONS,
        };
        let purposes = [(Action::Left, Purpose::Left), (Action::Right, Purpose::Right)].iter().chain(own);
        let menu = Button { purpose: Purpose::Menu, key: Key::ESCAPE };
        purposes.copied().filter_map(button).chain([menu]).collect()
    }
}

//! The controls, shown beside the well until the player has used them.

use stackwell_engine::{
    Rules, Turn,
    spec::{DropLock, UpDrop},
};
use stackwell_records::Settings;

use crate::{
    context::Context,
    input::bindings::{Action, Binding, Bindings, Seat},
    scene::{Button, Card, Hint, Item, Purpose},
};

pub(crate) struct Reminder<'a> {
    pub(crate) seat: Seat,
    pub(crate) bindings: &'a Bindings,
    pub(crate) context: &'a Context,
}

impl Reminder<'_> {
    pub(crate) fn learn(seat: Seat, action: Action, rules: &Rules, settings: &mut Settings) {
        let learned = &mut settings.seats.entry(seat.name().into()).or_default().learned;
        if !learned.iter().any(|name| name == skill(action, rules)) {
            learned.push(skill(action, rules).into());
        }
    }

    /// The first binding of each action on the device in hand. `None` if there is none.
    pub(crate) fn hint(&self, actions: &[Action], label: &str) -> Option<Hint> {
        let Context { settings, devices, .. } = self.context;
        let on_pad = match self.seat {
            Seat::Solo => devices.on_pad,
            seat => devices.pads().any(|(slot, _)| Seat::of_pad(slot, settings) == seat),
        };
        let first =
            |&action| self.bindings.of(action).find(|binding| matches!(binding, Binding::Pad(_)) == on_pad);
        let short = |binding: Binding| binding.label(settings).trim_start_matches("Pad ").to_owned();
        let keys: Vec<_> = actions.iter().filter_map(first).map(short).collect();
        (!keys.is_empty()).then(|| Hint { keys, label: label.into(), nav: None })
    }

    /// The controls that do something in `rules`, for a touch screen.
    pub(crate) fn buttons(&self, rules: &Rules) -> Vec<Button> {
        let button = |(action, purpose)| {
            self.bindings.of(action).find_map(|binding| match binding {
                Binding::Key(key) if works(action, rules) => Some(Button { purpose, key }),
                _ => None,
            })
        };
        let purposes = [
            (Action::Left, Purpose::Left),
            (Action::Right, Purpose::Right),
            (Action::Down, Purpose::SoftDrop),
            (Action::Up, Purpose::Drop),
            (Action::Anticlockwise, Purpose::TurnLeft),
            (Action::Clockwise, Purpose::TurnRight),
            (Action::Half, Purpose::HalfTurn),
            (Action::Hold, Purpose::Hold),
            (Action::Flip, Purpose::Flip),
        ];
        let menu = Button { purpose: Purpose::Menu, key: crate::Key::ESCAPE };
        purposes.into_iter().filter_map(button).chain([menu]).collect()
    }

    /// The controls that do something in `rules` and have not been used yet.
    pub(crate) fn card(&self, rules: &Rules) -> Option<Card> {
        let learned = self.context.settings.seats.get(self.seat.name()).map_or(&[][..], |seat| &seat.learned);
        Some(Card::new("Controls", self.items(rules, learned))).filter(|card| !card.items.is_empty())
    }

    /// The controls that do something in `rules`, less those with the `learned` names.
    pub(crate) fn items(&self, rules: &Rules, learned: &[String]) -> Vec<Item> {
        let lines: [(&[Action], &str); 7] = [
            (&[Action::Left, Action::Right], "Move"),
            (&[Action::Anticlockwise, Action::Clockwise], "Turn"),
            (&[Action::Down], "Soft drop"),
            (&[Action::Up], drop_name(rules)),
            (&[Action::Hold], "Hold"),
            (&[Action::Half], "Half turn"),
            (&[Action::Flip], "Flip"),
        ];
        let known = |&action: &Action| learned.iter().any(|name| name == skill(action, rules));
        let wanted =
            lines.into_iter().filter(|&(actions, _)| works(actions[0], rules) && !actions.iter().any(known));
        wanted.filter_map(|(actions, label)| self.hint(actions, label)).map(Item::Keys).collect()
    }
}

/// What using `action` teaches. To someone who knows the hard drop, the same key as a firm drop is news.
fn skill(action: Action, rules: &Rules) -> &'static str {
    if action == Action::Up && !drop_locks(rules) { "firm_drop" } else { action.info().name }
}

fn drop_locks(rules: &Rules) -> bool {
    rules.spec().controls.up.locks == DropLock::Landed
}

fn works(action: Action, rules: &Rules) -> bool {
    match action {
        Action::Up => rules.spec().controls.up.drops != UpDrop::Never,
        Action::Hold => rules.spec().controls.hold,
        Action::Half => has_turn(rules, Turn::Half),
        Action::Flip => has_turn(rules, Turn::Flip),
        _ => true,
    }
}

fn has_turn(rules: &Rules, turn: Turn) -> bool {
    rules.pieces().iter().flat_map(|piece| piece.facings()).any(|facing| facing.exit(turn).is_some())
}

pub(crate) fn drop_name(rules: &Rules) -> &'static str {
    if drop_locks(rules) { "Hard drop" } else { "Firm drop" }
}

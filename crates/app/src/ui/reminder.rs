//! The controls, shown beside the well until the player has used them.

use stackwell_engine::{
    PlayerId, Rules, Turn,
    spec::{CursorAction, Curve, DropLock, UpDrop},
};
use stackwell_play::{Action, Binding, Bindings, Course, Runner, Seat};
use stackwell_scene::{Card, Hint, Item, Nav, Touch};

use crate::ui::{Context, Event};

/// One line of the controls: its actions, and what they do.
type Line = (&'static [Action], &'static str);

const SWAP_LINES: &[Line] = &[
    (&[Action::Left, Action::Right], "Across"),
    (&[Action::Up, Action::Down], "Up, down"),
    (&[Action::Anticlockwise, Action::Clockwise], "Swap"),
    (&[Action::Hold], "Hurry"),
];
const GRAB_LINES: &[Line] = &[
    (&[Action::Left, Action::Right], "Move"),
    (&[Action::Down, Action::Anticlockwise], "Pull"),
    (&[Action::Up, Action::Clockwise], "Throw"),
    (&[Action::Hold], "Hurry"),
];
/// Gives a press, a release or the pointer to the people of a match, who need no more reminding of what they have pressed.
pub(crate) fn play(runner: &mut Runner<impl Course>, event: Event, context: &mut Context) {
    if let (Event::Cell(x, y, touch), Some(player)) = (event, runner.pointed()) {
        runner.point((x, y), touch);
        // Whoever plays by pointing has no use for the keys.
        if let Some(bindings) = runner.bindings(player).filter(|_| touch == Touch::Press) {
            let rules = runner.game().setup(player).rules();
            for action in [Action::Left, Action::Up, Action::Down, Action::Clockwise] {
                learn(skill(action, rules), bindings.seat, context);
            }
        }
    }
    let Some(edge @ (control, pressed)) = event.edge() else { return };
    runner.edge(edge, &context.devices);
    for (player, bindings) in runner.people().filter(|_| pressed) {
        let Some(action) = bindings.action(control) else { continue };
        learn(skill(action, runner.game().setup(player).rules()), bindings.seat, context);
    }
}

fn learn(skill: &str, seat: Seat, context: &mut Context) {
    let learned = &mut context.settings.seats.entry(seat.name().into()).or_default().learned;
    if !learned.iter().any(|name| name == skill) {
        learned.push(skill.into());
    }
}

/// One person's controls, and the rules that they are for.
pub(crate) struct Reminder<'a> {
    pub(crate) bindings: &'a Bindings,
    pub(crate) rules: &'a Rules,
    pub(crate) context: &'a Context,
}

impl<'a> Reminder<'a> {
    /// `None` unless this player is a person here.
    pub(crate) fn of(
        runner: &'a Runner<impl Course>,
        player: PlayerId,
        context: &'a Context,
    ) -> Option<Self> {
        Some(Self { bindings: runner.bindings(player)?, rules: runner.game().setup(player).rules(), context })
    }

    /// For the first person here, if there is one.
    pub(crate) fn first(runner: &'a Runner<impl Course>, context: &'a Context) -> Option<Self> {
        Self::of(runner, runner.people().next()?.0, context)
    }

    /// For a game that a person plays alone.
    pub(crate) fn solo(runner: &'a Runner<impl Course>, context: &'a Context) -> Self {
        Self::first(runner, context).expect("the player is a person")
    }

    /// How to open the menu. A gamepad's usual way back is a turn in play.
    pub(crate) fn menu_hint(&self, label: &str) -> Option<Hint> {
        match self.context.devices.on_pad {
            true => Some(Hint { nav: Some(Nav::Back), ..self.hint(&[Action::Pause], label)? }),
            false => Some(self.context.hint(Nav::Back, label)),
        }
    }

    /// The same in play, where a touch screen has a button for it already.
    pub(crate) fn pause_hint(&self) -> Option<Hint> {
        self.menu_hint("Menu").filter(|_| !self.is_on_touch())
    }

    /// The first binding of each action on the device in hand. `None` if there is none.
    pub(crate) fn hint(&self, actions: &[Action], label: &str) -> Option<Hint> {
        let Context { settings, devices, .. } = self.context;
        if self.is_on_touch() {
            let keys =
                actions.iter().filter_map(|&action| self.touch_button(action)).map(String::from).collect();
            return Some(Hint { keys, label: label.into(), nav: None });
        }
        let on_pad = match self.bindings.seat {
            Seat::Solo => devices.on_pad,
            _ => devices.pads().any(|(slot, _)| self.bindings.has_pad(slot)),
        };
        let first =
            |&action| self.bindings.of(action).find(|binding| matches!(binding, Binding::Pad(_)) == on_pad);
        let short = |binding: Binding| binding.label(settings).trim_start_matches("Pad ").to_owned();
        let keys: Vec<_> = actions.iter().filter_map(first).map(short).collect();
        (!keys.is_empty()).then(|| Hint { keys, label: label.into(), nav: None })
    }

    fn is_on_touch(&self) -> bool {
        self.context.front_end.on_touch && !self.context.devices.on_pad
    }

    /// The controls that do something in the rules and have not been used yet.
    pub(crate) fn card(&self) -> Option<Card> {
        let seat = self.context.settings.seats.get(self.bindings.seat.name());
        let hints = self.hints(seat.map_or(&[], |seat| &seat.learned));
        // A touch screen's buttons say for themselves what they do.
        (!hints.is_empty() && !self.is_on_touch())
            .then(|| Card::new("Controls", hints.into_iter().map(Item::Keys).collect()))
    }

    /// The controls that do something in the rules, less those with the `learned` names.
    pub(crate) fn hints(&self, learned: &[String]) -> Vec<Hint> {
        let rules = self.rules;
        let of_pieces: [Line; 7] = [
            (&[Action::Left, Action::Right], "Move"),
            (&[Action::Anticlockwise, Action::Clockwise], "Turn"),
            (&[Action::Down], "Soft drop"),
            (&[Action::Up], drop_name(rules)),
            (&[Action::Hold], "Hold"),
            (&[Action::Half], "Half turn"),
            (&[Action::Flip], "Flip"),
        ];
        let known = |&action: &Action| learned.iter().any(|name| name == skill(action, rules));
        let (lines, pointing) = match cursor_action(rules) {
            None => (&of_pieces[..], None),
            Some(CursorAction::Grab) => (GRAB_LINES, Some(("Click", "Pull/throw"))),
            Some(_) => (SWAP_LINES, Some(("Drag", "Swap"))),
        };
        let wanted =
            lines.iter().filter(|(actions, _)| works(actions[0], rules) && !actions.iter().any(known));
        let mut hints: Vec<_> = wanted.filter_map(|(actions, label)| self.hint(actions, label)).collect();
        if let Some((how, label)) =
            pointing.filter(|_| !known(&Action::Clockwise) && self.bindings.seat == Seat::Solo)
        {
            let before_hurry = hints.iter().position(|hint| hint.label == "Hurry").unwrap_or(hints.len());
            hints.insert(before_hurry, Hint { keys: vec![how.into()], label: label.into(), nav: None });
        }
        hints
    }
}

/// What using `action` teaches. To someone who knows the hard drop, the same key as a firm drop is news.
fn skill(action: Action, rules: &Rules) -> &'static str {
    match (cursor_action(rules), action) {
        (None, Action::Up) if !drop_locks(rules) => "firm_drop",
        (Some(_), Action::Hold) => "hurry",
        (Some(CursorAction::Grab), Action::Down | Action::Anticlockwise) => "pull",
        (Some(CursorAction::Grab), Action::Up | Action::Clockwise) => "throw",
        (Some(_), Action::Up | Action::Down) => "cursor_up_down",
        (Some(_), Action::Anticlockwise | Action::Clockwise) => "swap",
        _ => action.info().name,
    }
}

pub(super) fn cursor_action(rules: &Rules) -> Option<CursorAction> {
    rules.spec().cursor.as_ref().map(|cursor| cursor.action)
}

fn drop_locks(rules: &Rules) -> bool {
    rules.spec().controls.up.locks == DropLock::Landed
}

pub(super) fn works(action: Action, rules: &Rules) -> bool {
    if let Some(cursor) = &rules.spec().cursor {
        return action != Action::Hold || cursor.rows.frames != Curve::Fixed(0);
    }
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

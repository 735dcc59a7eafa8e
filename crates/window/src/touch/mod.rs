//! Fingers: on a game's buttons, and tapping and swiping through menus.

mod aim;
mod pad;

use std::time::Duration;

use eframe::egui::{Event, Modifiers, MouseWheelUnit, PointerButton, Pos2, Rect, TouchId, TouchPhase};
use stackwell_app::App;
use stackwell_scene::{
    Element, Input, Key, Meaning, MenuKind, Nav, Pick, Purpose, Row, Scene, Scroll, Value,
};

use crate::{
    canvas::Canvas,
    events::{Events, Target},
    menu::FINGER,
};
use {aim::Aim, pad::Pad};

/// In points: a finger that goes this far is no longer tapping.
const SLOP: f32 = 12.0;
/// In units: the width that a menu needs.
const MENU_WIDTH: f32 = 400.0;
/// Menus are enlarged up to this unit, so that a finger can tell their rows apart.
const MENU_UNIT: f32 = 0.92;

/// Asks the player for the selected row's text, given its label and what it is now, and later types the answer.
pub(crate) type Ask = fn(&str, &str);

#[derive(Clone, Copy)]
enum Finger {
    /// The touch began on the buttons, and holds this key.
    Playing(Option<Key>),
    /// The touch began on something that is dragged, and acts as the mouse.
    Dragging,
    /// The touch is a tap unless it moves. `aimed` is when it began, or `None` if it was meant for something else.
    Tapping { from: Pos2, aimed: Option<Duration> },
    /// The touch moves a menu, and has done so as far as `from`.
    Swiping { from: Pos2 },
    /// The touch moves a card that does not fit, likewise.
    Scrolling { from: Pos2 },
}

/// What the touches of one pass land on.
pub(crate) struct Screen<'a> {
    pub(crate) scene: &'a Scene,
    pub(crate) mouse: &'a Events,
    pub(crate) scroll: &'a mut Scroll,
    pub(crate) now: Duration,
}

#[derive(Default)]
pub(crate) struct Touch {
    /// Whether a finger was used more recently than a key.
    pub(crate) in_use: bool,
    pub(crate) ask: Option<Ask>,
    fingers: Vec<(TouchId, Finger)>,
    /// The buttons, as last painted.
    pad: Pad,
    aim: Aim,
    /// Where the mouse last was.
    pointer: Pos2,
}

impl Touch {
    /// Takes the touches among `events`, and the wheel over a card. Returns what is left for the mouse.
    pub(crate) fn read(&mut self, events: Vec<Event>, mut screen: Screen, app: &mut App) -> Vec<Event> {
        let Screen { scene, mouse, now, .. } = screen;
        let touching = !self.fingers.is_empty() || events.iter().any(|it| matches!(it, Event::Touch { .. }));
        let mut rest = Vec::new();
        for event in events {
            match event {
                Event::Touch { id, phase, pos, .. } => {
                    self.in_use = true;
                    let before = self.held();
                    let send = &mut |input| app.input(now, input);
                    rest.extend(self.follow(id, phase, pos, &mut screen, send));
                    let after = self.held();
                    for (keys, others, pressed) in [(&before, &after, false), (&after, &before, true)] {
                        let changed = keys.iter().filter(|key| !others.contains(key));
                        changed.for_each(|&key| send(Input::Key { key, pressed }));
                    }
                }
                // The system makes a mouse of the first finger.
                Event::PointerButton { .. } | Event::PointerMoved(_) if touching => {}
                Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, .. }
                    if self.aim.repeats_click(pos, Meaning::of(mouse.target(pos), scene), now) => {}
                Event::MouseWheel { unit, delta, .. }
                    if matches!(mouse.target(self.pointer), Some(Target::Pane)) =>
                {
                    screen
                        .scroll
                        .pane
                        .scroll(-delta.y * if unit == MouseWheelUnit::Point { 1.0 } else { FINGER });
                }
                event => {
                    if let Event::PointerMoved(at) = event {
                        self.pointer = at;
                    }
                    self.in_use &= !matches!(event, Event::Key { pressed: true, .. });
                    rest.push(event);
                }
            }
        }
        rest
    }

    fn held(&self) -> Vec<Key> {
        let key = |&(_, finger): &(_, Finger)| if let Finger::Playing(key) = finger { key } else { None };
        self.fingers.iter().filter_map(key).collect()
    }

    /// Moves one finger on, and returns what the mouse should do for it.
    fn follow(
        &mut self,
        id: TouchId,
        phase: TouchPhase,
        at: Pos2,
        screen: &mut Screen,
        send: &mut dyn FnMut(Input),
    ) -> Vec<Event> {
        let Screen { scene, mouse, now, .. } = *screen;
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        let before = self.fingers.iter().position(|&(it, _)| it == id).map(|it| self.fingers.remove(it).1);
        let (finger, events) = match (phase, before) {
            (TouchPhase::Start, _) if self.pad.covers(at) => {
                let is_meant = !self.aim.repeats_tap(at, Meaning::PLAY, now);
                let key = self.pad.button(at).map(|button| button.key);
                (is_meant.then_some(Finger::Playing(key)), Vec::new())
            }
            (TouchPhase::Start, _) => {
                let is_meant = !self.aim.repeats_tap(at, Meaning::of(mouse.target(at), scene), now);
                match mouse.target(at) {
                    Some(Target::Cells(..)) if is_meant => (Some(Finger::Dragging), vec![button(at, true)]),
                    _ => (Some(Finger::Tapping { from: at, aimed: is_meant.then_some(now) }), Vec::new()),
                }
            }
            (TouchPhase::Move, Some(Finger::Playing(key))) => {
                // A thumb rolls from one direction to another, but must not stray into a drop or a turn.
                let rolls =
                    |it| matches!(it, Purpose::Left | Purpose::Right | Purpose::SoftDrop | Purpose::Up);
                let onto = self.pad.button(at).filter(|button| rolls(button.purpose));
                (Some(Finger::Playing(onto.map(|button| button.key).or(key))), Vec::new())
            }
            (TouchPhase::Move, Some(Finger::Dragging)) => (before, vec![Event::PointerMoved(at)]),
            (TouchPhase::Move, Some(Finger::Tapping { from, aimed })) if at.distance(from) > SLOP => {
                let is_sideways = (at.x - from.x).abs() > 2.0 * (at.y - from.y).abs();
                let on_pane =
                    mouse.targets.iter().any(|it| matches!(it.1, Target::Pane) && it.0.contains(from));
                match mouse.target(from) {
                    // Only a finger that sets off along a slider moves it.
                    Some(Target::Slider(..)) if is_sideways && aimed.is_some() => (
                        Some(Finger::Dragging),
                        vec![button(from, true), Event::PointerMoved(from), Event::PointerMoved(at)],
                    ),
                    _ if on_pane => (Some(drag_card(from, at, screen)), Vec::new()),
                    _ => (Some(swipe(from, at, screen, send)), Vec::new()),
                }
            }
            (TouchPhase::Move, Some(Finger::Swiping { from })) => {
                (Some(swipe(from, at, screen, send)), Vec::new())
            }
            (TouchPhase::Move, Some(Finger::Scrolling { from })) => {
                (Some(drag_card(from, at, screen)), Vec::new())
            }
            (TouchPhase::Move, _) => (before, Vec::new()),
            (_, Some(Finger::Dragging)) => (None, vec![button(at, false)]),
            (TouchPhase::End, Some(Finger::Tapping { from, aimed: Some(began) }))
                if self.aim.was_seen(from, began) =>
            {
                let typed = self.type_into(mouse.target(from), scene, send).is_some();
                (None, if typed { Vec::new() } else { vec![button(from, true), button(from, false)] })
            }
            _ => (None, Vec::new()),
        };
        self.fingers.extend(finger.map(|finger| (id, finger)));
        events
    }

    /// With no keyboard, a row of text is filled in by asking. `None` if `target` is no such row.
    fn type_into(&self, target: Option<Target>, scene: &Scene, send: &mut dyn FnMut(Input)) -> Option<()> {
        let (ask, menu) = (self.ask?, scene.menu()?);
        let is_empty = |row: &&Row| row.value.words().is_empty();
        let index = match target? {
            Target::Row(index, _) => index,
            // Selecting an empty text pastes, which a page may not do by itself.
            Target::Nav(Nav::Confirm) => {
                menu.rows.get(menu.selected).filter(is_empty).and(Some(menu.selected))?
            }
            _ => return None,
        };
        let row = menu.rows.get(index)?;
        let Value::Text(old) = &row.value else { return None };
        send(Input::Pick(index, Pick::Hover));
        ask(&row.label, old);
        Some(())
    }

    /// Suits `scene` to fingers, and returns the part of `area` that the buttons leave for it.
    pub(crate) fn arrange(&mut self, scene: &mut Scene, area: Rect) -> Rect {
        self.pad = Pad::default();
        if !self.in_use {
            return area;
        }
        // A hint that can be tapped becomes a button, and one that only names keys is left out.
        // A tap on a row selects it, and a game's buttons have their own way to its menu.
        let has_pad = !scene.buttons.is_empty() && scene.dialog.is_none();
        scene.hints.retain(|hint| match hint.nav {
            Some(Nav::Confirm) => hint.label != "Select",
            Some(Nav::Back) => !has_pad,
            nav => nav.is_some() || hint.keys.is_empty(),
        });
        if !has_pad {
            return area;
        }
        scene.body.retain(|element| matches!(element, Element::Well(_) | Element::Crowd(_)));
        let (pad, room) = Pad::lay_out(&scene.buttons, area);
        self.pad = pad;
        room
    }

    pub(crate) fn enlarge(&self, canvas: &mut Canvas, scene: &Scene) {
        canvas.by_finger = self.in_use;
        if self.in_use && (scene.menu().is_some() || scene.wells().next().is_none()) {
            canvas.unit = canvas.unit.max(MENU_UNIT.min(canvas.area.width() / MENU_WIDTH));
        }
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas) {
        self.pad.draw(canvas, &self.held());
    }

    /// Notes what a pass has painted, since a tap counts only on what has been there long enough to be seen.
    pub(crate) fn watch(&mut self, targets: &[(Rect, Target)], scene: &Scene, now: Duration) {
        self.aim.watch(targets, scene, self.pad.shows(), now);
    }
}

fn drag_card(from: Pos2, at: Pos2, screen: &mut Screen) -> Finger {
    screen.scroll.pane.scroll(from.y - at.y);
    Finger::Scrolling { from: at }
}

/// Moves a menu with the finger, a row at a time, and stops at the ends where keys would go round. A gallery
/// moves sideways, along its shelf.
fn swipe(mut from: Pos2, at: Pos2, screen: &mut Screen, send: &mut dyn FnMut(Input)) -> Finger {
    let Some(menu) = screen.scene.menu() else { return Finger::Swiping { from } };
    let (axis, step, range) = match menu.shelves().into_iter().find(|shelf| shelf.contains(&menu.selected)) {
        Some(shelf) if menu.kind() == MenuKind::Gallery => (0, 1.5 * FINGER, shelf),
        _ => (1, FINGER, 0..menu.rows.len()),
    };
    let rows = ((from[axis] - at[axis]) / step) as isize;
    from[axis] -= rows as f32 * step;
    let first =
        if screen.scene.dialog.is_some() { &mut screen.scroll.dialog } else { &mut screen.scroll.body };
    *first = first.saturating_add_signed(rows);
    let open = || range.clone().filter(|&index| menu.rows[index].value != Value::Heading);
    let wanted = menu.selected.saturating_add_signed(rows);
    let row = match rows {
        0 => None,
        1.. => open().find(|&row| row >= wanted).or(open().next_back()),
        _ => open().rfind(|&row| row <= wanted).or(open().next()),
    };
    row.into_iter().for_each(|row| send(Input::Pick(row, Pick::Hover)));
    Finger::Swiping { from }
}

//! Fingers: on a game's buttons, and tapping and swiping through menus.

mod pad;

use std::time::Duration;

use eframe::egui::{Event, Modifiers, PointerButton, Pos2, Rect, TouchId, TouchPhase};
use stackwell_app::App;
use stackwell_scene::{Element, Input, Item, Key, Nav, Pick, Purpose, Row, Scene, Value};

use crate::{
    canvas::Canvas,
    events::{Events, Target},
};
use pad::Pad;

/// In points: a finger that goes this far is swiping, and each time it does is one row.
const SWIPE: f32 = 26.0;
/// In units: the width that a menu needs.
const MENU_WIDTH: f32 = 480.0;
/// Menus are enlarged up to this unit, so that a finger can tell their rows apart.
const MENU_UNIT: f32 = 0.85;

/// Asks the player for the selected row's text, given its label and what it is now, and later types the answer.
pub(crate) type Ask = fn(&str, &str);

#[derive(Clone, Copy)]
enum Finger {
    /// The touch began on the buttons, and holds this key.
    Playing(Option<Key>),
    /// The touch began on something that is dragged, and acts as the mouse.
    Dragging,
    /// The touch is a tap at `from` unless it goes on to swipe.
    Tapping { from: Pos2, swiped: bool },
}

#[derive(Default)]
pub(crate) struct Touch {
    /// Whether a finger was used more recently than a key.
    pub(crate) in_use: bool,
    pub(crate) ask: Option<Ask>,
    fingers: Vec<(TouchId, Finger)>,
    /// The buttons, as last painted.
    pad: Pad,
}

impl Touch {
    /// Takes the touches among `events`, which were aimed at `scene`, and returns what is left for `mouse`.
    pub(crate) fn read(
        &mut self,
        events: Vec<Event>,
        scene: &Scene,
        mouse: &Events,
        now: Duration,
        app: &mut App,
    ) -> Vec<Event> {
        let touching = !self.fingers.is_empty() || events.iter().any(|it| matches!(it, Event::Touch { .. }));
        let mut rest = Vec::new();
        for event in events {
            match event {
                Event::Touch { id, phase, pos, .. } => {
                    self.in_use = true;
                    let before = self.held();
                    let send = &mut |input| app.input(now, input);
                    rest.extend(self.follow(id, phase, pos, scene, mouse, send));
                    let after = self.held();
                    for (keys, others, pressed) in [(&before, &after, false), (&after, &before, true)] {
                        let changed = keys.iter().filter(|key| !others.contains(key));
                        changed.for_each(|&key| send(Input::Key { key, pressed }));
                    }
                }
                // The system makes a mouse of the first finger.
                Event::PointerButton { .. } | Event::PointerMoved(_) if touching => {}
                event => {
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
        scene: &Scene,
        mouse: &Events,
        send: &mut dyn FnMut(Input),
    ) -> Vec<Event> {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        let before = self.fingers.iter().position(|&(it, _)| it == id).map(|it| self.fingers.remove(it).1);
        let (finger, events) = match (phase, before) {
            (TouchPhase::Start, _) if self.pad.covers(at) => {
                (Some(Finger::Playing(self.pad.button(at).map(|button| button.key))), Vec::new())
            }
            (TouchPhase::Start, _) => match mouse.target(at) {
                None | Some(Target::Row(..) | Target::Nav(_)) => {
                    (Some(Finger::Tapping { from: at, swiped: false }), Vec::new())
                }
                Some(_) => (Some(Finger::Dragging), vec![button(at, true)]),
            },
            (TouchPhase::Move, Some(Finger::Playing(key))) => {
                // A thumb rolls from one direction to another, but must not stray into a drop or a turn.
                let rolls =
                    |it| matches!(it, Purpose::Left | Purpose::Right | Purpose::SoftDrop | Purpose::Up);
                let onto = self.pad.button(at).filter(|button| rolls(button.purpose));
                (Some(Finger::Playing(onto.map(|button| button.key).or(key))), Vec::new())
            }
            (TouchPhase::Move, Some(Finger::Dragging)) => (before, vec![Event::PointerMoved(at)]),
            (TouchPhase::Move, Some(Finger::Tapping { from, .. })) if (at.y - from.y).abs() > SWIPE => {
                swipe(scene, ((from.y - at.y) / SWIPE) as isize).into_iter().for_each(send);
                (Some(Finger::Tapping { from: at, swiped: true }), Vec::new())
            }
            (TouchPhase::Move, _) => (before, Vec::new()),
            (_, Some(Finger::Dragging)) => (None, vec![button(at, false)]),
            (TouchPhase::End, Some(Finger::Tapping { from, swiped: false })) => {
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
        // A hint that can be tapped becomes a button with its label on it, and one that only names keys is left out.
        scene.hints.retain(|hint| hint.nav.is_some() || hint.keys.is_empty());
        for hint in scene.hints.iter_mut().filter(|hint| hint.nav.is_some()) {
            hint.keys = vec![std::mem::take(&mut hint.label)];
        }
        for element in &mut scene.body {
            if let Element::Well(well) = element {
                well.right.retain(|card| !matches!(card.items.first(), Some(Item::Keys(_))));
            }
        }
        if scene.buttons.is_empty() || scene.dialog.is_some() {
            return area;
        }
        scene.body.retain(|element| matches!(element, Element::Well(_) | Element::Crowd(_)));
        let (pad, room) = Pad::lay_out(&scene.buttons, area);
        self.pad = pad;
        room
    }

    pub(crate) fn enlarge(&self, canvas: &mut Canvas, scene: &Scene) {
        if self.in_use && scene.menu().is_some() {
            canvas.unit = canvas.unit.max(MENU_UNIT.min(canvas.area.width() / MENU_WIDTH));
        }
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas) {
        self.pad.draw(canvas, &self.held());
    }
}

/// Moves the selection by `rows`, and stops at the ends where keys would go round.
fn swipe(scene: &Scene, rows: isize) -> Option<Input> {
    let menu = scene.menu()?;
    let open: Vec<_> =
        (0..menu.rows.len()).filter(|&index| menu.rows[index].value != Value::Heading).collect();
    let place = open.binary_search(&menu.selected).ok()?.saturating_add_signed(rows);
    Some(Input::Pick(*open.get(place).or(open.last())?, Pick::Hover))
}

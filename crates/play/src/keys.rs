//! A person's keys, gamepad and pointer as one set of buttons a frame.

use std::collections::VecDeque;

use stackwell_engine::{Buttons, Rules, View};
use stackwell_records::Settings;
use stackwell_scene::{Control, Touch};

use crate::pointer::Pointer;
use crate::{Action, Bindings, Devices, Edge, Seat, Source, family};

/// With no key releases, Down stays held this many frames after a press: long enough to bridge the
/// system's repeats, and for rules whose soft drop takes a few frames to start.
const DOWN_LINGERS: u8 = 4;
/// Presses that would be this many changes late are no longer what the player means.
const LONGEST_QUEUE: usize = 128;

pub struct Keys {
    family: String,
    bindings: Bindings,
    /// What is down now. A button is held while any control bound to it is.
    down: Vec<(Control, Buttons)>,
    /// Presses and releases that no frame has had yet, oldest first.
    queue: VecDeque<(Buttons, bool)>,
    /// What the last frame had.
    held: Buttons,
    /// Whether the last edge came from a keyboard that reports no releases.
    taps_only: bool,
    /// Frames for which Down is still held.
    lingering: u8,
    pointer: Pointer,
}

impl Keys {
    /// The source for a person in `seat`, with their controls for these rules.
    pub fn source(seat: Seat, rules: &Rules, settings: &Settings) -> Box<dyn Source> {
        Self::among(1, seat, rules, settings)
    }

    /// The same for one of so many people, who share out the gamepads.
    pub(crate) fn among(people: usize, seat: Seat, rules: &Rules, settings: &Settings) -> Box<dyn Source> {
        Box::new(Self::new(seat, people, family(rules), settings))
    }

    fn new(seat: Seat, people: usize, family: &str, settings: &Settings) -> Self {
        Self {
            family: family.into(),
            bindings: Bindings::load(settings, family, seat).among(people),
            down: Vec::new(),
            queue: VecDeque::new(),
            held: Buttons::NONE,
            taps_only: false,
            lingering: 0,
            pointer: Pointer::default(),
        }
    }

    fn all_down(&self) -> Buttons {
        self.down.iter().fold(Buttons::NONE, |all, &(_, button)| all | button)
    }
}

fn button(action: Action) -> Option<Buttons> {
    Some(match action {
        Action::Left => Buttons::LEFT,
        Action::Right => Buttons::RIGHT,
        Action::Down => Buttons::DOWN,
        Action::Up => Buttons::UP,
        Action::Anticlockwise => Buttons::CCW,
        Action::Clockwise => Buttons::CW,
        Action::Half => Buttons::HALF,
        Action::Hold => Buttons::HOLD,
        Action::Flip => Buttons::FLIP,
        Action::Anticlockwise2 => Buttons::CCW2,
        Action::Clockwise2 => Buttons::CW2,
        _ => return None,
    })
}

impl Source for Keys {
    /// A button changes at most once a frame, so no tap is lost. A press waits for the next frame if it
    /// follows a drop, which it must not affect, or the opposite direction, which it must be newer than.
    /// With a cursor, every press acts where the one before has left it.
    fn buttons(&mut self, view: &View) -> Buttons {
        let has_cursor = view.rules().has_cursor();
        let (mut changed, mut pressed) = (Buttons::NONE, Buttons::NONE);
        let sides = Buttons::LEFT | Buttons::RIGHT;
        while let Some(&(button, press)) = self.queue.front() {
            let must_follow = pressed.has(Buttons::UP)
                || button.has(sides) && pressed.has(sides)
                || has_cursor && !pressed.is_empty();
            if changed.has(button) || press && must_follow {
                break;
            }
            self.queue.pop_front();
            changed |= button;
            if press {
                pressed |= button;
            }
            self.held = if press { self.held | button } else { self.held - button };
        }
        if has_cursor {
            if !pressed.is_empty() {
                self.pointer = Pointer::default();
            }
            return self.held | self.pointer.buttons(view);
        }
        self.lingering = match pressed {
            Buttons::NONE => self.lingering.saturating_sub(1),
            Buttons::DOWN if self.taps_only => DOWN_LINGERS,
            _ => 0,
        };
        if self.lingering > 0 { self.held | Buttons::DOWN } else { self.held }
    }

    fn edge(&mut self, (control, pressed): Edge, devices: &Devices) {
        let Some(button) = self.bindings.action(control).and_then(button) else { return };
        let before = self.all_down();
        self.taps_only = !devices.key_releases && matches!(control, Control::Key(_));
        self.down.retain(|&(down, _)| down != control);
        if pressed && self.queue.len() < LONGEST_QUEUE {
            self.down.push((control, button));
        }
        if self.all_down() != before {
            self.queue.push_back((button, pressed));
        }
    }

    fn point(&mut self, cell: (u8, u8), touch: Touch, view: &View) {
        self.pointer.touch(cell, touch, view);
    }

    /// Left and Right may be held through a menu. Nothing else is, so the key that leaves it does nothing.
    fn reset(&mut self, devices: &Devices, settings: &Settings) {
        *self = Self::new(self.bindings.seat, self.bindings.people, &self.family, settings);
        for &control in devices.held() {
            if matches!(self.bindings.action(control), Some(Action::Left | Action::Right)) {
                self.edge((control, true), devices);
            }
        }
    }

    fn bindings(&self) -> Option<&Bindings> {
        Some(&self.bindings)
    }

    fn settle(&mut self) -> Buttons {
        self.queue.clear();
        self.pointer = Pointer::default();
        self.held = self.all_down();
        self.held
    }
}

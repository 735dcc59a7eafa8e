//! From egui's events to the app's inputs.

use std::time::Duration;

use eframe::egui::{Event, MouseWheelUnit, PointerButton, Pos2, Rect};
use stackwell_app::{App, Input, Key, Nav, Pick, Touch, scene::Field};

/// A little over the longest frame of the usual games.
const FRAME: Duration = Duration::from_millis(21);
/// How far a touchpad scrolls for one row.
const POINTS_A_ROW: f32 = 40.0;

/// What is under a part of the window.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Target {
    /// A row of the menu, and what a click there does.
    Row(usize, Pick),
    /// A row's slider, and its track.
    Slider(usize, Rect),
    Nav(Nav),
    /// The cells of a field: where they are, and how many columns and rows.
    Cells(Rect, (u8, u8)),
}

#[derive(Default)]
pub(crate) struct Events {
    /// As last painted, from back to front.
    pub(crate) targets: Vec<(Rect, Target)>,
    /// Whether a key was used more recently than the pointer.
    pub(crate) typing: bool,
    focused: bool,
    last_read: Duration,
    pointer: Option<Pos2>,
    dragged: Option<Target>,
    wheel: f32,
}

impl Events {
    /// Hands the app what happened since the last pass.
    ///
    /// egui does not say when. A press is dated a frame back at most, so that the frame now due has it,
    /// and anything else as early as it can be, so that a stutter never turns a tap into a hold.
    pub(crate) fn read(&mut self, events: &[Event], now: Duration, app: &mut App) {
        let mut time = std::mem::replace(&mut self.last_read, now);
        for (index, event) in events.iter().enumerate() {
            if matches!(event, Event::Key { pressed: true, repeat: false, .. }) {
                time = time.max(now.saturating_sub(FRAME));
            }
            self.translate(event, events.get(index + 1), &mut |input| app.input(time, input));
        }
    }

    fn translate(&mut self, event: &Event, next: Option<&Event>, send: &mut dyn FnMut(Input)) {
        match *event {
            // A browser sends false releases with no physical key; those fall through.
            Event::Key { physical_key: Some(key), pressed, repeat: false, modifiers, .. } => {
                let Some(key) = Key::named(key.name()) else { return };
                if let Some(Event::Text(text)) = next.filter(|_| pressed && modifiers.is_none())
                    && let Ok(character) = text.parse()
                {
                    send(Input::KeyLabel(key, character));
                }
                self.typing |= pressed;
                self.focused |= pressed;
                send(Input::Key { key, pressed });
            }
            Event::Text(ref text) => text.chars().map(Input::Text).for_each(send),
            // Every text that is typed has one line, and a copied line often brings its ending along.
            Event::Paste(ref text) => text
                .trim_matches(['\r', '\n'])
                .replace(['\n', '\t'], " ")
                .chars()
                .map(Input::Text)
                .for_each(send),
            // A new window may be told that it has no focus before it is given it.
            Event::WindowFocused(focused) if std::mem::replace(&mut self.focused, focused) && !focused => {
                send(Input::FocusLost);
            }
            Event::PointerMoved(at) => {
                // A window that opens under a resting pointer must not have its selection moved by it.
                if self.pointer.replace(at).is_none_or(|before| before == at) {
                    return;
                }
                self.typing = false;
                match (self.dragged, self.target(at)) {
                    (Some(Target::Cells(area, size)), _) => send(touch(area, size, at, Touch::Drag)),
                    (None, Some(Target::Cells(area, size))) => send(touch(area, size, at, Touch::Hover)),
                    (Some(slider), _) => send(click(slider, at)),
                    (_, Some(Target::Row(row, _) | Target::Slider(row, _))) => {
                        send(Input::Pick(row, Pick::Hover))
                    }
                    _ => {}
                }
            }
            Event::PointerButton { pos, button: PointerButton::Primary, pressed, .. } => {
                let target = self.target(pos).filter(|_| pressed);
                self.dragged =
                    target.filter(|target| matches!(target, Target::Slider(..) | Target::Cells(..)));
                target.map(|target| click(target, pos)).into_iter().for_each(send);
            }
            Event::PointerButton { button: PointerButton::Secondary, pressed: false, .. } => {
                self.dragged = None
            }
            Event::PointerButton { pos, button: PointerButton::Secondary, .. }
                if let Some(cells @ Target::Cells(area, size)) = self.target(pos) =>
            {
                self.dragged = Some(cells);
                send(touch(area, size, pos, Touch::Erase));
            }
            Event::PointerButton {
                button: PointerButton::Secondary | PointerButton::Extra1,
                pressed: true,
                ..
            } => {
                send(Input::Nav(Nav::Back));
            }
            Event::MouseWheel { unit, delta, .. } => {
                self.wheel += if unit == MouseWheelUnit::Point { delta.y / POINTS_A_ROW } else { delta.y };
                let nav = if self.wheel > 0.0 { Nav::Up } else { Nav::Down };
                (0..self.wheel.abs() as u8).for_each(|_| send(Input::Nav(nav)));
                self.wheel = self.wheel.fract();
            }
            _ => {}
        }
    }

    pub(crate) fn target(&self, at: Pos2) -> Option<Target> {
        self.targets.iter().rev().find(|(area, _)| area.contains(at)).map(|&(_, target)| target)
    }
}

fn click(target: Target, at: Pos2) -> Input {
    match target {
        Target::Row(row, pick) => Input::Pick(row, pick),
        Target::Slider(row, track) => {
            Input::Pick(row, Pick::Slide(((at.x - track.left()) / track.width()).clamp(0.0, 1.0)))
        }
        Target::Nav(nav) => Input::Nav(nav),
        Target::Cells(area, size) => touch(area, size, at, Touch::Press),
    }
}

fn touch(area: Rect, size: (u8, u8), at: Pos2, touch: Touch) -> Input {
    let part = (at - area.min) / area.size();
    let (x, y) = Field::cell_at(size, part.x, part.y);
    Input::Cell(x, y, touch)
}

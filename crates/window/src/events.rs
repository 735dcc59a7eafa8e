//! From egui's events to the app's inputs.

use std::time::Duration;

use eframe::egui::{Event, MouseWheelUnit, PointerButton, Pos2, Rect};
use stackwell_app::App;
use stackwell_scene::{Input, Key, Nav, Touch};

/// A little over the longest frame of the usual games.
const FRAME: Duration = Duration::from_millis(21);
/// How far a touchpad scrolls for one row.
const POINTS_A_ROW: f32 = 40.0;

pub(crate) type Target = stackwell_scene::Target<Rect>;

#[derive(Default)]
pub(crate) struct Events {
    /// What takes the pointer, as last painted, from back to front.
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
            Event::Paste(ref text) => send(Input::Paste(text.clone())),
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
                match self.dragged {
                    None => point(self.target(at), at, Touch::Hover, send),
                    dragged => point(dragged, at, Touch::Drag, send),
                }
            }
            Event::PointerButton { pos, button: PointerButton::Primary, pressed, .. } => {
                let target = self.target(pos).filter(|_| pressed);
                self.dragged =
                    target.filter(|target| matches!(target, Target::Slider(..) | Target::Cells(..)));
                point(target, pos, Touch::Press, send);
            }
            Event::PointerButton { button: PointerButton::Secondary, pressed: false, .. } => {
                self.dragged = None
            }
            Event::PointerButton { pos, button: PointerButton::Secondary, .. }
                if let Some(cells @ Target::Cells(..)) = self.target(pos) =>
            {
                self.dragged = Some(cells);
                point(self.dragged, pos, Touch::Erase, send);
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

/// Sends what `touch` at `at` does to `target`, if anything.
fn point(target: Option<Target>, at: Pos2, touch: Touch, send: &mut dyn FnMut(Input)) {
    let locate = |area: Rect| ((at - area.min) / area.size()).into();
    target.and_then(|target| target.input(touch, locate)).into_iter().for_each(send);
}

#[cfg(test)]
mod tests {
    use eframe::egui::{Key::*, Modifiers};

    use super::{Event, Events, Input, Key};

    #[test]
    fn the_keys_that_edit_a_text_reach_the_app() {
        let mut sent = Vec::new();
        for key in [ArrowLeft, ArrowRight, Home, End, Delete] {
            let modifiers = Modifiers::NONE;
            let event = Event::Key { key, physical_key: Some(key), pressed: true, repeat: false, modifiers };
            Events::default().translate(&event, None, &mut |input| sent.push(input));
        }
        let keys = [Key::LEFT, Key::RIGHT, Key::HOME, Key::END, Key::DELETE];
        assert_eq!(sent, keys.map(|key| Input::Key { key, pressed: true }));
    }
}

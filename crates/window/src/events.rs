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
    /// Whether a key's text comes before the key, as in a browser.
    text_comes_first: bool,
    /// The keys that are down. egui tells repeats by character, which Shift can change between press and release.
    down: Vec<Key>,
    focused: bool,
    last_read: Duration,
    pointer: Option<Pos2>,
    dragged: Option<Target>,
    wheel: f32,
}

impl Events {
    pub(crate) fn new(text_comes_first: bool) -> Self {
        Self { text_comes_first, ..Self::default() }
    }

    /// Hands the app what happened since the last pass.
    ///
    /// egui does not say when. A press is dated a frame back at most, so that the frame now due has it,
    /// and anything else as early as it can be, so that a stutter never turns a tap into a hold.
    pub(crate) fn read(&mut self, events: &[Event], now: Duration, app: &mut App) {
        let mut time = std::mem::replace(&mut self.last_read, now);
        for (index, event) in events.iter().enumerate() {
            if matches!(edge(event), Some((key, true)) if !self.down.contains(&key)) {
                time = time.max(now.saturating_sub(FRAME));
            }
            let beside = if self.text_comes_first { index.wrapping_sub(1) } else { index + 1 };
            self.translate(event, events.get(beside), &mut |input| app.input(time, input));
        }
    }

    /// `beside` is where a key's text would be.
    fn translate(&mut self, event: &Event, beside: Option<&Event>, send: &mut dyn FnMut(Input)) {
        match *event {
            Event::Key { modifiers, .. } if let Some((key, pressed)) = edge(event) => {
                if pressed && self.down.contains(&key) {
                    return;
                }
                self.down.retain(|&down| down != key);
                self.down.extend(pressed.then_some(key));
                if let Some(Event::Text(text)) = beside.filter(|_| pressed && modifiers.is_none())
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
                self.down.clear();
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

/// The key of a key event, and whether it is down. A browser's false releases have no physical key.
fn edge(event: &Event) -> Option<(Key, bool)> {
    let Event::Key { physical_key: Some(key), pressed, .. } = *event else { return None };
    Some((Key::named(key.name())?, pressed))
}

/// Sends what `touch` at `at` does to `target`, if anything.
fn point(target: Option<Target>, at: Pos2, touch: Touch, send: &mut dyn FnMut(Input)) {
    let locate = |area: Rect| ((at - area.min) / area.size()).into();
    target.and_then(|target| target.input(touch, locate)).into_iter().for_each(send);
}

#[cfg(test)]
mod tests {
    use eframe::egui::{Key::*, Modifiers};

    use stackwell_app::{App, Platform};

    use super::{Duration, Event, Events, Input, Key};

    fn key(key: eframe::egui::Key, pressed: bool, repeat: bool) -> Event {
        Event::Key { key, physical_key: Some(key), pressed, repeat, modifiers: Modifiers::NONE }
    }

    #[test]
    fn a_press_after_a_release_counts_whatever_egui_calls_it() {
        let (mut events, mut sent) = (Events::default(), Vec::new());
        for (pressed, repeat) in [(true, false), (true, true), (false, false), (true, true)] {
            events.translate(&key(Slash, pressed, repeat), None, &mut |input| sent.push(input));
        }
        assert_eq!(
            sent,
            [true, false, true].map(|pressed| Input::Key { key: Key::typing('/').unwrap(), pressed })
        );
    }

    #[test]
    fn two_keys_in_one_pass_keep_their_own_labels() {
        for text_comes_first in [false, true] {
            let mut typed = [
                [key(Z, true, false), Event::Text("я".into())],
                [key(X, true, false), Event::Text("ч".into())],
            ];
            typed.iter_mut().filter(|_| text_comes_first).for_each(|pair| pair.reverse());
            let platform = Platform::in_memory();
            let (store, mut app) = (platform.store.clone(), App::new(platform));
            Events::new(text_comes_first).read(&typed.concat(), Duration::ZERO, &mut app);
            app.advance(Duration::ZERO);
            drop(app);
            let labels = stackwell_records::SettingsFile::open(&*store).1.key_labels;
            assert_eq!(
                Vec::from_iter(labels),
                [("X", "Ч"), ("Z", "Я")].map(|(key, label)| (key.into(), label.into()))
            );
        }
    }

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

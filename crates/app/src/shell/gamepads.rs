//! The system's gamepads.

use std::time::Duration;

use gilrs::{Axis, Button, EventType, Gilrs};
pub(crate) use source::Gamepads;
use stackwell_scene::{Input, PadAxis, PadButton, PadEvent};

/// A thread waits on the pads, so that a menu at rest need not poll them.
#[cfg(not(target_arch = "wasm32"))]
mod source {
    use std::{sync::mpsc, thread, time::Instant};

    use super::{Duration, Input, open, translate};

    pub(crate) struct Gamepads(mpsc::Receiver<(Instant, Input)>);

    impl Gamepads {
        pub(crate) const POLL: Option<Duration> = None;

        pub(crate) fn watch(wake: impl Fn() + Send + 'static) -> Self {
            let (sender, receiver) = mpsc::channel();
            // If no thread can be had, the game goes on without pads.
            let _ = thread::Builder::new().name("gamepads".into()).spawn(move || -> Option<()> {
                let (mut gilrs, mut inputs) = open()?;
                loop {
                    for input in inputs.drain(..) {
                        sender.send((Instant::now(), input)).ok()?;
                        wake();
                    }
                    let event = gilrs.next_event_blocking(None);
                    inputs.extend(event.and_then(|event| translate(&gilrs, event)));
                }
            });
            Self(receiver)
        }

        /// What has happened since the last call, each with how long ago.
        pub(crate) fn drain(&mut self) -> Vec<(Duration, Input)> {
            let news: Vec<_> = self.0.try_iter().collect();
            let now = Instant::now();
            news.into_iter().map(|(at, input)| (now - at, input)).collect()
        }
    }
}

/// A browser has no threads, and its pads can only be polled.
#[cfg(target_arch = "wasm32")]
mod source {
    use super::{Duration, Gilrs, Input, open, translate};

    pub(crate) struct Gamepads(Option<(Gilrs, Vec<Input>)>);

    impl Gamepads {
        pub(crate) const POLL: Option<Duration> = Some(Duration::from_millis(50));

        pub(crate) fn watch(_wake: impl Fn() + Send + 'static) -> Self {
            Self(open())
        }

        pub(crate) fn drain(&mut self) -> Vec<(Duration, Input)> {
            let Some((gilrs, inputs)) = &mut self.0 else { return Vec::new() };
            while let Some(event) = gilrs.next_event() {
                inputs.extend(translate(gilrs, event));
            }
            inputs.drain(..).map(|input| (Duration::ZERO, input)).collect()
        }
    }
}

/// Opens the pads, and reports those that are already connected.
fn open() -> Option<(Gilrs, Vec<Input>)> {
    // The library's filters would put a dead zone and a second threshold in front of ours.
    let gilrs =
        gilrs::GilrsBuilder::new().with_default_filters(false).with_force_feedback(false).build().ok()?;
    let connected =
        gilrs.gamepads().map(|(id, pad)| Input::Pad(id.into(), PadEvent::Connected(pad.name().into())));
    let connected = connected.collect();
    Some((gilrs, connected))
}

fn translate(gilrs: &Gilrs, event: gilrs::Event) -> Option<Input> {
    let news = match event.event {
        EventType::Connected => PadEvent::Connected(gilrs.gamepad(event.id).name().into()),
        EventType::Disconnected => PadEvent::Disconnected,
        EventType::ButtonChanged(which, value, code) => {
            PadEvent::Button(button(which).unwrap_or(PadButton::Other(code.into_u32())), value)
        }
        EventType::AxisChanged(Axis::LeftStickX, value, _) => PadEvent::Axis(PadAxis::StickX, value),
        EventType::AxisChanged(Axis::LeftStickY, value, _) => PadEvent::Axis(PadAxis::StickY, value),
        EventType::AxisChanged(Axis::DPadX, value, _) => PadEvent::Axis(PadAxis::HatX, value),
        EventType::AxisChanged(Axis::DPadY, value, _) => PadEvent::Axis(PadAxis::HatY, value),
        _ => return None,
    };
    Some(Input::Pad(event.id.into(), news))
}

fn button(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::DPadLeft => PadButton::Left,
        Button::DPadRight => PadButton::Right,
        Button::DPadUp => PadButton::Up,
        Button::DPadDown => PadButton::Down,
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::West => PadButton::West,
        Button::North => PadButton::North,
        Button::LeftTrigger => PadButton::LeftBumper,
        Button::RightTrigger => PadButton::RightBumper,
        Button::LeftTrigger2 => PadButton::LeftTrigger,
        Button::RightTrigger2 => PadButton::RightTrigger,
        Button::LeftThumb => PadButton::LeftStick,
        Button::RightThumb => PadButton::RightStick,
        Button::Select => PadButton::Select,
        Button::Start => PadButton::Start,
        _ => return None,
    })
}

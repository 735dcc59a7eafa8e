//! The Windows console, which always reports releases and has neither signals nor job control.

use std::{io, sync::mpsc::Sender, time::Instant};

use crossterm_winapi::{Console, EventFlags, Handle, InputRecord, KeyEventRecord, ScreenBuffer};
use ratatui::crossterm::event::{Event, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};

use crate::{
    console_keys::{ConsoleKeys, Record},
    run::Message,
};

/// Reports keys and the mouse until nobody listens.
pub(crate) fn read_events(sender: &Sender<Message>) -> io::Result<()> {
    let console = Console::from(Handle::current_in_handle()?);
    let (mut keys, mut button) = (ConsoleKeys::default(), None);
    loop {
        let record = console.read_single_input_event()?;
        let at = Instant::now();
        let (mut strokes, mut event) = (Vec::new(), None);
        match record {
            InputRecord::KeyEvent(key) => strokes = keys.read(key_record(&key)),
            InputRecord::MouseEvent(record) => event = mouse(record, &mut button).map(Event::Mouse),
            // The loop asks for the new size itself.
            InputRecord::WindowBufferSizeEvent(_) => event = Some(Event::Resize(0, 0)),
            InputRecord::FocusEvent(focus) if !focus.set_focus => event = Some(Event::FocusLost),
            _ => {}
        }
        let strokes = strokes.into_iter().map(|stroke| Message::Stroke(at, stroke));
        if strokes.chain(event.map(|it| Message::Event(at, it))).any(|it| sender.send(it).is_err()) {
            return Ok(());
        }
    }
}

fn key_record(key: &KeyEventRecord) -> Record {
    let bits = (0..u32::BITS).map(|bit| 1 << bit);
    Record {
        is_down: key.key_down,
        virtual_key: key.virtual_key_code,
        scan_code: key.virtual_scan_code,
        unit: key.u_char,
        state: bits.filter(|&bit| key.control_key_state.has_state(bit)).sum(),
    }
}

/// A record has only the buttons that are down, so `held` remembers which one was.
fn mouse(record: crossterm_winapi::MouseEvent, held: &mut Option<MouseButton>) -> Option<MouseEvent> {
    let state = record.button_state;
    let button = [(state.right_button(), MouseButton::Right), (state.left_button(), MouseButton::Left)]
        .into_iter()
        .find_map(|(is_down, button)| is_down.then_some(button));
    let is_new = std::mem::replace(held, button).is_none();
    let kind = match record.event_flags {
        EventFlags::MouseWheeled if state.scroll_up() => MouseEventKind::ScrollUp,
        EventFlags::MouseWheeled => MouseEventKind::ScrollDown,
        EventFlags::MouseMoved => button.map_or(MouseEventKind::Moved, MouseEventKind::Drag),
        EventFlags::PressOrRelease | EventFlags::DoubleClick if is_new => MouseEventKind::Down(button?),
        _ => return None,
    };
    // The position is in the console's whole history, of which the window shows a part.
    let window = ScreenBuffer::current().and_then(|buffer| buffer.info()).ok()?.terminal_window();
    let column = u16::try_from(record.mouse_position.x - window.left).ok()?;
    let row = u16::try_from(record.mouse_position.y - window.top).ok()?;
    Some(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE })
}

pub(crate) fn watch(_: &Sender<Message>) -> io::Result<()> {
    Ok(())
}

pub(crate) fn reports_releases() -> bool {
    true
}

pub(crate) fn suspend_job() -> io::Result<()> {
    Ok(())
}

pub(crate) fn stop() -> io::Result<()> {
    Ok(())
}

pub(crate) fn die_of(_: i32) -> io::Result<()> {
    Ok(())
}

//! Putting the terminal into the modes that the game needs, and taking it out of them.

use std::{
    io, panic,
    sync::atomic::{AtomicBool, AtomicU8, Ordering},
    thread,
};

use ratatui::crossterm::{
    cursor::{Hide, Show},
    event::{
        DisableBracketedPaste, DisableFocusChange, DisableMouseCapture, EnableBracketedPaste,
        EnableFocusChange, EnableMouseCapture, KeyboardEnhancementFlags as Flags,
        PopKeyboardEnhancementFlags, PushKeyboardEnhancementFlags,
    },
    execute,
    style::ResetColor,
    terminal::{self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen},
};

static SET: AtomicBool = AtomicBool::new(false);
static KEYS_FOR: AtomicU8 = AtomicU8::new(KeysFor::Menu as u8);

/// What the keyboard is being used for, which decides what the kitty protocol is asked to report.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum KeysFor {
    /// Every key by itself. Shift must not change one, or a key that went down as `7` could come up as `/`.
    Play,
    /// Every key, as Shift changes it.
    Menu,
    /// Finished text, which alone has what AltGr, dead keys and input methods type. It has no releases.
    Text,
}

/// Restores the terminal when it is dropped.
pub(crate) struct Modes(());

impl Modes {
    /// Also restores the terminal before a panic's message is printed, so that it can be read.
    pub(crate) fn enter() -> io::Result<Self> {
        let (report, owner) = (panic::take_hook(), thread::current().id());
        panic::set_hook(Box::new(move |info| {
            // The game outlives a panic of the sound's or the gamepads' thread, and still needs its modes.
            if thread::current().id() == owner {
                restore();
            }
            report(info);
        }));
        let modes = Self(());
        set().map(|()| modes)
    }
}

impl Drop for Modes {
    fn drop(&mut self) {
        restore();
    }
}

pub(crate) fn are_set() -> bool {
    SET.load(Ordering::SeqCst)
}

pub(crate) fn set() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    SET.store(true, Ordering::SeqCst);
    // Without wrapping, a character that is wider than expected cannot scroll the screen.
    execute!(
        io::stdout(),
        EnterAlternateScreen,
        Hide,
        DisableLineWrap,
        EnableFocusChange,
        EnableMouseCapture
    )?;
    if cfg!(unix) {
        // A terminal without the kitty keyboard protocol ignores this.
        execute!(io::stdout(), PushKeyboardEnhancementFlags(key_flags()), EnableBracketedPaste)?;
    }
    Ok(())
}

fn key_flags() -> Flags {
    let is_for = |purpose: KeysFor| KEYS_FOR.load(Ordering::SeqCst) == purpose as u8;
    let mut flags = Flags::DISAMBIGUATE_ESCAPE_CODES;
    // These go together: given only the first, kitty 0.26 sends Enter and Backspace again as they come up.
    flags.set(Flags::REPORT_EVENT_TYPES | Flags::REPORT_ALL_KEYS_AS_ESCAPE_CODES, !is_for(KeysFor::Text));
    flags.set(Flags::REPORT_ALTERNATE_KEYS, is_for(KeysFor::Menu));
    flags
}

pub(crate) fn set_keys_for(purpose: KeysFor) -> io::Result<()> {
    if KEYS_FOR.swap(purpose as u8, Ordering::SeqCst) != purpose as u8 && cfg!(unix) && are_set() {
        execute!(io::stdout(), PopKeyboardEnhancementFlags, PushKeyboardEnhancementFlags(key_flags()))?;
    }
    Ok(())
}

/// Undoes [`set`]. Each step is tried even if the last failed. A second call does nothing.
pub(crate) fn restore() {
    if !SET.swap(false, Ordering::SeqCst) {
        return;
    }
    if cfg!(unix) {
        let _ = execute!(io::stdout(), DisableBracketedPaste, PopKeyboardEnhancementFlags);
    }
    let _ = execute!(io::stdout(), DisableMouseCapture, DisableFocusChange);
    let _ = execute!(io::stdout(), ResetColor, EnableLineWrap, LeaveAlternateScreen, Show);
    let _ = terminal::disable_raw_mode();
}

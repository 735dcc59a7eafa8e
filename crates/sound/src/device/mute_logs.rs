//! Stops ALSA and PulseAudio from writing to stderr, which would spoil a terminal's screen.
//!
//! Redirecting stderr instead would swallow the rest of the program's messages.
#![allow(unsafe_code)]

use std::ffi::{c_char, c_int, c_void};
use std::mem::ManuallyDrop;
use std::sync::Once;

use libloading::{Error, Library};

pub(super) fn sound_libraries() {
    static MUTED: Once = Once::new();
    // A library that fails to load writes nothing, so errors are ignored.
    MUTED.call_once(|| drop((alsa(), pulse_audio())));
}

/// The library stays loaded for good: unloading it would forget the setting.
fn load(name: &str) -> Result<ManuallyDrop<Library>, Error> {
    // SAFETY: miniaudio loads these same system libraries next, so their initialisers run either way.
    unsafe { Library::new(name) }.map(ManuallyDrop::new)
}

fn alsa() -> Result<(), Error> {
    type Handler = extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char);
    extern "C" fn ignore(_: *const c_char, _: c_int, _: *const c_char, _: c_int, _: *const c_char) {}

    let library = load("libasound.so.2")?;
    // SAFETY: this is the signature in alsa/error.h, less the handler's variadic tail. On Linux the caller
    // removes the arguments that it passes, and the handler reads none.
    unsafe {
        library.get::<unsafe extern "C" fn(Handler) -> c_int>(b"snd_lib_error_set_handler")?(ignore);
    }
    Ok(())
}

fn pulse_audio() -> Result<(), Error> {
    let library = load("libpulse.so.0")?;
    // SAFETY: these are the signatures in pulsecore/log.h. The target is opaque here, and goes back to the
    // library that made it.
    unsafe {
        let parse =
            library.get::<unsafe extern "C" fn(*const c_char) -> *mut c_void>(b"pa_log_parse_target")?;
        let set = library.get::<unsafe extern "C" fn(*mut c_void) -> c_int>(b"pa_log_set_target")?;
        let target = parse(c"null".as_ptr());
        if !target.is_null() {
            set(target);
        }
    }
    Ok(())
}

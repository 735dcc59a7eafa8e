//! The console that Windows makes for a program that is started by a double-click.
//!
//! Stackwell is a console program, so that a shell waits for its commands and shows what they print. A window
//! needs no console beside it.
#![allow(unsafe_code)]

use std::io::{self, IsTerminal};
use std::ptr::null_mut;

use windows_sys::Win32::System::Console::{
    FreeConsole, GetConsoleProcessList, STD_ERROR_HANDLE, STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW};
use windows_sys::w;

use crate::Outcome;

/// Closes the console, unless a shell shares it, and then runs `play`. If an error would have been printed
/// there, it is shown in a box.
pub fn close_for(play: impl FnOnce() -> Outcome) -> Outcome {
    let errors_went_there = io::stderr().is_terminal();
    let is_closed = close();
    play().inspect_err(|error| {
        if is_closed && errors_went_there {
            let text: Vec<u16> = format!("Error: {error}").encode_utf16().chain([0]).collect();
            // SAFETY: both strings end in a zero, and outlive the call.
            unsafe { MessageBoxW(null_mut(), text.as_ptr(), w!("Stackwell"), MB_ICONERROR) };
        }
    })
}

/// Returns whether the console was this program's alone.
fn close() -> bool {
    let mut processes = [0; 2];
    // SAFETY: the length is that of the buffer.
    if unsafe { GetConsoleProcessList(processes.as_mut_ptr(), processes.len() as u32) } != 1 {
        return false;
    }
    let streams = [
        (STD_INPUT_HANDLE, io::stdin().is_terminal()),
        (STD_OUTPUT_HANDLE, io::stdout().is_terminal()),
        (STD_ERROR_HANDLE, io::stderr().is_terminal()),
    ];
    // A closed handle's number is given to the next file that is opened, which must not get what is printed.
    for (stream, _) in streams.into_iter().filter(|&(_, is_console)| is_console) {
        // SAFETY: the standard library looks these up at each use, and takes a null one for no stream.
        unsafe { SetStdHandle(stream, null_mut()) };
    }
    // SAFETY: nothing holds a handle to the console any more.
    unsafe { FreeConsole() != 0 }
}

//! The Windows console, which always reports releases and has neither signals nor job control.

use std::{io, sync::mpsc::Sender};

use crate::run::Message;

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

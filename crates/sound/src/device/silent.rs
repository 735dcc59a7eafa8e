//! No output, for a build without the `device` feature.

use super::SharedMixer;

pub(super) enum Output {}

impl Output {
    pub(super) fn open() -> Option<(Self, SharedMixer)> {
        None
    }

    pub(super) fn set_running(&mut self, _: bool) -> bool {
        match *self {}
    }
}

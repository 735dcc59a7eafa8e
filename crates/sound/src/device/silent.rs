//! No output, for a build without the `device` feature.

use super::{Card, SharedMixer};

pub(super) enum Output {}

impl Output {
    pub(super) fn open(_: &SharedMixer) -> Option<Self> {
        None
    }
}

impl Card for Output {
    fn set_running(&mut self, _: bool) -> bool {
        match *self {}
    }
}

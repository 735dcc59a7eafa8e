//! From what a front end reports to what the player means by it.

pub(crate) mod bindings;
pub(crate) mod devices;
pub(crate) mod gamepads;
pub(crate) mod pad;

pub(crate) use stackwell_scene::{Control, Key, PadButton, PadEvent};

//! The screens, one to a file.

pub(crate) mod controls;
pub(crate) mod settings;
pub(crate) mod title;

//! The screens, one to a file, and the parts that several share.

mod controls;
mod form;
mod games;
mod option_rows;
mod pause;
pub(crate) mod play;
mod reminder;
mod results;
mod settings;
mod solo;
pub(crate) mod title;
mod versus;

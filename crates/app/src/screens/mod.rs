//! The screens, one to a file, and the parts that several share.
//!
//! A screen that is a menu implements [`Page`](crate::page::Page), as `settings` does; any other implements
//! [`Screen`](crate::screen::Screen), as `play` does. Either is opened by a row that returns a
//! [`Transition`](crate::screen::Transition), and needs no change to a front end while its scene is made of
//! the elements that there are.

mod access;
mod controls;
mod form;
pub(crate) mod games;
mod handling;
mod handling_rows;
pub(crate) mod online;
mod option_rows;
pub(crate) mod own_files;
mod panels;
mod pause;
mod pieces;
pub(crate) mod play;
pub(crate) mod practice;
pub(crate) mod reminder;
mod results;
mod scores;
mod seed;
mod settings;
pub(crate) mod solo;
pub(crate) mod title;
mod versus;

//! The app as a front end drives it, on a fake clock.

mod gamepads;
mod keys;
mod menus;
mod online;
mod pacing;
mod playing;
mod practice;
mod rig;
mod scores;
mod viewer;

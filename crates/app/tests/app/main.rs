//! The app as a front end drives it, on a fake clock.

mod access;
mod editor;
mod faulty;
mod folders;
mod gamepads;
mod handling;
mod keeping;
mod keys;
mod lessons;
mod library;
mod links;
mod looks;
mod menus;
mod modes;
mod online;
mod options;
mod pacing;
mod playing;
mod practice;
mod resuming;
mod rig;
mod rivals;
mod rule_files;
mod scores;
mod typing;
mod viewer;

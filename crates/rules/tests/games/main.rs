//! The presets, played through the engine.

mod arcade;
mod arcade_grades;
mod extreme;
mod gravity;
mod lj65;
mod modern;
mod modes;
mod nes;
mod player;
mod properties;
mod random_rules;
mod rig;
mod versus;

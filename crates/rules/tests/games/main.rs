//! The presets, played through the engine.

mod arcade;
mod arcade_grades;
mod capsules;
mod classics;
mod colours;
mod dealing;
mod extreme;
mod goals;
mod gravity;
mod handling;
mod league;
mod lj65;
mod modern;
mod modes;
mod nes;
mod pairs;
mod player;
mod properties;
mod random_rules;
mod rig;
mod triggers;
mod versus;
mod wells;

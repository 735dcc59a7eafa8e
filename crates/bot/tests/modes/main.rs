//! The built-in modes and the example files, played by the bot or by a solution that is searched for.

mod ends;
mod examples;
mod mechanisms;
mod puzzles;
mod run;

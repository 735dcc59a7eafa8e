mod exchange;
mod play;
mod replays;
mod saving;
mod scores;
mod statistics;

mod exchange;
mod links;
mod play;
mod replays;
mod saving;
mod scores;
mod statistics;

mod exchange;
mod limits;
mod links;
mod play;
mod replays;
mod saving;
mod scores;
mod statistics;

//! Part of the `stackwell` program, and not a library: anything here may change in any release.
//!
//! What Stackwell stores and exchanges.

mod archive;
mod backup;
mod daily;
mod examples;
pub mod fm2;
pub mod fumen;
mod link;
mod matches;
pub mod notation;
pub mod opening;
mod origin;
mod position;
mod replay;
mod rule_folder;
mod scores;
mod settings;
mod settings_file;
mod sim;
mod statistics;
mod store;
mod stored_setup;
mod tenths;
pub mod text;
mod versioned;
mod windows_name;

pub use archive::{
    Archive, Journal, MAX_MISTAKES, Mistake, MistakeMoves, Progress, Saved, StoreError, Unfinished,
};
pub use backup::{Backup, MAX_BACKUP_BYTES, Restore, Restored};
pub use daily::{Daily, NotADate};
pub use examples::Examples;
pub use link::{Link, LinkError, Picked, standing_alone};
pub use matches::{Format, KeyColour, Outcome, Series, VersusSettings, YOU, adds_goal, can_be_lost, ordinal};
pub use position::Position;
pub use replay::{
    About, Damage, Divergence, Figures, Forfeit, HandlingChange, HandlingRefused, MAX_HANDLING_CHANGES,
    MAX_REPLAY_BYTES, MAX_TICKS, Marks, Playback, RankedCount, Recorder, Replay, RollEnd, Summary,
    Unreadable, untimed, with_handling,
};
pub use rule_folder::RuleFolder;
pub use scores::{BoardInfo, BoardKey, Class, Leaderboard, Score, table as score_table};
pub use settings::{
    BindingNames, BlockMarks, DisplaySettings, GameSettings, GamepadSettings, HandlingSettings,
    INTERFACE_SIZES, MAX_VOLUME, PanelSettings, SeatSettings, Settings, SoundSettings,
};
pub use settings_file::SettingsFile;
pub use sim::{KnownFiles, simulate};
pub use statistics::{
    Burst, Clears, Coach, Fault, Medal, Sample, Statistics, StatisticsSnapshot, Tradition, secret_grade,
    section_times,
};
pub use store::{Claim, FailedWrite, MemoryStore, Store};
#[cfg(not(target_arch = "wasm32"))]
pub use store::{FolderStore, fill_whole, write_whole};
pub use tenths::{NotFrames, Tenths};

//! The screens that one feature may ask for of another. Only the shell knows what builds each.

use stackwell_engine::Rules;
use stackwell_play::{Plan, Seat};
use stackwell_records::{BoardKey, Daily, Damage, Journal, Link, Recorder, Replay, Restored};

use crate::services::{Choice, Selection, Visit};

#[allow(clippy::large_enum_variant, reason = "a transition boxes the whole route")]
pub(crate) enum Route {
    /// The list of games, from which the solo player goes on to set one up.
    ChooseGame,
    /// The same list, to change this seat's game and go back.
    ChangeGame(Seat),
    /// A game's mode, level and options, with a seed.
    SetUp(Choice, Option<u32>),
    Versus,
    Play(Selection),
    /// A game whose plan is already made.
    Begin(Plan),
    /// The game of this day, or else of today.
    Daily(Option<Daily>),
    /// A game beside a replay, on the same pieces.
    Race(Replay),
    RaceSaved(String),
    /// A game that goes on from where a recording stands, as does each restart.
    TakeOver(Recorder),
    /// A game, practice or painted board that was left unfinished.
    Resume(Recorder, Journal),
    /// The chapters of challenges, and the drills from the player's own mistakes.
    Journey,
    /// The player's stars, bests and lifetime totals.
    Profile,
    Practice,
    Drill(stackwell_records::Position),
    Online,
    Room(Visit),
    Scores,
    /// A leaderboard, opened on the score whose replay has this name.
    Leaderboard(BoardKey, String),
    /// Of a game, beside a label and the name of a replay to compare it with.
    Statistics(Replay, Option<(&'static str, String)>),
    /// The statistics of a saved replay, by its name.
    SavedStatistics(String, Option<(&'static str, String)>),
    Replays,
    Watch(Replay, Option<Damage>),
    WatchSaved(String),
    /// What can be done with a saved replay, and with its score on this leaderboard.
    SavedGame(String, Option<BoardKey>),
    Editor,
    Controls,
    /// The same from a pause, opened at the controls that this family of games and this seat play by.
    ControlsInPlay(String, Seat),
    Settings,
    /// The same from a pause, for the rules that this seat is playing.
    SettingsInPlay(Rules, Seat),
    Handling(Choice, Seat),
    /// The same for rules that are already made, such as those being played.
    HandlingOfRules(Rules, Seat),
    Panels,
    RuleFiles,
    /// Where a link is pasted or a file chosen.
    Open,
    ChooseFiles,
    /// Gives the player these bytes as a file of this name.
    SaveFile(String, Vec<u8>),
    ShareLink(Link),
    /// The link of a saved replay, by its name.
    ShareSaved(String),
    /// Gives the player what the link would hold, as a file.
    ShareFile(Link),
    Backup,
    /// What a restore has added, once the settings have been read again.
    Restored(Restored),
}

impl Route {
    /// The saved replays that the screen reads as it opens, which a browser has to fetch first.
    pub(crate) fn replays(&self) -> impl Iterator<Item = &String> {
        let (own, other) = match self {
            Self::WatchSaved(name)
            | Self::RaceSaved(name)
            | Self::ShareSaved(name)
            | Self::SavedGame(name, _) => (Some(name), &None),
            Self::SavedStatistics(name, other) => (Some(name), other),
            Self::Resume(recorder, _) => (Some(&recorder.about().races).filter(|it| !it.is_empty()), &None),
            Self::Statistics(_, other) => (None, other),
            _ => (None, &None),
        };
        own.into_iter().chain(other.iter().map(|(_, name)| name))
    }
}

/// A name for [`Route::SaveFile`] that is safe on any system.
pub(crate) fn file_name(title: &str, extension: &str) -> String {
    stackwell_records::RuleFolder::file_name(title).replace(".toml", &format!(".{extension}"))
}

pub(crate) fn replay_file_name(replay: &Replay) -> String {
    let time = stackwell_records::text::local_time(replay.about.date).replace(':', "");
    file_name(&format!("{time} {}", replay.label()), Replay::EXTENSION)
}

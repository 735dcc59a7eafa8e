//! The leaderboards' files.

use std::collections::{HashMap, HashSet};

use stackwell_engine::{Ending, spec::Ranking};
use stackwell_rules::RuleFile;

use super::{Archive, StoreError};
use crate::scores::{Lines, StoredInfo};
use crate::versioned::{self, Unread};
use crate::{BoardInfo, BoardKey, Leaderboard, Replay, RuleFolder, Score};

pub(crate) const SCORES: &str = "scores";
/// How many of a leaderboard's best games are played again, if their scores lack their rolls and sections.
const MOST_REPLAYED: usize = 20;

fn board_path(key: BoardKey, extension: &str) -> String {
    format!("{SCORES}/{key}.{extension}")
}

impl Archive {
    /// Every leaderboard, by title, class and level. Those of earlier rules follow the present ones.
    pub fn boards(&self) -> Result<Vec<BoardInfo>, StoreError> {
        let keys = self.stems(SCORES, "jsonl")?.into_iter().filter_map(|stem| BoardKey::parse(&stem));
        let mut boards: Vec<BoardInfo> = keys.map(|key| self.board_info(key)).collect();
        self.mark_earlier_rules(&mut boards);
        boards.sort_by_cached_key(|BoardInfo { title, earlier_rules, key, .. }| {
            (title.to_lowercase(), *earlier_rules, key.rules, key.class, key.level)
        });
        Ok(boards)
    }

    /// One leaderboard, which is empty if no such game has been saved.
    pub fn leaderboard(&self, key: BoardKey) -> Result<Leaderboard, StoreError> {
        self.scores_of(self.board_info(key))
    }

    /// The leaderboard of one of [`Archive::boards`].
    pub fn scores_of(&self, info: BoardInfo) -> Result<Leaderboard, StoreError> {
        let (lines, start_level) = (self.lines(info.key)?, info.key.level);
        let mut board = Leaderboard::new(info, lines);
        if board.info.ranking == Ranking::Grade {
            board.complete(MOST_REPLAYED, |score| {
                let has_passed_section = score.figures.level / 100 > start_level / 100;
                let has_more = has_passed_section || score.figures.ending == Some(Ending::Finished);
                Some(has_more.then(|| self.replay(&score.replay).ok())??.0.played_figures())
            });
        }
        Ok(board)
    }

    /// What the player should know of the parts of a leaderboard that cannot be shown.
    pub fn remarks(&self, board: &Leaderboard) -> Vec<String> {
        let Leaderboard { info: BoardInfo { key, .. }, unreadable, newer, .. } = *board;
        let file = self.store.locate(&board_path(key, "jsonl"));
        let mut remarks = Vec::new();
        if unreadable > 0 {
            remarks.push(format!("{file} has damaged lines, which are left out: {unreadable}."));
        }
        if newer > 0 {
            remarks.push(format!(
                "{file} has scores that need a newer Stackwell. They are left alone: {newer}."
            ));
        }
        if let Some(Err(newer @ Unread::Newer(_))) = self.stored_info(key) {
            remarks.push(format!("{} is left alone: {newer}.", self.store.locate(&board_path(key, "json"))));
        }
        remarks
    }

    /// The score on this leaderboard of the replay with this name.
    pub fn score(&self, key: BoardKey, replay: &str) -> Option<Score> {
        self.lines(key).ok()?.scores.into_iter().find(|score| score.replay == replay)
    }

    /// Takes a score off its leaderboard, and leaves its replay. A leaderboard goes with its last score.
    pub fn remove_score(&self, key: BoardKey, score: &Score) -> Result<(), StoreError> {
        let lines = self.lines(key)?;
        if lines.unread.is_empty() && lines.scores.iter().all(|other| other.replay == score.replay) {
            self.remove(&board_path(key, "jsonl"))?;
            let is_ours = matches!(self.stored_info(key), Some(Ok(_)));
            return if is_ours { self.remove(&board_path(key, "json")) } else { Ok(()) };
        }
        self.append(key, &score.deletion().to_line())
    }

    /// Writes the description of the leaderboard that `replay` belongs on, unless a newer Stackwell has.
    pub(super) fn describe_board(&self, replay: &Replay) -> Result<BoardKey, StoreError> {
        let info = BoardInfo::of(replay);
        let (path, stored) = (board_path(info.key, "json"), StoredInfo::of(&info));
        if !matches!(self.stored_info(info.key), Some(Err(Unread::Newer(_))))
            && self.read_to_replace(&path)?.as_ref() != Some(&stored)
        {
            self.write(&path, &serde_json::to_vec(&stored).unwrap_or_default())?;
        }
        Ok(info.key)
    }

    /// Adds the lines of another copy of a leaderboard that this one lacks, and returns how many.
    pub(crate) fn merge_scores(&self, key: BoardKey, file: &[u8]) -> Result<usize, StoreError> {
        let (own, mut other) = (self.lines(key)?, Lines::read(file));
        let replays: HashSet<_> = own.scores.iter().map(|score| &score.replay).collect();
        let unread: HashSet<_> = own.unread.iter().collect();
        other.scores.retain(|score| !replays.contains(&score.replay));
        other.unread.retain(|line| !unread.contains(line));
        let added = other.scores.len() + other.unread.len();
        if added > 0 {
            self.append(key, &other.to_bytes())?;
        }
        Ok(added)
    }

    pub(super) fn append(&self, key: BoardKey, lines: &[u8]) -> Result<(), StoreError> {
        let path = board_path(key, "jsonl");
        self.store.append(&path, lines).map_err(|error| self.error("save", &path, error))
    }

    fn lines(&self, key: BoardKey) -> Result<Lines, StoreError> {
        Ok(Lines::read(&self.read(&board_path(key, "jsonl"))?.unwrap_or_default()))
    }

    fn stored_info(&self, key: BoardKey) -> Option<Result<StoredInfo, Unread>> {
        Some(versioned::read(&self.read(&board_path(key, "json")).ok()??))
    }

    /// What a leaderboard is of. If its description cannot be read, one of its latest replays says.
    pub fn board_info(&self, key: BoardKey) -> BoardInfo {
        let from_replays = || {
            let scores = self.lines(key).ok()?.scores;
            let (replay, _) =
                scores.iter().rev().take(8).find_map(|score| self.replay(&score.replay).ok())?;
            Some(BoardInfo { key, ..BoardInfo::of(&replay) })
        };
        let stored = self.stored_info(key).and_then(Result::ok).map(|stored| stored.into_info(key));
        stored.or_else(from_replays).unwrap_or_else(|| BoardInfo::unknown(key))
    }

    /// Marks each board whose preset, or file in the rules folder, no longer makes its rules.
    fn mark_earlier_rules(&self, boards: &mut [BoardInfo]) {
        let folder = RuleFolder::new(self.store.clone());
        let (mut files, mut digests) = (HashMap::new(), HashMap::new());
        // Stored choices do not hold a mode file of the player's own, so its rules cannot be made again.
        for board in boards.iter_mut().filter(|board| !board.choices.has_own_mode()) {
            let load = || RuleFile::preset(&board.preset).ok().or_else(|| folder.load(&board.preset));
            let Some(file) = files.entry(board.preset.clone()).or_insert_with(load) else { continue };
            let present = digests.entry((board.preset.clone(), board.choices.clone())).or_insert_with(|| {
                let rules = file.resolve(&board.choices).ok();
                let seeded = rules.as_ref().and_then(crate::untimed);
                rules.into_iter().chain(seeded).map(|rules| rules.digest()).collect::<Vec<_>>()
            });
            board.earlier_rules = !present.contains(&board.key.rules);
        }
    }
}

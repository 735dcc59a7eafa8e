//! How far the player has come in the journey. Every release reads version 1 of both files.
//!
//! Stars, levels and solved drills are only ever added to, so two copies of the file can always be merged. `lessons.json`
//! is what releases before the journey stored. It is read, and written only by a merge.
//!
//! # The journey
//!
//! `journey.json` has its `version` and the keys below. A restored backup, a second running copy and a
//! browser's other tabs all merge with what is there, and the higher number of stars stays. A damaged file is
//! renamed to `journey.json.damaged` when you next pass a challenge or restore a backup, and you are told
//! what is wrong with it.
//!
//! `lessons.json` has its `version`, and the lessons that were `passed` before there was a journey. Each
//! counts as one star of the challenge with its name. Each file in `mistakes/` is a drill that waits. It is a
//! saved position, with the move that was `played` and the `good` ones.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Archive, StoreError};
use crate::versioned::{self, VERSION};

pub(crate) const JOURNEY: &str = "journey.json";
pub(crate) const LESSONS: &str = "lessons.json";

/// What the player has done in the journey.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// The most stars that one try has earned, by the id of each challenge that has been passed.
    pub stars: BTreeMap<String, u8>,
    /// The id of the challenge after the one that was last passed or skipped.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub next: String,
    /// The ids of the drills that have been solved.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub solved: BTreeSet<String>,
    /// The ids of the drills that the player has given up.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub dismissed: BTreeSet<String>,
    /// The highest level of the endless puzzles that has been reached, by the id of each game.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub puzzles: BTreeMap<String, u32>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    #[serde(flatten)]
    progress: Progress,
}

#[derive(Serialize, Deserialize)]
struct Lessons {
    version: u32,
    passed: Vec<String>,
}

impl Progress {
    /// The stars of the challenge with this id.
    pub fn stars_of(&self, id: &str) -> u8 {
        self.stars.get(id).copied().unwrap_or(0)
    }

    /// Keeps these stars for a challenge, unless it has more.
    pub fn earn(&mut self, id: &str, stars: u8) {
        self.stars.insert(id.to_owned(), stars.max(self.stars_of(id)));
    }

    /// Keeps this level of a game's puzzles, unless a higher one has been reached.
    pub fn reach(&mut self, game: &str, level: u32) {
        let kept = self.puzzles.entry(game.to_owned()).or_default();
        *kept = level.max(*kept);
    }

    /// Whether the mistake with this id is no longer to be drilled.
    pub fn is_done_with(&self, mistake: &str) -> bool {
        self.solved.contains(mistake) || self.dismissed.contains(mistake)
    }

    fn merge(&mut self, other: Self) {
        other.stars.iter().for_each(|(id, &stars)| self.earn(id, stars));
        other.puzzles.iter().for_each(|(game, &level)| self.reach(game, level));
        self.solved.extend(other.solved);
        self.dismissed.extend(other.dismissed);
        if self.next.is_empty() {
            self.next = other.next;
        }
    }
}

impl Archive {
    /// The player's progress, in which a lesson that was passed has a star, and why any of it cannot be read.
    pub fn progress(&self) -> (Progress, Vec<StoreError>) {
        let (mut progress, mut errors) = (Progress::default(), Vec::new());
        match self.store.exists(JOURNEY).then(|| self.parse(JOURNEY, versioned::read::<Stored>)) {
            Some(Ok(stored)) => progress = stored.progress,
            unread => errors.extend(unread.and_then(Result::err)),
        }
        match self.store.exists(LESSONS).then(|| self.parse(LESSONS, versioned::read::<Lessons>)) {
            Some(Ok(lessons)) => lessons.passed.iter().for_each(|id| progress.earn(id, 1)),
            unread => errors.extend(unread.and_then(Result::err)),
        }
        (progress, errors)
    }

    /// Changes what the file holds now, since another copy of the program may have written it. Returns whether
    /// that made a difference.
    pub fn change_progress(&self, change: impl FnOnce(&mut Progress)) -> Result<bool, StoreError> {
        let old = self.read_to_replace(JOURNEY)?.map_or(Progress::default(), |it: Stored| it.progress);
        let mut progress = old.clone();
        change(&mut progress);
        if progress == old {
            return Ok(false);
        }
        let file = serde_json::to_vec(&Stored { version: VERSION, progress }).unwrap_or_default();
        self.write(JOURNEY, &file).map(|()| true)
    }

    /// Adds what another copy of either file holds. `None` if it is neither, or cannot be read. If the file here is
    /// damaged, it is set aside, and `remarks` are told why.
    pub(crate) fn merge_progress(
        &self,
        path: &str,
        file: &[u8],
        remarks: &mut Vec<String>,
    ) -> Option<Result<bool, StoreError>> {
        let damage = || self.progress().1.into_iter().find(|error| error.0.contains(path));
        let damage = [JOURNEY, LESSONS].contains(&path).then(damage)?;
        let merged = match path {
            JOURNEY => {
                let other = versioned::read::<Stored>(file).ok()?.progress;
                self.change_progress(|own| own.merge(other))
            }
            _ => self.merge_lessons(versioned::read::<Lessons>(file).ok()?.passed),
        };
        let set_aside = damage.filter(|_| merged.is_ok());
        remarks.extend(set_aside.map(|why| format!("{why}, so it was renamed with .damaged at the end")));
        Some(merged)
    }

    fn merge_lessons(&self, mut new: Vec<String>) -> Result<bool, StoreError> {
        let mut passed = self.read_to_replace(LESSONS)?.map_or(Vec::new(), |old: Lessons| old.passed);
        let known: BTreeSet<_> = passed.iter().collect();
        new.retain(|id| !known.contains(id));
        if new.is_empty() {
            return Ok(false);
        }
        passed.extend(new);
        let file = serde_json::to_vec(&Lessons { version: VERSION, passed }).unwrap_or_default();
        self.write(LESSONS, &file).map(|()| true)
    }
}

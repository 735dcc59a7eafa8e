//! Merging files from elsewhere into a store. Nothing that is there already is replaced or deleted.

use std::collections::BTreeMap;
use std::fmt;

use super::settings;
use crate::archive::{POSITIONS, REPLAYS, SCORES, UNFINISHED};
use crate::rule_folder::{extends, finds, with_key};
use crate::{Archive, BoardKey, Position, RuleFolder, StoreError, settings_file};

/// What a restore has added.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Restored {
    pub replays: usize,
    pub scores: usize,
    pub positions: usize,
    pub rule_files: usize,
    pub modes: usize,
    pub unfinished: usize,
    /// Settings, stars and the like.
    pub other_files: usize,
    /// Why each file that could not be taken from the backup was left out.
    pub faults: Vec<String>,
    /// What was wrong with each file here that had to make way.
    pub set_aside: Vec<String>,
}

impl fmt::Display for Restored {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts = [
            (self.replays, "replay"),
            (self.scores, "score"),
            (self.positions, "position"),
            (self.rule_files, "rule file"),
            (self.modes, "mode"),
            (self.unfinished, "unfinished game"),
            (self.other_files, "other file"),
        ];
        let worded = |(count, noun)| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        let added: Vec<_> = counts.into_iter().filter(|&(count, _)| count > 0).map(worded).collect();
        match added.is_empty() {
            true if self.faults.is_empty() => f.write_str("Everything in the backup is here already."),
            true => f.write_str("Nothing was added."),
            false => write!(f, "Added {}.", added.join(", ")),
        }?;
        self.set_aside.iter().try_for_each(|why| write!(f, " Stackwell {why}."))
    }
}

pub(super) struct Merge {
    archive: Archive,
    /// For each rule file that has been merged, its name here.
    rule_files: BTreeMap<String, String>,
    pub restored: Restored,
}

impl Archive {
    /// Merges one file of another store into this one, as restoring a backup does.
    pub fn merge_file(&self, path: &str, file: &[u8]) -> Result<(), StoreError> {
        Merge::new(self).file(path, file.to_vec())
    }
}

/// The names that the parent of the rule file `name` may have.
pub(super) fn parents(name: &str, file: &[u8]) -> Vec<String> {
    let (folder, written) = (&name[..name.rfind('/').map_or(0, |at| at + 1)], extends(file));
    let written = written.as_deref().unwrap_or_default().trim_start_matches("./");
    let candidates = [written.to_owned(), format!("{written}.toml")].into_iter();
    candidates.filter(|it| finds(written, it)).map(|it| format!("{folder}{it}")).collect()
}

impl Merge {
    pub fn new(archive: &Archive) -> Self {
        Self { archive: archive.clone(), rule_files: BTreeMap::new(), restored: Restored::default() }
    }

    /// Merges one file. A rule file must come after its parent, and the settings after the rule files that they
    /// name.
    pub fn file(&mut self, path: &str, file: Vec<u8>) -> Result<(), StoreError> {
        let (archive, (folder, name)) = (self.archive.clone(), path.split_once('/').unwrap_or(("", path)));
        if folder == SCORES
            && let Some(key) = name.strip_suffix(".jsonl").and_then(BoardKey::parse)
        {
            self.restored.scores += archive.merge_scores(key, &file)?;
        } else if folder == POSITIONS
            && let Ok(position) = Position::read(&file)
        {
            self.restored.positions += usize::from(archive.merge_position(&position)?.1);
        } else if folder == RuleFolder::PATH {
            self.rule_file(name, file)?;
        } else if folder == RuleFolder::MODES {
            self.restored.modes +=
                usize::from(RuleFolder::of_modes(archive.store.clone()).add(name, &file)?.1);
        } else if folder == RuleFolder::THEMES && name.to_lowercase().ends_with(".toml") {
            self.count_other(Ok::<_, String>(
                RuleFolder::of_themes(archive.store.clone()).add(name, &file)?.1,
            ));
        } else if folder == RuleFolder::THEMES && archive.read(path)?.is_some_and(|here| here != file) {
            // Themes name their pictures and songs, so one of those cannot take another name.
            self.restored.faults.push(format!("{path} was left out: a different file here has that name"));
        } else if let Some(merged) = archive.merge_progress(path, &file, &mut self.restored.set_aside) {
            self.count_other(merged);
        } else if path == settings_file::PATH {
            self.count_other(settings::merge(&file, &archive, &self.rule_files));
        } else if !archive.store.exists(path) {
            archive.write(path, &file)?;
            match folder {
                REPLAYS => self.restored.replays += 1,
                UNFINISHED => self.restored.unfinished += 1,
                SCORES => {}
                _ => self.restored.other_files += 1,
            }
        }
        Ok(())
    }

    /// Counts a merge of settings or stars. If those here cannot be changed, the restore still goes on.
    fn count_other(&mut self, changed: Result<bool, impl ToString>) {
        match changed {
            Ok(changed) => self.restored.other_files += usize::from(changed),
            Err(why) => self.restored.faults.push(why.to_string()),
        }
    }

    /// A file whose name is taken gets another, which its children must then extend.
    fn rule_file(&mut self, name: &str, mut file: Vec<u8>) -> Result<(), StoreError> {
        for parent in parents(name, &file) {
            if let Some(here) = self.rule_files.get(&parent).filter(|here| **here != parent) {
                file = with_key(&file, "extends", &here[name.rfind('/').map_or(0, |at| at + 1)..])
                    .unwrap_or(file);
            }
        }
        let (here, is_new) = RuleFolder::new(self.archive.store.clone()).add(name, &file)?;
        self.restored.rule_files += usize::from(is_new);
        self.rule_files.insert(name.to_owned(), here);
        Ok(())
    }
}

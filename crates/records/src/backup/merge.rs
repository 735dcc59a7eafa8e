//! Merging files from elsewhere into a store. Nothing that is there already is replaced or deleted.

use std::collections::{BTreeMap, HashSet};
use std::fmt;

use super::settings;
use crate::archive::{JOURNEY, LESSONS, POSITIONS, REPLAYS, SCORES, UNFINISHED};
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
    rule_files: Arrivals,
    modes: Arrivals,
    themes: Arrivals,
    pub restored: Restored,
}

impl Archive {
    /// Merges one file of another store into this one, as restoring a backup does.
    pub fn merge_file(&self, path: &str, file: &[u8]) -> Result<(), StoreError> {
        Merge::new(self).file(path, file.to_vec())
    }
}

/// A path as far as its last `/`.
fn folder_of(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |at| at + 1)]
}

/// The names that the parent of the rule file or theme `name` may have.
pub(super) fn parents(name: &str, file: &[u8]) -> Vec<String> {
    let (folder, written) = (folder_of(name), extends(file));
    let written = written.as_deref().unwrap_or_default().trim_start_matches("./");
    let candidates = [written.to_owned(), format!("{written}.toml")].into_iter();
    candidates.filter(|it| finds(written, it)).map(|it| format!("{folder}{it}")).collect()
}

impl Merge {
    pub fn new(archive: &Archive) -> Self {
        let [rule_files, modes, themes] = [RuleFolder::new, RuleFolder::of_modes, RuleFolder::of_themes]
            .map(|folder| Arrivals::new(folder(archive.store.clone())));
        Self { archive: archive.clone(), rule_files, modes, themes, restored: Restored::default() }
    }

    /// Merges one file. A rule file or a theme must come after its parent, and the settings after the files that they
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
            self.restored.rule_files += usize::from(self.rule_files.add(name, file)?);
        } else if folder == RuleFolder::MODES {
            self.restored.modes += usize::from(self.modes.add(name, file)?);
        } else if folder == RuleFolder::THEMES && name.to_lowercase().ends_with(".toml") {
            self.restored.other_files += usize::from(self.themes.add(name, file)?);
        } else if folder == RuleFolder::THEMES && archive.read(path)?.is_some_and(|here| here != file) {
            // Themes name their pictures and songs, so one of those cannot take another name.
            self.restored.faults.push(format!("{path} was left out: a different file here has that name"));
        } else if let Some(merged) = archive.merge_progress(path, &file, &mut self.restored.set_aside) {
            self.count_other(merged);
        } else if path == settings_file::PATH {
            let (rule_files, modes, themes) = (&self.rule_files.names, &self.modes.names, &self.themes.names);
            self.count_other(settings::merge(
                &file,
                &archive,
                &settings::Names { rule_files, modes, themes },
            ));
        } else if !archive.store.exists(path) {
            archive.write(path, &file)?;
            match folder {
                REPLAYS => self.restored.replays += 1,
                UNFINISHED => self.restored.unfinished += 1,
                SCORES => {}
                _ => self.restored.other_files += 1,
            }
        } else if (folder == POSITIONS || [JOURNEY, LESSONS].contains(&path))
            && archive.read(path).is_ok_and(|here| here != Some(file))
        {
            self.restored
                .faults
                .push(format!("{path} was left out: it is damaged, or needs a newer Stackwell"));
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
}

/// The rule files, modes or themes that are being merged.
struct Arrivals {
    folder: RuleFolder,
    /// The names that are in use, once the folder has been listed.
    taken: Option<HashSet<String>>,
    /// For each file that has been merged, its name here.
    names: BTreeMap<String, String>,
}

impl Arrivals {
    fn new(folder: RuleFolder) -> Self {
        Self { folder, taken: None, names: BTreeMap::new() }
    }

    /// Adds a file, and returns whether it is new. One whose name is taken gets another, which its children must
    /// then extend.
    fn add(&mut self, name: &str, mut file: Vec<u8>) -> Result<bool, StoreError> {
        for parent in parents(name, &file) {
            if let Some(here) = self.names.get(&parent).filter(|here| **here != parent) {
                file = with_key(&file, "extends", &here[folder_of(name).len()..]).unwrap_or(file);
            }
        }
        let taken = self.taken.get_or_insert_with(|| self.folder.taken());
        let (here, is_new) = self.folder.add_among(taken, name, &file)?;
        self.names.insert(name.to_owned(), here);
        Ok(is_new)
    }
}

//! The saved practice positions.

use super::{Archive, StoreError};
use crate::{Position, text};

pub(crate) const POSITIONS: &str = "positions";

/// A position's path: readable where its name allows, and distinct for any two names on any file system.
fn position_path(name: &str) -> String {
    let plain: String = name.chars().filter(char::is_ascii_alphanumeric).take(24).collect();
    format!("{POSITIONS}/{}-{:08x}.json", plain.to_lowercase(), crc32fast::hash(name.as_bytes()))
}

/// `Position 2` after `Position 1`, and `Opener 2` after `Opener`.
fn next_name(name: &str) -> String {
    let numbered = name.rsplit_once(' ').and_then(|(stem, end)| Some((stem, end.parse::<u16>().ok()?)));
    let (stem, number) = numbered.unwrap_or((name, 1));
    let end = format!(" {}", u32::from(number) + 1);
    text::tidy_name(&(stem.chars().take(text::MAX_NAME - end.len()).collect::<String>() + &end))
}

impl Archive {
    /// Saves a position, in place of any with the same name.
    pub fn save_position(&self, position: &Position) -> Result<(), StoreError> {
        let path = position_path(&position.name);
        let is_unplayable = self.read_to_replace::<serde::de::IgnoredAny>(&path)?.is_some()
            && self.parse(&path, Position::read).is_err();
        if is_unplayable {
            self.store.set_aside(&path).map_err(|error| self.error("save", &path, error))?;
        }
        self.write(&path, &position.to_bytes())
    }

    /// Saves a position beside the others, and returns its name. If a different one has its own, as when
    /// another copy of the program was quicker, it takes the next number.
    pub fn add_position(&self, position: &Position) -> Result<String, StoreError> {
        self.merge_position(position).map(|(name, _)| name)
    }

    /// As [`Archive::add_position`], and whether it was new.
    pub(crate) fn merge_position(&self, position: &Position) -> Result<(String, bool), StoreError> {
        let mut position = position.clone();
        loop {
            let (path, file) = (position_path(&position.name), position.to_bytes());
            if !self.store.exists(&path) {
                return self.write(&path, &file).map(|()| (position.name, true));
            }
            if self.parse(&path, Position::read).is_ok_and(|old| old.to_bytes() == file) {
                return Ok((position.name, false));
            }
            position.name = next_name(&position.name);
        }
    }

    /// Every readable position by name, and what is wrong with the others.
    pub fn positions(&self) -> (Vec<Position>, Vec<StoreError>) {
        let (mut positions, mut errors) = (Vec::new(), Vec::new());
        for (_, position) in self.position_files().map_err(|error| errors.push(error)).unwrap_or_default() {
            match position {
                Ok(position) => positions.push(position),
                Err(error) => errors.push(error),
            }
        }
        positions.sort_by_cached_key(|position| position.name.to_lowercase());
        (positions, errors)
    }

    /// Deletes a position, whatever its file is called: the player may have copied it into the folder.
    pub fn remove_position(&self, position: &Position) -> Result<(), StoreError> {
        let is_it = |other: &Position| other.name == position.name && other.to_bytes() == position.to_bytes();
        let found = self.position_files()?.into_iter().find(|(_, other)| other.as_ref().is_ok_and(is_it));
        found.map_or(Ok(()), |(path, _)| self.remove(&path))
    }

    /// Renames a position, and returns the name that it now has, as [`Archive::add_position`] does.
    pub fn rename_position(&self, position: &Position, name: &str) -> Result<String, StoreError> {
        let mut renamed = position.clone();
        renamed.name = text::tidy_name(name);
        let name = self.add_position(&renamed)?;
        if name != position.name {
            self.remove_position(position)?;
        }
        Ok(name)
    }

    fn position_files(&self) -> Result<Vec<PositionFile>, StoreError> {
        let paths = self.stems(POSITIONS, "json")?.into_iter().map(|stem| format!("{POSITIONS}/{stem}.json"));
        Ok(paths.map(|path| (path.clone(), self.parse(&path, Position::read))).collect())
    }
}

/// A path, and what is there.
type PositionFile = (String, Result<Position, StoreError>);

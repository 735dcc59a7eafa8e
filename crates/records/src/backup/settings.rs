//! The settings in a backup, where a game from the rules folder is `rules/NAME` and not a path of one machine.

use std::collections::BTreeMap;
use std::path::Path;

use toml::{Table, Value};
use toml_edit::{DocumentMut, Item};

use crate::rule_folder::stem;
use crate::settings_file::{PATH, table_of};
use crate::{Archive, Examples, RuleFolder, Settings, SettingsFile, Store, text};

/// The file with its comments, and without the games that are outside the rules folder.
pub(super) fn portable(file: &[u8], store: &dyn Store) -> Option<Vec<u8>> {
    let folder = store.locate(RuleFolder::PATH);
    let portable = |id: &str| match Path::new(id).strip_prefix(&folder) {
        Ok(name) => Some(format!("{}/{}", RuleFolder::PATH, name.to_str()?)),
        Err(_) => (!id.contains(['/', '\\']) || Examples::has(id)).then(|| id.to_owned()),
    };
    rename_games(file, portable).map(String::into_bytes)
}

/// The name here of each file in the backup that settings can name.
pub(super) struct Names<'a> {
    pub rule_files: &'a BTreeMap<String, String>,
    pub modes: &'a BTreeMap<String, String>,
    pub themes: &'a BTreeMap<String, String>,
}

impl Names<'_> {
    /// Has the settings choose the backup's own theme and modes, where those have had to take other names.
    fn follow(&self, settings: &mut Settings) {
        let id = |file: &str| stem(file).to_lowercase();
        if let Some(theme) = &mut settings.display.theme
            && let Some((_, here)) =
                self.themes.iter().find(|(old, here)| old != here && id(old) == id(theme))
        {
            *theme = id(here);
        }
        let games = settings.seats.values_mut().flat_map(|seat| seat.games.values_mut());
        let chosen = games.map(|game| (&mut game.mode, &mut game.parameters));
        for (mode, parameters) in chosen.chain([(&mut settings.versus.mode, &mut settings.versus.parameters)])
        {
            let Some(mode) = mode else { continue };
            if let Some(here) = self.modes.get(mode) {
                let values = parameters.remove(&mode.to_lowercase());
                parameters.extend(values.map(|values| (here.to_lowercase(), values)));
                mode.clone_from(here);
            }
        }
    }
}

/// Takes each setting of `file` that the player has not changed here, and returns whether there was any.
pub(super) fn merge(file: &[u8], archive: &Archive, names: &Names) -> Result<bool, String> {
    let store = &*archive.store;
    let local = |id: &str| match id.split_once('/') {
        Some((RuleFolder::PATH, name)) => {
            Some(store.locate(&format!("{}/{}", RuleFolder::PATH, names.rule_files.get(name)?)))
        }
        _ => Some(id.to_owned()),
    };
    let file = rename_games(file, local).map_or_else(|| file.to_vec(), String::into_bytes);
    let scratch = crate::MemoryStore::default();
    scratch.write(PATH, &file).map_err(|error| error.to_string())?;
    let (mut their_file, mut theirs, _) = SettingsFile::open(&scratch);
    names.follow(&mut theirs);
    // Opening a damaged file has made comments of its faulty lines.
    let mended = scratch.read(PATH).map_err(|error| error.to_string())?.unwrap_or_default();
    let damage = (mended != file).then(|| format!("{PATH} has faulty lines, which were left out"));
    if !store.exists(PATH) {
        archive.write(PATH, &mended).map_err(|error| error.to_string())?;
        return their_file.save(store, &theirs).or(damage).map_or(Ok(true), Err);
    }
    let (mut own_file, own, _) = SettingsFile::open(store);
    let mut merged = table_of(&own);
    fill(&mut merged, table_of(&theirs), &table_of(&Settings::default()));
    let merged: Settings = merged.try_into().map_err(|error| error.to_string())?;
    own_file.save(store, &merged).or(damage).map_or(Ok(merged != own), Err)
}

fn fill(own: &mut Table, theirs: Table, defaults: &Table) {
    for (key, value) in theirs {
        match (own.get_mut(&key), value, defaults.get(&key)) {
            (Some(Value::Table(own)), Value::Table(theirs), default) => {
                fill(own, theirs, default.and_then(Value::as_table).unwrap_or(&Table::new()));
            }
            (Some(own), _, default) if Some(&*own) != default => {}
            (_, value, _) => drop(own.insert(key, value)),
        }
    }
}

/// Puts each game that a seat names through `rename`, and drops those for which it has no name.
fn rename_games(file: &[u8], rename: impl Fn(&str) -> Option<String>) -> Option<String> {
    let mut document: DocumentMut = text::decoded(file).parse().ok()?;
    let seats = document.get_mut("seats").and_then(Item::as_table_like_mut).into_iter();
    for (_, seat) in seats.flat_map(|seats| seats.iter_mut()) {
        let Some(seat) = seat.as_table_like_mut() else { continue };
        match seat.get("game").and_then(Item::as_str).map(|id| (rename(id), id)) {
            Some((None, _)) => drop(seat.remove("game")),
            Some((Some(new), old)) if new != old => drop(seat.insert("game", toml_edit::value(new))),
            _ => {}
        }
        let Some(games) = seat.get_mut("games").and_then(Item::as_table_like_mut) else { continue };
        let ids: Vec<_> = games.iter().map(|(id, _)| (id.to_owned(), rename(id))).collect();
        for (old, new) in ids.into_iter().filter(|(old, new)| new.as_ref() != Some(old)) {
            if let Some((game, new)) = games.remove(&old).zip(new) {
                games.insert(&new, game);
            }
        }
    }
    Some(document.to_string())
}

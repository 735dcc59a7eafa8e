//! Keeping both of two tabs' versions of a file.

use std::{collections::HashSet, io, rc::Rc};

use stackwell_records::{Archive, MemoryStore, SettingsFile, Store};

use crate::mirror::{SETTINGS, is_leaderboard};

/// Adds what `file` holds to the store's own file at `path`. Of settings, that is those that differ from `before`.
///
/// A restore keeps the store's own settings and names on scores. These are the player's latest, so they win.
pub(super) fn merge(store: &Rc<dyn Store>, path: &str, before: &[u8], file: &[u8]) -> io::Result<()> {
    let own = store.read(path)?.unwrap_or_default();
    if own == file {
        return Ok(());
    }
    if path == SETTINGS {
        let open = |bytes| {
            let alone = MemoryStore::default();
            alone.write(SETTINGS, bytes).map(|()| SettingsFile::open(&alone))
        };
        open(before)?.0.save(&**store, &open(file)?.1);
        Ok(())
    } else if is_leaderboard(path) {
        let known: HashSet<_> = lines(&own).collect();
        let fresh = lines(file).filter(|line| !known.contains(line));
        let added: Vec<_> = fresh.flat_map(|line| [b"\n", line, b"\n"].concat()).collect();
        if added.is_empty() { Ok(()) } else { store.append(path, &added) }
    } else {
        Archive::new(store.clone()).merge_file(path, file).map_err(io::Error::other)
    }
}

fn lines(file: &[u8]) -> impl Iterator<Item = &[u8]> {
    file.split(|&byte| byte == b'\n').filter(|line| !line.is_empty())
}

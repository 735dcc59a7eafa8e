//! Opening a theme, a picture or a song, each of which is copied into the player's themes folder.

use stackwell_theme::{is_media, is_theme};

use crate::ui::Context;

/// Whether this file, opened alone, is for the themes folder. A `.txt` may be rules, so is a song only beside a theme.
pub(crate) fn is_for_themes(name: &str, read: impl FnOnce() -> Option<Vec<u8>>) -> bool {
    match name.rsplit_once('.').map(|(_, end)| end.to_lowercase()).as_deref() {
        Some("toml") => read().is_some_and(|file| is_theme(&file)),
        Some("txt") => false,
        _ => is_media(name),
    }
}

/// Keeps files that came together, and chooses the theme that they make. The error is for the player.
pub(crate) fn keep(files: &[(String, Vec<u8>)], context: &mut Context) -> Result<(), String> {
    let (library, chosen) = (&mut context.themes.library, &mut context.settings.display.theme);
    let id = library.keep(files, &library.wanted(chosen.as_deref(), None))?;
    let name = library.get(&id).map_or_else(|| id.clone(), |theme| theme.name.clone());
    library.relent();
    *chosen = Some(id);
    context.notify(format!("{name} is now your theme. Settings has the others."));
    Ok(())
}

/// As [`keep`], for the file at `path` and those beside it that it names.
#[cfg(not(target_arch = "wasm32"))]
pub(crate) fn keep_from(path: &str, context: &mut Context) -> Result<(), String> {
    let (folder, file) = stackwell_theme::Folder::holding(path.as_ref());
    keep(&folder.gather(&file)?, context)
}

#[cfg(target_arch = "wasm32")]
pub(crate) fn keep_from(path: &str, _: &mut Context) -> Result<(), String> {
    Err(format!("{path}: a browser cannot read a file by its path"))
}

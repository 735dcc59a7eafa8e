//! Taking files into the player's themes folder, and out of it. A browser has no other way to reach it.

use std::rc::Rc;

use stackwell_records::{
    MemoryStore, RuleFolder, Store,
    text::{decoded, printable},
};
use stackwell_scene::Theme;
use toml::Value;

use crate::{
    Folder, Library, MAX_MEDIA_BYTES, MEDIA, built_in,
    file::File,
    folder::MISSING,
    library::MAX_THEMES,
    picture,
    song::check_song,
    source::{Source, id_of, stem},
};

/// Whether a file of this name is a picture or a song.
pub fn is_media(name: &str) -> bool {
    MEDIA.contains(&&*extension(name))
}

fn extension(name: &str) -> String {
    name.rsplit_once('.').unwrap_or_default().1.to_lowercase()
}

fn is_picture(name: &str) -> bool {
    MEDIA[..3].contains(&&*extension(name))
}

/// The files that a theme names, other than those that it extends.
fn media(theme: &Theme) -> impl Iterator<Item = &str> {
    let songs = theme.songs.menus.iter().chain(&theme.songs.play).map(|track| &*track.name);
    theme
        .background
        .picture
        .iter()
        .map(|picture| &*picture.name)
        .chain(songs.filter(|name| name.contains('.')))
}

impl Library {
    /// Copies in theme files, pictures and songs, and returns the name of the theme that they come to. Pictures and
    /// songs that come with no theme make one, which extends `base`. Nothing is replaced. The error is for the player.
    pub fn keep(&mut self, files: &[(String, Vec<u8>)], base: &str) -> Result<String, String> {
        let (media, themes): (Vec<_>, Vec<_>) = files.iter().partition(|(name, _)| is_media(name));
        let made;
        let (name, bytes) = match Self::youngest(&themes)? {
            Some(theme) => theme,
            None => {
                made = self.made_of(&media, base)?;
                &made
            }
        };
        let mut brought: Vec<_> = media.into_iter().chain(themes).filter(|file| file.0 != *name).collect();
        // A trial among copies, so that a theme which cannot be used leaves nothing behind.
        let trial = Rc::new(MemoryStore::default());
        let here = |name: &str| self.folder.read(name, &mut Vec::new()).ok();
        let find = |wanted: &str| match brought.iter().find(|file| file.0 == wanted) {
            _ if wanted == name => Some(bytes.clone()),
            Some(file) => Some(file.1.clone()),
            None => here(wanted),
        };
        for (name, bytes) in gather(name, |name| (name.into(), find(name).ok_or(MISSING.into())))? {
            trial.write(&name, &bytes).map_err(|error| error.to_string())?;
        }
        Folder::whole(trial).load(name).map_err(|mistake| mistake.to_string())?;
        if let Some((name, _)) =
            brought.iter().find(|(name, bytes)| here(name).is_some_and(|it| it != *bytes))
        {
            return Err(printable(&format!(
                "{name}: your themes have a different file of that name. Rename this one."
            )));
        }
        brought.retain(|(name, _)| here(name).is_none());
        let parents = brought.iter().filter(|(name, _)| !is_media(name)).count();
        if self.own.len() + parents + usize::from(here(name).as_ref() != Some(bytes)) > MAX_THEMES {
            return Err(format!("there is no room for it: the limit is {MAX_THEMES} themes, so delete some"));
        }
        for (name, bytes) in brought {
            let saved = self.folder.store.write(&self.folder.path(name), bytes);
            saved.map_err(|error| printable(&format!("{name} cannot be saved: {error}")))?;
        }
        let folder = RuleFolder::of_themes(self.folder.store.clone());
        let (kept, _) = folder.add(name.trim_start_matches('.'), bytes).map_err(|error| error.to_string())?;
        self.refresh(true);
        Ok(id_of(&kept))
    }

    /// Of theme files that came together, the one that no other extends.
    fn youngest<'a>(themes: &[&'a (String, Vec<u8>)]) -> Result<Option<&'a (String, Vec<u8>)>, String> {
        let mut parents = Vec::new();
        for (name, bytes) in themes {
            parents.extend(File::parse(name, bytes).map_err(|mistake| mistake.to_string())?.extends);
        }
        let is_parent = |name: &str| parents.iter().any(|parent| stem(&parent.text) == stem(name));
        Ok(themes.iter().find(|(name, _)| !is_parent(name)).or(themes.first()).copied())
    }

    fn made_of(&self, media: &[&(String, Vec<u8>)], base: &str) -> Result<(String, Vec<u8>), String> {
        for (name, bytes) in media {
            let checked = match is_picture(name) {
                _ if bytes.len() > MAX_MEDIA_BYTES => {
                    Err(format!("the limit is {} MB", MAX_MEDIA_BYTES >> 20))
                }
                true => picture::decode(bytes).map(drop),
                false => check_song(name, bytes),
            };
            checked.map_err(|why| printable(&format!("{name}: {why}")))?;
        }
        let (pictures, songs): (Vec<_>, Vec<_>) =
            media.iter().map(|file| &*file.0).partition(|it| is_picture(it));
        let first = pictures.iter().chain(&songs).next().ok_or("there is no theme among these files")?;
        let name = first.rsplit_once('.').map_or(*first, |(stem, _)| stem);
        let mut text =
            format!("extends = {}\nname = {}\n", Value::from(self.parent(base)), Value::from(name));
        if let Some(&picture) = pictures.first() {
            text += &format!("\n[background]\npicture = {}\ndim = 0.5\n", Value::from(picture));
        }
        // With no songs, and no theme chosen before, games keep their own music.
        if !songs.is_empty() || base == built_in()[0].0 {
            text += &format!("\n[songs]\nplay = {}\n", Value::from(songs));
        }
        // A built-in theme's name would put this one in its place.
        let name = if built_in::text(name).is_some() { format!("my {name}") } else { name.into() };
        Ok((RuleFolder::file_name(&name), text.into_bytes()))
    }

    /// How another file says that it extends this theme.
    fn parent(&self, id: &str) -> String {
        let listed = self.list().into_iter().find(|it| it.id == id && it.mistake.is_none());
        listed.map_or(built_in()[0].0.into(), |it| it.file.unwrap_or(it.id))
    }

    /// The name and bytes of a theme's file, for the player to change.
    pub fn file_of(&self, id: &str) -> Option<(String, Vec<u8>)> {
        match self.list().into_iter().find(|it| it.id == id)?.file {
            Some(file) => Some((file.clone(), self.folder.store.read(&self.folder.path(&file)).ok()??)),
            None => {
                // The copy does not take the original's name or games.
                let lines = built_in::text(id)?.lines().filter(|line| !line.starts_with("suits"));
                let text = lines.map(|line| line.replacen("name = \"", "name = \"My ", 1) + "\n");
                Some((format!("my-{id}.toml"), text.collect::<String>().into_bytes()))
            }
        }
    }

    /// The pictures and songs in the folder that this theme file names, and no other does.
    pub fn media_only_of(&self, file: &str) -> Vec<String> {
        let read = |name: &str| self.folder.read(name, &mut Vec::new());
        let named = |name: &str, bytes: &[u8]| -> Vec<String> {
            let mentions = File::parse(name, bytes).into_iter().flat_map(|file| file.mentions);
            mentions.map(|(_, mention)| mention.text.trim_start_matches("./").to_owned()).collect()
        };
        let here = self.folder.store.list(RuleFolder::THEMES).unwrap_or_default();
        let own = named(file, &read(file).unwrap_or_default());
        let mut media: Vec<_> =
            here.into_iter().filter(|name| is_media(name) && own.contains(name)).collect();
        for other in RuleFolder::of_themes(self.folder.store.clone()).names().iter().filter(|it| *it != file)
        {
            let Ok(bytes) = read(other) else { return Vec::new() };
            // The text is searched too, since a theme that has a mistake today still needs its picture.
            let text = (named(other, &bytes).join("\n") + &decoded(&bytes)).to_lowercase();
            media.retain(|name| !text.contains(&name.to_lowercase()));
        }
        media
    }

    /// Deletes one of the player's theme files, with the [media that only it names](Self::media_only_of).
    pub fn remove(&mut self, file: &str) -> Result<(), String> {
        let (folder, media) = (RuleFolder::of_themes(self.folder.store.clone()), self.media_only_of(file));
        folder.remove(file).map_err(|error| error.to_string())?;
        self.own.retain(|it| it.file != file);
        self.unread.remove(file);
        media.iter().try_for_each(|name| folder.remove(name)).map_err(|error| error.to_string())
    }
}

impl Folder {
    /// A theme file with all that it names in this folder, ready for [`Library::keep`].
    pub fn gather(&self, file: &str) -> Result<Vec<(String, Vec<u8>)>, String> {
        gather(file, |name| (self.store.locate(&self.path(name)), self.read(name, &mut Vec::new())))
    }
}

/// `file`, and those of the files that it names which `find` has. `find` also says what to call each.
fn gather(
    file: &str,
    find: impl Fn(&str) -> (String, Result<Vec<u8>, String>),
) -> Result<Vec<(String, Vec<u8>)>, String> {
    let mut files = Vec::new();
    let mut read = |name: &str| {
        let name = name.trim_start_matches("./");
        let (path, bytes) = find(name);
        files.extend(bytes.clone().map(|bytes| (name.to_owned(), bytes)));
        (path, bytes)
    };
    if is_media(file) {
        let (path, bytes) = read(file);
        bytes.map_err(|why| printable(&format!("{path}: {why}")))?;
    } else {
        let source = Source::read(file, &mut read).map_err(|mistake| mistake.to_string())?;
        media(&source.theme).for_each(|name| _ = read(name));
    }
    Ok(files)
}

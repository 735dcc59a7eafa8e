//! Opening what comes from outside: a link, or a file that is chosen or dropped.

use std::{fs::File, io::Read, path::Path};

use stackwell_play::Seat;
use stackwell_records::{
    Archive, Backup, GameSettings, Link, MAX_BACKUP_BYTES, MAX_REPLAY_BYTES, Picked, Position, Replay,
};
use stackwell_rules::{Files, Mode};
use stackwell_scene::{Row, Value};

use super::{
    backup,
    browse::{Entry, Listing},
    themes,
};
use crate::services::{Catalog, Choice, Network, catalog};
use crate::ui::{Change, Clipboard, Context, Page, Route, Rows, Transfer, Transition};

const EXTENSIONS: [&str; 10] = [
    Replay::EXTENSION,
    Position::EXTENSION,
    "toml",
    Backup::EXTENSION,
    "png",
    "jpg",
    "jpeg",
    "mp3",
    "ogg",
    "wav",
];
/// The most that can be pasted, which is more than any link holds.
const MOST_TYPED: usize = 40_000;

/// Has the browser let the player choose files.
pub(crate) fn upload(context: &mut Context) -> Transition {
    context.front_end.transfer = Some(Transfer::Upload);
    Transition::Stay
}

struct Open {
    opener: Opener,
    typed: String,
    /// The folder that is being browsed. A browser has none.
    listing: Option<Listing>,
}

enum Id {
    Typed,
    Choose,
    Entry(Entry),
}

impl Open {
    fn open_path(&mut self, path: &Path, context: &mut Context) -> Result<Transition, String> {
        if path.is_dir() {
            self.listing = Some(Listing::read(path, &EXTENSIONS)?);
            context.front_end.folder = Some(path.into());
            return Ok(Transition::Stay);
        }
        self.opener.file(&path.to_string_lossy(), None, context)
    }

    fn open_typed(&mut self, context: &mut Context) -> Result<Transition, String> {
        let typed = std::mem::take(&mut self.typed);
        let is_link = typed.contains('#') && typed.contains('=');
        match self.listing.as_ref().map(|listing| listing.resolve(&typed)) {
            _ if typed.is_empty() => {
                context.front_end.clipboard = Some(Clipboard::Paste);
                Ok(Transition::Stay)
            }
            Some(path) if !is_link || path.exists() => {
                self.open_path(&path, context).inspect_err(|_| self.typed = typed)
            }
            _ => self.opener.link(&typed, context).map(Into::into),
        }
    }
}

impl Page for Open {
    type Id = Id;

    fn rows(&self, rows: &mut Rows<Id>, _: &Context) {
        let typed = Value::Text(self.typed.clone());
        match &self.listing {
            Some(listing) => {
                let help = "Paste a friend's link or type a path, and press Enter. Or choose a file below.";
                rows.add(Id::Typed, Row::new("Link or path", typed).help(help));
                listing.add_rows(rows, Id::Entry);
            }
            None => {
                let help = "A replay, a position, a backup, a mode, or a rule file or theme together with the files that it names.";
                rows.action(Id::Choose, "Choose files", help);
                rows.add(Id::Typed, Row::new("Link", typed).help("Paste a friend's link here to open it."));
            }
        }
    }

    fn change(&mut self, id: Id, change: Change, context: &mut Context) -> Result<Transition, String> {
        match (id, change) {
            (Id::Typed, Change::Activate) => return self.open_typed(context),
            (Id::Typed, _) => change.edit(&mut self.typed, MOST_TYPED),
            (Id::Choose, Change::Activate) => return Ok(upload(context)),
            (Id::Entry(Entry::Folder(path) | Entry::File(path)), Change::Activate) => {
                return self.open_path(&path, context);
            }
            _ => {}
        }
        Ok(Transition::Stay)
    }

    fn long_text(&mut self, id: Id) -> Option<(&mut String, usize)> {
        matches!(id, Id::Typed).then_some((&mut self.typed, MOST_TYPED))
    }
}

/// Whether a file of this name is taken for rules, as any is that has no other kind's extension.
pub(crate) fn is_rules(path: &str) -> bool {
    !matches!(&*extension(path), Replay::EXTENSION | Position::EXTENSION | Backup::EXTENSION)
}

fn extension(path: &str) -> String {
    Path::new(path).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Reads no pipe or device, on which the game would hang, and no more than shows that a file is too large.
fn read(path: &str, limit: usize) -> Result<Vec<u8>, String> {
    let (mut bytes, unreadable) = (Vec::new(), |error| format!("it cannot be read: {error}"));
    match std::fs::metadata(path).map_err(unreadable)? {
        found if !found.is_file() => return Err("it is not an ordinary file".into()),
        found if found.len() > limit as u64 => {
            return Err(format!("it is too large: the limit is {} MB", limit >> 20));
        }
        _ => File::open(path).and_then(|mut file| file.read_to_end(&mut bytes)).map_err(unreadable)?,
    };
    Ok(bytes)
}

/// Finds the screen for a file or a link.
pub(crate) struct Opener {
    archive: Archive,
    catalog: Catalog,
    network: Network,
}

impl Opener {
    pub(crate) fn new(archive: &Archive, catalog: &Catalog, network: &Network) -> Self {
        Self { archive: archive.clone(), catalog: catalog.clone(), network: network.clone() }
    }

    /// The screen on which a file is chosen or a link pasted.
    pub(crate) fn screen(self, context: &Context) -> Transition {
        let listing =
            context.front_end.folder.as_deref().map(|folder| Listing::or_empty(folder, &EXTENSIONS));
        Open { opener: self, typed: String::new(), listing }.open("Open")
    }

    /// Without `bytes` the file is read from `path`. The error is for the player.
    pub(crate) fn file(
        &self,
        path: &str,
        bytes: Option<Vec<u8>>,
        context: &mut Context,
    ) -> Result<Transition, String> {
        if self.is_for_themes(path, bytes.as_deref()) {
            match bytes {
                Some(bytes) => themes::keep(&[(catalog::file_name(path).into(), bytes)], context)?,
                None => themes::keep_from(path, context)?,
            }
            return Ok(Transition::Stay);
        }
        if let Some(file) = self.mode_file(path, bytes.as_deref()) {
            return self.mode(path, &file, context);
        }
        if is_rules(path) {
            // A rule file is read again at each change, so it is the catalog that reads it.
            self.catalog.choose(path, bytes, &mut context.settings)?;
            return Ok(Route::ChooseGame.into());
        }
        let extension = extension(path);
        let limit = if extension == Backup::EXTENSION { MAX_BACKUP_BYTES } else { MAX_REPLAY_BYTES };
        let opened = bytes.map_or_else(|| read(path, limit), Ok).and_then(|bytes| match &*extension {
            Backup::EXTENSION => backup::restore(bytes, &self.archive),
            Position::EXTENSION => Ok(Route::Drill(Position::read(&bytes)?).into()),
            _ => {
                let (replay, damage) = Replay::read(&bytes).map_err(|error| error.to_string())?;
                Ok(Route::Watch(replay, damage).into())
            }
        });
        opened.map_err(|cause| format!("{path}: {cause}"))
    }

    /// Whether the file is a theme, a picture or a song.
    pub(crate) fn is_for_themes(&self, path: &str, bytes: Option<&[u8]>) -> bool {
        themes::is_for_themes(path, || {
            bytes.map(<[u8]>::to_vec).or_else(|| self.catalog.shelf.read(path).ok())
        })
    }

    /// The file's bytes, if it is a mode.
    pub(crate) fn mode_file(&self, path: &str, bytes: Option<&[u8]>) -> Option<Vec<u8>> {
        let read = || bytes.map(<[u8]>::to_vec).or_else(|| self.catalog.shelf.read(path).ok());
        is_rules(path).then(read)?.filter(|file| Mode::is_file(path, file))
    }

    /// Keeps a mode, and sets up the last game in it if the two suit each other.
    fn mode(&self, path: &str, file: &[u8], context: &mut Context) -> Result<Transition, String> {
        let mode = Mode::parse(path, file).map_err(|error| catalog::first_problem(&error))?;
        let mode = self.catalog.modes.keep(&mode)?;
        let kept = format!("{} is now among your modes, as {}.", mode.label, mode.name);
        let mut choice = Choice::last(Seat::Solo, &self.catalog, &context.settings);
        choice.set_mode(mode);
        choice.tidy();
        if let Err(why) = choice.rules() {
            context.notify(format!("{kept} But {why}"));
            return Ok(Route::ChooseGame.into());
        }
        context.notify(kept);
        choice.remember(Seat::Solo, &mut context.settings);
        Ok(Route::SetUp(choice, None).into())
    }

    /// The way to what a link holds, or to the room that it leads to. The error is for the player.
    pub(crate) fn link(&self, link: &str, context: &mut Context) -> Result<Route, String> {
        if link.to_ascii_lowercase().contains("#join=") {
            return self.network.guest_visit(link, &context.settings).map(Route::Room);
        }
        let (file, picked) =
            match Link::read(link).map_err(|error| format!("Nothing was opened: {error}."))? {
                Link::Rules(file) => (file, Picked::default()),
                Link::Game(file, picked) => (file, picked),
                Link::Position(position) => return Ok(Route::Drill(*position)),
                Link::Replay(replay) => return Ok(Route::Watch(*replay, None)),
            };
        let game = self.catalog.choose(file.id(), Some(file.text().into()), &mut context.settings)?;
        let mut settings = GameSettings::default();
        let mode = picked.choices.find_mode().ok().flatten();
        settings.options = picked.choices.options;
        settings.level = picked.level;
        let mut choice = Choice::new(game, settings, Seat::Solo, &context.settings);
        if let Some(mode) = mode {
            self.catalog.modes.add_guest(&mode);
            choice.set_mode(mode);
        }
        choice.tidy();
        choice.remember(Seat::Solo, &mut context.settings);
        Ok(Route::SetUp(choice.with_set(picked.set), picked.seed))
    }
}

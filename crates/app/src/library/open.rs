//! Opening what comes from outside: a link, or a file that is chosen or dropped.

use std::{fs::File, io::Read, path::Path};

use stackwell_records::{
    Backup, GameSettings, Link, MAX_BACKUP_BYTES, MAX_REPLAY_BYTES, Picked, Position, Replay,
};
use stackwell_rules::RuleFile;

use super::{
    backup,
    browse::{Entry, Listing},
};
use crate::{
    Transfer, Visit,
    choice::Choice,
    context::Context,
    input::bindings::Seat,
    page::{Change, Page, Rows},
    scene::{Row, Value},
    screen::{Screen, Transition},
    screens::{games, online, own_files, practice, solo},
    viewer::Viewer,
};

const EXTENSIONS: [&str; 4] = [Replay::EXTENSION, Position::EXTENSION, "toml", Backup::EXTENSION];
/// Longer than any link.
const MOST_TYPED: usize = 40_000;
/// The characters at the end of a link that its row shows.
const SHOWN: usize = 24;

/// The screen on which a file is chosen or a link pasted.
pub(crate) fn screen(context: &Context) -> impl Screen + use<> {
    let listing = context.folder.as_deref().map(|folder| Listing::or_empty(folder, &EXTENSIONS));
    Open { typed: String::new(), listing }.screen()
}

/// Lets the player choose a file, in the browser's own way if there is one.
pub(crate) fn choose(context: &mut Context) -> Transition {
    if context.folder.is_some() {
        return Transition::push(screen(context));
    }
    context.transfer = Some(Transfer::Upload);
    Transition::Stay
}

struct Open {
    typed: String,
    /// `None` in a browser.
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
            context.folder = Some(path.into());
            return Ok(Transition::Stay);
        }
        file(&path.to_string_lossy(), None, context)
    }

    fn open_typed(&mut self, context: &mut Context) -> Result<Transition, String> {
        let typed = std::mem::take(&mut self.typed);
        let is_link = typed.contains('#') && typed.contains('=');
        match self.listing.as_ref().map(|listing| listing.resolve(&typed)) {
            _ if typed.is_empty() => {
                context.clipboard = Some(crate::Clipboard::Paste);
                Ok(Transition::Stay)
            }
            Some(path) if !is_link || path.exists() => {
                self.open_path(&path, context).inspect_err(|_| self.typed = typed)
            }
            _ => link(&typed, context),
        }
    }
}

impl Page for Open {
    type Id = Id;

    fn title(&self) -> String {
        "Open".into()
    }

    fn rows(&self, _: &Context) -> Rows<Id> {
        let mut rows = Rows::new();
        let from = self.typed.char_indices().nth_back(SHOWN).map_or(0, |(at, _)| at);
        let typed = Value::Text(self.typed[from..].into());
        match &self.listing {
            Some(listing) => {
                let help = "Paste a friend's link or type a path, and press Enter. Or choose a file below.";
                rows.add(Id::Typed, Row::new("Link or path", typed).help(help));
                listing.add_rows(&mut rows, Id::Entry);
            }
            None => {
                let help =
                    "A replay, a position, a backup, or a rule file together with those that it extends.";
                rows.add(Id::Choose, Row::action("Choose files").help(help));
                rows.add(Id::Typed, Row::new("Link", typed).help("Paste a friend's link, and press Enter."));
            }
        }
        rows
    }

    fn change(&mut self, id: Id, change: Change, context: &mut Context) -> Transition {
        let opened = match (id, change) {
            (Id::Typed, Change::Activate) => self.open_typed(context),
            (Id::Typed, _) => {
                change.edit(&mut self.typed, MOST_TYPED);
                return Transition::Stay;
            }
            (Id::Choose, Change::Activate) => return choose(context),
            (Id::Entry(Entry::Folder(path) | Entry::File(path)), Change::Activate) => {
                self.open_path(&path, context)
            }
            _ => return Transition::Stay,
        };
        context.or_notify(opened)
    }
}

/// Whether a file of this name is taken for rules, as any is that has no other kind's extension.
pub(crate) fn is_rules(path: &str) -> bool {
    !matches!(&*extension(path), Replay::EXTENSION | Position::EXTENSION | Backup::EXTENSION)
}

fn extension(path: &str) -> String {
    Path::new(path).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The screen for a file. Without `bytes` it is read from `path`. The error is for the player.
pub(crate) fn file(path: &str, bytes: Option<Vec<u8>>, context: &mut Context) -> Result<Transition, String> {
    if is_rules(path) {
        // A rule file is read again at each change, so it is the catalog that reads it.
        own_files::choose(path, bytes, context)?;
        context.catalog.refresh();
        return Ok(Transition::push(games::open(Seat::Solo, context)));
    }
    let about = |cause: String| format!("{path}: {cause}");
    let extension = extension(path);
    let limit = if extension == Backup::EXTENSION { MAX_BACKUP_BYTES } else { MAX_REPLAY_BYTES };
    let bytes = bytes.map_or_else(|| read(path, limit), Ok).map_err(about)?;
    match &*extension {
        Backup::EXTENSION => backup::restore(bytes, context).map_err(about),
        Position::EXTENSION => Ok(practice::drill(&Position::read(&bytes).map_err(about)?, context)),
        _ => {
            let (replay, damage) = Replay::read(&bytes).map_err(|error| about(error.to_string()))?;
            Ok(Transition::push(Viewer::new(replay, damage, None, context)))
        }
    }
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

/// The screen for what a link holds, or for the room that it leads to. The error is for the player.
pub(crate) fn link(link: &str, context: &mut Context) -> Result<Transition, String> {
    if link.to_ascii_lowercase().contains("#join=") {
        return room(link, context);
    }
    match Link::read(link).map_err(|error| format!("Nothing was opened: {error}."))? {
        Link::Rules(file) => game(&file, Picked::default(), context),
        Link::Game(file, picked) => game(&file, picked, context),
        Link::Position(position) => Ok(practice::drill(&position, context)),
        Link::Replay(replay) => Ok(Transition::push(Viewer::new(*replay, None, None, context))),
    }
}

/// Enters the room of a code or link, as a player.
pub(crate) fn room(link: &str, context: &mut Context) -> Result<Transition, String> {
    let invitation =
        stackwell_net::Invitation::parse(link, &online::server(context)?).map_err(|it| it.to_string())?;
    let visit = Visit::new(invitation, stackwell_net::Role::Guest);
    Ok(Transition::push(online::RoomScreen::new(visit, None, context)?))
}

fn game(file: &RuleFile, picked: Picked, context: &mut Context) -> Result<Transition, String> {
    own_files::choose(file.id(), Some(file.text().into()), context)?;
    let mut settings = GameSettings::default();
    settings.mode = picked.choices.mode;
    settings.options = picked.choices.options;
    settings.level = picked.level;
    let mut choice = Choice::new(Choice::last(Seat::Solo, context).game, settings, Seat::Solo, context);
    choice.tidy();
    choice.remember(Seat::Solo, context);
    Ok(Transition::push(solo::open(choice, picked.seed)))
}

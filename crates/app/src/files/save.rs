//! Giving the player a file: as a download in a browser, and in a folder of their choice on a desktop.

use std::{
    path::{Path, PathBuf},
    rc::Rc,
};

use stackwell_rules::Files;
use stackwell_scene::{Nav, Scene};

use super::browse::{Entry, Listing};
use crate::services::Shelf;
use crate::ui::{Change, Context, Page, Question, Rows, TextField, Transfer, Transition};

/// The longest text, in characters.
const LONGEST_PATH: usize = 1000;

/// Offers `bytes` as a file that is called `name` unless the player says otherwise.
pub(crate) fn open(name: String, bytes: Vec<u8>, shelf: Rc<Shelf>, context: &mut Context) -> Transition {
    let Some(folder) = &context.front_end.folder else {
        context.notify(format!("{name} goes to the browser's downloads."));
        context.front_end.transfer = Some(Transfer::Download(name, bytes));
        return Transition::Stay;
    };
    let extension = name.rsplit('.').next().unwrap_or_default().to_owned();
    let listing = Listing::or_empty(folder, &[]);
    Save { name: TextField::offering(&name, LONGEST_PATH), extension, bytes: bytes.into(), listing, shelf }
        .open("Save as a file")
}

struct Save {
    name: TextField,
    /// The player's files, through which the new one is written.
    shelf: Rc<Shelf>,
    extension: String,
    bytes: Rc<[u8]>,
    listing: Listing,
}

enum Id {
    Name,
    Save,
    Entry(Entry),
}

impl Save {
    /// The name ends in the extension, so that it can be opened again and replaces only a file of its kind.
    fn path(&self) -> PathBuf {
        let path = self.listing.resolve(&self.name.text);
        let is_ended = path.extension().is_some_and(|own| own.eq_ignore_ascii_case(&self.extension));
        if is_ended { path } else { path.with_added_extension(&self.extension) }
    }

    fn save(&self, context: &mut Context) -> Result<Transition, String> {
        let (path, bytes, shelf) = (self.path(), self.bytes.clone(), self.shelf.clone());
        if self.name.text.trim().is_empty() {
            return Err("Give it a name first.".into());
        }
        if !path.exists() {
            return write(&path, &bytes, &shelf, context);
        }
        Ok(Question::new("Replace the file?", &[&format!("There is a file {} already.", path.display())])
            .refusal("Choose another name")
            .answer("Replace it", move |context| write(&path, &bytes, &shelf, context))
            .open())
    }
}

fn write(path: &Path, bytes: &[u8], shelf: &Shelf, context: &mut Context) -> Result<Transition, String> {
    let shown = path.to_string_lossy();
    shelf.write(&shown, bytes).map_err(|error| format!("{shown} was not saved: {error}"))?;
    context.front_end.folder = path.parent().map(Into::into);
    context.notify(format!("Saved as {shown}"));
    Ok(Transition::Pop)
}

impl Page for Save {
    type Id = Id;

    fn rows(&self, rows: &mut Rows<Id>, _: &Context) {
        let help = format!("It will be {}", self.path().display());
        rows.add(Id::Name, self.name.row("Name").help(&help));
        rows.action(Id::Save, "Save", help);
        self.listing.add_rows(rows, Id::Entry);
    }

    fn change(&mut self, id: Id, change: Change, context: &mut Context) -> Result<Transition, String> {
        match (id, change) {
            (Id::Name | Id::Save, Change::Activate) => return self.save(context),
            (Id::Name, _) => self.name.change(change),
            (Id::Entry(Entry::Folder(folder)), Change::Activate) => {
                self.listing = Listing::read(&folder, &[])?
            }
            _ => {}
        }
        Ok(Transition::Stay)
    }

    fn decorate(&self, scene: &mut Scene, selected: Option<Id>, context: &Context) {
        if let Some(Id::Name) = selected {
            scene.hints[0] = context.hint(Nav::Confirm, "Save");
        }
    }
}

//! Giving the player a file: as a download in a browser, and in a folder of their choice on a desktop.

use std::{
    path::{Path, PathBuf},
    rc::Rc,
};

use stackwell_rules::Files;

use super::browse::{Entry, Listing};
use crate::{
    Nav, Transfer,
    context::Context,
    page::{Change, Page, Rows},
    prompt::Question,
    scene::{Row, Scene, Value},
    screen::Transition,
};

pub(crate) fn row(help: &str) -> Row {
    Row::action("Save as a file").help(help)
}

/// Offers `bytes` as a file that is called `name` unless the player says otherwise.
pub(crate) fn file(name: String, bytes: Vec<u8>, context: &mut Context) -> Transition {
    let Some(folder) = &context.folder else {
        context.notify(format!("{name} goes to the browser's downloads."));
        context.transfer = Some(Transfer::Download(name, bytes));
        return Transition::Stay;
    };
    let extension = name.rsplit('.').next().unwrap_or_default().to_owned();
    let listing = Listing::or_empty(folder, &[]);
    Transition::push(Save { name, offered: true, extension, bytes: bytes.into(), listing }.screen())
}

struct Save {
    name: String,
    /// Whether the name is still the one offered, which typing replaces.
    offered: bool,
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
        let path = self.listing.resolve(&self.name);
        let is_ended = path.extension().is_some_and(|own| own.eq_ignore_ascii_case(&self.extension));
        if is_ended { path } else { path.with_added_extension(&self.extension) }
    }

    fn go_to(&mut self, folder: &Path, context: &mut Context) {
        match Listing::read(folder, &[]) {
            Ok(listing) => self.listing = listing,
            Err(error) => context.notify(error),
        }
    }

    fn save(&self, context: &mut Context) -> Transition {
        let (path, bytes) = (self.path(), self.bytes.clone());
        if self.name.trim().is_empty() {
            return context.or_notify(Err("Give it a name first."));
        }
        if !path.exists() {
            let written = write(&path, &bytes, context);
            return context.or_notify(written);
        }
        Question::new("Replace the file?", &[&format!("There is a file {} already.", path.display())])
            .refusal("Choose another name")
            .answer("Replace it", move |context| write(&path, &bytes, context))
            .ask()
    }
}

fn write(path: &Path, bytes: &[u8], context: &mut Context) -> Result<Transition, String> {
    let shown = path.to_string_lossy();
    context.catalog.shelf.write(&shown, bytes).map_err(|error| format!("{shown} was not saved: {error}"))?;
    context.folder = path.parent().map(Into::into);
    context.notify(format!("Saved as {shown}"));
    Ok(Transition::Pop)
}

impl Page for Save {
    type Id = Id;

    fn title(&self) -> String {
        "Save as a file".into()
    }

    fn rows(&self, _: &Context) -> Rows<Id> {
        let (mut rows, help) = (Rows::new(), format!("It will be {}", self.path().display()));
        rows.add(Id::Name, Row::new("Name", Value::Text(self.name.clone())).help(&help));
        rows.add(Id::Save, Row::action("Save").help(help));
        self.listing.add_rows(&mut rows, Id::Entry);
        rows
    }

    fn change(&mut self, id: Id, change: Change, context: &mut Context) -> Transition {
        match (id, change) {
            (Id::Name | Id::Save, Change::Activate) => return self.save(context),
            (Id::Name, _) => {
                if std::mem::take(&mut self.offered) && change != Change::Erase {
                    self.name.clear();
                }
                change.edit(&mut self.name, 1000);
            }
            (Id::Entry(Entry::Folder(folder)), Change::Activate) => self.go_to(&folder, context),
            _ => {}
        }
        Transition::Stay
    }

    fn decorate(&self, scene: &mut Scene, selected: Option<Id>, context: &Context) {
        if let Some(Id::Name) = selected {
            scene.hints[0] = context.hint(Nav::Confirm, "Save");
        }
    }
}

//! What can be done with one of the player's rule files.

use stackwell_records::{Link, text};
use stackwell_rules::Files;
use stackwell_scene::{Element, Scene};

use crate::services::{Catalog, Loaded, LoadedMode, catalog};
use crate::ui::{Context, Page, Question, Route, Rows, Transition, games, prompt, rows};

/// Opens the list of the player's files, each of which leads to its own page.
pub(crate) fn list(catalog: &Catalog) -> Transition {
    List(catalog.clone()).open("Rule files")
}

struct List(Catalog);

enum Listed {
    /// A path and its game.
    Rules(String, Loaded),
    /// A name in the modes folder, and its mode.
    Mode(String, LoadedMode),
    /// The way back from an empty list.
    Back,
}

impl Page for List {
    type Id = Listed;

    fn rows(&self, rows: &mut Rows<Listed>, _: &Context) {
        games::add_files(rows, &self.0, |path, loaded| Listed::Rules(path.into(), loaded.clone()));
        super::modes::add_rows(rows, &self.0, Listed::Mode);
        if self.0.files().is_empty() && self.0.modes.files().is_empty() {
            rows.action(Listed::Back, "Back", "None yet. Invent or open one under Choose game.");
        }
    }

    fn activate(&mut self, file: Listed, _: &mut Context) -> Result<Transition, String> {
        Ok(match file {
            Listed::Rules(path, loaded) => RulesPage { catalog: self.0.clone(), path: path.clone(), loaded }
                .open(catalog::file_name(&path)),
            Listed::Mode(name, mode) => super::modes::open(name, mode, &self.0),
            Listed::Back => Transition::Pop,
        })
    }

    fn enter(&mut self, _: &mut Context) {
        self.0.refresh();
    }
}

struct RulesPage {
    catalog: Catalog,
    path: String,
    loaded: Loaded,
}

enum Id {
    Keep,
    Rename,
    File,
    Link,
    Delete,
}

fn rename(path: &str, game: &str, catalog: &Catalog, context: &mut Context) -> Result<Transition, String> {
    const MOST_CHARS: usize = 60;
    let game = text::tidy_name(&game.chars().take(MOST_CHARS).collect::<String>());
    if game.is_empty() {
        return Err("Give it a name first.".into());
    }
    let name =
        catalog.shelf.own.rename(catalog::file_name(path), &game).map_err(|error| error.to_string())?;
    catalog.moved(path, Some(&name), &mut context.settings);
    context.notify(format!("It is now {game}, in {name}."));
    Ok(Transition::Pop)
}

impl Page for RulesPage {
    type Id = Id;

    fn rows(&self, rows: &mut Rows<Id>, _: &Context) {
        let is_own = self.catalog.shelf.is_in_folder(&self.path);
        if is_own {
            rows.action(Id::Rename, "Rename", "The game and its file. Its scores stay with it.");
        } else if self.loaded.is_ok() {
            rows.add(Id::Keep, rows::keep_rules());
        }
        rows.action(Id::File, "Save as a file", "To keep elsewhere, or send to a friend.");
        if self.loaded.is_ok() {
            rows.add(Id::Link, rows::share_rules());
        }
        if is_own {
            rows.action(Id::Delete, "Delete", "You are asked first.");
        }
    }

    fn activate(&mut self, id: Id, context: &mut Context) -> Result<Transition, String> {
        let (path, name) = (self.path.clone(), catalog::file_name(&self.path).to_owned());
        let (catalog, game) = (self.catalog.clone(), self.loaded.as_deref().map_err(catalog::first_problem));
        Ok(match id {
            Id::Keep => {
                let kept = catalog.keep(game?, &mut context.settings)?;
                context.notify(kept);
                Transition::Pop
            }
            Id::Rename => {
                let old = game.map_or(&name, |game| &game.rules().spec().name);
                prompt::name("Rename the game", old, move |game, context| {
                    rename(&path, game, &catalog, context)
                })
            }
            Id::File if game.as_ref().is_ok_and(|game| game.paths().len() > 1) => {
                context.notify("It extends other files of yours, so their rules are written into it.");
                Route::ShareFile(Link::Rules(game?.clone().into())).into()
            }
            Id::File => {
                Route::SaveFile(name, catalog.shelf.read(&path).map_err(|it| format!("{path}: {it}"))?).into()
            }
            Id::Link => Route::ShareLink(Link::Rules(game?.clone().into())).into(),
            Id::Delete => {
                let warning = match &*catalog.shelf.own.children(&name).join(", ") {
                    "" => String::new(),
                    children => format!("These extend it, and would no longer play: {children}."),
                };
                let text = "This cannot be undone. Its scores and replays stay.";
                Question::new(format!("Delete {name}?"), &[text, &warning])
                    .refusal("Keep it")
                    .answer("Delete the file", move |context| {
                        catalog.shelf.own.remove(&name).map_err(|error| error.to_string())?;
                        catalog.moved(&path, None, &mut context.settings);
                        context.notify("Deleted.");
                        Ok(Transition::Pop)
                    })
                    .open()
            }
        })
    }

    fn decorate(&self, scene: &mut Scene, _: Option<Id>, context: &Context) {
        scene.body.push(Element::Card(games::card(&self.loaded, context)));
    }
}

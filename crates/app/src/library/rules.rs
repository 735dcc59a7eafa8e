//! What can be done with one of the player's rule files.

use stackwell_records::{Link, text};
use stackwell_rules::Files;

use super::{save, share};
use crate::{
    catalog::{self, Loaded},
    context::Context,
    page::{Change, Page, Rows},
    prompt::{self, Question},
    scene::{Element, Row, Scene},
    screen::{Screen, Transition},
    screens::{games, own_files},
};

pub(crate) fn keep_row() -> Row {
    Row::action("Keep this game").help("Copies it, with any files that it extends, to your own rule files.")
}

/// The list of the player's files, each of which leads to [`open`].
pub(crate) fn list() -> impl Screen {
    List.screen()
}

struct List;

impl Page for List {
    /// A path. `None` is the way back from an empty list.
    type Id = Option<String>;

    fn title(&self) -> String {
        "Rule files".into()
    }

    fn rows(&self, context: &Context) -> Rows<Self::Id> {
        let mut rows = Rows::new();
        own_files::add_rows(&mut rows, context, |path, _| Some(path.into()));
        if context.catalog.files().next().is_none() {
            rows.add(None, Row::action("Back").help("None yet. Make one under Invent a game, or open one."));
        }
        rows
    }

    fn change(&mut self, path: Self::Id, change: Change, context: &mut Context) -> Transition {
        match path {
            _ if change != Change::Activate => Transition::Stay,
            Some(path) => open(&path, context),
            None => Transition::Pop,
        }
    }

    fn enter(&mut self, context: &mut Context) {
        context.catalog.refresh();
    }
}

pub(crate) fn open(path: &str, context: &mut Context) -> Transition {
    let loaded = context.catalog.open(path, None).0.clone();
    Transition::push(RulesPage { path: path.into(), loaded }.screen())
}

/// Copies a game into the rules folder with the files that it extends, and makes the copy the one chosen.
pub(crate) fn keep(path: &str, context: &mut Context) -> Result<(), String> {
    let game =
        context.catalog.open(path, None).0.clone().map_err(|_| "Only a game that plays can be kept.")?;
    let kept = context.catalog.keep(&game)?;
    follow(path, Some(&kept), context);
    context.notify(format!("Kept as {}, under Choose game.", catalog::file_name(&kept)));
    Ok(())
}

/// Has each seat's memory of the game at `old` go to `new`, or be forgotten.
fn follow(old: &str, new: Option<&str>, context: &mut Context) {
    for seat in context.settings.seats.values_mut() {
        if seat.game.as_deref() == Some(old) {
            seat.game = new.map(Into::into);
        }
        let game = seat.games.remove(old);
        seat.games.extend(new.map(Into::into).zip(game));
    }
    context.catalog.refresh();
}

struct RulesPage {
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

impl RulesPage {
    fn run(&self, id: Id, context: &mut Context) -> Result<Transition, String> {
        let (path, name) = (self.path.clone(), catalog::file_name(&self.path).to_owned());
        Ok(match (id, &self.loaded) {
            (Id::Keep, _) => keep(&path, context).map(|()| Transition::Pop)?,
            (Id::Rename, loaded) => {
                let old = loaded.as_ref().map_or(name.clone(), |game| game.rules().spec().name.clone());
                prompt::name("Rename the game", &old, move |game, context| rename(&path, game, context))
            }
            (Id::File, Ok(game)) if game.paths().len() > 1 => {
                context.notify("It extends other files of yours, so their rules are written into it.");
                share::as_file(&Link::Rules(Box::new((**game).clone())), context)
            }
            (Id::File, _) => {
                let file = context.catalog.shelf.read(&path).map_err(|error| format!("{path}: {error}"))?;
                save::file(name, file, context)
            }
            (Id::Link, loaded) => {
                loaded.as_ref().map_or(Transition::Stay, |game| share::rules(game, context))
            }
            (Id::Delete, _) => {
                let children = context.catalog.shelf.own.children(&name).join(", ");
                let warning = match children.is_empty() {
                    true => String::new(),
                    false => format!("These extend it, and would no longer play: {children}."),
                };
                let text = "This cannot be undone. Its scores and replays stay.";
                Question::new(format!("Delete {name}?"), &[text, &warning])
                    .refusal("Keep it")
                    .answer("Delete the file", move |context| {
                        context.catalog.shelf.own.remove(&name).map_err(|error| error.to_string())?;
                        follow(&path, None, context);
                        context.notify("Deleted.");
                        Ok(Transition::Pop)
                    })
                    .ask()
            }
        })
    }
}

fn rename(path: &str, game: &str, context: &mut Context) -> Result<Transition, String> {
    const MOST_CHARS: usize = 60;
    let game = text::tidy_name(&game.chars().take(MOST_CHARS).collect::<String>());
    if game.is_empty() {
        return Err("Give it a name first.".into());
    }
    let shelf = &context.catalog.shelf;
    let name = shelf.own.rename(catalog::file_name(path), &game).map_err(|error| error.to_string())?;
    follow(path, Some(&shelf.path_of(&name)), context);
    context.notify(format!("It is now {game}, in {name}."));
    Ok(Transition::Pop)
}

impl Page for RulesPage {
    type Id = Id;

    fn title(&self) -> String {
        catalog::file_name(&self.path).into()
    }

    fn rows(&self, context: &Context) -> Rows<Id> {
        let (mut rows, is_own) = (Rows::new(), context.catalog.shelf.is_in_folder(&self.path));
        if is_own {
            rows.add(
                Id::Rename,
                Row::action("Rename").help("The game and its file. Its scores stay with it."),
            );
        } else if self.loaded.is_ok() {
            rows.add(Id::Keep, keep_row());
        }
        rows.add(Id::File, save::row("To keep elsewhere, or send to a friend."));
        if self.loaded.is_ok() {
            rows.add(Id::Link, share::row());
        }
        if is_own {
            rows.add(Id::Delete, Row::action("Delete").help("You are asked first."));
        }
        rows
    }

    fn change(&mut self, id: Id, change: Change, context: &mut Context) -> Transition {
        if change != Change::Activate {
            return Transition::Stay;
        }
        let outcome = self.run(id, context);
        context.or_notify(outcome)
    }

    fn decorate(&self, scene: &mut Scene, _: Option<Id>, context: &Context) {
        scene.body.push(Element::Card(games::card(&self.loaded, context)));
    }
}

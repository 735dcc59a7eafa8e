//! Saving a position, and the list of those saved.

use stackwell_records::{Link, Position, text};

use super::{
    drill::{Drill, Then},
    preview::beside_menu,
};
use crate::{
    Nav,
    context::Context,
    library::share,
    page::{self, Change, Page, Rows},
    prompt::{self, Question},
    scene::{Row, Scene, Value},
    screen::{Screen, Transition},
};

pub(super) fn save(drill: Drill, context: &Context) -> impl Screen + use<> {
    let taken: Vec<_> = context.archive.positions().0.into_iter().map(|position| position.name).collect();
    let mut names = (1..).map(|number| format!("Position {number}"));
    let name = names.find(|name| !taken.contains(name)).unwrap_or_default();
    Save { drill, name, offered: true, taken }.screen()
}

struct Save {
    drill: Drill,
    name: String,
    /// The name is the one that was offered, which typing replaces.
    offered: bool,
    taken: Vec<String>,
}

impl Page for Save {
    type Id = ();

    fn title(&self) -> String {
        "Save position".into()
    }

    fn rows(&self, _: &Context) -> Rows<()> {
        let help = match self.taken.contains(&text::tidy_name(&self.name)) {
            true => "This will replace the position that has this name.",
            false => "Type a name, or keep this one.",
        };
        let mut rows = Rows::new();
        rows.add((), Row::new("Name", Value::Text(self.name.clone())).help(help));
        rows.add((), Row::action("Save").help(help));
        rows
    }

    fn change(&mut self, (): (), change: Change, context: &mut Context) -> Transition {
        match change {
            Change::Type(character) if self.offered => self.name = character.into(),
            Change::Type(character) if self.name.chars().count() < text::MAX_NAME => {
                self.name.push(character)
            }
            Change::Erase => _ = self.name.pop(),
            Change::Activate if text::tidy_name(&self.name).is_empty() => {
                context.notify("Give it a name first.")
            }
            Change::Activate => {
                let position = self.drill.position(&self.name, context);
                // Only a position that the player was warned of is replaced, never one that another copy has just saved.
                let saved = match self.taken.contains(&position.name) {
                    true => context.archive.save_position(&position).map(|()| position.name),
                    false => context.archive.add_position(&position),
                };
                match saved {
                    Ok(name) => {
                        context.notify(format!("Saved {name}. It is under Practice, Saved positions."));
                        return Transition::Pop;
                    }
                    Err(error) => context.notify(format!("The position was not saved: {error}")),
                }
            }
            _ => {}
        }
        self.offered = false;
        Transition::Stay
    }

    fn decorate(&self, scene: &mut Scene, _: Option<()>, context: &Context) {
        scene.hints[0] = context.hint(Nav::Confirm, "Save");
        beside_menu(scene, self.drill.picture(context), context);
    }
}

pub(super) fn list() -> impl Screen {
    List { positions: Vec::new() }.screen()
}

struct List {
    positions: Vec<Position>,
}

fn delete(position: Position) -> Transition {
    Question::new(format!("Delete {}?", position.name), &["This cannot be undone."])
        .refusal("Keep it")
        .answer("Delete it", move |context| {
            context.archive.remove_position(&position).map(|()| Transition::Stay).map_err(|it| it.to_string())
        })
        .ask()
}

fn rename(position: Position) -> Transition {
    prompt::name("Rename the position", &position.name.clone(), move |name, context| {
        if name.is_empty() {
            return Err("Give it a name first.".into());
        }
        context
            .archive
            .rename_position(&position, name)
            .map(|_| Transition::Stay)
            .map_err(|it| it.to_string())
    })
}

/// Asks what to do with a position.
fn more(position: &Position) -> Transition {
    type Deed = fn(Position, &mut Context) -> Transition;
    let deeds: [(&str, Deed); 4] = [
        ("Rename", |position, _| rename(position)),
        ("Save as a file", |position, context| share::as_file(&Link::Position(position.into()), context)),
        ("Share link", share::position),
        ("Delete", |position, _| delete(position)),
    ];
    let add = |question: Question, (label, deed): (&str, Deed)| {
        let position = position.clone();
        question.answer(label, move |context| Ok(deed(position.clone(), context)))
    };
    deeds.into_iter().fold(Question::new(&position.name, &[]), add).ask()
}

impl Page for List {
    /// `None` is the way back from an empty list.
    type Id = Option<usize>;

    fn title(&self) -> String {
        "Saved positions".into()
    }

    fn rows(&self, _: &Context) -> Rows<Self::Id> {
        let mut rows = Rows::new();
        for (index, position) in self.positions.iter().enumerate() {
            let game = &position.setup.rules().spec().name;
            rows.add(Some(index), Row::new(&position.name, Value::Action(game.into())));
        }
        if self.positions.is_empty() {
            let help = "None yet. Save one from the board editor, or from the menu of a practice game.";
            rows.add(None, Row::action("Back").help(help));
        }
        rows
    }

    fn change(&mut self, id: Self::Id, change: Change, context: &mut Context) -> Transition {
        match (id, change) {
            (None, Change::Activate) => return Transition::Pop,
            (Some(index), Change::Activate) => {
                return Then::Play.take(Drill::saved(&self.positions[index]), context);
            }
            (Some(index), Change::Erase) => return delete(self.positions[index].clone()),
            (Some(index), Change::More) => return more(&self.positions[index]),
            _ => {}
        }
        Transition::Stay
    }

    fn decorate(&self, scene: &mut Scene, selected: Option<Self::Id>, context: &Context) {
        let Some(index) = selected.flatten() else { return };
        beside_menu(scene, Drill::saved(&self.positions[index]).picture(context), context);
        let erase = context.hint(Nav::Erase, "Delete");
        scene.hints.splice(..1, [context.hint(Nav::Confirm, "Play"), page::more_hint(context), erase]);
    }

    fn enter(&mut self, context: &mut Context) {
        let (positions, errors) = context.archive.positions();
        errors.iter().for_each(|error| context.notify(error.to_string()));
        self.positions = positions;
    }
}

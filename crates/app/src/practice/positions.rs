//! Saving a position, and the list of those saved.

use stackwell_records::{Archive, Link, Position};
use stackwell_scene::{Nav, Row, Scene, Value};

use super::drill::Drill;
use crate::ui::{
    Change, Context, Page, Question, Route, Rows, TextField, Transition,
    page::{self, beside_menu},
    prompt,
};

pub(super) fn save(drill: Drill, archive: &Archive) -> Transition {
    let taken: Vec<_> = archive.positions().0.into_iter().map(|position| position.name).collect();
    let mut names = (1..).map(|number| format!("Position {number}"));
    let name = TextField::for_name(&names.find(|name| !taken.contains(name)).unwrap_or_default());
    Save { archive: archive.clone(), drill, name, taken }.open("Save position")
}

struct Save {
    archive: Archive,
    drill: Drill,
    name: TextField,
    /// The names of the positions that there were when the screen opened.
    taken: Vec<String>,
}

impl Page for Save {
    type Id = ();

    fn rows(&self, rows: &mut Rows<()>, _: &Context) {
        let help = match self.taken.contains(&self.name.name()) {
            true => "This will replace the position that has this name.",
            false => "Type a name, or keep this one.",
        };
        rows.add((), self.name.row("Name").help(help));
        rows.action((), "Save", help);
    }

    fn change(&mut self, (): (), change: Change, context: &mut Context) -> Result<Transition, String> {
        if change != Change::Activate {
            self.name.change(change);
            return Ok(Transition::Stay);
        }
        let position = self.drill.position(named(&self.name.name())?, context);
        // Only a position that the player was warned of is replaced, never one that another copy has just saved.
        let saved = match self.taken.contains(&position.name) {
            true => self.archive.save_position(&position).map(|()| position.name),
            false => self.archive.add_position(&position),
        };
        let name = saved.map_err(|error| format!("The position was not saved: {error}"))?;
        context.notify(format!("Saved {name}. It is under Practice > Saved positions."));
        Ok(Transition::Pop)
    }

    fn decorate(&self, scene: &mut Scene, _: Option<()>, context: &Context) {
        scene.hints[0] = context.hint(Nav::Confirm, "Save");
        beside_menu(scene, self.drill.picture(context), context);
    }
}

fn named(name: &str) -> Result<&str, &str> {
    if name.is_empty() { Err("Give it a name first.") } else { Ok(name) }
}

pub(super) fn list(archive: &Archive) -> Transition {
    List { archive: archive.clone(), positions: Vec::new() }.open("Saved positions")
}

struct List {
    archive: Archive,
    positions: Vec<Position>,
}

fn delete(position: Position, archive: Archive) -> Transition {
    Question::new(format!("Delete {}?", position.name), &["This cannot be undone."])
        .refusal("Keep it")
        .answer("Delete it", move |_| {
            archive.remove_position(&position).map(|()| Transition::Stay).map_err(|it| it.to_string())
        })
        .open()
}

fn rename(position: Position, archive: Archive) -> Transition {
    prompt::name("Rename the position", &position.name.clone(), move |name, _| {
        archive.rename_position(&position, named(name)?).map_err(|error| error.to_string())?;
        Ok(Transition::Stay)
    })
}

/// Asks what to do with a position.
fn more(position: &Position, archive: &Archive) -> Transition {
    type Open = fn(Position, Archive) -> Transition;
    let answers: [(&str, Open); 4] = [
        ("Rename", rename),
        ("Save as a file", |position, _| Route::ShareFile(Link::Position(position.into())).into()),
        ("Share link", |position, _| Route::ShareLink(Link::Position(position.into())).into()),
        ("Delete", delete),
    ];
    let add = |question: Question, (label, open): (&str, Open)| {
        let (position, archive) = (position.clone(), archive.clone());
        question.answer(label, move |_| Ok(open(position.clone(), archive.clone())))
    };
    answers.into_iter().fold(Question::new(&position.name, &[]), add).open()
}

impl Page for List {
    /// A position's index, or `None` for the Back row of an empty list.
    type Id = Option<usize>;

    fn rows(&self, rows: &mut Rows<Self::Id>, _: &Context) {
        for (index, position) in self.positions.iter().enumerate() {
            let game = &position.setup.rules().spec().name;
            rows.add(Some(index), Row::new(&position.name, Value::Action(game.into())));
        }
        if self.positions.is_empty() {
            let help = "None yet. Save one from the board editor, or from the menu of a practice game.";
            rows.action(None, "Back", help);
        }
    }

    fn change(&mut self, id: Self::Id, change: Change, context: &mut Context) -> Result<Transition, String> {
        Ok(match (id.map(|index| &self.positions[index]), change) {
            (None, Change::Activate) => Transition::Pop,
            (Some(position), Change::Activate) => super::drill(position, &self.archive, context),
            (Some(position), Change::Erase) => delete(position.clone(), self.archive.clone()),
            (Some(position), Change::More) => more(position, &self.archive),
            _ => Transition::Stay,
        })
    }

    fn decorate(&self, scene: &mut Scene, selected: Option<Self::Id>, context: &Context) {
        let Some(index) = selected.flatten() else { return };
        beside_menu(scene, Drill::saved(&self.positions[index]).picture(context), context);
        let erase = context.hint(Nav::Erase, "Delete");
        scene.hints.splice(..1, [context.hint(Nav::Confirm, "Play"), page::more_hint(context), erase]);
    }

    fn enter(&mut self, context: &mut Context) {
        let (positions, errors) = self.archive.positions();
        errors.iter().for_each(|error| context.notify(error.to_string()));
        self.positions = positions;
    }
}

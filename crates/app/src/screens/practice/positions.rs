//! Saving a position, and the list of those saved.

use stackwell_records::{Position, text};

use super::{
    drill::{Drill, Then},
    preview::beside_menu,
};
use crate::{
    Nav,
    context::Context,
    page::{Change, Page, Rows},
    scene::{Row, Scene, Value},
    screen::{Event, Screen, Transition},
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
                match context.archive.save_position(&position) {
                    Ok(()) => {
                        context.notify(format!(
                            "Saved {}. It is under Practice, Saved positions.",
                            position.name
                        ));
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
    List { positions: Vec::new(), doomed: None }.screen()
}

struct List {
    positions: Vec<Position>,
    /// The one that the player is being asked about deleting.
    doomed: Option<usize>,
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
            let note = if self.doomed == Some(index) { "Delete?" } else { game };
            rows.add(Some(index), Row::new(&position.name, Value::Action(note.into())));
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
            (Some(_), Change::Erase) => self.doomed = id,
            _ => {}
        }
        Transition::Stay
    }

    fn decorate(&self, scene: &mut Scene, selected: Option<Self::Id>, context: &Context) {
        let Some(index) = selected.flatten() else { return };
        beside_menu(scene, Drill::saved(&self.positions[index]).picture(context), context);
        if self.doomed.is_some() {
            scene.hints = vec![context.hint(Nav::Confirm, "Delete"), context.hint(Nav::Back, "Keep")];
        } else {
            scene.hints.splice(..1, [context.hint(Nav::Confirm, "Play"), context.hint(Nav::Erase, "Delete")]);
        }
    }

    fn intercept(&mut self, event: Event, context: &mut Context) -> Option<Transition> {
        let doomed = self.doomed?;
        match event.nav() {
            Some(Nav::Confirm) => {
                if let Err(error) = context.archive.remove_position(&self.positions[doomed].name) {
                    context.notify(error.to_string());
                }
                self.enter(context);
            }
            Some(Nav::Back | Nav::Up | Nav::Down) => self.doomed = None,
            _ => {}
        }
        Some(Transition::Stay)
    }

    fn enter(&mut self, context: &mut Context) {
        let (positions, errors) = context.archive.positions();
        errors.iter().for_each(|error| context.notify(error.to_string()));
        (self.positions, self.doomed) = (positions, None);
    }
}

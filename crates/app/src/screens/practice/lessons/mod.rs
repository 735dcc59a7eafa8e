//! Lessons: short drills with a goal, and the list of them.

mod attempt;
mod judge;
mod lesson;
mod picture;
mod solution;
#[cfg(test)]
mod tests;

use self::{attempt::Attempt, lesson::Lesson};
use crate::{
    context::Context,
    page::{Change, Page, Rows},
    scene::{Row, Scene, Value},
    screen::{Screen, Transition},
};

/// The list, with the first lesson that is not yet passed selected.
pub(crate) fn open(context: &mut Context) -> impl Screen + use<> {
    let mut list = List { lessons: Lesson::all(), passed: Vec::new() };
    list.enter(context);
    let first_open = list.lessons.iter().position(|lesson| !list.is_passed(lesson));
    list.screen_on(|&index| Some(index) == first_open, context)
}

struct List {
    lessons: Vec<Lesson>,
    passed: Vec<String>,
}

impl List {
    fn is_passed(&self, lesson: &Lesson) -> bool {
        self.passed.iter().any(|id| id == lesson.id)
    }
}

impl Page for List {
    type Id = usize;

    fn title(&self) -> String {
        "Lessons".into()
    }

    fn rows(&self, _: &Context) -> Rows<usize> {
        let mut rows = Rows::new();
        for (index, lesson) in self.lessons.iter().enumerate() {
            let note = if self.is_passed(lesson) { "√ Passed" } else { "" };
            let help = format!("{} rules. {}", lesson.drill.rules().spec().family, lesson.script.goal);
            rows.add(index, Row::new(&lesson.script.name, Value::Action(note.into())).help(help));
        }
        rows
    }

    fn change(&mut self, index: usize, change: Change, context: &mut Context) -> Transition {
        match change {
            Change::Activate => Transition::push(Attempt::new(self.lessons[index..].to_vec(), context)),
            _ => Transition::Stay,
        }
    }

    fn decorate(&self, scene: &mut Scene, selected: Option<usize>, context: &Context) {
        let lesson = &self.lessons[selected.unwrap_or(0)];
        let mut well = lesson.drill.picture(context);
        (well.title, well.right) = (lesson.script.name.clone(), Vec::new());
        let tiles = lesson.drill.tiles(context);
        well.field.blocks.extend(lesson.places.iter().flat_map(|&at| tiles.outline(at)));
        super::preview::beside_menu(scene, well, context);
    }

    fn enter(&mut self, context: &mut Context) {
        self.passed = context.archive.passed_lessons().unwrap_or_else(|error| {
            context.notify(format!("The lessons that you have passed cannot be shown: {error}."));
            Vec::new()
        });
    }
}

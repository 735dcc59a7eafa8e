//! Lessons: short drills with a goal, and the list of them.

mod attempt;
mod judge;
mod lesson;
mod picture;
mod solution;
#[cfg(test)]
mod tests;

use stackwell_records::Archive;
use stackwell_scene::{Row, Scene, Value};

use self::{
    attempt::{Attempt, State},
    lesson::Lesson,
};
use crate::ui::{Context, Cursor, Page, Rows, Transition};

/// The list, with the first lesson that is not yet passed selected.
pub(crate) fn open(archive: &Archive, context: &mut Context) -> Transition {
    let mut list = List { archive: archive.clone(), lessons: Lesson::all(), passed: Vec::new() };
    list.enter(context);
    let first_open = list.lessons.iter().position(|lesson| !list.is_passed(lesson));
    list.open_on("Lessons", |&index| Some(index) == first_open, context)
}

struct List {
    archive: Archive,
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

    fn rows(&self, rows: &mut Rows<usize>, _: &Context) {
        for (index, lesson) in self.lessons.iter().enumerate() {
            let note = if self.is_passed(lesson) { "√ Passed" } else { "" };
            let help = format!("{} rules. {}", lesson.drill.rules().spec().family, lesson.script.goal);
            rows.add(index, Row::new(&lesson.script.name, Value::Action(note.into())).help(help));
        }
    }

    fn activate(&mut self, index: usize, context: &mut Context) -> Result<Transition, String> {
        let (lessons, briefing) = (self.lessons[index..].to_vec(), State::Menu(Cursor::default()));
        Ok(Transition::push(Attempt::new(lessons, briefing, self.archive.clone(), context)))
    }

    fn decorate(&self, scene: &mut Scene, selected: Option<usize>, context: &Context) {
        let lesson = &self.lessons[selected.unwrap_or(0)];
        let mut well = lesson.drill.picture(context);
        well.title.clone_from(&lesson.script.name);
        well.right.clear();
        let tiles = lesson.drill.tiles(context);
        well.field.blocks.extend(lesson.places.iter().flat_map(|&at| tiles.outline(at)));
        super::preview::beside_menu(scene, well, context);
    }

    fn enter(&mut self, context: &mut Context) {
        let unread = |error| format!("The lessons that you have passed cannot be shown: {error}.");
        self.passed = context.or_notify(self.archive.passed_lessons().map_err(unread));
    }
}

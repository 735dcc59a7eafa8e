//! Lessons: short drills with a goal, and the list of them.

mod attempt;
mod lesson;
mod picture;
mod solution;
#[cfg(test)]
mod tests;
mod verdict;

use stackwell_records::Archive;
use stackwell_scene::{Row, Scene, Value};

use self::{
    attempt::{Attempt, State},
    lesson::Lesson,
};
use crate::services::Selection;
use crate::ui::{Context, Cursor, Page, Rows, Transition};

/// The list, with the first lesson that is not yet passed selected.
pub(crate) fn open(archive: &Archive, context: &mut Context) -> Transition {
    let mut list = List { archive: archive.clone(), lessons: Lesson::all(), passed: Vec::new() };
    list.enter(context);
    let first_open = list.lessons.iter().position(|lesson| !list.is_passed(lesson));
    list.open_on("Lessons", |&index| Some(index) == first_open, context)
}

/// The lesson that a selected game is, if its `look.guide` has something to teach. The error is for the player.
pub(crate) fn own(
    selection: &Selection,
    archive: &Archive,
    context: &mut Context,
) -> Option<Result<Transition, String>> {
    let ([choice], None) = (&selection.choices[..], &selection.lineup) else { return None };
    choice.spec().look.guide.as_ref().filter(|guide| !guide.text.is_empty())?;
    let rules = choice.setup().ok()?.rules().clone();
    let attempt =
        |lesson| Attempt::new(vec![lesson], State::Menu(Cursor::default()), archive.clone(), context);
    let lesson = Lesson::new(rules).map_err(|why| format!("{}: {why}.", choice.game.id()));
    Some(lesson.map(attempt).map(Transition::push))
}

struct List {
    archive: Archive,
    lessons: Vec<Lesson>,
    passed: Vec<String>,
}

impl List {
    fn is_passed(&self, lesson: &Lesson) -> bool {
        self.passed.iter().any(|id| Some(id.as_str()) == lesson.id)
    }
}

impl Page for List {
    type Id = usize;

    fn rows(&self, rows: &mut Rows<usize>, _: &Context) {
        for (index, lesson) in self.lessons.iter().enumerate() {
            let note = if self.is_passed(lesson) { "√ Passed" } else { "" };
            let help = format!("{} rules. {}", lesson.drill.rules().spec().family, lesson.goal());
            rows.add(index, Row::new(lesson.name(), Value::Action(note.into())).help(help));
        }
    }

    fn activate(&mut self, index: usize, context: &mut Context) -> Result<Transition, String> {
        let (lessons, briefing) = (self.lessons[index..].to_vec(), State::Menu(Cursor::default()));
        Ok(Transition::push(Attempt::new(lessons, briefing, self.archive.clone(), context)))
    }

    fn decorate(&self, scene: &mut Scene, selected: Option<usize>, context: &Context) {
        let lesson = &self.lessons[selected.unwrap_or(0)];
        let mut well = lesson.drill.picture(context);
        well.title = lesson.name().into();
        well.right.clear();
        well.field.blocks.extend((0..lesson.places.len()).flat_map(|piece| lesson.outline(piece, context)));
        super::preview::beside_menu(scene, well, context);
    }

    fn enter(&mut self, context: &mut Context) {
        let unread = |error| format!("The lessons that you have passed cannot be shown: {error}.");
        self.passed = context.or_notify(self.archive.passed_lessons().map_err(unread));
    }
}

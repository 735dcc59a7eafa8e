//! The challenges of one chapter. Any of them can be played, whatever has been passed.

use stackwell_engine::Game;
use stackwell_journey::{CHAPTERS, MOST_STARS};
use stackwell_records::{Archive, Progress};
use stackwell_scene::{Row, Scene, Value};

use super::{
    attempt,
    task::{Stop, Task},
};
use crate::ui::{Context, Page, Rows, Transition, stars};

/// The list, on the challenge with the `selected` index, or else on the first that is not passed.
pub(super) fn open(
    chapter: usize,
    selected: Option<usize>,
    archive: &Archive,
    context: &mut Context,
) -> Transition {
    let (entries, progress) = (CHAPTERS[chapter].entries, archive.progress().0);
    let selected = selected.or_else(|| entries.iter().position(|entry| progress.stars_of(entry.id) == 0));
    let tasks = (0..entries.len()).map(|index| Task::at(Stop { chapter, index }));
    let tasks = tasks.map(|task| (task.challenge.opening(), task)).collect();
    let list = List { archive: archive.clone(), chapter, tasks, progress };
    list.open_on(CHAPTERS[chapter].title, |&index| Some(index) == selected, context)
}

struct List {
    archive: Archive,
    chapter: usize,
    /// Each with its opening.
    tasks: Vec<(Game, Task)>,
    progress: Progress,
}

impl Page for List {
    type Id = usize;

    fn rows(&self, rows: &mut Rows<usize>, _: &Context) {
        for (index, ((_, task), entry)) in self.tasks.iter().zip(CHAPTERS[self.chapter].entries).enumerate() {
            let stars = stars::drawn(self.progress.stars_of(entry.id), MOST_STARS);
            rows.add(
                index,
                Row::new(task.challenge.name(), Value::Action(stars)).help(task.challenge.goal()),
            );
        }
    }

    /// The list closes, and is opened again on whichever challenge the player has gone on to.
    fn activate(&mut self, index: usize, context: &mut Context) -> Result<Transition, String> {
        Ok(Transition::pop_then(attempt::open(self.tasks[index].1.clone(), &self.archive, context)))
    }

    fn decorate(&self, scene: &mut Scene, selected: Option<usize>, context: &Context) {
        let (opening, task) = &self.tasks[selected.unwrap_or(0)];
        task.preview(opening, scene, context);
    }

    fn store_changed(&mut self, _: &mut Context) {
        self.progress = self.archive.progress().0;
    }
}

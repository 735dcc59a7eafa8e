//! The journey: chapters of short challenges, and drills from the player's own mistakes.

mod attempt;
mod chapter;
mod mistakes;
mod picture;
mod task;

use stackwell_journey::{CHAPTERS, MOST_STARS};
use stackwell_records::{Archive, Progress};
use stackwell_scene::{Card, Element, Item, Row, Scene, Tone, Value};

use self::task::{Stop, Task};
use crate::services::Selection;
use crate::ui::{
    Context, Page, Route, Rows, Transition,
    stars::{self, Tally},
};

pub(crate) fn open(archive: &Archive) -> Transition {
    Journey { archive: archive.clone(), progress: Progress::default(), next: None, mistakes: 0 }
        .open("Journey")
}

/// The challenge that a selected game is, if its `look.guide` has something to teach. The error is for the player.
pub(crate) fn own(
    selection: &Selection,
    archive: &Archive,
    context: &mut Context,
) -> Option<Result<Transition, String>> {
    let ([choice], None) = (&selection.choices[..], &selection.lineup) else { return None };
    choice.spec().look.guide.as_ref().filter(|guide| !guide.text.is_empty())?;
    let task = Task::own(choice.setup().ok()?.rules()).map_err(|it| it.located(&choice.game).to_string());
    Some(task.map(|task| attempt::open(task, archive, context)))
}

struct Journey {
    archive: Archive,
    progress: Progress,
    /// The challenge to go on with, and its name and goal.
    next: Option<(Stop, String, String)>,
    mistakes: usize,
}

enum Id {
    Next(Stop),
    Mistakes,
    Chapter(usize),
    Profile,
}

impl Page for Journey {
    type Id = Id;

    fn rows(&self, rows: &mut Rows<Id>, _: &Context) {
        if let Some((stop, name, goal)) = &self.next {
            let label = if self.progress.stars.is_empty() { "Begin" } else { "Continue" };
            rows.add(Id::Next(*stop), Row::new(label, Value::Action(name.clone())).help(goal));
        }
        let waiting = if self.mistakes == 0 { String::new() } else { format!("{} to solve", self.mistakes) };
        let help = "The blunders that Review finds in your replays, until you solve them.";
        rows.add(Id::Mistakes, Row::new("Your mistakes", Value::Action(waiting)).help(help));
        rows.heading("Chapters");
        for (index, chapter) in CHAPTERS.iter().enumerate() {
            let tally = Tally::of(chapter.entries, &self.progress);
            let label = format!("{}. {}", index + 1, chapter.title);
            rows.add(
                Id::Chapter(index),
                Row::new(label, Value::Action(tally.to_string())).help(chapter.about),
            );
        }
        rows.heading("You");
        rows.action(Id::Profile, "Profile", "Your stars, your bests and all that you have played.");
    }

    fn activate(&mut self, id: Id, context: &mut Context) -> Result<Transition, String> {
        Ok(match id {
            Id::Next(stop) => attempt::open(Task::at(stop), &self.archive, context),
            Id::Mistakes => mistakes::open(&self.archive),
            Id::Chapter(index) => chapter::open(index, None, &self.archive, context),
            Id::Profile => Route::Profile.into(),
        })
    }

    fn decorate(&self, scene: &mut Scene, selected: Option<Id>, _: &Context) {
        let chapter = match selected {
            Some(Id::Chapter(index)) => Some(index),
            Some(Id::Next(stop)) => Some(stop.chapter),
            _ => None,
        };
        let mut items = Tally::of_all(&self.progress).items();
        if let Some(chapter) = chapter.map(|index| &CHAPTERS[index]) {
            let each = chapter
                .entries
                .iter()
                .map(|entry| stars::drawn(self.progress.stars_of(entry.id), MOST_STARS));
            items.push(Item::text(chapter.title));
            items.push(Item::Text(each.collect::<Vec<_>>().join("  "), Tone::Bright));
        }
        scene.body.push(Element::Card(Card::new("", items)));
    }

    fn store_changed(&mut self, context: &mut Context) {
        self.progress = stars::progress(&self.archive, context);
        self.mistakes = context.or_notify(self.archive.waiting_mistakes()).len();
        self.next = Stop::to_go_on_with(&self.progress).map(|stop| {
            let challenge = stop.entry().challenge();
            (stop, challenge.name().into(), challenge.goal().into())
        });
    }
}

//! Making a backup and merging one, with a bar that shows how far they have got.

use std::time::Duration;

use stackwell_picture::panels::grouped;
use stackwell_records::{Archive, Backup, Restore, Restored, StoreError, text};
use stackwell_scene::{Card, Dialog, Item, Nav, Scene};

use crate::ui::{Context, Event, Question, Route, Screen, Transition};

/// The time between steps, in which a picture is drawn and a browser fetches.
const BETWEEN_STEPS: Duration = Duration::from_millis(1);
/// The most files that are named as left out.
const MOST_FAULTS: usize = 3;

pub(crate) fn make(archive: &Archive) -> Result<Transition, String> {
    let backup = Backup::new(archive).map_err(|error| error.to_string())?;
    Ok(Transition::push(Progress(Some(Work::Backup(Box::new(backup))))))
}

/// Asks before it merges `file`. The error says why that is no backup.
pub(super) fn restore(file: Vec<u8>, archive: &Archive) -> Result<Transition, String> {
    let restore = Restore::new(archive, file)?;
    let text = format!(
        "It holds {} files. What is missing here is added, and nothing here is replaced or deleted.",
        grouped(restore.progress().1 as u64)
    );
    let work = std::cell::Cell::new(Some(Work::Restore(Box::new(restore))));
    let merge = move |_: &mut Context| Ok(Transition::push(Progress(work.take())));
    Ok(Question::new("Restore this backup?", &[&text]).answer("Restore", merge).refusal("Cancel").open())
}

/// Says what a restore has added, and what it has left out.
pub(crate) fn report(restored: &Restored) -> Transition {
    let more =
        restored.faults.len().checked_sub(MOST_FAULTS + 1).map(|more| format!("And {} more.", more + 1));
    let faults = restored.faults.iter().take(MOST_FAULTS).cloned();
    let lines: Vec<_> = [restored.to_string()].into_iter().chain(faults).chain(more).collect();
    Question::new("Restored", &lines.iter().map(String::as_str).collect::<Vec<_>>()).refusal("Done").open()
}

enum Work {
    Backup(Box<Backup>),
    Restore(Box<Restore>),
}

/// The backup or restore under way, or `None` once it is done.
struct Progress(Option<Work>);

impl Progress {
    fn step(&mut self, context: &mut Context) -> Result<Transition, StoreError> {
        let is_done = match &mut self.0 {
            Some(Work::Backup(backup)) => backup.step()?,
            Some(Work::Restore(restore)) => restore.step()?,
            None => true,
        };
        Ok(match self.0.take_if(|_| is_done) {
            Some(Work::Backup(backup)) => {
                let name = format!("stackwell-{}.{}", text::local_day(context.date()), Backup::EXTENSION);
                Transition::pop_then(Route::SaveFile(name, backup.finish()?).into())
            }
            Some(Work::Restore(restore)) => {
                Transition::pop_then(Route::Restored(restore.restored().clone()).into())
            }
            None => Transition::Stay,
        })
    }
}

impl Screen for Progress {
    fn scene(&self, context: &Context) -> Scene {
        let (title, (done, all)) = match &self.0 {
            Some(Work::Backup(backup)) => ("Backing up", backup.progress()),
            Some(Work::Restore(restore)) => ("Restoring", restore.progress()),
            None => return Scene::default(),
        };
        let count = Item::pair("Files", format!("{} of {}", grouped(done as u64), grouped(all as u64)));
        let card = Card::new(title, vec![Item::Meter(done as f32 / all.max(1) as f32), count]);
        let dialog = Some(Dialog { card, ..Dialog::default() });
        Scene { dialog, hints: vec![context.hint(Nav::Back, "Stop")], ..Scene::default() }
    }

    fn event(&mut self, event: Event, _: &mut Context) -> Transition {
        if event.nav() == Some(Nav::Back) { Transition::Pop } else { Transition::Stay }
    }

    fn advance(&mut self, context: &mut Context) -> Transition {
        self.step(context).unwrap_or_else(|error| {
            context.notify(format!("It stopped before the end, and you can try again: {error}"));
            Transition::Pop
        })
    }

    fn wake(&self, context: &Context) -> Option<Duration> {
        Some(context.now + BETWEEN_STEPS)
    }
}

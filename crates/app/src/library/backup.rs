//! Making a backup and merging one, with a bar that shows how far they have got.

use std::time::Duration;

use stackwell_records::{Backup, Restore, StoreError, text};

use super::save;
use crate::{
    Nav,
    context::Context,
    picture::panels::grouped,
    prompt::Question,
    scene::{Card, Dialog, Item, Scene},
    screen::{Event, Screen, Transition},
};

/// The time between steps, in which a picture is drawn and a browser fetches.
const BETWEEN_STEPS: Duration = Duration::from_millis(1);
/// The most files that are named as left out.
const MOST_FAULTS: usize = 3;

pub(crate) fn make(context: &mut Context) -> Transition {
    context.save_settings();
    let backup = Backup::new(&context.archive).map(|backup| Work::Backup(Box::new(backup)));
    context.or_notify(backup.map(|work| Transition::push(Progress(Some(work)))))
}

/// Asks before it merges `file`. The error says why that is no backup.
pub(super) fn restore(file: Vec<u8>, context: &mut Context) -> Result<Transition, String> {
    let restore = Restore::new(&context.archive, file)?;
    let text = format!(
        "It holds {} files. What is missing here is added, and nothing here is replaced or deleted.",
        grouped(restore.progress().1 as u64)
    );
    let work = std::cell::Cell::new(Some(Work::Restore(Box::new(restore))));
    let merge = move |context: &mut Context| {
        context.save_settings();
        Ok(Transition::push(Progress(work.take())))
    };
    Ok(Question::new("Restore this backup?", &[&text]).answer("Restore", merge).refusal("Cancel").ask())
}

enum Work {
    Backup(Box<Backup>),
    Restore(Box<Restore>),
}

/// `None` once it is done.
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
                Transition::pop_then(save::file(name, backup.finish()?, context))
            }
            Some(Work::Restore(restore)) => {
                let (added, faults) = (restore.restored().to_string(), &restore.restored().faults);
                let more = faults.len().saturating_sub(MOST_FAULTS);
                let more = if more > 0 { format!("And {more} more.") } else { String::new() };
                let faults = faults.iter().take(MOST_FAULTS);
                let lines: Vec<&str> =
                    [&added].into_iter().chain(faults).chain([&more]).map(|it| &**it).collect();
                Transition::pop_then(Question::new("Restored", &lines).refusal("Done").ask())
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
            context.notify(format!("It has stopped, and can be begun again: {error}"));
            Transition::Pop
        })
    }

    fn wake(&self, context: &Context) -> Option<Duration> {
        Some(context.now + BETWEEN_STEPS)
    }

    /// A restore may have changed the settings and the rule files.
    fn leave(&mut self, context: &mut Context) {
        context.load_settings();
        context.catalog.refresh();
    }
}

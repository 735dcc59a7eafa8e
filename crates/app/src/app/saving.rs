//! Following the store: its news, and saves that have to be tried again.

use std::{
    sync::mpsc::{Receiver, Sender, channel},
    time::Duration,
};

use super::App;

const RETRY_EVERY: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(super) struct Saving {
    /// The store's revision when it was last looked at.
    revision: u64,
    last_retry: Duration,
    /// Whether the player knows that something is unsaved.
    is_behind: bool,
    losses: Option<Sender<String>>,
}

impl App {
    /// Where a message arrives, as the app ends, if something could not be saved even then.
    pub fn losses(&mut self) -> Receiver<String> {
        let (sender, receiver) = channel();
        self.saving.losses = Some(sender);
        receiver
    }

    /// When to try failed saves again. Play never waits for the disk.
    pub(super) fn retry_due(&self) -> Option<Duration> {
        (self.context.is_behind() && self.in_menu()).then(|| self.saving.last_retry + RETRY_EVERY)
    }

    pub(super) fn follow_store(&mut self) {
        let revision = self.context.store.revision();
        let has_news = std::mem::replace(&mut self.saving.revision, revision) != revision;
        if !has_news && self.retry_due().is_none_or(|due| self.context.now < due) {
            return;
        }
        self.saving.last_retry = self.context.now;
        self.saving.is_behind |= self.context.archive.has_failures();
        self.context.archive.retry();
        if self.in_menu() {
            self.context.save_settings();
        }
        if let Some(screen) = self.screens.last_mut() {
            screen.store_changed(&mut self.context);
        }
        if let Some(awaiting) = self.awaiting.take() {
            self.apply(awaiting);
        }
        if self.in_menu() {
            self.report_saving();
        }
    }

    /// The title says for as long as it is so that something is unsaved. Elsewhere it is said once.
    fn report_saving(&mut self) {
        let unsaved = self.context.archive.unsaved();
        match (std::mem::replace(&mut self.saving.is_behind, unsaved.is_some()), unsaved) {
            (false, Some(unsaved)) if self.screens.len() > 1 => {
                self.notify(format!("Not saved yet: {unsaved}."))
            }
            (true, None) => self.notify("Everything is saved now."),
            _ => {}
        }
    }

    pub(super) fn last_try(&mut self) {
        self.context.archive.retry();
        if let Some((losses, unsaved)) = self.saving.losses.take().zip(self.context.archive.unsaved()) {
            let _ = losses.send(format!("This could not be saved: {unsaved}."));
        }
    }
}

//! Following the store: its news, and saves that have to be tried again.

use std::{
    sync::mpsc::{Receiver, Sender, channel},
    time::Duration,
};

use stackwell_records::SettingsFile;

use super::App;
use crate::ui::Transition;

const RETRY_EVERY: Duration = Duration::from_secs(2);

pub(super) struct Saving {
    settings_file: SettingsFile,
    /// Why the settings were not saved. The player is told once, not on every screen.
    settings_trouble: Option<String>,
    /// The store's revision when it was last looked at.
    revision: u64,
    last_retry: Duration,
    /// Whether the player knows that something is unsaved.
    is_behind: bool,
    was_in_play: bool,
    losses: Option<Sender<String>>,
}

impl Saving {
    pub(super) fn new(settings_file: SettingsFile) -> Self {
        Self {
            settings_file,
            settings_trouble: None,
            revision: 0,
            last_retry: Duration::ZERO,
            is_behind: false,
            was_in_play: false,
            losses: None,
        }
    }
}

impl App {
    pub(super) fn save_settings(&mut self) {
        self.swap_labels();
        let trouble = self.saving.settings_file.save(&*self.store, &self.context.settings);
        self.swap_labels();
        if std::mem::replace(&mut self.saving.settings_trouble, trouble.clone()) != trouble {
            trouble.into_iter().for_each(|trouble| self.notify(trouble));
        }
    }

    /// Exchanges the front end's own key labels, if it has any, with those that belong in the file.
    fn swap_labels(&mut self) {
        if let Some(stored) = &mut self.labels_set_aside {
            std::mem::swap(stored, &mut self.context.settings.key_labels);
        }
    }

    /// Reads the settings again, after something else has changed their file.
    pub(super) fn load_settings(&mut self) {
        self.swap_labels();
        (self.saving.settings_file, self.context.settings, _) = SettingsFile::open(&*self.store);
        self.swap_labels();
        self.themes().refresh(true);
        self.context.audio.set_volumes(&self.context.settings.sound);
    }

    /// Where a message arrives, as the app ends, if something could not be saved even then.
    pub fn losses(&mut self) -> Receiver<String> {
        let (sender, receiver) = channel();
        self.saving.losses = Some(sender);
        receiver
    }

    /// When to try failed saves again. Play never waits for the disk.
    pub(super) fn retry_due(&self) -> Option<Duration> {
        let is_behind = self.archive.has_backlog() || self.saving.settings_trouble.is_some();
        (is_behind && self.in_menu()).then(|| self.saving.last_retry + RETRY_EVERY)
    }

    pub(super) fn follow_store(&mut self) {
        let in_menu = self.in_menu();
        // A browser's writes fail some time after they were taken, often while play is still on the screen.
        if std::mem::replace(&mut self.saving.was_in_play, !in_menu)
            && in_menu
            && !self.archive.has_failures()
        {
            self.report_saving(true);
        }
        let revision = self.store.revision();
        let has_news = std::mem::replace(&mut self.saving.revision, revision) != revision;
        if !has_news && self.retry_due().is_none_or(|due| self.context.now < due) {
            return;
        }
        self.saving.last_retry = self.context.now;
        self.saving.is_behind |= self.archive.has_failures();
        self.archive.retry();
        self.keep_changes();
        if let Some(screen) = self.screens.last_mut() {
            screen.store_changed(&mut self.context);
        }
        if let Some(awaiting) = self.awaiting.take() {
            self.apply(Transition::Go(awaiting));
        }
        if self.in_menu() {
            self.report_saving(false);
        }
    }

    /// The title says for as long as it is so that something is unsaved. Elsewhere it is said once, or `again`.
    fn report_saving(&mut self, again: bool) {
        let unsaved = self.archive.unsaved();
        match (std::mem::replace(&mut self.saving.is_behind, unsaved.is_some()), unsaved) {
            (knows, Some(unsaved)) if (again || !knows) && self.screens.len() > 1 => {
                self.notify(format!("Not saved yet: {unsaved}."))
            }
            (true, None) => self.notify("Everything is saved now."),
            _ => {}
        }
    }

    pub(super) fn last_try(&mut self) {
        self.archive.retry();
        if let Some((losses, unsaved)) = self.saving.losses.take().zip(self.archive.unsaved()) {
            let _ = losses.send(format!("This could not be saved: {unsaved}."));
        }
    }
}

//! Keeping the mirror and the database in step, one transaction at a time.

use std::cell::Cell;

use js_sys::Array;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{MessageEvent, StorageManager};

use super::{PageStore, database::cause, merge::merge};
use crate::{
    mirror::{Batch, Files, is_leaderboard},
    page::dom,
};

#[derive(Default)]
pub(super) struct Progress {
    pub(super) is_loaded: Cell<bool>,
    is_scheduled: Cell<bool>,
    is_running: Cell<bool>,
    has_asked_to_persist: Cell<bool>,
}

/// Whether the file is written as a game ends, or as the player saves something.
fn is_finished_work(path: &str) -> bool {
    let is_saved = ["positions/", "rules/", "modes/"].iter().any(|folder| path.starts_with(folder));
    is_saved || is_leaderboard(path) || path == "journey.json"
}

impl PageStore {
    /// Starts on whatever there is to do, as soon as the present call from the browser returns.
    pub(super) fn schedule(&self) {
        if !self.progress.is_loaded.get() || self.progress.is_scheduled.replace(true) {
            return;
        }
        let store = self.rc();
        spawn_local(async move {
            store.progress.is_scheduled.set(false);
            store.write_note();
            if !store.progress.is_running.replace(true) {
                // Each round does both, so that a backup's reads and a restore's writes do not block each other.
                while store.fetch().await | store.send().await {}
                store.progress.is_running.set(false);
            }
        });
    }

    /// Fetches the files that the mirror wants, and says whether there were any.
    async fn fetch(&self) -> bool {
        let wanted = self.mirror.borrow_mut().start_fetch();
        if wanted.is_empty() {
            return false;
        }
        let files = self.database.read(wanted).await.map_err(cause);
        self.mirror.borrow_mut().fetched(files);
        self.announce();
        true
    }

    /// Sends the next batch of changes, and says whether there was one.
    async fn send(&self) -> bool {
        let Some(batch) = self.mirror.borrow().queue().batch() else { return false };
        if batch.reads().iter().any(|path| is_finished_work(path)) {
            self.ask_to_persist();
        }
        let had_failed = self.mirror.borrow().queue().failure().is_some();
        let is_news = match self.commit(&batch).await {
            Ok(has_merged) => had_failed || has_merged,
            Err(error) => {
                self.mirror.borrow_mut().sent(&batch, Err(cause(error)));
                !had_failed
            }
        };
        self.write_note();
        self.remove_safe_items();
        if is_news {
            self.announce();
        }
        true
    }

    /// Says whether it met another tab's write.
    async fn commit(&self, batch: &Batch) -> Result<bool, JsValue> {
        let applied = self.database.commit(batch).await?;
        let _ = self.channel.post_message(&applied.changed.iter().map(JsValue::from).collect::<Array>());
        self.change(|mirror, _| mirror.sent(batch, Ok(applied.files)));
        for change in &applied.clashes {
            // It fails only if the file there is a newer release's, and that is to be left alone.
            let _ = merge(&(self.rc() as _), &change.path, &change.before, change.bytes());
        }
        Ok(!applied.clashes.is_empty())
    }

    pub(super) fn listen_for_changes(&self) {
        let store = self.rc();
        let hear = Closure::<dyn Fn(_)>::new(move |event: MessageEvent| {
            for path in event.data().dyn_into::<Array>().into_iter().flatten().filter_map(|it| it.as_string())
            {
                store.mirror.borrow_mut().want(path);
            }
            store.schedule();
        });
        self.channel.set_onmessage(Some(hear.into_js_value().unchecked_ref()));
    }

    /// Asks the browser not to clear the files when its disk runs low. Firefox puts the question to the player in a
    /// box that covers the top of the well, so it must not be asked as a game begins.
    fn ask_to_persist(&self) {
        if !self.progress.has_asked_to_persist.replace(true)
            && let Some(Ok(answer)) = dom::offered::<StorageManager>("storage").map(|it| it.persist())
        {
            spawn_local(async { _ = JsFuture::from(answer).await });
        }
    }

    /// Call this when the page is going, after the app's last write.
    pub(in crate::page) fn close(&self) {
        self.tabs.borrow_mut().close();
        if self.write_note() {
            return;
        }
        let mut mirror = self.mirror.borrow_mut();
        let paths: Vec<_> = mirror.queue().pending().iter().map(|it| it.change.path.clone()).collect();
        let files: Files =
            paths.into_iter().filter_map(|it| Some((it.clone(), mirror.read(&it).ok()?))).collect();
        let _ = self.database.overwrite(&files);
    }
}

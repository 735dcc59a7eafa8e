//! What comes into the page and goes out of it: links, dropped files and copied text.

use eframe::egui::DroppedFileHandle;
use js_sys::Reflect;
use stackwell_app::Input;
use stackwell_records::MAX_REPLAY_BYTES;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use super::{Game, Shared, dom, now};

/// Opens what the page's fragment holds, if it has one.
pub(super) fn follow_link(game: &mut Game) {
    let address = dom::window().location().href().unwrap_or_default();
    if address.split_once('#').is_some_and(|(_, fragment)| !fragment.is_empty())
        && let Err(error) = game.app().open_link(&address)
    {
        game.app().notify(error);
    }
}

pub(super) async fn open_file(game: Shared, file: DroppedFileHandle) {
    let name = file.path().to_string_lossy().into_owned();
    let bytes = match file.web_file().is_some_and(|file| file.size() > MAX_REPLAY_BYTES as f64) {
        true => Err("it is too large to be rules or a replay".into()),
        false => file.bytes_async().await,
    };
    game.change(|game| match bytes {
        Ok(bytes) => game.app().input(now(), Input::Dropped(name, Some(bytes))),
        Err(error) => game.app().notify(format!("{name}: {error}")),
    });
}

/// Puts `text` on the clipboard. A page on plain http has none, so there the player is shown it to copy.
pub(super) async fn copy(text: String) {
    let written = async {
        let clipboard = Reflect::get(&dom::window().navigator(), &"clipboard".into())?;
        JsFuture::from(clipboard.dyn_into::<web_sys::Clipboard>()?.write_text(&text)).await
    };
    if written.await.is_err() {
        let _ = dom::window().prompt_with_message_and_default("Copy this:", &text);
    }
}

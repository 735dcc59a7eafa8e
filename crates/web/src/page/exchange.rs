//! What comes into the page and goes out of it: links, files and copied text.

use js_sys::{Array, Uint8Array};
use stackwell_app::{MAX_UPLOAD_BYTES, Transfer};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{
    Blob, Clipboard, Event, File, HtmlAnchorElement, HtmlDialogElement, HtmlDocument, HtmlInputElement,
    HtmlTextAreaElement, Url,
};

use super::{Game, Shared, dom};

/// Milliseconds for which a browser may go on reading a download.
const DOWNLOAD_TIME: i32 = 60_000;

/// Opens what the page's fragment holds, if it has one. A link that opens leaves the address bar, so that a
/// reload does not open it again. One that does not stays, to be mended or tried with a newer release.
pub(super) fn follow_link(game: &mut Game) {
    let address = dom::window().location().href().unwrap_or_default();
    let Some((page, _)) = address.split_once('#').filter(|(_, fragment)| !fragment.is_empty()) else {
        return;
    };
    match game.app().open_link(&address) {
        Ok(()) => {
            let history = dom::window().history();
            let _ = history.and_then(|it| it.replace_state_with_url(&JsValue::NULL, "", Some(page)));
        }
        Err(error) => game.app().notify(error),
    }
}

async fn read(file: &File, room: usize) -> Result<Vec<u8>, String> {
    if file.size() > room as f64 {
        return Err(format!("it is too large: the limit is {} MB at a time", MAX_UPLOAD_BYTES >> 20));
    }
    let buffer = JsFuture::from(file.array_buffer()).await.map_err(|thrown| dom::explain(&thrown))?;
    Ok(Uint8Array::new(&buffer).to_vec())
}

/// Gives the app the files that were dropped or chosen together.
pub(super) async fn open_files(game: Shared, chosen: Vec<File>) {
    let (mut files, mut room) = (Vec::new(), MAX_UPLOAD_BYTES);
    for file in chosen {
        match read(&file, room).await {
            Ok(bytes) => {
                room = room.saturating_sub(bytes.len());
                files.push((file.name(), bytes));
            }
            Err(error) => game.change(|game| game.app().notify(format!("{}: {error}", file.name()))),
        }
    }
    if !files.is_empty() {
        game.change(|game| game.app().open_files(files));
    }
}

pub(super) fn listen_for_files(game: Shared) {
    dom::listen("change", move |event: Event| {
        let input: HtmlInputElement = dom::element("files");
        if event.target().as_ref() == Some(input.as_ref()) {
            let chosen = input.files().map(|list| Array::from(&list)).unwrap_or_default();
            spawn_local(open_files(game.clone(), chosen.iter().map(JsCast::unchecked_into).collect()));
            // The input is cleared, or choosing the same file again would fire no event.
            input.set_value("");
            dom::element::<HtmlDialogElement>("choose").close();
        }
    });
}

pub(super) async fn transfer(transfer: Transfer) {
    match transfer {
        Transfer::Download(name, bytes) => _ = download(&name, bytes).await,
        // A browser opens its chooser only straight after a key or a tap. Failing that, the player gets a button.
        Transfer::Upload => {
            if dom::element::<HtmlInputElement>("files").show_picker().is_err() {
                dom::show_dialog("choose");
            }
        }
    }
}

async fn download(name: &str, bytes: Vec<u8>) -> Result<(), JsValue> {
    // With no type, a browser may guess that it is text and add to its name.
    let options = web_sys::BlobPropertyBag::new();
    options.set_type("application/octet-stream");
    let blob =
        Blob::new_with_u8_array_sequence_and_options(&Array::of1(&Uint8Array::from(&*bytes)), &options)?;
    drop(bytes);
    let address = Url::create_object_url_with_blob(&blob)?;
    let link: HtmlAnchorElement = dom::document().create_element("a")?.unchecked_into();
    link.set_href(&address);
    link.set_download(name);
    link.click();
    dom::sleep(DOWNLOAD_TIME).await;
    Url::revoke_object_url(&address)
}

/// Puts `text` on the clipboard, or else shows the player all of it to copy.
pub(super) async fn copy(text: String) {
    if let Some(clipboard) = dom::offered::<Clipboard>("clipboard")
        && JsFuture::from(clipboard.write_text(&text)).await.is_ok()
    {
        return;
    }
    // A page on plain http can copy only what is selected.
    let dialog = dom::show_dialog("copy");
    let field: HtmlTextAreaElement = dom::element("copy-text");
    field.set_value(&text);
    field.select();
    if dom::document().unchecked_into::<HtmlDocument>().exec_command("copy") == Ok(true) {
        dialog.close();
    }
}

//! The page, in the few ways that the game uses it.

use js_sys::{Promise, Reflect};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{AddEventListenerOptions, Document, HtmlCanvasElement, HtmlDialogElement, Window};

pub(super) fn window() -> Window {
    web_sys::window().expect("this is a page")
}

pub(super) fn document() -> Document {
    window().document().expect("a page has a document")
}

/// An element of `index.html`.
pub(super) fn element<T: JsCast>(id: &str) -> T {
    document().get_element_by_id(id).expect("index.html has it").unchecked_into()
}

pub(super) fn canvas() -> HtmlCanvasElement {
    element("game")
}

pub(super) fn show_dialog(id: &str) -> HtmlDialogElement {
    let dialog: HtmlDialogElement = element(id);
    let _ = dialog.show_modal();
    dialog
}

/// Whether one of the page's own dialogs has the keys and the fingers.
pub(super) fn is_in_dialog() -> bool {
    matches!(document().query_selector("dialog[open]"), Ok(Some(_)))
}

/// A part of `navigator` that only a page on https or on the player's own machine is offered.
pub(super) fn offered<T: JsCast>(name: &str) -> Option<T> {
    Reflect::get(&window().navigator(), &name.into())
        .ok()
        .filter(JsValue::is_object)
        .map(T::unchecked_from_js)
}

/// The page's own address, with no query or fragment.
pub(super) fn address() -> String {
    let whole = window().location().href().unwrap_or_default();
    whole.split(['?', '#']).next().unwrap_or_default().trim_end_matches("index.html").into()
}

/// Whether a media query holds.
pub(super) fn matches(query: &str) -> bool {
    window().match_media(query).ok().flatten().is_some_and(|query| query.matches())
}

/// Sets an element's text, which is never read as markup.
pub(super) fn write(id: &str, text: &str) {
    if let Some(element) = document().get_element_by_id(id) {
        element.set_text_content(Some(text));
    }
}

/// Listens for every `name` event on the page, before eframe does.
pub(super) fn listen<E: JsCast>(name: &str, hear: impl Fn(E) + 'static) {
    let options = AddEventListenerOptions::new();
    options.set_capture(true);
    options.set_passive(false);
    let hear = Closure::<dyn Fn(JsValue)>::new(move |event: JsValue| hear(event.unchecked_into()));
    let _ = window().add_event_listener_with_callback_and_add_event_listener_options(
        name,
        hear.into_js_value().unchecked_ref(),
        &options,
    );
}

/// Does `work` again and again. A hidden tab does it less often.
pub(super) fn every(milliseconds: i32, work: impl Fn() + 'static) {
    let work = Closure::<dyn Fn()>::new(work).into_js_value();
    let _ =
        window().set_interval_with_callback_and_timeout_and_arguments_0(work.unchecked_ref(), milliseconds);
}

pub(super) async fn sleep(milliseconds: i32) {
    let woken = Promise::new(&mut |wake, _| {
        let _ = window().set_timeout_with_callback_and_timeout_and_arguments_0(&wake, milliseconds);
    });
    let _ = JsFuture::from(woken).await;
}

pub(super) fn fill_screen(fill: bool) {
    if fill {
        let _ = document().document_element().map(|page| page.request_fullscreen());
    } else if document().fullscreen_element().is_some() {
        document().exit_fullscreen();
    }
}

pub(super) async fn keep_offline() {
    if let Some(workers) = offered::<web_sys::ServiceWorkerContainer>("serviceWorker") {
        // Without the service worker the game still plays, so long as there is a network.
        let _ = JsFuture::from(workers.register("offline.js")).await;
    }
}

/// The message of a thrown value.
pub(super) fn explain(thrown: &JsValue) -> String {
    let message = || Reflect::get(thrown, &"message".into()).ok()?.as_string();
    thrown.as_string().or_else(message).unwrap_or_else(|| "the browser gave no reason".into())
}

//! The page, in the few ways that the game uses it.

use js_sys::Reflect;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{AddEventListenerOptions, Document, HtmlCanvasElement, Window};

pub(super) fn window() -> Window {
    web_sys::window().expect("this is a page")
}

pub(super) fn document() -> Document {
    window().document().expect("a page has a document")
}

pub(super) fn canvas() -> HtmlCanvasElement {
    document().get_element_by_id("game").expect("index.html has the canvas").unchecked_into()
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

/// Hears every `name` event on the page, before eframe does.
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

/// Something that is done again and again until this is dropped. A hidden tab does it less often.
pub(super) struct Timer {
    id: Option<i32>,
    _work: Closure<dyn Fn()>,
}

impl Timer {
    pub(super) fn every(milliseconds: i32, work: impl Fn() + 'static) -> Self {
        let work = Closure::new(work);
        let function = work.as_ref().unchecked_ref();
        let id = window().set_interval_with_callback_and_timeout_and_arguments_0(function, milliseconds);
        Self { id: id.ok(), _work: work }
    }
}

impl Drop for Timer {
    fn drop(&mut self) {
        if let Some(id) = self.id {
            window().clear_interval_with_handle(id);
        }
    }
}

pub(super) fn fill_screen(fill: bool) {
    if fill {
        let _ = document().document_element().map(|page| page.request_fullscreen());
    } else if document().fullscreen_element().is_some() {
        document().exit_fullscreen();
    }
}

pub(super) async fn keep_offline() -> Result<(), JsValue> {
    // Only a page on https or on the player's own machine is offered service workers.
    let workers = Reflect::get(&window().navigator(), &"serviceWorker".into())?;
    JsFuture::from(workers.dyn_into::<web_sys::ServiceWorkerContainer>()?.register("offline.js")).await?;
    Ok(())
}

/// What a thrown value says.
pub(super) fn explain(thrown: &JsValue) -> String {
    let message = || Reflect::get(thrown, &"message".into()).ok()?.as_string();
    thrown.as_string().or_else(message).unwrap_or_else(|| "the browser gave no reason".into())
}

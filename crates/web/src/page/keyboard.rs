//! The keyboard's layout, in a browser that tells it.

use eframe::egui;
use js_sys::{Map, Promise};
use stackwell_scene::Key;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use super::{Shared, dom};

#[wasm_bindgen]
extern "C" {
    type Keyboard;

    #[wasm_bindgen(method, catch, js_name = getLayoutMap)]
    fn layout_map(this: &Keyboard) -> Result<Promise, JsValue>;
}

pub(super) async fn label_keys(game: Shared) {
    let Some(Ok(asked)) = dom::offered::<Keyboard>("keyboard").map(|it| it.layout_map()) else { return };
    let Ok(layout) = JsFuture::from(asked).await else { return };
    let pair = |code: JsValue, text: JsValue| {
        let key = Key::named(egui::Key::from_name(&code.as_string()?)?.name())?;
        Some((key, text.as_string()?.parse().ok()?))
    };
    let mut typed = Vec::new();
    layout.unchecked_into::<Map>().for_each(&mut |text, code| typed.extend(pair(code, text)));
    game.change(|game| game.app().set_key_labels(typed));
}

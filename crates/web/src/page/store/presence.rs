//! Knowing when another tab has ended, even by a crash.
//!
//! Each tab holds a Web Lock in its own name. Plain http has no Web Locks, so there it holds open an empty
//! database, which the browser likewise will not delete until the tab has ended.

use js_sys::{Array, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use super::database::{factory, result};
use crate::page::dom;

#[wasm_bindgen]
extern "C" {
    /// web-sys has Web Locks only among its unstable interfaces.
    type LockManager;

    #[wasm_bindgen(method)]
    fn request(this: &LockManager, name: &str, while_held: &JsValue) -> Promise;
}

fn locks() -> Option<LockManager> {
    dom::offered("locks")
}

/// Marks the tab of this name as running, for so long as it is and the value is kept.
pub(super) async fn hold(name: &str) -> Result<JsValue, JsValue> {
    let Some(locks) = locks() else { return result(&factory()?.open(name)?.into()).await };
    let refused = Array::new();
    let granted = Promise::new(&mut |grant, _| {
        let for_ever = Closure::once_into_js(move || {
            let _ = grant.call0(&JsValue::NULL);
            Promise::new(&mut |_, _| {})
        });
        refused.push(&locks.request(name, &for_ever));
    });
    JsFuture::from(Promise::race(&refused.concat(&Array::of1(&granted)))).await
}

/// Returns when the tab of this name has ended.
pub(super) async fn outlive(name: &str) -> Result<JsValue, JsValue> {
    match locks() {
        Some(locks) => JsFuture::from(locks.request(name, &Closure::once_into_js(|| {}))).await,
        None => result(&factory()?.delete_database(name)?.into()).await,
    }
}

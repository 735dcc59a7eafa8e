//! The player's files in IndexedDB.
//!
//! Version 1: the database `stackwell` has the object store `files`, in which a path is the key of a `Uint8Array`.
//! The object store `index` may have, under `replays`, the path of every replay with a NUL after each: listing
//! thousands of keys would hold up the start. Whatever removes a replay deletes it, and the next start makes it again.

use std::{cell::RefCell, collections::BTreeSet};

use js_sys::{Array, JsString, Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    DomException, Event, IdbDatabase, IdbFactory, IdbKeyRange, IdbObjectStore, IdbRequest,
    IdbTransactionMode as Mode,
};

use crate::{
    mirror::{Applied, Batch, Files, is_replay},
    page::dom,
};

const NAME: &str = "stackwell";
const FILES: &str = "files";
const INDEX: &str = "index";
const REPLAYS: &str = "replays";

#[derive(Default)]
pub(super) struct Database {
    connection: RefCell<Option<IdbDatabase>>,
}

pub(super) fn factory() -> Result<IdbFactory, JsValue> {
    dom::window().indexed_db()?.ok_or_else(|| "it has no IndexedDB".into())
}

pub(super) async fn result(request: &IdbRequest) -> Result<JsValue, JsValue> {
    let ended = Promise::new(&mut |succeed, fail| {
        request.set_onsuccess(Some(&succeed));
        request.set_onerror(Some(&fail));
    });
    match JsFuture::from(ended).await {
        Ok(_) => request.result(),
        Err(_) => Err(request.error()?.into()),
    }
}

pub(super) fn is_full(thrown: &JsValue) -> bool {
    thrown.dyn_ref::<DomException>().is_some_and(|error| error.name() == "QuotaExceededError")
}

/// Why the database failed, in words for the player.
pub(super) fn cause(thrown: JsValue) -> String {
    if is_full(&thrown) { "the browser's storage is full".into() } else { dom::explain(&thrown) }
}

fn target<T: JsCast>(event: &Event) -> T {
    event.target().expect("an event that is heard has a target").unchecked_into()
}

/// Opens whichever version there is, so that no tab is refused for being older than another.
async fn connect() -> Result<IdbDatabase, JsValue> {
    let request = factory()?.open(NAME)?;
    let create = Closure::once_into_js(|event: Event| {
        // If this fails so does the first transaction, which says why.
        if let Ok(database) = target::<IdbRequest>(&event).result().map(IdbDatabase::unchecked_from_js) {
            let _ = [FILES, INDEX].map(|name| database.create_object_store(name));
        }
    });
    request.set_onupgradeneeded(Some(create.unchecked_ref()));
    let connection: IdbDatabase = result(&request).await?.unchecked_into();
    // A later release's upgrade waits for every other tab to let go.
    let let_go = Closure::once_into_js(|event: Event| target::<IdbDatabase>(&event).close());
    connection.set_onversionchange(Some(let_go.unchecked_ref()));
    Ok(connection)
}

async fn get(store: &IdbObjectStore, paths: BTreeSet<String>) -> Result<Files, JsValue> {
    let requests = paths.iter().map(|path| store.get(&path.into())).collect::<Result<Vec<_>, _>>()?;
    // A transaction answers its requests in order.
    if let Some(last) = requests.last() {
        result(last).await?;
    }
    let bytes = |value: JsValue| value.dyn_ref().map(Uint8Array::to_vec);
    paths.into_iter().zip(requests).map(|(path, request)| Ok((path, bytes(request.result()?)))).collect()
}

fn put(store: &IdbObjectStore, path: &str, file: Option<&[u8]>) -> Result<IdbRequest, JsValue> {
    match file {
        Some(bytes) => store.put_with_key(&Uint8Array::from(bytes), &path.into()),
        None => store.delete(&path.into()),
    }
}

fn index(files: &IdbObjectStore) -> Result<IdbObjectStore, JsValue> {
    files.transaction().object_store(INDEX)
}

/// The paths in a range, with a NUL after each. One long string crosses into WebAssembly far sooner than
/// thousands of short ones.
async fn keys(files: &IdbObjectStore, range: &IdbKeyRange) -> Result<JsString, JsValue> {
    let keys: Array = result(&files.get_all_keys_with_key(range)?).await?.unchecked_into();
    keys.push(&"".into());
    Ok(keys.join("\0"))
}

/// Writes a batch's files, and keeps the index true.
async fn put_all(files: &IdbObjectStore, applied: &Applied) -> Result<(), JsValue> {
    let (index, replays) = (index(files)?, applied.changed.iter().filter(|path| is_replay(path)));
    let added: String = replays.clone().flat_map(|path| [path, "\0"]).collect();
    if replays.clone().any(|path| applied.files[path].is_none()) {
        // A full store takes a transaction that only deletes.
        index.delete(&REPLAYS.into())?;
    } else if !added.is_empty()
        && let Ok(paths) = result(&index.get(&REPLAYS.into())?).await?.dyn_into::<JsString>()
    {
        index.put_with_key(&paths.concat(&added.into()), &REPLAYS.into())?;
    }
    applied.changed.iter().try_for_each(|path| put(files, path, applied.files[path].as_deref()).map(drop))
}

impl Database {
    fn begin_if_open(&self, mode: Mode) -> Result<IdbObjectStore, JsValue> {
        let connection = self.connection.borrow().clone().ok_or("the database is closed")?;
        let stores = Array::of2(&FILES.into(), &INDEX.into());
        connection.transaction_with_str_sequence_and_mode(&stores, mode)?.object_store(FILES)
    }

    /// Begins a transaction, and connects first if need be: a browser may close a connection at any time.
    async fn begin(&self, mode: Mode) -> Result<IdbObjectStore, JsValue> {
        if let Ok(store) = self.begin_if_open(mode) {
            return Ok(store);
        }
        if let Some(old) = self.connection.replace(Some(connect().await?)) {
            old.close();
        }
        self.begin_if_open(mode)
    }

    /// Every path, in no order. A replay that has been rewritten may come twice.
    pub(super) async fn paths(&self) -> Result<Vec<String>, JsValue> {
        let files = self.begin(Mode::Readwrite).await?;
        // In the order of keys, `0` follows `/`.
        let (first, after) = (format!("{REPLAYS}/").into(), format!("{REPLAYS}0").into());
        let mut lists = vec![
            keys(&files, &IdbKeyRange::upper_bound_with_open(&first, true)?).await?,
            keys(&files, &IdbKeyRange::lower_bound(&after)?).await?,
        ];
        let index = index(&files)?;
        lists.push(match result(&index.get(&REPLAYS.into())?).await?.dyn_into() {
            Ok(replays) => replays,
            Err(_) => {
                let range = IdbKeyRange::bound_with_lower_open_and_upper_open(&first, &after, false, true)?;
                let replays = keys(&files, &range).await?;
                index.put_with_key(&replays, &REPLAYS.into())?;
                replays
            }
        });
        let joined: String = lists.iter().map(String::from).collect();
        Ok(joined.split_terminator('\0').map(String::from).collect())
    }

    pub(super) async fn read(&self, paths: BTreeSet<String>) -> Result<Files, JsValue> {
        get(&self.begin(Mode::Readonly).await?, paths).await
    }

    /// Makes all of the batch's changes or none, with no other tab's in between.
    pub(super) async fn commit(&self, batch: &Batch) -> Result<Applied, JsValue> {
        let store = self.begin(Mode::Readwrite).await?;
        let transaction = store.transaction();
        let applied = batch.apply(get(&store, batch.reads()).await?);
        put_all(&store, &applied).await.inspect_err(|_| _ = transaction.abort())?;
        let ended = Promise::new(&mut |complete, abort| {
            transaction.set_oncomplete(Some(&complete));
            transaction.set_onabort(Some(&abort));
        });
        JsFuture::from(ended).await.map_err(|_| transaction.error())?;
        Ok(applied)
    }

    /// Writes files whole with no wait for an answer, which a page that is closing would not get.
    pub(super) fn overwrite(&self, files: &Files) -> Result<(), JsValue> {
        let store = self.begin_if_open(Mode::Readwrite)?;
        if files.keys().any(|path| is_replay(path)) {
            index(&store)?.delete(&REPLAYS.into())?;
        }
        for (path, file) in files {
            put(&store, path, file.as_deref()).inspect_err(|_| _ = store.transaction().abort())?;
        }
        #[allow(deprecated, reason = "web-sys follows an edition of the standard that lacked it")]
        store.transaction().commit()
    }
}

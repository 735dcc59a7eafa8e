//! The preset or rule file that a stored game was started from.
//!
//! Only a file's name is kept: its folder would tell others the player's user name. Version 0.1.0 stored the
//! whole path, so the folder is dropped on reading too.

use serde::{Deserialize, Deserializer};
use serde_json::Value;

/// `id` without its folder, whichever system wrote it.
pub(crate) fn name(id: &str) -> String {
    id.rsplit(['/', '\\']).next().unwrap_or_default().to_owned()
}

pub(crate) fn deserialize<'de, D: Deserializer<'de>>(reader: D) -> Result<String, D::Error> {
    String::deserialize(reader).map(|id| name(&id))
}

/// Drops the folder from an object's `preset`.
pub(crate) fn drop_folder(object: &mut Value) {
    if let Some(Value::String(id)) = object.get_mut("preset") {
        *id = name(id);
    }
}

//! Stored JSON that has a `version`, so that a file from a later release is told from a damaged one.

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::stored_setup::from_json;
use crate::text;

/// The version of every such file that this release writes.
pub(crate) const VERSION: u32 = 1;

/// Why a file cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Unread {
    /// The file is from a later release, and must be left as it is.
    #[error("it is in version {0} of the format, which needs a newer Stackwell")]
    Newer(u64),
    /// The file is of no use to any release, and can be set aside.
    #[error("{0}")]
    Damaged(String),
}

#[derive(Deserialize)]
struct Versioned {
    version: u64,
}

pub(crate) fn read<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Unread> {
    let json = text::decoded(bytes);
    let Versioned { version } = from_json(json.as_bytes()).map_err(Unread::Damaged)?;
    match version.cmp(&VERSION.into()) {
        std::cmp::Ordering::Equal => from_json(json.as_bytes()).map_err(Unread::Damaged),
        std::cmp::Ordering::Greater => Err(Unread::Newer(version)),
        std::cmp::Ordering::Less => Err(Unread::Damaged(format!("no Stackwell writes version {version}"))),
    }
}

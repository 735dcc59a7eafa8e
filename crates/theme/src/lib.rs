//! Part of the `stackwell` program, and not a library: anything here may change in any release.
//!
//! Theme files: reading one with all that it extends and names, and the [`Library`] of those on offer.
//! What a theme holds is [`stackwell_scene::Theme`].

mod built_in;
mod file;
mod folder;
mod keep;
mod legibility;
mod library;
mod mistake;
mod picture;
mod song;
mod source;

pub use built_in::built_in;
pub use file::{MAX_FILE_BYTES, is_theme};
pub use folder::{Folder, MAX_MEDIA_BYTES, MEDIA};
pub use keep::is_media;
pub use legibility::faint_colours;
pub use library::{Library, Listed};
pub use mistake::Mistake;
pub use song::songs;

//! What the front end is, and what the app asks of it.

use std::path::PathBuf;

#[derive(Default)]
pub(crate) struct FrontEnd {
    /// Whether it is a window, which can fill the screen and shake.
    pub(crate) is_window: bool,
    /// Whether the player last used a finger, and so has a game's buttons on the screen and no keys.
    pub(crate) on_touch: bool,
    /// How many rows the first column has, if the menu was last drawn in two.
    pub(crate) rows_a_column: Option<usize>,
    /// Whether the front end allows a demo game on the title screen.
    pub(crate) allows_demo: bool,
    /// The address of the page, in a browser.
    pub(crate) page: Option<String>,
    /// Whether the page is closing, perhaps only to be loaded again.
    pub(crate) is_unloading: bool,
    /// The folder in which files are opened and saved: the one last used. A browser has none.
    pub(crate) folder: Option<PathBuf>,
    /// What the front end has yet to do with the clipboard.
    pub(crate) clipboard: Option<Clipboard>,
    /// What the front end has yet to do with a file.
    pub(crate) transfer: Option<Transfer>,
}

/// A request that a front end gets from [`App::take_clipboard`](crate::App::take_clipboard).
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Clipboard {
    /// Put this text on the clipboard.
    Copy(String),
    /// Send the clipboard's text as [`Input::Paste`](crate::Input::Paste), if it can be read.
    Paste,
}

/// A request that the page gets from [`App::take_transfer`](crate::App::take_transfer). On a desktop the app
/// has screens of its own for these.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Transfer {
    /// Offer these bytes to the player as a file of this name.
    Download(String, Vec<u8>),
    /// Let the player choose files, and give them to [`App::open_files`](crate::App::open_files).
    Upload,
}

/// The size of the largest file that can be opened, which is a backup.
pub const MAX_UPLOAD_BYTES: usize = stackwell_records::MAX_BACKUP_BYTES;

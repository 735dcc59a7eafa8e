//! What the app asks of the system's clipboard.

/// A request that a front end gets from [`App::take_clipboard`](crate::App::take_clipboard).
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Clipboard {
    /// Put this text on the clipboard.
    Copy(String),
    /// Send the clipboard's text as [`Input::Text`](crate::Input::Text), if it can be read.
    Paste,
}

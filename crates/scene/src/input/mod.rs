//! What a front end reports of the player.

mod echo;
mod key;
mod pad;
mod target;

pub use echo::{Echo, Meaning};
pub use key::Key;
pub use pad::{PadAxis, PadButton, PadEvent};
pub use target::Target;

/// Something that the player did, as a front end reports it.
#[derive(Debug, Clone, PartialEq)]
pub enum Input {
    /// A key went down or came up. Leave out the system's repeats, unless there are no releases to be had
    /// (see `App::set_key_releases`).
    Key { key: Key, pressed: bool },
    /// The key at this position has this character on it. Send it before the press, when it is known.
    KeyLabel(Key, char),
    /// A character was typed. Send it after the key's press, and for the system's repeats too.
    Text(char),
    /// This was pasted.
    Paste(String),
    /// The pointer did something to the row with this index in [`Scene::menu`](crate::Scene::menu).
    Pick(usize, Pick),
    /// The pointer did something to this column and row of the field that
    /// [takes it](crate::Field::takes_pointer).
    Cell(u8, u8, Touch),
    /// A move through the menus that no key made: the wheel, the right button, a click on a hint.
    Nav(Nav),
    /// A file was dropped on the program: its path, and its bytes if the path cannot be read.
    Dropped(String, Option<Vec<u8>>),
    /// The keyboard now belongs to something else.
    FocusLost,
    /// An event of the gamepad with this system id.
    Pad(usize, PadEvent),
}

/// What the pointer did to a row.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Pick {
    /// The pointer moved onto the row.
    Hover,
    Click,
    /// Clicked the arrow to the previous value.
    Previous,
    /// Clicked the arrow to the next value.
    Next,
    /// Put the row's slider this far along, from 0 to 1.
    Slide(f32),
}

/// What the pointer did to a cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Touch {
    /// The pointer moved onto the cell with no button held.
    Hover,
    /// The main button was pressed.
    Press,
    /// The second button was pressed.
    Erase,
    /// The pointer moved onto the cell with a button still held.
    Drag,
}

/// A move through the menus. The keys for these cannot be rebound, so no binding locks a player out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Nav {
    Up,
    Down,
    Left,
    Right,
    PageUp,
    PageDown,
    /// Do what the row says.
    Confirm,
    /// Leave the screen, or pause the game.
    Back,
    /// Delete a character or a binding.
    Erase,
    /// One of the screen's own commands. Only a click on its hint sends it.
    Command(u8),
}

impl Nav {
    /// What a click on the mark under a card that does not fit sends.
    pub const READ_ON: Self = Self::Command(u8::MAX - 1);
}

/// Anything that can be held down.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Control {
    Key(Key),
    /// A button of the gamepad in this slot. Slots count from 0 in the order of connection.
    Pad(usize, PadButton),
}

impl Control {
    pub fn nav(self) -> Option<Nav> {
        Some(match self {
            Self::Key(Key::UP) | Self::Pad(_, PadButton::Up) => Nav::Up,
            Self::Key(Key::DOWN) | Self::Pad(_, PadButton::Down) => Nav::Down,
            Self::Key(Key::LEFT) | Self::Pad(_, PadButton::Left) => Nav::Left,
            Self::Key(Key::RIGHT) | Self::Pad(_, PadButton::Right) => Nav::Right,
            Self::Key(Key::PAGE_UP) | Self::Pad(_, PadButton::LeftBumper) => Nav::PageUp,
            Self::Key(Key::PAGE_DOWN) | Self::Pad(_, PadButton::RightBumper) => Nav::PageDown,
            Self::Key(Key::ENTER) | Self::Pad(_, PadButton::South | PadButton::Start) => Nav::Confirm,
            Self::Key(Key::ESCAPE) | Self::Pad(_, PadButton::East) => Nav::Back,
            Self::Key(Key::BACKSPACE | Key::DELETE) | Self::Pad(_, PadButton::West) => Nav::Erase,
            _ => return None,
        })
    }
}

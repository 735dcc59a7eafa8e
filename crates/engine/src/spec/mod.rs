//! Rules as they are written: plain data that [`Rules::check`](crate::Rules::check) turns into
//! something playable.
//!
//! Each key's type, range, default and help are declared here, once. They feed the check, the JSON
//! Schema, the manual and the editor. Replays store these types, so a released mechanism never changes
//! its behaviour, and a new key's default means "as before".
//!
//! Tables gain keys, so build one from its [`Default`] and assign to its fields. Choices gain variants.

/// Declares a table of keys with their defaults.
macro_rules! table {
    ($(#[$meta:meta])* $name:ident { $($(#[$key_meta:meta])* $key:ident: $kind:ty = $default:expr,)* }) => {
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[serde(default, deny_unknown_fields)]
        #[non_exhaustive]
        $(#[$meta])*
        pub struct $name { $($(#[$key_meta])* pub $key: $kind,)* }

        impl Default for $name {
            fn default() -> Self {
                Self { $($key: $default,)* }
            }
        }
    };
}

/// Declares a choice between words.
macro_rules! words {
    ($(#[$meta:meta])* $name:ident { $($(#[$word_meta:meta])* $word:ident,)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[serde(rename_all = "kebab-case")]
        #[non_exhaustive]
        $(#[$meta])*
        pub enum $name { $($(#[$word_meta])* $word,)* }
    };
}

/// Declares a table whose `kind` chooses the mechanism, and so its other keys.
macro_rules! mechanism {
    ($(#[$meta:meta])* $name:ident { $($variants:tt)* }) => {
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[serde(tag = "kind", rename_all = "kebab-case", deny_unknown_fields)]
        #[non_exhaustive]
        $(#[$meta])*
        pub enum $name { $($variants)* }
    };
}

mod colour;
mod colours;
mod conditions;
mod controls;
mod cursor;
mod curve;
mod gaps;
mod garbage;
mod grades;
mod look;
mod pieces;
mod progress;
mod randomizer;
mod ratio;
mod scoring;
mod sight;
mod start;
mod timing;
mod triggers;
mod well;

pub use colour::*;
pub use colours::*;
pub use conditions::*;
pub use controls::*;
pub use cursor::*;
pub use curve::*;
pub use gaps::*;
pub use garbage::*;
pub use grades::*;
pub use look::*;
pub use pieces::*;
pub use progress::*;
pub use randomizer::*;
pub use ratio::*;
pub use scoring::*;
pub use sight::*;
pub use start::*;
pub use timing::*;
pub use triggers::*;
pub use well::*;

table! {
    /// A whole rule set, unchecked.
    RuleSpec {
        /// The game's name in menus.
        #[schemars(length(max = 60))]
        name: String = String::new(),
        /// One line on how the game feels.
        #[schemars(length(max = 300))]
        description: String = String::new(),
        /// Who wrote it.
        #[schemars(length(max = 60))]
        author: String = String::new(),
        /// Games of one family are listed together, and may have keys of their own.
        #[schemars(length(max = 40))]
        family: String = String::new(),
        /// 2 starts the game as local versus.
        #[schemars(range(min = 1, max = 2))]
        players: u8 = 1,
        /// The size of the well, where pieces enter, and what ends the game.
        well: Well = Well::default(),
        /// The stack, the pieces and the score with which a game begins.
        start: Opening = Opening::default(),
        /// The pieces. `[[piece]]` tables replace all those inherited; `[piece.NAME]` changes or adds one.
        #[serde(rename = "piece")]
        #[schemars(length(max = 64))]
        pieces: Vec<PieceSpec> = Vec::new(),
        /// Blocks with colours of their own.
        colours: Colours = Colours::default(),
        /// A cursor in place of falling pieces.
        cursor: Option<Cursor> = None,
        /// Turns, flips and kicks.
        rotation: Rotation = Rotation::default(),
        /// What the other buttons do.
        controls: Controls = Controls::default(),
        /// What the player is shown.
        sight: Sight = Sight::default(),
        /// Gravity and delays.
        timing: Timing = Timing::default(),
        /// The order of pieces.
        randomizer: Randomizer = Randomizer::default(),
        /// What clears, and what falls afterwards.
        clearing: Clearing = Clearing::default(),
        /// Points.
        scoring: Scoring = Scoring::default(),
        /// Levels, goals and grades.
        progress: Progression = Progression::default(),
        /// Rows sent, received and found in the well.
        garbage: Garbage = Garbage::default(),
        /// Picture and sound. Nothing here affects play or leaderboards.
        look: Look = Look::default(),
    }
}

/// The entry at `index`. A table's last entry repeats, and an empty table is all zeros.
pub(crate) fn entry<T: Copy + Default>(table: &[T], index: u32) -> T {
    table.get(index as usize).or(table.last()).copied().unwrap_or_default()
}

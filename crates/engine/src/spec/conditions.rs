//! What wins, loses and sets off triggers.
//!
//! # Conditions
//!
//! A condition is a table of [counters](#counters), all of which must hold.
//!
//! | written as | holds when |
//! | --- | --- |
//! | `{ lines = 10 }` | the counter reads at least 10 |
//! | `{ cleared = { max = 0 } }`, `{ height = { min = 2, max = 5 } }` | the counter is within these limits |
//! | `{ piece = ["T", "I"] }` | the last piece was one of these |
//!
//! Conditions are judged after each piece, once its clears are over. A stage's `win` is judged before its
//! `lose`. A condition that reads `seconds`, `frames` or `clock` is also judged on every frame, except during
//! a clear.
//!
//! # Counters of your own
//!
//! A `[[progress.counter]]` counts the pieces that meet its `when`. With a `label`, it is shown beside the
//! well and in the results. `ranking = "count"` ranks games by the first one.
//!
//! ```toml
//! extends = "modern"
//! progress.ranking = "count"
//!
//! [[progress.counter]]
//! name = "doubles"
//! label = "Spin doubles"
//! when = { spin = 2, cleared = { min = 2, max = 2 } }
//!
//! [[progress.counter]]
//! label = "Best combo"
//! of = "combo" # it takes this reading, in place of 1
//! keeps = "most"
//!
//! [[progress.stage]]
//! win = { doubles = 20 }
//! ```

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What some counters must all read, by their names: [`Reading`]s, or the rules' own [`Counter`]s.
pub type Condition = BTreeMap<String, Bound>;

/// What one counter must read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
#[schemars(title = "bound")]
#[non_exhaustive]
pub enum Bound {
    /// At least this.
    Least(u32),
    /// One of the pieces with these names. Only `piece` takes this form.
    Pieces(#[schemars(length(max = 64))] Vec<String>),
    /// Within these limits.
    Between(Between),
}

table! {
    /// The limits of a [`Bound`], both included.
    Between {
        /// The least.
        min: u32 = 0,
        /// The most.
        max: Option<u32> = None,
    }
}

table! {
    /// A counter of the rules' own, which is brought up to date after each piece.
    Counter {
        /// Its name in conditions.
        #[schemars(length(max = 24))]
        name: String = String::new(),
        /// Its name beside the well and in the results. Without one it is not shown.
        #[schemars(length(max = 16))]
        label: String = String::new(),
        /// It counts only the pieces that meet this condition.
        when: Condition = Condition::new(),
        /// The counter whose reading it takes for each such piece. Without one it takes 1.
        #[schemars(length(max = 24))]
        of: Option<String> = None,
        /// What it keeps of those readings.
        keeps: Keeps = Keeps::Sum,
        /// It first goes back to 0 after a piece that meets this condition.
        reset: Condition = Condition::new(),
    }
}

words! {
    /// What a counter keeps of its readings.
    Keeps {
        /// Their sum.
        Sum,
        /// The latest.
        Last,
        /// The highest.
        Most,
        /// The lowest.
        Least,
    }
}

macro_rules! readings {
    ($($reading:ident $name:literal $label:literal $help:literal,)*) => {
        /// A counter that every game has.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Reading { $(#[doc = $help] $reading,)* }

        impl Reading {
            /// Every one, in the order of the manual.
            pub const ALL: [Self; [$($name),*].len()] = [$(Self::$reading),*];

            /// As a file spells it.
            pub fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }

            /// Its name beside the well.
            pub fn label(self) -> &'static str {
                [$($label),*][self as usize]
            }

            /// What it counts.
            pub fn help(self) -> &'static str {
                [$($help),*][self as usize]
            }
        }
    };
}

readings! {
    Score "score" "Score" "The score.",
    Level "level" "Level" "The level.",
    TotalLines "total_lines" "Lines" "The game's lines, with any that it started with.",
    Clock "clock" "Seconds" "Whole seconds on the game's clock.",
    Seconds "seconds" "Seconds" "Whole seconds since the stage began.",
    Frames "frames" "Frames" "Frames since the stage began.",
    Pieces "pieces" "Pieces" "Pieces locked in this stage.",
    Lines "lines" "Lines" "Lines cleared in this stage.",
    Clears "clears" "Clears" "Pieces that cleared lines in this stage.",
    Misses "misses" "Misses" "Pieces that cleared nothing in this stage.",
    Fours "fours" "Fours" "Clears of four or more lines in this stage.",
    Spins "spins" "Spins" "Full spins that cleared lines in this stage.",
    PerfectClears "perfect_clears" "All clears" "Clears that left the well empty in this stage.",
    Attack "attack" "Attack" "Rows of attack made in this stage, before cancelling.",
    GarbageCleared "garbage_cleared" "Dug" "Rows with garbage in them that were cleared in this stage.",
    BlocksCleared "blocks_cleared" "Blocks" "Blocks cleared in this stage, less any nuisance that went with them.",
    GermsCleared "germs_cleared" "Germs cleared" "Germs cleared in this stage.",
    BottomClears "bottom_clears" "Bottom rows" "Times that the bottom row was cleared in this stage.",
    Holds "holds" "Holds" "Uses of the hold in this stage.",
    Faults "faults" "Faults" "Pieces that took more shifts and turns than they needed in this stage.",
    Sections "sections" "Sections" "Sections finished in this stage.",
    Piece "piece" "Piece" "Which piece locked last, as a list of names.",
    Column "column" "Column" "The last piece's leftmost column, from 0 at the left wall.",
    Row "row" "Row" "The last piece's lowest row as it locked, from 0 at the bottom.",
    Cleared "cleared" "Lines at once" "The lines that the last piece cleared, over its whole chain.",
    Chain "chain" "Chain" "The links of the last piece's chain; 0 if it cleared nothing.",
    Spin "spin" "Spin" "2 if the last piece made a full spin, 1 for a mini, and otherwise 0.",
    Combo "combo" "Combo" "Clears in the unbroken run that the last piece ends.",
    BackToBack "back_to_back" "Back-to-back" "Spins and fours in a row, not counting the first.",
    Perfect "perfect" "All clear" "1 if the last piece left the well empty.",
    Turns "turns" "Turns" "The last piece's turns and flips.",
    Kicks "kicks" "Kicks" "Those of them that kicked.",
    Flips "flips" "Flips" "The last piece's flips.",
    InitialTurn "initial_turn" "Initial turn" "1 if the last piece entered turned (IRS).",
    Charged "charged" "Charged" "1 if the last piece entered with auto-shift (DAS) fully charged.",
    Reach "reach" "Height" "The stack's height as the last piece locked, before any clear.",
    Height "height" "Height" "Rows from the floor to the highest block.",
    Blocks "blocks" "Blocks" "Blocks in the well.",
    Germs "germs" "Germs" "Germs in the well.",
    Holes "holes" "Holes" "Empty cells with a block somewhere above them.",
    GarbageRows "garbage_rows" "Garbage" "Rows that have garbage in them.",
    UnreadyRows "unready_rows" "Unready" "Those of the bottom four rows with a gap outside the last column.",
    Zigzag "zigzag" "Zigzag rows" "Rows from the floor, each full but for one covered hole, whose holes run from the left wall to the right and back.",
    PerfectHeight "perfect_height" "Rows used" "The stack's height, plus the lines cleared since the well was empty.",
}

impl Reading {
    /// Whether it changes while a piece is in play.
    pub fn is_clock(self) -> bool {
        matches!(self, Self::Clock | Self::Seconds | Self::Frames)
    }
}

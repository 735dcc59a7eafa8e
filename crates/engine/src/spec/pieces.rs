//! Pieces, and how they turn.
//!
//! # Pieces and kicks
//!
//! A piece with a `shape` or `cells` turns rigidly about its origin or its `pivot`. A clockwise turn takes
//! (x, y) to (y, −x), and a flip takes it to (−x, y). With `facings`, you draw each facing yourself. Facings
//! are numbered clockwise from 0, which is the facing in which the piece enters, centred.
//!
//! ```toml
//! extends = "lj65-center"
//!
//! [[piece]]
//! name = "box"
//! shape = "##/##"
//! pivot = [0.5, 0.5] # the point between its blocks, so that it does not wobble
//!
//! [[piece]]
//! name = "bar"
//! facings = [".../###/...", ".#./.#./.#."]
//! kicks = "bar"
//!
//! [rotation.kicks.bar]
//! quarter = [[1, 0], [-1, 0]]
//! between."0>1" = [{ if_landed = [0, 1] }]
//! ```
//!
//! To change, add or remove one piece and inherit the rest, name it. A new drawing drops the old one's
//! `pivot`.
//!
//! ```toml
//! extends = "modern"
//!
//! [piece]
//! T.colour = "pink"
//! dot.shape = "#"
//! Z = "none"
//! ```

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Colour, Drawn, Ratio};

table! {
    /// One kind of piece. It has exactly one of `shape`, `cells` and `facings`.
    PieceSpec {
        /// Its name in queues and statistics.
        #[schemars(length(max = 16))]
        name: String = String::new(),
        /// A drawing: `#` for a block, `.` for none, rows separated by line breaks or `/`. It turns about the
        /// block nearest the middle.
        #[schemars(length(max = 400))]
        shape: Option<String> = None,
        /// Blocks as `[x, y]` from the origin, with y up. It turns about the origin, which may be empty.
        #[schemars(length(min = 1, max = 16))]
        cells: Option<Vec<[i8; 2]>> = None,
        /// One drawing for each facing, clockwise, in a box that stays put. The origin is the box's middle. Digits
        /// from 1 in place of `#` say where each block's colour goes.
        #[schemars(length(min = 1, max = 4), inner(length(max = 400)))]
        facings: Option<Vec<String>> = None,
        /// Another point to turn and flip about, as `[x, y]` from a drawing's bottom left cell or from the
        /// origin of `cells`. Both are whole, or both end in .5.
        #[schemars(inner(range(min = -8, max = 16)))]
        pivot: Option<[Ratio; 2]> = None,
        /// Moves the place of entry by `[x, y]`.
        entry: [i8; 2] = [0, 0],
        /// The name of its kick set. Without one it uses the set named `default`, if there is one.
        #[schemars(length(max = 40))]
        kicks: Option<String> = None,
        /// When a lock after a turn counts as a spin.
        spin: SpinTest = SpinTest::Never,
        /// Its colour. Without one it is given the next of the named colours.
        colour: Option<Colour> = None,
        /// Its block style, 1 to 3, where `look.level_colours` is set. Without one the styles take turns.
        #[schemars(range(min = 1, max = 3))]
        tile: Option<u8> = None,
    }
}

impl PieceSpec {
    /// A piece with this `shape`, in which spaces may stand for gaps, and every other key at its default.
    pub fn drawn(name: &str, shape: &str) -> Self {
        let shape = Drawn::Shape.dotted(&[shape]).pop().map(|dotted| dotted.or(shape));
        Self { name: name.to_owned(), shape, ..Self::default() }
    }
}

words! {
    /// When a lock after a turn counts as a spin.
    SpinTest {
        /// It never does.
        Never,
        /// Three of the four cells diagonal to its origin are filled. It is a mini unless the two beside its
        /// point are, or a quarter turn used its last kick.
        Corners,
        /// It cannot move left, right or up.
        Immobile,
        /// The same, but it counts as a mini.
        ImmobileMini,
        /// As `corners`, and failing that as `immobile-mini`.
        CornersOrImmobile,
    }
}

table! {
    /// Turns, flips and kicks.
    Rotation {
        /// The half-turn button works.
        half_turns: bool = false,
        /// The flip button mirrors the piece left to right.
        flips: bool = false,
        /// Both turn buttons turn the piece anticlockwise.
        anticlockwise_only: bool = false,
        /// What happens when both turn buttons are new on one frame.
        both_buttons: BothTurns = BothTurns::Clockwise,
        /// Initial rotation (IRS): what a turn button does if it is held as a piece enters.
        initial: InitialTurn = InitialTurn::Off,
        /// How many upward kicks one piece may make.
        floor_kicks: Option<u8> = None,
        /// No upward kick lifts the origin more than this many rows above the visible ones.
        kick_headroom: Option<u8> = None,
        /// An upright piece that cannot turn turns over in place, at a second press within this many frames.
        quick_turn: Option<u8> = None,
        /// A piece that turns flat without a kick also moves one left, if Left is held and there is room.
        leans_left: bool = false,
        /// The next turn after an upward kick sets that piece's lock delay to zero.
        turn_after_floor_kick_locks: bool = false,
        /// Kick sets by name. A turn is tried in place, and then at each offset of its set.
        kicks: BTreeMap<String, KickSet> = BTreeMap::new(),
    }
}

words! {
    /// What both turn buttons do when they are new on one frame.
    BothTurns {
        /// The piece turns clockwise.
        Clockwise,
        /// The piece turns anticlockwise.
        Anticlockwise,
        /// It turns anticlockwise, and then clockwise.
        Both,
    }
}

words! {
    /// What a turn button held as a piece enters does.
    InitialTurn {
        /// Nothing.
        Off,
        /// The piece enters turned, if that fits without a kick.
        AtEntry,
        /// If it is still down on the next frame, it counts as a press.
        NextFrame,
    }
}

table! {
    /// The offsets that a blocked turn tries.
    KickSet {
        /// Offsets for any quarter turn that `between` does not list.
        #[schemars(length(max = 32))]
        quarter: Vec<KickSpec> = Vec::new(),
        /// Offsets for any half turn that `between` does not list.
        #[schemars(length(max = 32))]
        half: Vec<KickSpec> = Vec::new(),
        /// Offsets for a flip.
        #[schemars(length(max = 32))]
        flip: Vec<KickSpec> = Vec::new(),
        /// Offsets for one pair of facings, under a key such as `"0>1"`.
        between: BTreeMap<String, Vec<KickSpec>> = BTreeMap::new(),
        /// When blocks in the origin's column forbid every kick.
        centre_column: CentreColumn = CentreColumn::Off,
    }
}

/// One offset to try.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, deny_unknown_fields)]
#[schemars(title = "kick")]
#[non_exhaustive]
pub enum KickSpec {
    /// `[x, y]`, with y up.
    Always([i8; 2]),
    /// An offset with a condition.
    Landed {
        /// `[x, y]`, tried only if the piece had landed before the turn.
        if_landed: [i8; 2],
    },
}

words! {
    /// When blocks in the origin's column forbid every kick.
    CentreColumn {
        /// Never.
        Off,
        /// The first blocked cell, in reading order, is in that column.
        FirstBlocked,
        /// Every blocked cell is in that column.
        AllBlocked,
    }
}

//! What happens in the course of a stage.
//!
//! # Triggers
//!
//! A trigger acts after each piece that meets its `when`, or each time that a counter has risen by its
//! `every`. It can draw a stack, feed rows from below, change the score, the level or other keys, make an
//! item, say something, and win or lose.
//!
//! ```toml
//! extends = "nes"
//!
//! [[progress.stage]]
//!
//! [[progress.stage.trigger]] # keep four rows of garbage in the well
//! at_start = true
//! feed = { refill = 4, holes = { between_rows = 30 } }
//!
//! [[progress.stage.trigger]]
//! every = { lines = 10 }
//! feed.holes = "solid"
//! say = "The floor rises"
//!
//! [[progress.stage.trigger]]
//! when = { holes = 12 }
//! end = "lose"
//! say = "Too many holes"
//! ```
//!
//! After a piece, the counters are brought up to date, every trigger's condition is judged, and then the
//! triggers act in order. The stage is judged next. If it goes on, keys change, drawings and effects are
//! made, and rows rise. Only the first `say` of one piece is shown.

use std::borrow::Cow;
use std::collections::BTreeMap;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

use super::{Condition, Curve, Messiness};

table! {
    /// Something that happens after each piece that meets a condition. A stage's conditions are all judged
    /// first, and then its triggers act in order.
    Trigger {
        /// The condition. Without one, every piece meets it.
        when: Condition = Condition::new(),
        /// It fires only each time that one counter has risen by this much, as in `{ lines = 10 }`. With
        /// `seconds` or `frames` it does not wait for a piece, though what it does to the well does.
        every: BTreeMap<String, Curve> = BTreeMap::new(),
        /// Up to this much is added to each such interval, at random.
        jitter: u8 = 0,
        /// It also fires as the stage begins.
        at_start: bool = false,
        /// It fires only once in the stage.
        once: bool = false,
        /// Action: the stack is replaced by a drawing.
        draw: Option<Layout> = None,
        /// Action: rows rise from below.
        feed: Option<Feed> = None,
        /// Action: something is done to the stack.
        effect: Option<Effect> = None,
        /// Action: the next piece is an item, which has this effect when any of it is cleared.
        item: Option<Effect> = None,
        /// Action: the score becomes this.
        score: Option<u32> = None,
        /// Action: these points are added, or taken away.
        #[schemars(range(min = -1000000000, max = 1000000000))]
        points: i32 = 0,
        /// The counter by which `points` and the rows of `feed` are multiplied.
        #[schemars(length(max = 24))]
        per: Option<String> = None,
        /// Action: the level becomes this.
        #[schemars(range(max = 9999))]
        level: Option<u32> = None,
        /// Action: these keys change, in place of any that a stage or trigger changed before.
        set: Patch = Patch::default(),
        /// Action: this is shown to the player.
        #[schemars(length(max = 200))]
        say: String = String::new(),
        /// Action: the stage is won, or the game is lost.
        end: Option<End> = None,
    }
}

words! {
    /// How a trigger ends a stage.
    End {
        /// The stage's goal is met.
        Win,
        /// The game is lost, unless the same piece meets the goal.
        Lose,
    }
}

words! {
    /// Something done to the stack. Rows that it fills vanish and score nothing.
    Effect {
        /// Every block falls as far as it can.
        CloseHoles,
        /// Every second row vanishes.
        Thin,
        /// One cell, at least three rows under the surface, is filled or emptied at random.
        Scramble,
    }
}

table! {
    /// A stack to draw, chosen from one or more drawings.
    Layout {
        /// The drawings, written as `start.board` is. With none, the well is emptied.
        #[schemars(length(max = 64), inner(length(max = 2200)))]
        boards: Vec<String> = Vec::new(),
        /// For each drawing, up to 32 pieces that take the place of the coming ones and empty the hold.
        #[schemars(length(max = 64), inner(length(max = 200)))]
        queues: Vec<String> = Vec::new(),
        /// The drawing is picked at random, not in turn.
        shuffled: bool = false,
        /// When the stack and its queue are mirrored.
        mirror: Mirror = Mirror::Never,
        /// Where a drawing that is narrower than the well goes.
        place: Place = Place::Left,
        /// What lies to each side of such a drawing.
        sides: Sides = Sides::Empty,
        /// The drawing is repeated upwards, or cut, to make this many rows, or all but two of the well.
        #[schemars(range(max = 64))]
        rows: Option<u8> = None,
        /// With `place = "random"`, the columns of the next drawing's gaps are marked.
        foretold: bool = false,
    }
}

words! {
    /// When a drawing is mirrored.
    Mirror {
        /// Never.
        Never,
        /// Always.
        Always,
        /// Half the time.
        Random,
    }
}

words! {
    /// Where a narrow drawing goes.
    Place {
        /// At the left wall.
        Left,
        /// In the middle.
        Centre,
        /// Anywhere but where it last was. With `sides = "edge"`, its outer columns may be in the wall.
        Random,
    }
}

words! {
    /// What lies beside a narrow drawing.
    Sides {
        /// Nothing.
        Empty,
        /// Its outer columns, repeated as far as the walls.
        Edge,
        /// Copies of the whole drawing.
        Tiled,
    }
}

table! {
    /// Rows that rise before the next piece.
    Feed {
        /// How many.
        #[schemars(range(max = 64))]
        rows: u8 = 1,
        /// The number is drawn at random, from this to `rows`.
        #[schemars(range(max = 64))]
        fewest: Option<u8> = None,
        /// In place of `rows`, as many as bring the rows with garbage to this, or to half the well.
        #[schemars(range(min = 1, max = 64))]
        refill: Option<u8> = None,
        /// The most that it feeds in the whole stage.
        total: Option<u32> = None,
        /// Where the rows' holes are.
        holes: Holes = Holes::Random(Messiness::default()),
    }
}

mechanism! {
    /// Where the holes of fed rows are.
    Holes {
        /// One hole a row, which moves by chance.
        Random(Messiness),
        /// The rows take their holes from a list, in turn.
        Pattern {
            /// Each row's empty columns, from 0 at the left wall, or from -1 at the right.
            #[schemars(length(min = 1, max = 64), inner(length(min = 1, max = 32)))]
            columns: Vec<Vec<i8>>,
        },
        /// One hole, under the bottom row's rightmost gap.
        UnderGap {},
        /// None: the row is fixed, and raises the floor.
        Solid {},
    }
}

/// Keys of the rules with other values, written as they are in a file. Null unsets a key.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Patch(pub serde_json::Map<String, serde_json::Value>);

impl JsonSchema for Patch {
    fn schema_name() -> Cow<'static, str> {
        "Patch".into()
    }

    fn inline_schema() -> bool {
        true
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "object", "format": "patch" })
    }
}

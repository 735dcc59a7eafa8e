use serde::{Deserialize, Serialize};

use crate::{Placement, Turn};

/// Something that happened during a step. Sound, effects and statistics listen to these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A piece came into play, from the queue or by a hold.
    Entered {
        kind: u8,
        by_hold: bool,
    },
    /// This piece is now the next one.
    Previewed {
        kind: u8,
    },
    Shifted,
    Turned {
        turn: Turn,
        kicked: bool,
        initial: bool,
    },
    Held,
    /// The piece came to rest, in rules where it does not lock at once.
    Landed,
    /// Up took the piece down this far.
    Dropped {
        rows: u8,
    },
    Locked(Placement),
    /// Full rows were found, and the clear delay begins. Bit `y` of `rows` is row `y`.
    Clearing {
        rows: u64,
        lines: u8,
    },
    /// A lock, or a later link of its chain, was scored. Every lock has one, even with no lines.
    Counted(Outcome),
    /// The full rows are gone, and what was above them has come to rest.
    Settled,
    /// The level rose by a clear.
    LevelUp {
        level: u32,
    },
    /// The section with this index, from 0, was finished.
    SectionPassed {
        section: u32,
    },
    Cool,
    Regret,
    GradeUp,
    /// Rows leave for the opponent, after `cancelled` waiting rows were taken off the attack.
    Attacked {
        rows: u32,
        cancelled: u32,
    },
    /// One row of garbage came in under the stack.
    GarbageRose {
        blocks: u8,
    },
    /// Blocks left the game without being cleared: above the well, under it, or by its being emptied.
    BlocksLost {
        count: u32,
    },
    /// A forgiving stage emptied the well in place of ending the game.
    Forgiven,
    StageBegan {
        stage: u8,
    },
    Over(Ending),
}

/// What one lock, or one link of a chain, achieved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    pub lines: u8,
    /// 0 for the lock itself, then 1, 2… along a chain.
    pub link: u8,
    pub spin: Spin,
    /// Earlier clears in this unbroken run.
    pub combo: u32,
    pub back_to_back: bool,
    /// The well is left empty.
    pub perfect: bool,
    pub points: u64,
    /// Rows of attack, before cancelling.
    pub attack: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Spin {
    #[default]
    None,
    Mini,
    Full,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Ending {
    ToppedOut,
    /// A time gate or a level's time limit was missed.
    OutOfTime,
    /// The goal was met. A top-out in a credit roll counts as this too.
    Finished,
}

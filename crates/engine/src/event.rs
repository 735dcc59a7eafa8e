use serde::{Deserialize, Serialize};

use crate::{Kind, Placement, Turn};

/// Something that happened during a step. Sound, effects and statistics listen to these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A piece came into play, from the queue or by a hold.
    Entered {
        /// Its kind.
        kind: Kind,
        /// It took the place of a piece that was in play.
        by_hold: bool,
    },
    /// This piece is now the next one.
    Previewed {
        /// Its kind.
        kind: Kind,
    },
    /// The piece moved one column, or the cursor moved.
    Shifted,
    /// The piece turned or flipped.
    Turned {
        /// Which way.
        turn: Turn,
        /// It did not fit in place.
        kicked: bool,
        /// It entered so, by a button that was already down.
        initial: bool,
    },
    /// A piece went into the hold.
    Held,
    /// The piece came to rest, in rules where it does not lock at once. With a cursor, some blocks did.
    Landed,
    /// Up took the piece down this far.
    Dropped {
        /// How many rows.
        rows: u8,
    },
    /// The piece became part of the stack here.
    Locked(Placement),
    /// Something was found to clear, and the clear delay begins. Bit `y` of `rows` is row `y`.
    Clearing {
        /// The full rows, a bit each. A clear by colour has none: see [`View::is_marked`](crate::View::is_marked).
        rows: u64,
        /// The lines that they count as.
        lines: u8,
        /// The blocks that go.
        blocks: u16,
    },
    /// A lock, or a later link of its chain, was scored. Every lock has one, even with no lines.
    Counted(Outcome),
    /// The full rows are gone, and what was above them has come to rest.
    Settled,
    /// The level rose by a clear.
    LevelUp {
        /// The new level.
        level: u32,
    },
    /// The section with this index, from 0, was finished.
    SectionPassed {
        /// Its index.
        section: u32,
    },
    /// The section is being played quickly enough to earn a grade.
    Cool,
    /// A section took so long that it costs a grade.
    Regret,
    /// The grade rose.
    GradeUp,
    /// Rows leave for the player's [target](crate::Match::target), after `cancelled` waiting rows were taken off the attack.
    Attacked {
        /// Rows sent.
        rows: u32,
        /// Rows cancelled.
        cancelled: u32,
    },
    /// One row of garbage came in under the stack.
    GarbageRose {
        /// The blocks in it.
        blocks: u8,
    },
    /// Garbage began to fall into the well.
    GarbageFell {
        /// The blocks that found room.
        blocks: u16,
    },
    /// Blocks that were falling by themselves have landed.
    Bounced,
    /// The cursor began to exchange this cell with the one on its right.
    Swapped {
        /// Its column.
        x: u8,
        /// Its row.
        y: u8,
    },
    /// The player took a run of blocks from a column's end.
    Pulled {
        /// The column.
        x: u8,
        /// The first of their rows.
        y: u8,
        /// How many.
        blocks: u8,
    },
    /// The player threw blocks to a column's end.
    Thrown {
        /// The column.
        x: u8,
        /// The first of their rows.
        y: u8,
        /// How many.
        blocks: u8,
    },
    /// One matched block popped, in a game with a cursor.
    Popped {
        /// Its column.
        x: u8,
        /// Its row.
        y: u8,
        /// The blocks that popped before it in this clear or chain.
        nth: u8,
    },
    /// A new row of colours came in, in a game with a cursor.
    RowCame {
        /// The blocks in it.
        blocks: u8,
    },
    /// Blocks left the game without being cleared: above the well, under it, or by its being emptied.
    BlocksLost {
        /// How many.
        count: u32,
    },
    /// Blocks came into the well by a drawing or an effect.
    BlocksAdded {
        /// How many.
        count: u32,
    },
    /// A drawing or an effect changed the stack.
    Redrawn,
    /// The piece would have locked here with a finesse fault, and is to enter again.
    Redone(Placement),
    /// A trigger said something, which [`View::said`](crate::View::said) has.
    Said,
    /// A stage or a trigger changed the keys of [`View::rules`](crate::View::rules).
    RulesChanged,
    /// A forgiving stage emptied the well in place of ending the game.
    Forgiven,
    /// A stage after the first began.
    StageBegan {
        /// Its index in the rules.
        stage: u8,
    },
    /// The game ended.
    Over(Ending),
}

/// What one lock, or one link of a chain, achieved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// Lines cleared; in a clear by colour, groups or runs.
    pub lines: u8,
    /// Blocks cleared, less any nuisance that went with them.
    pub blocks: u16,
    /// Those of them that were germs.
    pub germs: u16,
    /// 0 for the lock itself, then 1, 2… along a chain.
    pub link: u8,
    /// The spin with which the piece locked.
    pub spin: Spin,
    /// Earlier clears in this unbroken run.
    pub combo: u32,
    /// It is a spin or a clear of four or more lines that follows another.
    pub back_to_back: bool,
    /// The well is left empty.
    pub perfect: bool,
    /// What it added to the score.
    pub points: u64,
    /// Rows of attack, before cancelling.
    pub attack: u32,
}

/// Whether a piece was turned into place, by its [`SpinTest`](crate::spec::SpinTest).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Spin {
    /// It was not.
    #[default]
    None,
    /// A lesser spin.
    Mini,
    /// A full spin.
    Full,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Ending {
    /// The stack reached the top.
    ToppedOut,
    /// A time gate or a level's time limit was missed.
    OutOfTime,
    /// The goal was met. A top-out in a credit roll counts as this too: see [`View::roll`](crate::View::roll).
    Finished,
    /// A condition of the rules' own lost the game, or its pieces ran out.
    Failed,
}

//! Blocks with colours of their own.
//!
//! # Colour games
//!
//! With `colours.hues`, each block is dealt a colour of its own, and keeps it through turns. `clearing.by`
//! then clears full `rows`, `groups` that touch, or straight `runs`. These keys combine with all the others.
//!
//! ```toml
//! extends = "modern"
//! colours.hues = ["red", "green", "blue"]
//!
//! [clearing]
//! by = { kind = "groups", size = 6 }
//! splits = true # loose blocks fall as soon as the piece locks
//! gravity = "blocks"
//! ```
//!
//! A piece's blocks take their colours in the order in which its first facing is written. In `facings`,
//! digits in place of `#` say where each block goes, as in `["1/2/3", "3/1/2", "2/3/1"]`. `garbage.start` can
//! lay germs, `garbage.arrives` can make garbage fall from above, and `scoring.clears` can score by chains. A
//! `cursor` table makes a game with no falling piece.

use super::Curve;

table! {
    /// Blocks that are dealt colours of their own, and keep them through turns.
    Colours {
        /// The colours in play. With none, a block only has its piece's colour.
        #[schemars(length(max = 6))]
        hues: Vec<Hue> = Vec::new(),
        /// How blocks get them.
        deal: HueDeal = HueDeal::Each {},
        /// Every so many pieces, one is wild: it vanishes as it lands, with every block like the one beneath it.
        #[schemars(range(min = 2))]
        wild_every: Option<u16> = None,
        /// Points for a wild piece that lands on the floor.
        wild_floor_points: u32 = 0,
    }
}

words! {
    /// The colour of a block, in rules that deal colours.
    Hue {
        /// `R` in drawings and queues.
        Red,
        /// `G`.
        Green,
        /// `B`.
        Blue,
        /// `Y`.
        Yellow,
        /// `P`.
        Purple,
        /// `O`.
        Orange,
    }
}

impl Hue {
    /// Every one. A hue's place here is `hue as usize`.
    pub const ALL: [Self; 6] = [Self::Red, Self::Green, Self::Blue, Self::Yellow, Self::Purple, Self::Orange];

    /// Its capital in drawings and queues.
    pub fn letter(self) -> char {
        b"RGBYPO"[self as usize].into()
    }

    /// The hue with this letter, in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|hue| hue.letter() == letter.to_ascii_uppercase())
    }
}

mechanism! {
    /// How blocks get their colours.
    HueDeal {
        /// Each block has its own, at random.
        Each {},
        /// All the blocks of a piece share one, at random.
        Whole {},
        /// From a shuffled pool of 256 blocks with the colours in equal shares, which repeats.
        Pool {
            /// This many blocks at the start have only the first three colours.
            #[serde(default)]
            #[schemars(range(max = 32))]
            plain_opening: u8,
        },
        /// From 128 pairs of blocks, which repeat. Each pair is a random 0 to 15 steps on from the last, through
        /// every pair of colours in order.
        Walk {},
    }
}

mechanism! {
    /// What clears.
    ClearBy {
        /// Full rows.
        Rows {},
        /// Blocks of one colour that are joined by their edges. Each group counts as a line.
        Groups {
            /// The fewest blocks in a group.
            #[serde(default = "four")]
            #[schemars(range(min = 2, max = 64))]
            size: u8,
        },
        /// Blocks of one colour in a straight line, across or down. Each run counts as a line.
        Runs {
            /// The fewest blocks in a run.
            #[serde(default = "four")]
            #[schemars(range(min = 2, max = 16))]
            length: u8,
            /// Diagonal runs clear too.
            #[serde(default)]
            diagonal: bool,
        },
    }
}

fn four() -> u8 {
    4
}

table! {
    /// Points for each coloured block of a link, times the sum of some bonuses, which counts as 1 to `most`.
    ChainScore {
        /// Points for each block.
        block: u32 = 10,
        /// The bonus for the first, second, third… link.
        #[schemars(length(max = 64))]
        chain: Vec<u16> = Vec::new(),
        /// The bonus for 1, 2, 3… colours in the link.
        #[schemars(length(max = 6))]
        colours: Vec<u16> = Vec::new(),
        /// The bonus for each group of the least size, of one block more, and so on.
        #[schemars(length(max = 64))]
        groups: Vec<u16> = Vec::new(),
        /// The most that the bonuses come to.
        #[schemars(range(min = 1))]
        most: u16 = 999,
        /// Added for leaving the well empty. These points send no garbage.
        perfect: u32 = 0,
    }
}

table! {
    /// An attack of one unit for so many points. What is left over carries on to the next clear.
    AttackByPoints {
        /// Points a unit.
        #[schemars(range(min = 1))]
        points: u16 = 70,
        /// Units added to the next clear after one that leaves the well empty.
        perfect: u8 = 0,
        /// Margin time: the seconds after which `later` takes the place of `points`.
        margin_seconds: Option<u32> = None,
        /// Points a unit from then on. Each entry lasts `step_seconds`.
        #[schemars(length(max = 32), inner(range(min = 1)))]
        later: Vec<u16> = Vec::new(),
        /// Seconds for each entry of `later`.
        #[schemars(range(min = 1))]
        step_seconds: u16 = 16,
    }
}

mechanism! {
    /// How waiting garbage comes into the well.
    Arrival {
        /// As rows with a hole, from below.
        Rises {},
        /// As single colourless blocks (nuisance) from above, in full rows and then in random columns. An attack
        /// waits until its sender's chain is over.
        Falls {},
        /// One attack at a time, as up to four coloured blocks from above, in alternate columns. They have the
        /// colours that their sender cleared.
        Halves {},
    }
}

table! {
    /// Coloured blocks that never fall, placed so that no two of one colour are two cells apart.
    Germs {
        /// How many, by the level.
        count: Curve = Curve::Fixed(4),
        /// The rows that they may be in, by the level. The top three visible rows are always left free.
        rows: Curve = Curve::Fixed(10),
    }
}

table! {
    /// A speed that rises with the pieces of a stage, and takes the level's place in curves of timing.
    Pacing {
        /// The speed of the first piece.
        start: u16 = 0,
        /// The number of the piece with which it first rises, from 1.
        #[schemars(range(min = 1))]
        first: u16 = 10,
        /// Pieces from each rise to the next.
        #[schemars(range(min = 1))]
        every: u16 = 10,
        /// The most rises.
        rises: u16 = 99,
    }
}

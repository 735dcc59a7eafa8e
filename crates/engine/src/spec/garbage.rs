use super::{Arrival, AttackByPoints, Curve, Germs, Ratio};

table! {
    /// Rows sent, received and found in the well.
    Garbage {
        /// Rows sent to an opponent.
        attack: Attack = Attack::default(),
        /// How waiting garbage comes into the well. What the other keys call a row is one unit of it.
        arrives: Arrival = Arrival::Rises {},
        /// The rate of exchange between different games: so many units of this game's garbage are worth one row.
        #[schemars(range(min = 1))]
        per_row: u8 = 1,
        /// An attack first cancels the rows waiting for its sender.
        cancels: bool = false,
        /// Frames that an attack waits before it may rise.
        delay: u16 = 0,
        /// Waiting rows do not rise after a piece that clears.
        held_by_clears: bool = false,
        /// Frames that each row takes to rise.
        rise: u8 = 0,
        /// The rows of one attack share a hole.
        shared_hole: bool = true,
        /// The chances that the hole moves, in place of `shared_hole`.
        messiness: Option<Messiness> = None,
        /// The most rows that rise between two pieces. The rest go on waiting.
        #[schemars(range(min = 1))]
        cap: Option<u8> = None,
        /// Each attack also comes back to its sender, and may rise after this many frames.
        returns: Option<u16> = None,
        /// A hole may be next to a wall.
        holes_at_walls: bool = true,
        /// Rows that rise without an opponent.
        tide: Tide = Tide::default(),
        /// Rows in the well at the start.
        start: StartGarbage = StartGarbage::None {},
    }
}

table! {
    /// Rows sent to an opponent.
    Attack {
        /// For 1, 2, 3… lines. If empty, nothing is ever sent.
        #[schemars(length(max = 64))]
        lines: Vec<u8> = vec![0, 1, 2, 4],
        /// For a spin with 1, 2, 3… lines. If empty, a spin sends as a plain clear.
        #[schemars(length(max = 64))]
        spin: Vec<u8> = Vec::new(),
        /// The same for a mini spin.
        #[schemars(length(max = 64))]
        mini: Vec<u8> = Vec::new(),
        /// Added for a spin or a clear of four or more lines that follows another.
        back_to_back: u8 = 0,
        /// Added for the first, second, third… clear of an unbroken run.
        #[schemars(length(max = 64))]
        combo: Vec<u8> = Vec::new(),
        /// Added for leaving the well empty.
        perfect: u8 = 0,
        /// Added for the first, second, third… back-to-back in a row, in place of `back_to_back`.
        #[schemars(length(max = 64), inner(range(min = 0, max = 100)))]
        chaining: Vec<Ratio> = Vec::new(),
        /// A run of at least this many back-to-backs sends a row for each when it is broken.
        #[schemars(range(min = 1))]
        surge: Option<u8> = None,
        /// Each earlier clear in the run adds this share of a clear's own rows and its back-to-back, rounded down.
        #[schemars(range(min = 0, max = 100))]
        combo_share: Ratio = Ratio::whole(0),
        /// The least that the first, second, third… clear of a run sends.
        #[schemars(length(max = 64))]
        combo_least: Vec<u8> = Vec::new(),
        /// Also sent by the points scored.
        by_points: Option<AttackByPoints> = None,
        /// Also sent when a move is over, for 1, 2, 3… lines, groups or runs in its whole chain.
        #[schemars(length(max = 64))]
        by_move: Vec<u8> = Vec::new(),
    }
}

table! {
    /// The chances that a hole moves. One that would move to where it is gets a second draw.
    Messiness {
        /// From one attack or feed to the next, in percent.
        #[schemars(range(max = 100))]
        between_attacks: u8 = 100,
        /// From one row to the next within it, in percent.
        #[schemars(range(max = 100))]
        between_rows: u8 = 0,
    }
}

table! {
    /// Rows that rise without an opponent.
    Tide {
        /// A row rises after this many pieces. 0 is never.
        pieces: Curve = Curve::Fixed(0),
        /// Each line cleared takes one off the count of pieces.
        lines_repay: bool = false,
        /// The new row is a copy of the bottom one, not a row with a random hole.
        copies_bottom: bool = false,
    }
}

mechanism! {
    /// Rows in the well at the start.
    StartGarbage {
        /// None.
        None {},
        /// Rows with one hole each, never twice running in one column.
        Holes {
            /// How many, up to half the visible rows.
            rows: u8,
        },
        /// Rows about half full, drawn from the pieces' own source, with the top left cell empty.
        Scattered {
            /// How many, up to three fifths of the visible rows.
            rows: u8,
        },
        /// Germs: coloured blocks that never fall.
        Germs(Germs),
        /// As `scattered`, but higher.
        Heaped {
            /// How many, up to all but two of the visible rows.
            rows: u8,
        },
    }
}

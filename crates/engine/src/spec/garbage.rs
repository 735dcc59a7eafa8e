use super::Curve;

table! {
    /// Rows sent, received and found in the well.
    Garbage {
        /// Rows sent to an opponent.
        attack: Attack = Attack::default(),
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
    }
}

table! {
    /// The position in which every game begins.
    Opening {
        /// A drawing of the stack, as wide as the well and top row first: `#` for a block, `.` for none, `=` for
        /// a fixed cell, or a piece's one-letter name for a block of its colour. Where colours are dealt, a letter is
        /// one of those: a capital for a block, and a small one for a germ.
        #[schemars(length(max = 2200))]
        board: String = String::new(),
        /// A drawing over `board` of the coloured blocks that are joined: `<`, `>`, `^` and `v` point to a partner.
        #[schemars(length(max = 2200))]
        links: String = String::new(),
        /// The first pieces, by name: `"TIO"`, or `"hook bar"` where names are longer. Where colours are dealt, a
        /// piece may be named by them, as in `"RG BB"`, or by both, as in `"T:RRGB"`.
        #[schemars(length(max = 10000))]
        queue: String = String::new(),
        /// The queue is all that there is: the game is lost when it and the hold have run out.
        queue_only: bool = false,
        /// The name of the held piece.
        #[schemars(length(max = 40))]
        hold: Option<String> = None,
        /// Points already scored.
        score: u32 = 0,
    }
}

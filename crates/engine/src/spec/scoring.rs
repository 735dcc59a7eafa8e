use super::{ChainScore, Curve, Ratio};

table! {
    /// Points.
    Scoring {
        /// The points of a clear.
        clears: ClearScore = ClearScore::Table(ScoreTable::default()),
        /// Points for each row of soft drop.
        soft_drop: u16 = 0,
        /// Points for each row of hard or firm drop.
        hard_drop: u16 = 0,
        /// The step that lands a dropped piece scores as a row too.
        landing_scores: bool = false,
        /// A soft drop held until the lock scores its rows, added with two slips of decimal carry.
        push_down: bool = false,
        /// Multiplies the points of clears and drops, by the level.
        factor: Option<Curve> = None,
        /// Points are worked out as if the level were still the one at which the game began.
        steady: bool = false,
        /// The highest score.
        cap: Option<u32> = None,
        /// A score that passes `cap` becomes this, and the rest of the clear's points are added from there,
        /// one level's worth at a time.
        cap_falls_to: Option<u32> = None,
    }
}

mechanism! {
    /// The points of a clear.
    ClearScore {
        /// Points by the kind of clear, perhaps times the level.
        Table(ScoreTable),
        /// Each further line multiplies the points.
        Power {
            /// Points for one line.
            first: u32,
            /// The factor for each further line.
            factor: u16,
        },
        /// The combo counts the lines of an unbroken run of clears, and each line scores by it.
        LineCombo {
            /// Points for each line, times the combo.
            points: u32,
        },
        /// (A quarter of level + lines, rounded up, + frames of Down) × lines × combo. The combo starts at 1
        /// and gains 2 × lines − 2.
        LevelCombo(LevelCombo),
        /// Points for each coloured block, times bonuses for the link, its colours and its groups.
        Chain(ChainScore),
        /// Only germs score.
        Germs {
            /// Points for the first, second, third… germ that one move clears.
            #[schemars(length(min = 1, max = 64))]
            points: Vec<u32>,
        },
    }
}

table! {
    /// Points by the kind of clear.
    ScoreTable {
        /// Points for 1, 2, 3… lines.
        #[schemars(length(max = 64))]
        lines: Vec<u32> = vec![100, 300, 500, 800],
        /// Points for a spin with 0, 1, 2… lines. If empty, a spin scores as a plain clear.
        #[schemars(length(max = 64))]
        spin: Vec<u32> = Vec::new(),
        /// Points for a mini spin with 0, 1, 2… lines.
        #[schemars(length(max = 64))]
        mini: Vec<u32> = Vec::new(),
        /// Multiplies a spin or a clear of four or more lines that follows another.
        #[schemars(range(min = 0, max = 100))]
        back_to_back: Ratio = Ratio::whole(1),
        /// Added for each earlier clear in an unbroken run.
        combo: u32 = 0,
        /// Added for leaving the well empty.
        perfect: u32 = 0,
        /// Multiplies a clear that leaves the well empty.
        perfect_factor: u16 = 1,
        /// What all of a clear's points are multiplied by.
        times: LevelFactor = LevelFactor::One,
    }
}

words! {
    /// What a table's points are multiplied by.
    LevelFactor {
        /// Nothing.
        One,
        /// The level before the clear, at least 1.
        Level,
        /// The level after the clear, plus 1.
        NewLevelPlusOne,
    }
}

table! {
    /// What [`ClearScore::LevelCombo`] adds to its formula.
    LevelCombo {
        /// Added to the frames of Down for each row of the piece's longest firm drop.
        firm_drop: u16 = 0,
        /// Half the level after the clear, rounded up, is added.
        level_bonus: bool = false,
        /// Added for each frame by which the piece's life was shorter than the lock delay.
        speed_bonus: u16 = 0,
        /// Multiplies a clear that leaves the well empty.
        perfect_times: u16 = 1,
    }
}

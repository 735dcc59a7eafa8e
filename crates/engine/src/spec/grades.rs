mechanism! {
    /// How grades are earned.
    Grades {
        /// There are none.
        None {},
        /// The grade is the highest whose conditions have been met.
        Ladder {
            /// The grades, lowest first.
            #[schemars(length(min = 1, max = 64))]
            grades: Vec<Grade>,
            /// For each section: the seconds beyond which its levels do not count towards a grade. The last repeats.
            #[serde(default)]
            #[schemars(length(max = 16))]
            section_seconds: Vec<u32>,
        },
        /// Clears earn points that decay, and each hundred raises a hidden rank.
        Points(Box<GradePoints>),
    }
}

table! {
    /// One step of a ladder.
    Grade {
        /// As shown.
        #[schemars(length(max = 8))]
        name: String = String::new(),
        /// The score that it needs.
        score: u32 = 0,
        /// The level that it needs.
        level: u32 = 0,
        /// Marks that must all have been passed.
        #[schemars(length(max = 8))]
        checkpoints: Vec<Checkpoint> = Vec::new(),
    }
}

table! {
    /// A time and a score that a grade needs at some level.
    Checkpoint {
        /// It is judged on reaching this level.
        level: u32 = 0,
        /// The latest time.
        seconds: Option<u32> = None,
        /// The lowest score.
        score: u32 = 0,
    }
}

table! {
    /// Grades by points that decay.
    GradePoints {
        /// The grades, lowest first.
        #[schemars(length(min = 1, max = 64), inner(length(max = 8)))]
        names: Vec<String> = Vec::new(),
        /// The rank at which each grade is reached. The last is the highest rank.
        #[schemars(length(min = 1, max = 64))]
        from_rank: Vec<u32> = Vec::new(),
        /// For 1, 2, 3… lines: the points, as `[rank, points]` steps.
        #[schemars(length(min = 1, max = 16), inner(length(max = 64)))]
        points: Vec<Vec<[u32; 2]>> = Vec::new(),
        /// For 1, 2, 3… lines: tenths to multiply by, by the earlier clears of two or more lines in the run.
        #[schemars(length(min = 1, max = 16), inner(length(max = 64)))]
        multipliers: Vec<Vec<u16>> = Vec::new(),
        /// The points count once more for each this many levels.
        #[schemars(range(min = 1))]
        level_step: u32 = 250,
        /// Frames without a combo that cost a point, as `[rank, frames]` steps.
        #[schemars(length(max = 64))]
        decay: Vec<[u32; 2]> = Vec::new(),
        /// For each section: the seconds in which to reach `cool_level` for a COOL, worth a grade and a section
        /// of speed.
        #[schemars(length(max = 16))]
        cool: Vec<u32> = Vec::new(),
        /// The level within a section at which a COOL is judged.
        cool_level: u16 = 70,
        /// For each section: the seconds beyond which it costs a grade.
        #[schemars(length(max = 16))]
        regret: Vec<u32> = Vec::new(),
        /// A REGRET at the lowest grade costs nothing, in place of the next grade to be earned.
        regret_is_no_debt: bool = false,
        /// Seconds by which a time may be slower than the one that it is compared with.
        slack: u32 = 2,
        /// Hundredths of a grade in the credit roll.
        roll: RollPoints = RollPoints::default(),
        /// What earns the invisible roll, and what it is worth.
        invisible: Option<InvisibleRoll> = None,
    }
}

table! {
    /// Hundredths of a grade in a credit roll.
    RollPoints {
        /// For 1, 2, 3… lines.
        #[schemars(length(max = 16))]
        lines: Vec<u16> = Vec::new(),
        /// For lasting to the end.
        survival: u16 = 0,
        /// For reaching it at all.
        entry: u16 = 0,
    }
}

table! {
    /// What earns the invisible roll, and what it is worth.
    InvisibleRoll {
        /// The lowest rank.
        rank: u32 = 0,
        /// The fewest COOLs.
        cools: u8 = 0,
        /// The longest time for the whole game.
        seconds: Option<u32> = None,
        /// For each section, the fewest clears of four lines.
        #[schemars(length(max = 16))]
        fours: Vec<u8> = Vec::new(),
        /// The longest time for each opening section. The next is compared with their mean, and each later
        /// one with the one before.
        #[schemars(length(max = 16))]
        opening_seconds: Vec<u32> = Vec::new(),
        /// Hundredths of a grade in this roll.
        roll: RollPoints = RollPoints::default(),
    }
}

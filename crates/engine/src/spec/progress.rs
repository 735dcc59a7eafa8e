use super::{Condition, Counter, Curve, Grades, Pacing, Patch, Trigger};

table! {
    /// Levels, goals and grades.
    Progression {
        /// How the level rises.
        levels: Levels = Levels::Fixed {},
        /// A speed that rises with the pieces, and at which curves are read in place of the level.
        pacing: Option<Pacing> = None,
        /// The lowest level, where a game starts unless told otherwise.
        #[schemars(range(max = 9999))]
        first_level: u32 = 0,
        /// The level rises no higher than this.
        #[schemars(range(max = 9999))]
        last_level: Option<u32> = None,
        /// The highest starting level that the menu offers.
        #[schemars(range(max = 9999))]
        highest_start: u32 = 0,
        /// The step between starting levels in the menu.
        #[schemars(range(min = 1, max = 9999))]
        start_step: u32 = 1,
        /// A starting level below this number becomes this number plus the level's last digit.
        #[schemars(range(max = 9000))]
        start_boost: u32 = 0,
        /// The game starts this many lines before the level first rises.
        #[schemars(range(min = 1))]
        start_before_rise: Option<u16> = None,
        /// The parts of the game, in order. It is won when the last one's goal is met.
        #[serde(rename = "stage")]
        #[schemars(length(min = 1, max = 16))]
        stages: Vec<Stage> = vec![Stage::default()],
        /// Counters of the game's own, to show, to rank by, or to use in conditions.
        #[serde(rename = "counter")]
        #[schemars(length(max = 8))]
        counters: Vec<Counter> = Vec::new(),
        /// What a leaderboard sorts by.
        ranking: Ranking = Ranking::Score,
        /// How grades are earned.
        grades: Grades = Grades::None {},
    }
}

mechanism! {
    /// How the level rises.
    Levels {
        /// It stays as it started.
        Fixed {},
        /// It rises with the total of lines.
        Lines {
            /// Lines a level.
            #[schemars(range(min = 1))]
            every: u16,
        },
        /// The NES rule: it rises at each tenth line, if it is below the tens of lines misread as hexadecimal.
        DecimalLines {},
        /// It is the first level plus one for each of these totals of lines, or the starting level if that is higher.
        Table {
            /// Totals in rising order. The last gap between them repeats.
            #[schemars(length(min = 1, max = 200), inner(range(min = 1)))]
            lines: Vec<u32>,
        },
        /// It rises with the total of blocks cleared.
        Blocks {
            /// Blocks a level.
            #[schemars(range(min = 1))]
            every: u16,
        },
        /// It rises after some lines on one level, or at a lock that clears nothing once the level has lasted long.
        LinesOrTime {
            /// Lines a level.
            #[schemars(range(min = 1))]
            every: u16,
            /// Frames a level.
            frames: Curve,
        },
        /// It rises with each piece and each line, but only a clear passes the end of a section.
        Pieces {
            /// Levels in a section.
            #[schemars(range(min = 2))]
            section: u16,
            /// The highest level. Only a clear reaches it.
            #[schemars(range(min = 1))]
            last: u32,
            /// Levels for 1, 2, 3… lines.
            #[schemars(length(min = 1, max = 64))]
            per_clear: Vec<u16>,
        },
    }
}

table! {
    /// A stage ends at the first of its goals to be met. With none it is endless.
    Stage {
        /// Shown as the stage begins.
        #[schemars(length(max = 40))]
        name: String = String::new(),
        /// Goal: clear this many lines.
        #[schemars(range(min = 1))]
        lines: Option<u32> = None,
        /// Goal: reach this level.
        level: Option<u32> = None,
        /// Goal: last this many seconds.
        #[schemars(range(min = 1, max = 86400))]
        seconds: Option<u32> = None,
        /// Goal: last this many frames.
        #[schemars(range(min = 1))]
        frames: Option<u32> = None,
        /// Goal: clear every row of garbage.
        dig: bool = false,
        /// Goal: meet this condition, as in `{ perfect_clears = 1 }`. A win is judged before a loss.
        win: Condition = Condition::new(),
        /// Meeting this condition loses the game, as in `{ pieces = 2 }`.
        lose: Condition = Condition::new(),
        /// Reaching one of these levels later than its time, as `[level, seconds]`, ends the game.
        #[schemars(length(max = 16))]
        gates: Vec<[u32; 2]> = Vec::new(),
        /// A missed gate leads on to the next stage, in which the level stays put. The game ends as out of time.
        gates_lead_on: bool = false,
        /// Seconds allowed for each level.
        level_seconds: Option<Curve> = None,
        /// Points for meeting the goal.
        bonus: u32 = 0,
        /// More points for meeting the goal, times the level's last digit.
        bonus_per_level: u32 = 0,
        /// More points for meeting it, as `[seconds, points]`: so many for each second under that time, rounded up.
        time_bonus: Option<[u32; 2]> = None,
        /// Losing the game in this stage leaves a score of 0.
        loss_scores_nothing: bool = false,
        /// When the goal is met the stage begins again, from the level at which it began.
        repeats: bool = false,
        /// When the goal is met below `last_level`, the stage begins again after this many frames, one level higher
        /// and on a new well. In a match, meeting the goal wins instead.
        advances: Option<u16> = None,
        /// The game is already won and its clock stopped: this is a credit roll.
        roll: bool = false,
        /// The stage is played only with the top grade.
        needs_top_grade: bool = false,
        /// The well is emptied as the stage begins.
        empties_well: bool = false,
        /// Extra frames before its first piece.
        pause: u16 = 0,
        /// Frames after which a locked block turns invisible, in place of `sight.fade`.
        #[schemars(range(max = 500))]
        fade: Option<u16> = None,
        /// The speed stays as it was when the stage began.
        steady: bool = false,
        /// A top-out empties the well and play goes on.
        forgiving: bool = false,
        /// Keys that differ in this stage, as in `set.sight.previews = 0`. A change to the well's size or fixed
        /// cells empties it.
        set: Patch = Patch::default(),
        /// What happens in the course of the stage.
        #[serde(rename = "trigger")]
        #[schemars(length(max = 16))]
        triggers: Vec<Trigger> = Vec::new(),
    }
}

words! {
    /// What a leaderboard sorts by.
    Ranking {
        /// The highest score.
        Score,
        /// The quickest finish.
        Time,
        /// The highest grade, then level, then the quickest time.
        Grade,
        /// The most lines, then the quickest time.
        Lines,
        /// The highest reading of the first counter, then the quickest time.
        Count,
        /// The longest time.
        Survival,
    }
}

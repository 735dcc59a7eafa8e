use super::{Colour, Condition};

table! {
    /// Picture and sound, which never affect play.
    Look {
        /// The songs to choose from.
        #[schemars(length(max = 8), inner(length(max = 40)))]
        songs: Vec<String> = vec!["lantern".to_owned(), "tailwind".to_owned()],
        /// The set of sound effects.
        #[schemars(length(max = 40))]
        effects: String = "chip".to_owned(),
        /// Each piece has its own sound as it enters the preview.
        piece_sounds: bool = false,
        /// The song quickens while a block is this many rows from the top, or nearer.
        #[schemars(range(min = 1, max = 64))]
        hurry_rows: Option<u8> = None,
        /// How the ghost is drawn.
        ghost: GhostStyle = GhostStyle::Shade,
        /// Two colours for each level, repeating. Blocks are then drawn by their `tile`: 1 is white with a rim
        /// of the second colour, 2 is the first colour and 3 the second.
        #[schemars(length(max = 64))]
        level_colours: Vec<[Colour; 2]> = Vec::new(),
        /// How full rows vanish.
        clear: ClearStyle = ClearStyle::Burst,
        /// A clear of four or more lines flashes the background.
        flash_on_four: bool = false,
        /// Clears, spins and combos are named beside the well, unless the player has turned that off.
        callouts: bool = true,
        /// A curtain covers the well after a top-out.
        curtain: bool = false,
        /// From a million, the score's first of six digits is a letter.
        letter_score: bool = false,
        /// How the score is written while the game is played. The true score always ranks.
        score_style: ScoreStyle = ScoreStyle::Plain,
        /// The score to reach by 230 lines. The pace panel then shows how far ahead of that the player is.
        pace_goal: Option<u32> = None,
        /// Overhangs, lone blocks and the sides of one-wide gaps are recoloured.
        marks_flaws: bool = false,
        /// From this level, pieces are colourless brackets.
        brackets_from: Option<u32> = None,
        /// The medals that can be earned.
        medals: Option<Medals> = None,
        /// The secret grades, for 1, 2, 3… rows of a zigzag of holes. If empty, there are none.
        #[schemars(length(max = 64), inner(length(max = 8)))]
        secret_grades: Vec<String> = Vec::new(),
        /// What a challenge says, its stars, and the buttons that solve it.
        guide: Option<Guide> = None,
        /// What is shown beside the well.
        #[schemars(length(max = 24))]
        panels: Vec<Panel> = vec![Panel::Score, Panel::Lines, Panel::Level, Panel::Time],
        /// The scores that earn each larger rocket at the end of a game. If empty, there is none.
        #[schemars(length(max = 5))]
        rockets: Vec<u32> = Vec::new(),
    }
}

table! {
    /// What bronze, silver and gold medals take. An empty list means that there is no such medal.
    Medals {
        /// AC: clears that leave the well empty.
        #[schemars(length(max = 3))]
        all_clears: Vec<u16> = vec![1, 2, 3],
        /// SK: clears of four lines.
        #[schemars(length(max = 3))]
        fours: Vec<u16> = vec![10, 20, 35],
        /// CO: clears of two or more lines in one unbroken run.
        #[schemars(length(max = 3))]
        combos: Vec<u16> = vec![4, 5, 7],
        /// RE: recoveries, from 150 blocks or more to 70 or fewer.
        #[schemars(length(max = 3))]
        recoveries: Vec<u16> = vec![1, 2, 4],
        /// RO: the levels that end each stretch in which 1.2 turns a piece earn a medal.
        #[schemars(length(max = 3))]
        turning: Vec<u16> = vec![300, 700, 999],
        /// ST: the time that a section is compared with, in seconds, until the player has a better one.
        section_seconds: u16 = 90,
    }
}

table! {
    /// What a challenge says, its stars, and the buttons that solve it.
    Guide {
        /// What the technique is, and why it matters.
        #[schemars(length(max = 600))]
        text: String = String::new(),
        /// What to press, in order.
        #[schemars(length(max = 8))]
        steps: Vec<GuideStep> = Vec::new(),
        /// The actions whose keys have to be kept down, by their names in the settings.
        #[schemars(length(max = 8), inner(length(max = 24)))]
        held: Vec<String> = Vec::new(),
        /// The conditions that earn a second and a third star, if the piece that wins the game meets them.
        #[schemars(length(max = 2))]
        stars: Vec<Condition> = Vec::new(),
        /// The place of each piece of the solution is outlined.
        outlines: bool = true,
        /// Buttons that win the game, as `stackwell sim` takes them: `30:- 4:LA`.
        #[schemars(length(max = 20000))]
        solution: String = String::new(),
    }
}

table! {
    /// One step of a challenge.
    GuideStep {
        /// The actions to press, by their names in the settings.
        #[schemars(length(max = 4), inner(length(max = 24)))]
        keys: Vec<String> = Vec::new(),
        /// What that does.
        #[schemars(length(max = 40))]
        to: String = String::new(),
    }
}

words! {
    /// How the score is written during play.
    ScoreStyle {
        /// In full.
        Plain,
        /// In six places, of which the first counts on to F and then starts again.
        FirstToF,
        /// In six places, of which the first counts on to Z.
        FirstToZ,
        /// In seven digits.
        SevenDigits,
        /// In six digits, with the millions beside them.
        Millions,
        /// As no more than 999,999.
        Capped,
        /// Not until the game is over.
        Hidden,
    }
}

words! {
    /// How the ghost is drawn.
    GhostStyle {
        /// A faint copy of the piece.
        Shade,
        /// A solid outline.
        Outline,
        /// A dotted outline.
        Dotted,
    }
}

words! {
    /// How full rows vanish.
    ClearStyle {
        /// They flash and burst.
        Burst,
        /// They are wiped from the middle outwards, in five steps.
        CentreOut,
    }
}

words! {
    /// Something shown beside the well.
    Panel {
        /// The score.
        Score,
        /// Lines cleared, or left to clear.
        Lines,
        /// The level.
        Level,
        /// The clock.
        Time,
        /// The combo.
        Combo,
        /// Gravity.
        Speed,
        /// The grade.
        Grade,
        /// The time of each section.
        Sections,
        /// How many of each piece have come.
        Pieces,
        /// The share of lines cleared in fours.
        Fours,
        /// The score that the game is heading for.
        Pace,
        /// Lines cleared since the last four.
        Burn,
        /// Pieces since the last of the longest kind.
        Drought,
        /// The auto-shift (DAS) counter.
        Charge,
        /// Taps a second.
        Tapping,
        /// Pieces a second.
        Rate,
        /// The buttons held.
        Buttons,
        /// The score when the level first rose.
        Transition,
        /// The medals earned.
        Medals,
        /// Rows of attack, and how many a minute.
        Attack,
        /// Back-to-backs in a row.
        BackToBack,
        /// Finesse faults, and the shortest keys for the last one.
        Finesse,
    }
}

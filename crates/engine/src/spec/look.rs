use super::Colour;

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
        /// A curtain covers the well after a top-out.
        curtain: bool = false,
        /// From a million, the score's first of six digits is a letter.
        letter_score: bool = false,
        /// What is shown beside the well.
        #[schemars(length(max = 24))]
        panels: Vec<Panel> = vec![Panel::Score, Panel::Lines, Panel::Level, Panel::Time],
        /// The scores that earn each larger rocket at the end of a game. If empty, there is none.
        #[schemars(length(max = 5))]
        rockets: Vec<u32> = Vec::new(),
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
        /// The auto-shift counter.
        Charge,
        /// Taps a second.
        Tapping,
        /// Pieces a second.
        Rate,
        /// The buttons held.
        Buttons,
    }
}

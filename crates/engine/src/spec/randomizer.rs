use std::collections::BTreeMap;

table! {
    /// Names of pieces that the rules do not have are passed over here, so that a file may replace the
    /// pieces and keep the randomizer.
    Randomizer {
        /// Where random numbers come from.
        source: Source = Source::Mixer,
        /// The source also steps on every frame, so the pieces depend on the player's timing.
        steps_each_frame: bool = false,
        /// The seed is the source's register as it stands, not scrambled first.
        raw_seed: bool = false,
        /// How numbers become pieces.
        picker: Picker = Picker::Uniform {},
        /// Pieces that never open a game, with the `uniform`, `bag`, `history` and `pool` pickers.
        #[schemars(length(max = 64))]
        never_first: Vec<String> = Vec::new(),
        /// Pieces that may be put back when they are picked, to make droughts.
        redeal: Option<Redeal> = None,
        /// After this many pieces, the same ones come again.
        #[schemars(range(min = 1))]
        loops_after: Option<u16> = None,
    }
}

table! {
    /// Pieces that are sometimes put back, and another picked.
    Redeal {
        /// Their names.
        #[schemars(length(max = 64))]
        pieces: Vec<String> = Vec::new(),
        /// The chance of that, out of `out_of`.
        chance: u8 = 50,
        /// What the chance is out of.
        #[schemars(range(min = 1))]
        out_of: u8 = 100,
    }
}

words! {
    /// Where random numbers come from.
    Source {
        /// Stackwell's own generator, SplitMix64.
        Mixer,
        /// A linear congruence: times 0x41C64E6D, plus 12345, read at bits 10 to 24.
        Congruence,
        /// A 16-bit register that shifts right, fed by bits 1 and 9. A raw seed's third byte is the deal count.
        #[serde(rename = "shift-16")]
        Shift16,
        /// A 32-bit register that shifts left and XORs with 0x04C11DB7, read from the bits that fall out.
        #[serde(rename = "shift-32")]
        Shift32,
        /// The same register, read from its low bits after the last shift that XORed.
        #[serde(rename = "shift-32-latched")]
        Shift32Latched,
    }
}

mechanism! {
    /// How random numbers become pieces.
    Picker {
        /// Every piece is equally likely.
        Uniform {},
        /// Deals a shuffled bag, then another.
        Bag {
            /// Copies of each piece in a bag.
            #[serde(default = "one")]
            #[schemars(range(min = 1))]
            copies: u8,
        },
        /// Draws again while the piece is among those last dealt.
        History {
            /// The history at the start, oldest first. Its length is how many are remembered.
            #[schemars(length(min = 1, max = 16))]
            start: Vec<String>,
            /// Draws in all. The last one stands.
            #[schemars(range(min = 1))]
            draws: u8,
        },
        /// As `history`, but from a pool whose drawn slots are refilled with the most overdue piece.
        Pool {
            /// The history at the start, oldest first.
            #[schemars(length(min = 1, max = 16))]
            start: Vec<String>,
            /// Draws in all. The last one stands.
            #[schemars(range(min = 1))]
            draws: u8,
            /// Slots that each piece has at the start.
            #[schemars(range(min = 1))]
            copies: u8,
        },
        /// Rolls a die with one blank side, and once more on the blank or a repeat.
        Reroll {
            /// What each piece, in order, adds to the second roll when it was the last one dealt.
            #[serde(default)]
            #[schemars(length(max = 64))]
            offsets: Vec<u8>,
        },
        /// Picks among the pieces that have waited longest.
        LeastRecent {
            /// How many to pick among.
            #[schemars(range(min = 1, max = 64))]
            choices: u8,
            /// The order at the start, most recent first. Other pieces follow.
            #[serde(default)]
            #[schemars(length(max = 64))]
            start: Vec<String>,
        },
        /// Draws again while the piece's number, ORed with those of the two pieces before, is the earlier one's.
        /// Pieces are numbered in order from 0.
        Overlap {
            /// Draws in all. The last one stands.
            #[schemars(range(min = 1))]
            draws: u8,
        },
        /// Deals these pieces in order, again and again.
        Sequence {
            /// Their names.
            #[schemars(length(min = 1, max = 1000))]
            pieces: Vec<String>,
        },
        /// Each piece is as likely as its weight.
        Weighted {
            /// Weights by the pieces' names, as in `{ S = 3, I = 0 }`.
            #[serde(default)]
            weights: BTreeMap<String, u8>,
            /// The weight of each other piece.
            #[serde(default = "one")]
            others: u8,
        },
        /// Deals the piece whose best straight drop leaves the stack worst. It judges the stack as the piece is
        /// dealt, so it is at its worst with no previews.
        Worst {},
    }
}

fn one() -> u8 {
    1
}

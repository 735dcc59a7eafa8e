//! The challenges that are built in.
//!
//! # How the stars are set
//!
//! | kind of star | second star | third star |
//! | --- | --- | --- |
//! | Time, in a set position | Three times the solution's seconds, and 6 more. | One and a half times, and 2 more. |
//! | The same, in the first chapter | Four times, and 12 more. | Twice, and 4 more. |
//! | Pieces, height, fours or time, in open play | About what the Casual or Skilled bot manages, or looser. | What the Skilled or Expert bot manages. |
//! | Pieces, in digging | Near the better bots' counts. | A few more than the search needs. |
//! | Lines, blocks or links, in a puzzle | A good answer. | The best that the search finds. |
//!
//! Times over 20 seconds are rounded up to a multiple of five. The bot plays for a good stack and a high
//! score, and knows nothing of a challenge's goal. So it measures open play well, and puzzles not at all. No
//! threshold has been tested on people.
//!
//! # Building a challenge in
//!
//! Put the file in its chapter's folder of `crates/journey/challenges`, and list it in
//! `crates/journey/src/chapters.rs`. Never rename it after a release, because stars are stored by its name.
//!
//! `cargo test --workspace --test proofs` checks that each solution earns all three stars, and that waiting,
//! hard drops and soft drops alone earn none. The only exception is the first challenge, which teaches just
//! that.

use crate::Challenge;

/// Some challenges on one subject, the easiest first.
pub struct Chapter {
    pub title: &'static str,
    /// What it teaches.
    pub about: &'static str,
    pub entries: &'static [Entry],
}

/// A built-in challenge, whose file is read only when it is wanted.
pub struct Entry {
    /// The name of its file. A player's stars are stored under it, so it never changes.
    pub id: &'static str,
    text: &'static str,
}

impl Entry {
    pub fn challenge(&self) -> Challenge {
        Challenge::read(self.id, self.text).expect("the tests read every challenge")
    }
}

macro_rules! chapter {
    ($folder:literal, $title:literal, $about:literal, [$($id:literal),* $(,)?]) => {
        Chapter {
            title: $title,
            about: $about,
            entries: &[$(Entry {
                id: $id,
                text: include_str!(concat!("../challenges/", $folder, "/", $id, ".toml")),
            }),*],
        }
    };
}

/// The journey, in order.
#[rustfmt::skip]
pub const CHAPTERS: &[Chapter] = &[
    chapter!("first", "First pieces", "Move, turn and drop. Start here if you have never played.", [
        "first-drop", "left-and-right", "turn-it", "first-steps", "stand-it-up", "seven-shapes",
        "on-your-own", "five-lines",
    ]),
    chapter!("flat", "Flat stacking", "A low, even stack has a place for every piece.", [
        "lie-flat", "j-or-l", "a-step", "room-for-the-o", "look-ahead", "keep-a-well", "the-tower",
        "stay-low",
    ]),
    chapter!("holes", "Mending holes", "Everyone makes holes. Learn to get rid of them.", [
        "take-the-lid-off", "slide-under", "the-nose", "a-long-cave", "do-not-bury-it", "the-shaft", "cheese",
        "rescue",
    ]),
    chapter!("lj65", "LJ65", "Loose and quick. Long runs of clears make the big scores.", [
        "a-combo", "two-wide", "three-wide", "drop-and-lock", "rising-rows", "build-and-burn", "high-speed",
    ]),
    chapter!("nes", "NES", "No ghost, no hard drop and no second chances.", [
        "no-ghost", "wait-for-four", "last-moment", "turn-in-place", "burn", "b-type", "level-nine",
        "level-fifteen",
    ]),
    chapter!("arcade", "Arcade", "The road to 20G, where pieces do not fall but appear.", [
        "firm-drop", "level-stop", "auto-shift", "initial-rotation", "downhill", "third-block", "floor-kick",
        "big", "zigzag", "twenty-g",
    ]),
    chapter!("extreme", "Extreme", "Five-block pieces, and some that are not even joined.", [
        "five-lines-at-once", "flip", "a-cup-for-the-x", "mind-the-gap", "slashes", "tails", "pentomino-box",
        "the-whole-zoo",
    ]),
    chapter!("cascade", "Cascade", "Loose blocks fall after a clear, and may clear again.", [
        "load-and-fire", "chain", "keep-them-apart", "two-pillars", "a-hook", "let-it-dig",
    ]),
    chapter!("modern", "Modern", "The hold, kicks, T-spins and back-to-backs.", [
        "the-hold", "finesse", "kick", "round-the-corner", "t-spin", "build-the-roof", "t-spin-triple",
        "back-to-back", "four-wide",
    ]),
    chapter!("openers", "Openers", "Set ways to begin a Modern game, and the shapes that they lead to.", [
        "all-clear", "tki", "tki-from-memory", "perfect-opener", "fractal", "super-double", "dt-cannon",
    ]),
    chapter!("pairs", "Pairs", "Join four of a colour, and build your first chains.", [
        "four-of-a-colour", "split", "stairs", "sandwich", "first-chain", "nuisance", "gtr", "clean-sweep",
    ]),
    chapter!("capsules", "Capsules", "Line up four to clear the germs.", [
        "one-germ", "germs", "sideways", "the-loose-half", "from-below", "wrong-colour", "a-full-bottle",
    ]),
    chapter!("triples", "Triples", "Three in a line, in any direction.", [
        "cycle", "diagonal", "two-lines-at-once", "what-falls", "the-wild-column", "thirty-blocks",
    ]),
    chapter!("swap", "Swap", "No pieces: move a cursor, and swap blocks sideways.", [
        "one-swap", "columns-too", "over-the-edge", "five-in-one", "swap-chain", "three-links",
        "rising-stack",
    ]),
    chapter!("grab", "Grab", "Pull blocks down, and throw them back in threes.", [
        "first-throw", "an-armful", "it-spreads", "grab-chain", "in-the-way", "quick-hands", "the-quota",
    ]),
    chapter!("chains", "Long chains", "Read a chain to its end, and build longer ones.", [
        "find-the-fuse", "add-a-tail", "avalanche", "one-swap-five", "germ-ladder", "stairs-of-five",
        "free-chain",
    ]),
    chapter!("expert", "Expert", "Full speed, and no help. Each of these takes practice.", [
        "sprint", "deep-cheese", "ten-piece-clear", "spin-doctor", "invisible", "level-nineteen", "death",
        "shirase",
    ]),
];

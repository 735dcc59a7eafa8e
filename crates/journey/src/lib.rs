//! Part of the `stackwell` program, and not a library: anything here may change in any release.
//!
//! The journey's challenges. A [`Challenge`] is a rule file with a `look.guide`, which has its words, its stars
//! and the buttons that solve it. Those that are built in are listed in [`CHAPTERS`].
//!
//! ```
//! use stackwell_journey::{CHAPTERS, MOST_STARS};
//!
//! let challenge = CHAPTERS[0].entries[0].challenge();
//! assert_eq!(challenge.judge(&challenge.solution).unwrap().stars(), MOST_STARS);
//! ```

mod challenge;
mod chapters;
mod fault;
pub mod moves;
mod solution;
mod stars;
mod verdict;

pub use challenge::{Challenge, Place};
pub use chapters::{CHAPTERS, Chapter, Entry};
pub use fault::Fault;
pub use solution::Solution;
pub use stars::{MOST_STARS, Star};
pub use verdict::Verdict;

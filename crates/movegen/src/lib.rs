//! Finds every placement that a piece can reach, tucks, spins and flips included, under any rules.
//!
//! A step is left, right, down one row, or a turn as the engine resolves it. Steps are unlimited: gravity,
//! timers and tapping speed are the caller's business. A placement is a reachable position that cannot go down,
//! and positions that cover the same cells count once.
//!
//! A [`Generator`] is compiled once from the rules, and searches [`Stack`]s. [`Perft`] counts the ways to place a
//! whole queue, to test and time it.
//!
//! ```
//! use stackwell_engine::Rules;
//! use stackwell_engine::spec::{PieceSpec, RuleSpec};
//! use stackwell_movegen::{Generator, Options, Stack};
//!
//! let mut spec = RuleSpec::default();
//! spec.pieces = vec![PieceSpec::drawn("bar", "####")];
//! let rules = Rules::check(spec)?;
//! let generator = Generator::new(&rules, Options::default());
//!
//! let mut stack = Stack::from_rows(&rules, &[0b11_1111_0000]);
//! let mut placements = Vec::new();
//! generator.placements(&stack, generator.entry(0), &mut placements);
//! assert_eq!(placements.len(), 17);
//!
//! let cleared = generator.place(&mut stack, placements[0]);
//! assert_eq!((cleared, stack.height()), (0b1, 0));
//! # Ok::<(), stackwell_engine::Faults>(())
//! ```
//!
//! # Method
//!
//! 1. **Every position at once** (`layout`, `map`). Whole rows are packed into 64-bit words. A map has a bit for each
//!    position of a facing. A move shifts the map, and masks it by where the piece fits.
//! 2. **Every facing at once** (`lanes`). The four facings lie side by side in one AVX2 register. AVX2 shifts each by
//!    a count of its own, so shapes and kicks that are data cost little more than constants would. A turn is a
//!    shuffle. Mirror images take a second register.
//! 3. **One shift for a kick** (`walk`). The positions that are still blocked move from each offset straight to the
//!    next. A bit that is shifted out of one end of the map comes in at the other, so none is lost on the way.
//!    Centre-column rules and spin corners move the stack's blocks in the same way.
//! 4. **Start from the sky** (`generator`). Over a low stack, every position with nothing above it is known to be
//!    reachable, so only the rows up to the top of the stack are searched. The rules decide how low is low enough. A
//!    high stack, or a piece in mid-fall, is searched from the piece's true position.
//! 5. **Stop early** (`search`), once every resting place is reached. Some stacks need no turn at all.
//! 6. **Count floor kicks only where it matters** (`search::thorough`). If an upward kick, or having none left, leads
//!    anywhere new, each number of floor kicks spent is searched separately.
//! 7. **Count many stacks together** (`search::batch`). For perft's last piece, low stacks are sorted by the size of
//!    map that they need, and up to 64 searches take their rounds of turns in rotation. No branch depends on a
//!    search's result, so none is mispredicted. Each stack is still searched by itself.
//!
//! AVX2 is chosen when the program runs, so an ordinary release build has it. Other processors and browsers run the
//! same search in plain arithmetic. The crate has no `unsafe` code.
//!
//! # Tests
//!
//! `cargo test -p stackwell-movegen` compares placements and spins with a plain search through the engine's own moves,
//! on random wells, pieces, kicks and stacks, with each set of instructions that the processor has. It also compares
//! perft's batches with one search at a time. `STACKWELL_SEEDS=5000` makes the run longer, and
//! `--release -- --ignored` checks the deep perft counts.
#![warn(missing_docs)]

mod generator;
mod lanes;
mod layout;
mod listing;
mod map;
mod perft;
mod plan;
mod search;
mod stack;
mod tables;
mod walk;

pub use generator::{Generator, Options};
pub use lanes::Instructions;
pub use listing::Landing;
pub use perft::Perft;
pub use stack::Stack;

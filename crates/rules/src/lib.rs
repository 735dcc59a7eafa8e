//! Reads rule files: `extends`, options and modes, with errors that point at the line. The presets are
//! rule files too, and are built in. A [`Mode`] is a file of changes to any rules that suit it.
//!
//! A [`RuleFile`] is a file that has been read and checked. With a player's [`Choices`] it resolves to the
//! [`Rules`](stackwell_engine::Rules) that the engine plays. A [`Document`] edits a file and keeps its comments.
//!
//! ```
//! use stackwell_engine::{Buttons, Game, Setup};
//! use stackwell_rules::{Choices, NoFiles, RuleFile};
//!
//! let text = "extends = 'lj65-center'\nwell.width = 4";
//! let file = RuleFile::parse("narrow.toml", text.as_bytes(), &NoFiles)?;
//! let rules = file.resolve(&Choices::default().with_option("speed", "high").with_mode("sprint"))?;
//! assert_eq!(rules.spec().well.width, 4);
//!
//! let setup = Setup::plain(rules, 1);
//! let mut game = Game::new(&setup);
//! while game.ending().is_none() {
//!     game.step(&setup, Buttons::NONE, &mut |_| {});
//! }
//!
//! let error = RuleFile::parse("slip.toml", b"extends = 'nes'\nwell.widht = 4", &NoFiles).unwrap_err();
//! assert_eq!(error.to_string(), "slip.toml:2: unknown key `widht`: did you mean `width`?");
//! # Ok::<(), stackwell_rules::Error>(())
//! ```
#![warn(missing_docs)]

mod characters;
mod choices;
mod diff;
mod drawing;
mod edit;
mod error;
mod file;
mod files;
mod inherited;
mod layers;
mod merge;
mod misplaced;
mod modes;
mod node;
mod options;
mod presets;
mod review;
mod schema;
mod search;
mod source;
mod spelling;
pub mod text;
mod write;

pub use choices::Choices;
pub use diff::{Difference, diff};
pub use edit::{Document, Slot};
pub use error::{Error, Problem};
pub use file::RuleFile;
pub use files::{Disk, Files, MAX_FILE_BYTES, NoFiles};
pub use modes::{Mode, mode_names, modes};
pub use options::{Choice, OptionKind, RuleOption};
pub use presets::{is_reserved_for_preset, presets};
pub use schema::schema;
pub use write::{starter_file, to_toml};

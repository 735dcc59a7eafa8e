//! Reads rule files: `extends`, options and modes, with errors that point at the line. The presets are
//! rule files too, and are built in.
//!
//! ```
//! use stackwell_rules::{Choices, NoFiles, RuleFile};
//!
//! let text = "extends = 'lj65-center'\nwell.width = 4";
//! let file = RuleFile::parse("narrow.toml", text.as_bytes(), &NoFiles)?;
//! let rules = file.resolve(&Choices::default().with_option("speed", "high").with_mode("sprint"))?;
//! assert_eq!(rules.spec().well.width, 4);
//! # Ok::<(), stackwell_rules::Error>(())
//! ```

mod choices;
mod diff;
mod edit;
mod error;
mod file;
mod files;
mod merge;
mod node;
mod options;
mod presets;
mod schema;
mod source;
mod spelling;
mod write;

pub use choices::Choices;
pub use diff::{Difference, diff};
pub use edit::{Document, Slot};
pub use error::{Error, Problem};
pub use file::RuleFile;
pub use files::{Disk, Files, MAX_FILE_BYTES, NoFiles};
pub use options::{Choice, OptionKind, RuleOption};
pub use presets::{modes, presets};
pub use schema::schema;
pub use write::{starter_file, to_toml};

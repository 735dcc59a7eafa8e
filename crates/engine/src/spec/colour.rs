use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

/// Red, green and blue, written as `"#rrggbb"` or as one of [`Colour::NAMED`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Colour(pub u8, pub u8, pub u8);

impl Colour {
    /// Pieces without a colour take these in turn.
    pub const NAMED: &[(&str, Self)] = &[
        ("cyan", Self(0x2e, 0xc9, 0xe6)),
        ("orange", Self(0xf5, 0x8f, 0x2b)),
        ("purple", Self(0xa2, 0x55, 0xe8)),
        ("green", Self(0x4c, 0xc9, 0x50)),
        ("red", Self(0xea, 0x43, 0x4b)),
        ("blue", Self(0x3d, 0x6c, 0xf0)),
        ("yellow", Self(0xf5, 0xd0, 0x33)),
        ("magenta", Self(0xe0, 0x4a, 0xc8)),
        ("teal", Self(0x1f, 0xa8, 0x97)),
        ("pink", Self(0xf7, 0x9a, 0xbc)),
        ("lime", Self(0xb4, 0xe0, 0x3c)),
        ("brown", Self(0xa9, 0x70, 0x44)),
        ("sky", Self(0x96, 0xbc, 0xfa)),
        ("mint", Self(0x92, 0xec, 0xc2)),
        ("white", Self(0xec, 0xec, 0xf2)),
        ("grey", Self(0x8b, 0x90, 0x9e)),
    ];
}

/// Text that is not a [`Colour`].
#[derive(Debug, thiserror::Error)]
#[error("`{0}` is not a colour: write \"#rrggbb\" or one of {names}", names = names())]
pub struct BadColour(String);

fn names() -> String {
    Colour::NAMED.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ")
}

impl FromStr for Colour {
    type Err = BadColour;

    fn from_str(text: &str) -> Result<Self, BadColour> {
        let word = text.trim().to_ascii_lowercase().replace("gray", "grey");
        let named = Self::NAMED.iter().find(|(name, _)| *name == word).map(|(_, colour)| *colour);
        let hex = || {
            let digits =
                word.strip_prefix('#').filter(|digits| digits.len() == 6 && !digits.contains('+'))?;
            let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
            Some(Self(red, green, blue))
        };
        named.or_else(hex).ok_or_else(|| BadColour(text.to_owned()))
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Self::NAMED.iter().find(|(_, colour)| colour == self) {
            Some((name, _)) => f.write_str(name),
            None => write!(f, "#{:02x}{:02x}{:02x}", self.0, self.1, self.2),
        }
    }
}

impl TryFrom<String> for Colour {
    type Error = BadColour;

    fn try_from(text: String) -> Result<Self, BadColour> {
        text.parse()
    }
}

impl From<Colour> for String {
    fn from(colour: Colour) -> Self {
        colour.to_string()
    }
}

impl JsonSchema for Colour {
    fn schema_name() -> Cow<'static, str> {
        "Colour".into()
    }

    fn inline_schema() -> bool {
        true
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "format": "colour" })
    }
}

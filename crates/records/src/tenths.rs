//! A time in frames that need not be whole.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

/// Tenths of a frame. It is written in frames: `7`, or `7.5`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Tenths(u32);

/// A figure is no number of frames.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("write a number of frames from 0 to 65535, such as 7 or 7.5")]
pub struct NotFrames;

impl Tenths {
    /// Tenths in a frame.
    pub const FRAME: u32 = 10;
    const MAX: u32 = u16::MAX as u32 * Self::FRAME;

    /// So many tenths, or the most that there can be.
    pub fn new(tenths: u32) -> Self {
        Self(tenths.min(Self::MAX))
    }

    pub fn count(self) -> u32 {
        self.0
    }

    /// The whole frames.
    pub fn frames(self) -> u16 {
        (self.0 / Self::FRAME) as u16
    }

    /// The tenths that are left over.
    pub fn rest(self) -> u8 {
        (self.0 % Self::FRAME) as u8
    }
}

/// From frames, to the nearest tenth.
impl TryFrom<f64> for Tenths {
    type Error = NotFrames;

    fn try_from(frames: f64) -> Result<Self, NotFrames> {
        let tenths = frames * f64::from(Self::FRAME);
        (0.0..=Self::MAX.into()).contains(&tenths).then(|| Self(tenths.round() as u32)).ok_or(NotFrames)
    }
}

impl FromStr for Tenths {
    type Err = NotFrames;

    fn from_str(text: &str) -> Result<Self, NotFrames> {
        text.parse::<f64>().map_err(|_| NotFrames)?.try_into()
    }
}

impl fmt::Display for Tenths {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.rest() {
            0 => write!(f, "{}", self.frames()),
            rest => write!(f, "{}.{rest}", self.frames()),
        }
    }
}

/// Whole frames stay a whole number, which is all that release 0.1.0 reads.
impl Serialize for Tenths {
    fn serialize<S: Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
        match self.rest() {
            0 => writer.serialize_u16(self.frames()),
            _ => writer.serialize_f64(f64::from(self.0) / f64::from(Self::FRAME)),
        }
    }
}

impl<'de> Deserialize<'de> for Tenths {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        f64::deserialize(reader).ok().ok_or(NotFrames).and_then(Self::try_from).map_err(D::Error::custom)
    }
}

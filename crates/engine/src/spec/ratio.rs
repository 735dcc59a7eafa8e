use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// An exact fraction in lowest terms, written as `20`, `60.0988` or `"2/3"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ratio {
    numerator: i32,
    denominator: u32,
}

/// Bounds both terms, so that products of a few ratios fit in 64 bits.
const MAX_TERM: u64 = 10_000_000;

impl Ratio {
    /// `None` if the denominator is 0 or a reduced term exceeds ten million.
    pub fn new(numerator: i64, denominator: u64) -> Option<Self> {
        let (mut divisor, mut rest) = (denominator, numerator.unsigned_abs());
        while rest != 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        let (size, denominator) = (numerator.unsigned_abs().checked_div(divisor)?, denominator / divisor);
        (size <= MAX_TERM && (1..=MAX_TERM).contains(&denominator)).then(|| Self {
            numerator: size as i32 * numerator.signum() as i32,
            denominator: denominator as u32,
        })
    }

    /// A whole number.
    pub const fn whole(number: i16) -> Self {
        Self { numerator: number as i32, denominator: 1 }
    }

    /// The term above the line, which has the sign.
    pub const fn numerator(self) -> i32 {
        self.numerator
    }

    /// The term below the line, at least 1.
    pub const fn denominator(self) -> u32 {
        self.denominator
    }

    /// Both terms of a ratio that is known not to be negative.
    pub(crate) fn terms(self) -> (u64, u64) {
        (self.numerator.unsigned_abs().into(), self.denominator.into())
    }

    /// `number` times the size of this, rounded down.
    pub fn of(self, number: u64) -> u64 {
        let (numerator, denominator) = self.terms();
        number.saturating_mul(numerator) / denominator
    }

    fn is_short_decimal(self) -> bool {
        1_000_000_u32.is_multiple_of(self.denominator)
    }
}

/// For display. Play never uses floating point.
impl From<Ratio> for f64 {
    fn from(ratio: Ratio) -> Self {
        f64::from(ratio.numerator) / f64::from(ratio.denominator)
    }
}

/// Text that is not a [`Ratio`].
#[derive(Debug, thiserror::Error)]
#[error("`{0}` is not a number such as 2, 0.5 or \"2/3\", of at most seven digits")]
pub struct BadRatio(String);

impl FromStr for Ratio {
    type Err = BadRatio;

    fn from_str(text: &str) -> Result<Self, BadRatio> {
        let parse = || match text.split_once('/') {
            Some((above, below)) => Self::new(above.trim().parse().ok()?, below.trim().parse().ok()?),
            None => {
                let (whole, decimals) = text.trim().split_once('.').unwrap_or((text.trim(), ""));
                let scale = 10_u64.checked_pow(decimals.len().try_into().ok()?)?;
                Self::new(format!("{whole}{decimals}").parse().ok()?, scale)
            }
        };
        parse().ok_or_else(|| BadRatio(text.to_owned()))
    }
}

impl fmt::Display for Ratio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_short_decimal() {
            write!(f, "{}", f64::from(*self))
        } else {
            write!(f, "{}/{}", self.numerator, self.denominator)
        }
    }
}

impl Serialize for Ratio {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self.denominator {
            1 => out.serialize_i32(self.numerator),
            _ if self.is_short_decimal() => out.serialize_f64((*self).into()),
            _ => out.collect_str(self),
        }
    }
}

impl<'de> Deserialize<'de> for Ratio {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        // A float prints as the shortest decimal that reads back the same: the one that was written.
        match serde_json::Value::deserialize(input)? {
            serde_json::Value::String(text) => text.parse(),
            other => other.as_f64().map_or_else(|| other.to_string(), |number| number.to_string()).parse(),
        }
        .map_err(de::Error::custom)
    }
}

impl JsonSchema for Ratio {
    fn schema_name() -> Cow<'static, str> {
        "Ratio".into()
    }

    fn inline_schema() -> bool {
        true
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["number", "string"], "format": "ratio" })
    }
}

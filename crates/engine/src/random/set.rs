//! Piece sets: six hexadecimal digits that give the same pieces as they do in TetrisGYM, whatever the player does.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Generator;
use super::picker::reroll;
use crate::spec::{Picker, Source};
use crate::{Kind, Rules};

/// The cartridge's pieces in its own order, and what each adds to a second roll.
const NAMES: [&str; 7] = ["T", "J", "Z", "O", "S", "L", "I"];
const OFFSETS: [u8; 7] = [2, 7, 8, 10, 11, 14, 18];

/// A fixed order of the seven pieces, written as six hexadecimal digits such as `1A2B3C`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct PieceSet(u32);

/// Why some text is not a [`PieceSet`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BadPieceSet {
    /// It is not six hexadecimal digits.
    #[error("a piece set is six digits from 0 to 9 and A to F, such as 1A2B3C")]
    Digits,
    /// Its register would never change.
    #[error("a piece set cannot begin with 0000 or 0001")]
    Stalls,
}

impl PieceSet {
    /// Whether the rules have just the seven pieces, and deal them by chance.
    pub fn suits(rules: &Rules) -> bool {
        let picker = &rules.spec().randomizer.picker;
        rules.pieces().len() == NAMES.len()
            && NAMES.iter().all(|name| rules.kind_named(name).is_some())
            && !matches!(picker, Picker::Sequence { .. } | Picker::Weighted { .. } | Picker::Worst {})
    }

    /// A seed to go with it, so that garbage is the same in each game too.
    pub fn seed(self) -> u32 {
        self.0
    }
}

impl FromStr for PieceSet {
    type Err = BadPieceSet;

    fn from_str(text: &str) -> Result<Self, BadPieceSet> {
        let digits: String = text.split_whitespace().collect();
        let is_hex = digits.len() == 6 && digits.bytes().all(|it| it.is_ascii_hexdigit());
        match u32::from_str_radix(&digits, 16).ok().filter(|_| is_hex) {
            None => Err(BadPieceSet::Digits),
            Some(..0x200) => Err(BadPieceSet::Stalls),
            Some(number) => Ok(Self(number)),
        }
    }
}

impl TryFrom<String> for PieceSet {
    type Error = BadPieceSet;

    fn try_from(text: String) -> Result<Self, BadPieceSet> {
        text.parse()
    }
}

impl From<PieceSet> for String {
    fn from(set: PieceSet) -> Self {
        set.to_string()
    }
}

impl fmt::Display for PieceSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:06X}", self.0)
    }
}

/// How far a set has been dealt.
#[derive(Clone, Copy, Debug)]
pub(super) struct SetDealer {
    generator: Generator,
    /// Steps of the register before each deal.
    stride: u8,
    deals: u8,
    /// The last piece, by its place in `NAMES`.
    last: Option<Kind>,
}

impl SetDealer {
    pub fn new(PieceSet(digits): PieceSet) -> Self {
        let fifth = (digits >> 4 & 0xf) as u8;
        let stride = 3 + if fifth == 0 { 16 } else { fifth };
        Self {
            generator: Generator::new(Source::Shift16, digits >> 8, true),
            stride,
            deals: digits as u8,
            last: None,
        }
    }

    pub fn pick(&mut self, rules: &Rules) -> Kind {
        self.generator.skip(self.stride.into());
        self.deals = self.deals.wrapping_add(1);
        let piece = reroll(&mut self.generator, self.deals, self.last, &OFFSETS, NAMES.len() as u32);
        self.last = Some(piece);
        rules.kind_named(NAMES[piece.index()]).unwrap_or_default()
    }
}

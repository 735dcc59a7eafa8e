//! Deals the colours of blocks.

use super::Generator;
use crate::Hues;
use crate::spec::{Colours, HueDeal};

const TABLE: usize = 256;
/// The colours of a pool's plain opening.
const PLAIN_COLOURS: u8 = 3;

#[derive(Clone, Copy, Debug)]
pub(super) struct Palette {
    /// The blocks to come, as places in the rules' colours, where those are drawn in advance.
    table: Option<[u8; TABLE]>,
    next: u8,
    pieces: u32,
}

impl Palette {
    /// Colours by chance, whatever the rules say.
    pub const UNSEEN: Self = Self { table: None, next: 0, pieces: 0 };

    pub fn new(colours: &Colours, generator: &mut Generator) -> Self {
        let count = colours.hues.len() as u32;
        match colours.deal {
            _ if count == 0 => Self::UNSEEN,
            HueDeal::Each {} | HueDeal::Whole {} => Self::UNSEEN,
            HueDeal::Pool { plain_opening } => {
                let mut table = std::array::from_fn(|index| (index as u32 % count) as u8);
                for last in (1..TABLE).rev() {
                    table.swap(last, generator.below(last as u32 + 1) as usize);
                }
                for early in 0..plain_opening.into() {
                    let plain = (early..TABLE).find(|&index| table[index] < PLAIN_COLOURS);
                    table.swap(early, plain.unwrap_or(early));
                }
                Self { table: Some(table), ..Self::UNSEEN }
            }
            HueDeal::Walk {} => {
                let (mut table, mut pair) = ([0; TABLE], 0);
                for blocks in table.as_chunks_mut().0.iter_mut().rev() {
                    generator.skip(1);
                    pair = (pair + generator.peek() % 16) % (count * count);
                    *blocks = [(pair / count) as u8, (pair % count) as u8];
                }
                // Play starts at the second pair.
                Self { table: Some(table), next: 2, pieces: 0 }
            }
        }
    }

    /// Keeps only what a player can count.
    pub fn forget(&mut self) {
        self.table = None;
        self.next = 0;
    }

    pub fn paint(&mut self, colours: &Colours, blocks: usize, generator: &mut Generator) -> Hues {
        self.pieces = self.pieces.wrapping_add(1);
        if colours.wild_every.is_some_and(|every| self.pieces.is_multiple_of(every.into())) {
            return Hues::wild(blocks);
        }
        let mut last = None;
        let mut hue = |_| {
            let place = match (&self.table, last) {
                (Some(table), _) => table[usize::from(self.next)].into(),
                (None, Some(last)) if colours.deal == (HueDeal::Whole {}) => last,
                (None, _) => generator.below(colours.hues.len() as u32) as usize,
            };
            self.next = self.next.wrapping_add(1);
            last = Some(place);
            colours.hues[place % colours.hues.len()]
        };
        (0..blocks).map(&mut hue).collect()
    }
}

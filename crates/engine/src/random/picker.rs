//! Pickers: how random numbers become pieces.

use super::Generator;
use crate::Rules;
use crate::limits::{MAX_KINDS, MAX_SLOTS};
use crate::rules::kind_named;
use crate::spec::{Picker, RuleSpec};

/// Stands in a history for a piece that the rules do not have.
const NO_KIND: u8 = u8::MAX;
const MAX_HISTORY: usize = 16;

/// A randomizer's names of pieces, looked up once.
#[derive(Debug)]
pub(crate) struct Dealing {
    openers: Vec<u8>,
    history: Vec<u8>,
    by_recency: Vec<u8>,
}

impl Dealing {
    pub fn new(spec: &RuleSpec) -> Self {
        let kinds = 0..spec.pieces.len() as u8;
        let look_up =
            |names: &[String]| names.iter().map(|name| kind_named(spec, name).unwrap_or(NO_KIND)).collect();
        let banned: Vec<u8> = look_up(&spec.randomizer.never_first);
        let mut openers: Vec<_> = kinds.clone().filter(|kind| !banned.contains(kind)).collect();
        if openers.is_empty() {
            openers.extend(kinds.clone());
        }
        let (history, listed) = match &spec.randomizer.picker {
            Picker::History { start, .. } | Picker::Pool { start, .. } => (look_up(start), Vec::new()),
            Picker::LeastRecent { start, .. } => (Vec::new(), look_up(start)),
            _ => Default::default(),
        };
        let mut by_recency: Vec<_> = kinds.collect();
        by_recency.sort_by_key(|kind| listed.iter().position(|other| other == kind).unwrap_or(usize::MAX));
        Self { openers, history, by_recency }
    }
}

/// What a picker remembers between deals.
#[derive(Clone, Copy, Debug)]
pub(super) struct Memory {
    /// A bag, whose first `left` pieces are undealt, or a pool.
    slots: [u8; MAX_SLOTS],
    left: u16,
    /// Oldest first.
    history: [u8; MAX_HISTORY],
    /// Every kind, the most recently dealt first.
    by_recency: [u8; MAX_KINDS],
    last: Option<u8>,
    deals: u8,
}

impl Memory {
    pub fn new(rules: &Rules, seed: u32) -> Self {
        let (dealing, kinds) = (rules.dealing(), rules.pieces().len());
        let raw = rules.spec().randomizer.raw_seed;
        let mut memory = Self {
            slots: std::array::from_fn(|slot| (slot % kinds) as u8),
            left: 0,
            history: [NO_KIND; _],
            by_recency: [0; _],
            last: None,
            deals: if raw { (seed >> 16) as u8 } else { 0 },
        };
        memory.history[..dealing.history.len()].copy_from_slice(&dealing.history);
        memory.by_recency[..kinds].copy_from_slice(&dealing.by_recency);
        memory
    }

    /// `timed` says that frames have stepped the source since the last deal.
    pub fn pick(&mut self, rules: &Rules, generator: &mut Generator, timed: bool) -> u8 {
        let (dealing, kinds) = (rules.dealing(), rules.pieces().len() as u32);
        let opener = |generator: &mut Generator| {
            dealing.openers[generator.below(dealing.openers.len() as u32) as usize]
        };
        let first = self.last.is_none();
        let kind = match &rules.spec().randomizer.picker {
            Picker::Uniform {} if first => opener(generator),
            Picker::Uniform {} => generator.below(kinds) as u8,
            Picker::Bag { copies } => {
                if self.left == 0 {
                    self.left = u16::from(*copies) * kinds as u16;
                }
                // An untouched bag has each kind in the slot of its own number.
                let slot =
                    if first { opener(generator).into() } else { generator.below(self.left.into()) as usize };
                self.left -= 1;
                self.slots.swap(slot, self.left.into());
                self.slots[usize::from(self.left)]
            }
            Picker::History { .. } | Picker::Pool { .. } if first => self.remember(rules, opener(generator)),
            Picker::History { draws, .. } => {
                let mut kind = generator.below(kinds) as u8;
                for _ in 1..*draws {
                    if self.history.contains(&kind) {
                        kind = generator.below(kinds) as u8;
                    }
                }
                self.remember(rules, kind)
            }
            Picker::Pool { draws, copies, .. } => {
                self.draw_from_pool(rules, generator, *draws, u32::from(*copies) * kinds)
            }
            Picker::Reroll { offsets } => self.roll(generator, offsets, kinds, timed),
            Picker::LeastRecent { choices, .. } => {
                let choices = kinds.min((*choices).into());
                self.remember(rules, self.by_recency[(kinds - choices + generator.below(choices)) as usize])
            }
        };
        self.last = Some(kind);
        kind
    }

    fn remember(&mut self, rules: &Rules, kind: u8) -> u8 {
        if let Some(newest) = rules.dealing().history.len().checked_sub(1) {
            self.history.copy_within(1..=newest, 0);
            self.history[newest] = kind;
        }
        let place = self.by_recency.iter().position(|&other| other == kind).unwrap_or(0);
        self.by_recency[..=place].rotate_right(1);
        kind
    }

    fn draw_from_pool(&mut self, rules: &Rules, generator: &mut Generator, draws: u8, slots: u32) -> u8 {
        let most_overdue = rules.pieces().len() - 1;
        let mut slot = generator.below(slots) as usize;
        for _ in 1..draws {
            if self.history.contains(&self.slots[slot]) {
                self.slots[slot] = self.by_recency[most_overdue];
                slot = generator.below(slots) as usize;
            }
        }
        let kind = self.remember(rules, self.slots[slot]);
        self.slots[slot] = self.by_recency[most_overdue];
        kind
    }

    fn roll(&mut self, generator: &mut Generator, offsets: &[u8], kinds: u32, timed: bool) -> u8 {
        if !timed {
            generator.skip(u8::BITS);
        }
        self.deals = self.deals.wrapping_add(1);
        let roll = (generator.peek() + u32::from(self.deals)) % (kinds + 1);
        if roll < kinds && Some(roll as u8) != self.last {
            return roll as u8;
        }
        generator.skip(1);
        let offset = self.last.map_or(0, |last| offsets.get(usize::from(last)).copied().unwrap_or(last));
        ((generator.peek() % (kinds + 1) + u32::from(offset)) % kinds) as u8
    }
}

//! Pickers: how random numbers become pieces.

use super::Generator;
use crate::limits::{MAX_KINDS, MAX_SLOTS};
use crate::rules::kind_named;
use crate::spec::{Picker, RuleSpec};
use crate::{Kind, Rules};

/// Stands in a history for a piece that the rules do not have.
const NO_KIND: Kind = Kind(u8::MAX);
const MAX_HISTORY: usize = 16;

/// A randomizer's names of pieces, looked up once.
#[derive(Debug)]
pub(crate) struct Dealing {
    openers: Vec<Kind>,
    history: Vec<Kind>,
    by_recency: Vec<Kind>,
}

impl Dealing {
    pub fn new(spec: &RuleSpec) -> Self {
        let kinds = (0..spec.pieces.len()).map(Kind::new);
        let look_up =
            |names: &[String]| names.iter().map(|name| kind_named(spec, name).unwrap_or(NO_KIND)).collect();
        let banned: Vec<Kind> = look_up(&spec.randomizer.never_first);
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
    slots: [Kind; MAX_SLOTS],
    left: u16,
    /// Oldest first.
    history: [Kind; MAX_HISTORY],
    /// Every kind, the most recently dealt first.
    by_recency: [Kind; MAX_KINDS],
    last: Option<Kind>,
    deals: u8,
}

impl Memory {
    pub fn new(rules: &Rules, seed: u32) -> Self {
        let (dealing, kinds) = (rules.dealing(), rules.pieces().len());
        let raw = rules.spec().randomizer.raw_seed;
        let mut memory = Self {
            slots: std::array::from_fn(|slot| Kind::new(slot % kinds)),
            left: 0,
            history: [NO_KIND; _],
            by_recency: [Kind(0); _],
            last: None,
            deals: if raw { (seed >> 16) as u8 } else { 0 },
        };
        memory.history[..dealing.history.len()].copy_from_slice(&dealing.history);
        memory.by_recency[..kinds].copy_from_slice(&dealing.by_recency);
        memory
    }

    /// `timed` says that frames have stepped the source since the last deal.
    pub fn pick(&mut self, rules: &Rules, generator: &mut Generator, timed: bool) -> Kind {
        let (dealing, kinds) = (rules.dealing(), rules.pieces().len() as u32);
        let opener = |generator: &mut Generator| {
            dealing.openers[generator.below(dealing.openers.len() as u32) as usize]
        };
        let any = |generator: &mut Generator| Kind(generator.below(kinds) as u8);
        let first = self.last.is_none();
        let kind = match &rules.spec().randomizer.picker {
            Picker::Uniform {} if first => opener(generator),
            Picker::Uniform {} => any(generator),
            Picker::Bag { copies } => {
                if self.left == 0 {
                    self.left = u16::from(*copies) * kinds as u16;
                }
                // An untouched bag has each kind in the slot of its own number.
                let slot = if first {
                    opener(generator).index()
                } else {
                    generator.below(self.left.into()) as usize
                };
                self.left -= 1;
                self.slots.swap(slot, self.left.into());
                self.slots[usize::from(self.left)]
            }
            Picker::History { .. } | Picker::Pool { .. } if first => self.remember(rules, opener(generator)),
            Picker::History { draws, .. } => {
                let mut kind = any(generator);
                for _ in 1..*draws {
                    if self.history.contains(&kind) {
                        kind = any(generator);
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

    fn remember(&mut self, rules: &Rules, kind: Kind) -> Kind {
        if let Some(newest) = rules.dealing().history.len().checked_sub(1) {
            self.history.copy_within(1..=newest, 0);
            self.history[newest] = kind;
        }
        let place = self.by_recency.iter().position(|&other| other == kind).unwrap_or(0);
        self.by_recency[..=place].rotate_right(1);
        kind
    }

    fn draw_from_pool(&mut self, rules: &Rules, generator: &mut Generator, draws: u8, slots: u32) -> Kind {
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

    fn roll(&mut self, generator: &mut Generator, offsets: &[u8], kinds: u32, timed: bool) -> Kind {
        if !timed {
            generator.skip(u8::BITS);
        }
        self.deals = self.deals.wrapping_add(1);
        let roll = (generator.peek() + u32::from(self.deals)) % (kinds + 1);
        if roll < kinds && Some(Kind(roll as u8)) != self.last {
            return Kind(roll as u8);
        }
        generator.skip(1);
        let offset = self.last.map_or(0, |last| offsets.get(last.index()).copied().unwrap_or(last.0));
        Kind(((generator.peek() % (kinds + 1) + u32::from(offset)) % kinds) as u8)
    }
}

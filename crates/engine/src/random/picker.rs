//! Pickers: how random numbers become pieces.

use super::{Generator, Table, worst};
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
    /// A sequence's pieces; with none that the rules have, every piece in order.
    sequence: Vec<Kind>,
    /// By kind. If none has any, they are all alike.
    weights: Vec<u32>,
    pub(super) redealt: Vec<Kind>,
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
        let mut by_recency: Vec<_> = kinds.clone().collect();
        by_recency.sort_by_key(|kind| listed.iter().position(|other| other == kind).unwrap_or(usize::MAX));
        let (mut sequence, mut weights) = (Vec::new(), Vec::new());
        match &spec.randomizer.picker {
            Picker::Sequence { pieces } => {
                sequence.extend(pieces.iter().filter_map(|name| kind_named(spec, name)));
                sequence.extend(kinds.take(if sequence.is_empty() { usize::MAX } else { 0 }));
            }
            Picker::Weighted { weights: given, others } => {
                // A file's names for a table's entries lose their spaces and capitals.
                let is_for = |name: &str, piece: &str| {
                    name.replace(' ', "").to_lowercase() == piece.replace(' ', "").to_lowercase()
                };
                let weight = |piece: &str| {
                    given.iter().find(|(name, _)| is_for(name, piece)).map_or(*others, |it| *it.1)
                };
                weights.extend(spec.pieces.iter().map(|piece| u32::from(weight(&piece.name))));
                if weights.iter().all(|&weight| weight == 0) {
                    weights.fill(1);
                }
            }
            _ => {}
        }
        let redealt = spec.randomizer.redeal.as_ref().map_or(Vec::new(), |it| look_up(&it.pieces));
        Self { openers, history, by_recency, sequence, weights, redealt }
    }
}

/// What a picker remembers between deals.
#[derive(Clone, Copy, Debug)]
pub(super) struct Memory {
    /// A bag, whose first `left` pieces are undealt, or a pool.
    slots: [Kind; MAX_SLOTS],
    left: u16,
    /// The place in a sequence.
    next: u16,
    /// The pieces last dealt, oldest first.
    history: [Kind; MAX_HISTORY],
    /// Every kind, the most recently dealt first.
    by_recency: [Kind; MAX_KINDS],
    last: Option<Kind>,
    before_last: Option<Kind>,
    deals: u8,
}

impl Memory {
    pub fn new(rules: &Rules, seed: u32) -> Self {
        let (dealing, kinds) = (rules.dealing(), rules.pieces().len());
        let raw = rules.spec().randomizer.raw_seed;
        let mut memory = Self {
            slots: std::array::from_fn(|slot| Kind::new(slot % kinds.max(1))),
            left: 0,
            next: 0,
            history: [NO_KIND; _],
            by_recency: [Kind(0); _],
            last: None,
            before_last: None,
            deals: if raw { (seed >> 16) as u8 } else { 0 },
        };
        memory.history[..dealing.history.len()].copy_from_slice(&dealing.history);
        memory.by_recency[..kinds].copy_from_slice(&dealing.by_recency);
        memory
    }

    /// Picks the next piece. `timed` says that frames have stepped the source since the last deal.
    pub fn pick(
        &mut self,
        Table { rules, board, .. }: Table,
        generator: &mut Generator,
        timed: bool,
    ) -> Kind {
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
            Picker::Reroll { offsets } => {
                if !timed {
                    generator.skip(u8::BITS);
                }
                self.deals = self.deals.wrapping_add(1);
                reroll(generator, self.deals, self.last, offsets, kinds)
            }
            Picker::LeastRecent { choices, .. } => {
                let choices = kinds.min((*choices).into());
                self.remember(rules, self.by_recency[(kinds - choices + generator.below(choices)) as usize])
            }
            Picker::Overlap { draws } => {
                let mut kind = any(generator);
                for _ in 1..*draws {
                    if self
                        .before_last
                        .zip(self.last)
                        .is_some_and(|(one, two)| kind.0 | one.0 | two.0 == one.0)
                    {
                        kind = any(generator);
                    }
                }
                kind
            }
            Picker::Sequence { .. } => {
                let place = usize::from(self.next) % dealing.sequence.len();
                self.next = place as u16 + 1;
                dealing.sequence[place]
            }
            Picker::Weighted { .. } => {
                // Not every source can draw from more than 256.
                let fraction = generator.below(256) << 8 | generator.below(256);
                let mut mark = (fraction * dealing.weights.iter().sum::<u32>()) >> 16;
                let holds_mark = |weight: &u32| mark.checked_sub(*weight).map(|rest| mark = rest).is_none();
                Kind::new(dealing.weights.iter().position(holds_mark).unwrap_or(0))
            }
            Picker::Worst {} => worst::pick(rules, board, generator),
        };
        self.before_last = self.last.replace(kind);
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
}

/// Rolls a die with one blank side, and once more on the blank or a repeat. `deals` counts this one too.
pub(super) fn reroll(
    generator: &mut Generator,
    deals: u8,
    last: Option<Kind>,
    offsets: &[u8],
    kinds: u32,
) -> Kind {
    let roll = (generator.peek() + u32::from(deals)) % (kinds + 1);
    if roll < kinds && Some(Kind(roll as u8)) != last {
        return Kind(roll as u8);
    }
    generator.skip(1);
    let offset = last.map_or(0, |last| offsets.get(last.index()).copied().unwrap_or(last.0));
    Kind(((generator.peek() % (kinds + 1) + u32::from(offset)) % kinds) as u8)
}

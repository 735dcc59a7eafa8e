//! Deals pieces: any queue first, and then a piece set, or a picker fed by a source.

mod palette;
mod picker;
mod set;
mod source;
mod worst;

use palette::Palette;
pub(crate) use picker::Dealing;
use picker::Memory;
use set::SetDealer;
pub use set::{BadPieceSet, PieceSet};
pub(crate) use source::Generator;

use crate::limits::{MAX_DRAWN_QUEUE, MAX_PREVIEWS};
use crate::{Board, Dealt, Hues, Kind, Rules, Setup};

/// The most times that one deal is put back, so that a certain redeal of the only piece ends.
const MAX_REDEALS: usize = 64;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Dealer {
    pub generator: Generator,
    memory: Memory,
    set: Option<SetDealer>,
    coming: [Kind; MAX_PREVIEWS + 1],
    coming_hues: [Hues; MAX_PREVIEWS + 1],
    palette: Palette,
    count: u8,
    taken_from_queue: u32,
    /// What is left of a drawing's queue, last piece first.
    drawn: [Dealt; MAX_DRAWN_QUEUE],
    drawn_left: u8,
    /// The pieces that may still come into play, where the start's queue is all that there is.
    pub left: Option<u32>,
    /// The seed, and the pieces picked since the source began, for rules whose pieces loop.
    seed: u32,
    picked: u16,
    /// Where the source steps on every frame: the frames that it has been stepped for. It catches up at a
    /// deal, which costs other frames nothing.
    clock: Option<u32>,
}

/// What a deal may depend on.
#[derive(Clone, Copy)]
pub(crate) struct Table<'a> {
    pub setup: &'a Setup,
    /// The rules in force.
    pub rules: &'a Rules,
    pub board: &'a Board,
}

impl Setup {
    /// The pieces that this setup deals, without end, if the stack does not affect them. A game with a cursor has
    /// none. Where the randomizer steps on every frame, the frames between pieces are made up from the seed.
    pub fn deals(&self) -> impl Iterator<Item = Kind> + '_ {
        let (rules, board) = (self.rules(), self.starting_board());
        let mut dealer = Dealer::new(Table { setup: self, rules, board: &board }, true);
        // With even gaps, the NES game's randomizer would go round a loop of 7,936 pieces.
        let (mut frame, mut chance) = (0_u32, self.seed());
        let deal = move || {
            chance = chance.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            frame = frame.wrapping_add(16 + (chance >> 27));
            dealer.take(Table { setup: self, rules, board: &board }, frame).kind
        };
        std::iter::repeat_with(deal).take(if rules.has_cursor() { 0 } else { usize::MAX })
    }
}

impl Dealer {
    /// Makes the opening deals. `timed` is false where two players must get the same pieces.
    pub fn new(table: Table, timed: bool) -> Self {
        let (setup, spec) = (table.setup, table.rules.spec());
        let mut generator = Generator::new(spec.randomizer.source, setup.seed(), spec.randomizer.raw_seed);
        let mut dealer = Self {
            palette: Palette::new(&spec.colours, &mut generator),
            generator,
            coming_hues: [Hues::NONE; _],
            memory: Memory::new(table.rules, setup.seed()),
            set: setup.start().set.map(SetDealer::new),
            coming: [Kind(0); _],
            count: 0,
            taken_from_queue: 0,
            drawn: [Dealt::default(); _],
            drawn_left: 0,
            left: spec.start.queue_only.then_some(setup.queue().len() as u32),
            seed: setup.seed(),
            picked: 0,
            clock: (timed && spec.randomizer.steps_each_frame).then_some(0),
        };
        if spec.cursor.is_none() {
            dealer.fill(table);
        }
        dealer
    }

    pub fn coming(&self) -> &[Kind] {
        &self.coming[..self.left.unwrap_or(u32::MAX).min(self.count.into()) as usize]
    }

    pub fn coming_dealt(&self) -> impl Iterator<Item = Dealt> {
        self.coming().iter().zip(&self.coming_hues).map(|(&kind, &hues)| Dealt { kind, hues })
    }

    /// Draws the colours afresh, for a new level.
    pub fn repaint(&mut self, table: Table) {
        if table.rules.has_colours() && !table.rules.has_cursor() {
            self.palette = Palette::new(&table.rules.spec().colours, &mut self.generator);
            self.count = 0;
            self.fill(table);
        }
    }

    /// Gives a piece the colours that it lacks, in rules that deal them.
    #[inline]
    pub fn paint(&mut self, rules: &Rules, Dealt { kind, hues }: Dealt) -> Dealt {
        if !rules.has_colours() {
            return Dealt { kind, hues: Hues::NONE };
        }
        let blocks = rules.piece(kind).facings()[0].cells().len();
        let mut paint = || self.palette.paint(&rules.spec().colours, blocks, &mut self.generator);
        Dealt { kind, hues: if hues.len() == blocks { hues } else { paint() } }
    }

    /// Keeps the previews, and nothing else that depends on the seed, the set or a queue.
    pub fn forget(&mut self, rules: &Rules) {
        let spec = rules.spec();
        self.generator = Generator::new(spec.randomizer.source, 0, false);
        self.memory = Memory::new(rules, 0);
        self.count = self.count.min(spec.sight.previews);
        self.coming[self.count.into()..].fill(Kind(0));
        self.taken_from_queue = u32::MAX;
        self.coming_hues[self.count.into()..].fill(Hues::NONE);
        self.palette.forget();
        self.drawn = [Dealt::default(); _];
        self.drawn_left = 0;
        self.set = None;
        self.seed = 0;
        self.clock = None;
    }

    /// Starts a new picker afresh. The pieces already shown still come.
    pub fn change_picker(&mut self, rules: &Rules) {
        self.memory = Memory::new(rules, 0);
    }

    /// Puts these pieces, at most [`MAX_DRAWN_QUEUE`], in place of the coming ones.
    pub fn replace(&mut self, table: Table, queue: impl DoubleEndedIterator<Item = Dealt>) {
        self.drawn_left =
            self.drawn.iter_mut().zip(queue.rev()).map(|(slot, kind)| *slot = kind).count() as u8;
        self.left = table.rules.spec().start.queue_only.then_some(self.drawn_left.into());
        self.taken_from_queue = u32::MAX;
        self.count = 0;
        self.fill(table);
    }

    /// The piece that comes into play on this frame.
    pub fn take(&mut self, table: Table, frame: u32) -> Dealt {
        if let Some(clock) = &mut self.clock {
            self.generator.skip(frame.wrapping_sub(std::mem::replace(clock, frame)));
        }
        // The new piece is added after the move, which would otherwise have to wait for it to be written.
        if self.count == 0 {
            self.fill(table);
        }
        let dealt = Dealt { kind: self.coming[0], hues: self.coming_hues[0] };
        // Moves of a fixed size need no call.
        self.coming = std::array::from_fn(|place| self.coming[(place + 1).min(MAX_PREVIEWS)]);
        self.coming_hues = std::array::from_fn(|place| self.coming_hues[(place + 1).min(MAX_PREVIEWS)]);
        self.count -= 1;
        self.fill_to(table, table.rules.spec().sight.previews);
        self.left = self.left.map(|left| left.saturating_sub(1));
        dealt
    }

    fn fill(&mut self, table: Table) {
        self.fill_to(table, table.rules.spec().sight.previews + 1);
    }

    fn fill_to(&mut self, table: Table, count: u8) {
        let mut again = false;
        while self.count < count {
            let dealt = self
                .queued(table)
                .unwrap_or_else(|| Dealt { kind: self.deal(table, again), hues: Hues::NONE });
            let Dealt { kind, hues } = self.paint(table.rules, dealt);
            self.coming[usize::from(self.count)] = kind;
            self.coming_hues[usize::from(self.count)] = hues;
            self.count += 1;
            again = true;
        }
    }

    #[inline]
    fn queued(&mut self, table: Table) -> Option<Dealt> {
        if let Some(left) = self.drawn_left.checked_sub(1) {
            self.drawn_left = left;
            return Some(self.drawn[usize::from(left)]);
        }
        table.setup.queued(self.taken_from_queue as usize).inspect(|_| self.taken_from_queue += 1)
    }

    fn deal(&mut self, table: Table, again: bool) -> Kind {
        // Deals made together are a step apart, as if each had a frame of its own.
        if self.clock.is_some() && again {
            self.generator.skip(1);
        }
        let randomizer = &table.rules.spec().randomizer;
        if let Some(period) = randomizer.loops_after {
            if self.picked >= period {
                self.generator = Generator::new(randomizer.source, self.seed, randomizer.raw_seed);
                self.memory = Memory::new(table.rules, self.seed);
                self.picked = 0;
            }
            self.picked += 1;
        }
        let mut kind = self.pick(table);
        if let Some(redeal) = &randomizer.redeal {
            for _ in 0..MAX_REDEALS {
                let is_listed = table.rules.dealing().redealt.contains(&kind);
                if !is_listed || self.generator.below(redeal.out_of.into()) >= redeal.chance.into() {
                    break;
                }
                kind = self.pick(table);
            }
        }
        kind
    }

    #[inline]
    fn pick(&mut self, table: Table) -> Kind {
        match &mut self.set {
            Some(set) => set.pick(table.rules),
            None => self.memory.pick(table, &mut self.generator, self.clock.is_some()),
        }
    }
}

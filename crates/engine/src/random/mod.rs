//! Deals pieces: the start's queue first, and then a picker fed by a source.

mod picker;
mod source;

pub(crate) use picker::Dealing;
use picker::Memory;
pub(crate) use source::Generator;

use crate::limits::MAX_PREVIEWS;
use crate::{Kind, Setup};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Dealer {
    pub generator: Generator,
    memory: Memory,
    coming: [Kind; MAX_PREVIEWS + 1],
    count: u8,
    taken_from_queue: u32,
    /// Where the source steps on every frame: the frames that it has been stepped for. It catches up at a
    /// deal, which costs other frames nothing.
    clock: Option<u32>,
}

impl Dealer {
    /// Makes the opening deals. `timed` is false where two players must get the same pieces.
    pub fn new(setup: &Setup, timed: bool) -> Self {
        let randomizer = &setup.rules().spec().randomizer;
        let mut dealer = Self {
            generator: Generator::new(randomizer.source, setup.seed(), randomizer.raw_seed),
            memory: Memory::new(setup.rules(), setup.seed()),
            coming: [Kind(0); _],
            count: 0,
            taken_from_queue: 0,
            clock: (timed && randomizer.steps_each_frame).then_some(0),
        };
        dealer.fill(setup);
        dealer
    }

    pub fn coming(&self) -> &[Kind] {
        &self.coming[..self.count.into()]
    }

    /// Keeps the previews, and nothing else that depends on the seed or the start's queue.
    pub fn forget(&mut self, setup: &Setup) {
        let spec = setup.rules().spec();
        self.generator = Generator::new(spec.randomizer.source, 0, false);
        self.memory = Memory::new(setup.rules(), 0);
        self.count = self.count.min(spec.sight.previews);
        self.coming[self.count.into()..].fill(Kind(0));
        self.taken_from_queue = u32::MAX;
        self.clock = None;
    }

    /// The piece that comes into play on this frame.
    pub fn take(&mut self, setup: &Setup, frame: u32) -> Kind {
        if let Some(clock) = &mut self.clock {
            self.generator.skip(frame - std::mem::replace(clock, frame));
        }
        self.fill(setup);
        let kind = self.coming[0];
        self.coming.copy_within(1.., 0);
        self.count -= 1;
        kind
    }

    fn fill(&mut self, setup: &Setup) {
        let mut again = false;
        while self.count <= setup.rules().spec().sight.previews {
            self.coming[usize::from(self.count)] = self.deal(setup, again);
            self.count += 1;
            again = true;
        }
    }

    fn deal(&mut self, setup: &Setup, again: bool) -> Kind {
        if let Some(&kind) = setup.start().queue.get(self.taken_from_queue as usize) {
            self.taken_from_queue += 1;
            return kind;
        }
        // Deals made together are a step apart, as if each had a frame of its own.
        if self.clock.is_some() && again {
            self.generator.skip(1);
        }
        self.memory.pick(setup.rules(), &mut self.generator, self.clock.is_some())
    }
}

//! The generator that callers see: it picks the smallest search that can answer.

mod pairs;

use std::sync::{Arc, OnceLock};

use stackwell_engine::{Kind, Placement, Rules};

pub(crate) use self::pairs::Waiting;
use crate::lanes::Instructions;
use crate::lanes::portable::Portable;
use crate::layout::Layout;
use crate::listing::Landing;
use crate::plan::Plan;
use crate::search::{self, BATCH_SIZES, Batch, SIZES, Search};
use crate::stack::{Stack, Stamp};

/// How a [`Generator`] searches. By default it uses no half turn, and the fastest instructions.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    half_turns: bool,
    instructions: Option<Instructions>,
}

impl Options {
    /// Uses half turns too, where the rules have them.
    #[must_use]
    pub fn half_turns(self, half_turns: bool) -> Self {
        Self { half_turns, ..self }
    }

    /// Uses these instructions and not the fastest. If the processor lacks them, the portable ones are used.
    #[must_use]
    pub fn instructions(self, instructions: Instructions) -> Self {
        Self { instructions: Some(instructions), ..self }
    }
}

/// Rules compiled for finding placements. Make one for a game, and share it between threads.
///
/// A placement is a position that a piece can reach and cannot go down from. Positions that cover the same
/// cells count once. A search begins at `start`, usually the piece's [`entry`](Self::entry), with no floor
/// kick spent; if the piece does not fit there, it has no placements. The rules' `quick_turn` is never used.
///
/// # Panics
/// Methods panic if the rules have no such piece, or if a stack is for a well of another size.
pub struct Generator {
    layout: Layout,
    instructions: Instructions,
    kinds: Vec<CompiledPiece>,
}

struct CompiledPiece {
    plan: Arc<Plan>,
    entry: Placement,
    stamps: Vec<Stamp>,
    /// Rows above the stack that a search from the sky needs, without spins and with them.
    margins: [usize; 2],
    /// The size of map for each number of rows that a search from the sky may need.
    sky_sizes: Vec<u8>,
    well_size: usize,
    /// Most games need few of the sizes, so each is compiled when first used.
    searches: [OnceLock<Box<dyn Search>>; SIZES.len()],
    batches: [OnceLock<Box<dyn Batch>>; BATCH_SIZES],
}

impl CompiledPiece {
    fn new(rules: &Rules, plan: Plan) -> Self {
        let layout = plan.layout;
        let size = |rows: usize| SIZES.partition_point(|words| words * layout.word_rows() < rows);
        let margin = plan.deepest_turn().max(1);
        let facings = rules.piece(plan.entry.kind).facings();
        Self {
            entry: plan.entry,
            stamps: facings.iter().map(|facing| Stamp::new(layout, facing)).collect(),
            margins: [margin, margin + 1],
            // Under a ceiling there is no open sky in which every turn works.
            sky_sizes: plan
                .open_row()
                .filter(|_| layout.ceiling() > layout.rows())
                .map_or(Vec::new(), |row| (0..=row + 1).map(|rows| size(rows) as u8).collect()),
            well_size: size(layout.ceiling().max(layout.rows())),
            searches: Default::default(),
            batches: Default::default(),
            plan: Arc::new(plan),
        }
    }
}

impl Generator {
    /// Reads the shapes and kicks of every piece.
    pub fn new(rules: &Rules, options: Options) -> Self {
        let layout = Layout::of(&rules.empty_board());
        let kind = |kind| CompiledPiece::new(rules, Plan::new(rules, layout, kind, options.half_turns));
        let wanted = |set: &Instructions| options.instructions.is_none_or(|wanted| wanted == *set);
        Self {
            layout,
            instructions: Instructions::available()
                .into_iter()
                .rfind(wanted)
                .unwrap_or(Instructions::Portable),
            kinds: rules.kinds().map(kind).collect(),
        }
    }

    /// The instructions in use.
    pub fn instructions(&self) -> Instructions {
        self.instructions
    }

    /// Where a piece enters the well.
    #[inline]
    pub fn entry(&self, kind: impl Into<Kind>) -> Placement {
        self.kinds[kind.into()].entry
    }

    /// The number of placements.
    #[inline]
    pub fn count(&self, stack: &Stack, start: Placement) -> u32 {
        self.search(stack, start, false, |search, start| search.count(stack, start))
    }

    /// Replaces the contents of `list` with the placements.
    #[inline]
    pub fn placements(&self, stack: &Stack, start: Placement, list: &mut Vec<Placement>) {
        list.clear();
        self.search(stack, start, false, |search, start| search.placements(stack, start, list));
    }

    /// As [`placements`](Self::placements), with the spin that each can be. It is slower, as it cannot stop
    /// early. Of facings that cover the same cells, it gives the one with the best spin.
    #[inline]
    pub fn landings(&self, stack: &Stack, start: Placement, list: &mut Vec<Landing>) {
        list.clear();
        self.search(stack, start, true, |search, start| search.landings(stack, start, list));
    }

    /// Writes a placement into the stack and removes the full rows, which it returns, a bit each. Whole rows
    /// fall, whatever the rules' `clearing` says. Fixed cells count as blocks, and cells above the hidden rows are lost.
    #[inline(always)]
    pub fn place(&self, stack: &mut Stack, at: Placement) -> u64 {
        self.check(stack);
        stack.place(&self.kinds[at.kind].stamps[usize::from(at.facing)], at)
    }

    #[inline(always)]
    fn check(&self, stack: &Stack) {
        assert!(stack.layout() == self.layout, "the stack is for a well of another size");
    }

    /// Searches from the sky if that gives the answer, and otherwise the whole well from the start.
    #[inline(always)]
    fn search<R>(
        &self,
        stack: &Stack,
        start: Placement,
        spins: bool,
        mut run: impl FnMut(&dyn Search, Option<&Placement>) -> Option<R>,
    ) -> R {
        self.check(stack);
        let kind = &self.kinds[start.kind];
        let sized = |size: usize| kind.searches[size].get_or_init(|| self.compile(&kind.plan, size)).as_ref();
        if start == kind.entry
            && let Some(&size) = kind.sky_sizes.get(stack.height() + kind.margins[usize::from(spins)])
            && let Some(answer) = run(sized(size.into()), None)
        {
            return answer;
        }
        run(sized(kind.well_size), Some(&start)).expect("a search from a start always answers")
    }

    fn compile(&self, plan: &Arc<Plan>, size: usize) -> Box<dyn Search> {
        #[cfg(target_arch = "x86_64")]
        if let (Instructions::Avx2, Some(cpu)) = (self.instructions, crate::lanes::avx2::detect()) {
            return search::compile::<crate::lanes::avx2::Wide>(cpu, plan, size);
        }
        search::compile::<Portable>((), plan, size)
    }

    fn compile_batch(&self, plan: &Arc<Plan>, size: usize) -> Box<dyn Batch> {
        #[cfg(target_arch = "x86_64")]
        if let (Instructions::Avx2, Some(cpu)) = (self.instructions, crate::lanes::avx2::detect()) {
            return search::compile_batch::<crate::lanes::avx2::Wide>(cpu, plan, size);
        }
        search::compile_batch::<Portable>((), plan, size)
    }
}

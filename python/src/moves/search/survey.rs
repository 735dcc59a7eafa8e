//! What there is to find: where the piece fits, and where the move generator says that it could land, given time.

use stackwell_engine::limits::MAX_WIDTH;
use stackwell_engine::{Placement, Spin};
use stackwell_movegen::Landing;

use super::{Column, MAX_FACINGS, Search, merit};
use crate::moves::rows::Rows;
use crate::moves::shapes::Exit;

impl<R: Rows> Search<'_, R> {
    pub(super) fn survey(&mut self) {
        let (well, width) = (self.well, self.width);
        self.columns = vec![Column::default(); self.facings.len() * width];
        for (shape, columns) in self.facings.iter().zip(self.columns.chunks_exact_mut(width)) {
            let in_well = R::below((well.board.top() + 1).saturating_sub(shape.rows.len()) as i8);
            let mut blocked = [0; MAX_WIDTH];
            let blocked = &mut blocked[..(width + 1).saturating_sub(shape.width)];
            for &(right, up) in &shape.cells {
                blocked
                    .iter_mut()
                    .zip(&well.columns[right.into()..])
                    .for_each(|(rows, cells)| *rows |= cells >> up);
            }
            for (column, &mut blocked) in columns.iter_mut().zip(blocked) {
                column.fits = in_well & !R::from(blocked);
                column.unseen = column.fits;
            }
        }
    }

    /// Facings that cover the same cells are one move, unless their colours lie differently.
    pub(super) fn find_twins(&self) -> [u8; MAX_FACINGS] {
        let (rules, mut twins) = (&self.shapes.rules, [0; _]);
        let blocks = |facing| rules.blocks(self.placement(facing, 0, 0), self.hues);
        for (facing, shape) in (0..).zip(self.facings) {
            twins[usize::from(facing)] = match rules.clears_by_colour() {
                true => {
                    (shape.twin..facing).find(|&other| blocks(other).eq(blocks(facing))).unwrap_or(facing)
                }
                false => shape.twin,
            };
        }
        twins
    }

    /// Where the generator begins. It is quickest from the entry.
    fn start(&self) -> Placement {
        if self.root.is_fresh { self.shapes.generator.entry(self.kind) } else { self.root.at }
    }

    #[inline(never)]
    pub(super) fn set_goal(&mut self) {
        let (generator, stack, start) = (&self.shapes.generator, &self.well.stack, self.start());
        let mut all = 0;
        if self.can_spin || self.shapes.rules.clears_by_colour() {
            let mut landings = Vec::with_capacity(64);
            generator.landings(stack, start, &mut landings);
            for Landing { at, spin, .. } in landings {
                all += merit(spin) * self.ways_to_lie(at);
                if spin != Spin::None {
                    let (x, y) = self.shapes.of(at).box_of(at);
                    let column = self.column_mut(at.facing, x);
                    column.spins = column.spins | R::only(y);
                }
            }
        } else {
            all = generator.count(stack, start) as i32;
        }
        // The generator has nothing for a piece that enters overlapping the stack.
        if all > 0 {
            self.missing = all;
        }
    }

    /// How many ways its colours can lie in the cells of a placement.
    fn ways_to_lie(&self, at: Placement) -> i32 {
        if !self.shapes.rules.clears_by_colour() {
            return 1;
        }
        let same = (0..).zip(self.facings).filter(|(_, shape)| shape.twin == self.shapes.of(at).twin);
        same.filter(|&(facing, _)| self.twins[usize::from(facing)] == facing).count() as i32
    }

    /// Leaves unseen only the runs that the piece has not been in, and that end where the generator says it can.
    #[inline(never)]
    pub(super) fn narrow(&mut self) {
        let mut placements = Vec::with_capacity(64);
        self.shapes.generator.placements(&self.well.stack, self.start(), &mut placements);
        let mut ends = [[R::default(); MAX_WIDTH]; MAX_FACINGS];
        for &at in &placements {
            let (shape, (x, y)) = (self.shapes.of(at), self.shapes.of(at).box_of(at));
            let rows = &mut ends[usize::from(shape.twin)][x as usize];
            *rows = *rows | R::only(y);
        }
        let facings = self.facings.iter().zip(self.columns.chunks_exact_mut(self.width));
        for ((shape, columns), wanted) in facings.zip(&mut self.wanted).filter(|_| !placements.is_empty()) {
            *wanted = 0;
            for (x, (column, &ends)) in columns.iter_mut().zip(&ends[usize::from(shape.twin)]).enumerate() {
                column.unseen = column.fits.runs_from(ends & column.unseen);
                *wanted |= u64::from(!(column.unseen | column.spins).is_empty()) << (x + Exit::CENTRE);
            }
        }
    }
}

//! The moves that are the same for every piece: left, right and down.

use crate::lanes::Lanes;
use crate::layout::Layout;
use crate::map::{Map, each_word};

/// A layout as shift counts and masks.
pub(super) struct Grid<L: Lanes> {
    pub cpu: L::Cpu,
    pub used: L,
    /// The bits in 1, 2, 4 and 8 rows.
    rows: [L; 4],
    /// From a word's bottom row to its top row.
    top_row: L,
    first_column: L,
    last_column: L,
    /// A word has more than eight rows.
    is_narrow: bool,
}

impl<L: Lanes> Grid<L> {
    pub fn new(cpu: L::Cpu, layout: Layout) -> Self {
        let width = layout.width();
        Self {
            cpu,
            used: L::splat(cpu, layout.word_mask()),
            rows: [1, 2, 4, 8].map(|rows| L::splat(cpu, rows * width as u64)),
            top_row: L::splat(cpu, (layout.word_bits() - width) as u64),
            first_column: L::splat(cpu, layout.column(0)),
            last_column: L::splat(cpu, layout.column(width - 1)),
            is_narrow: layout.word_rows() > 8,
        }
    }

    /// The map moved up a row. Like the other moves, this may leave unused bits set.
    #[inline(always)]
    pub fn up<const N: usize>(&self, map: Map<L, N>) -> Map<L, N> {
        each_word!(map, |i| {
            let own = map.0[i].raised(self.rows[0]);
            if i == 0 { own } else { own | map.0[i - 1].lowered(self.top_row) }
        })
    }

    #[inline(always)]
    pub fn down<const N: usize>(&self, map: Map<L, N>) -> Map<L, N> {
        each_word!(map, |i| {
            let own = map.0[i].lowered(self.rows[0]);
            if i + 1 == N { own } else { own | map.0[i + 1].raised(self.top_row) }
        })
    }

    /// The map moved left, together with the map moved right.
    #[inline(always)]
    pub fn beside<const N: usize>(&self, map: Map<L, N>) -> Map<L, N> {
        let one = L::splat(self.cpu, 1);
        each_word!(map, |i| map.0[i].lowered(one).without(self.last_column)
            | map.0[i].raised(one).without(self.first_column))
    }

    /// The map and everything under it.
    #[inline(always)]
    pub fn shadow<const N: usize>(&self, mut map: Map<L, N>) -> Map<L, N> {
        for i in (0..N).rev() {
            let mut word = map.0[i];
            if i + 1 < N {
                word = word | map.0[i + 1].raised(self.top_row);
            }
            word = word & self.used;
            for &rows in &self.rows[..3] {
                word = word | word.lowered(rows);
            }
            if self.is_narrow {
                word = word | word.lowered(self.rows[3]);
            }
            map.0[i] = word;
        }
        map
    }

    /// Where one move left, right or down leads.
    #[inline(always)]
    pub fn neighbours<const N: usize>(&self, map: Map<L, N>) -> Map<L, N> {
        self.beside(map) | self.down(map)
    }

    /// Where any number of such moves lead. None goes up, so each word is finished before the one below.
    #[inline(always)]
    pub fn slide<const N: usize>(&self, mut reached: Map<L, N>, fitting: Map<L, N>) -> Map<L, N> {
        let mut fallen = L::splat(self.cpu, 0);
        for i in (0..N).rev() {
            let (mut word, fitting) = (Map([reached.0[i] | fallen & fitting.0[i]]), Map([fitting.0[i]]));
            loop {
                let once = word | self.neighbours(word) & fitting;
                word = once | self.neighbours(once) & fitting;
                if word.without(once).is_empty() {
                    break;
                }
            }
            reached.0[i] = word.0[0];
            fallen = word.0[0].raised(self.top_row);
        }
        reached
    }
}

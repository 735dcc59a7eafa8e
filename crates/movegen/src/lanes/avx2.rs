//! Lanes in one AVX2 register, which can shift each of them by a count of its own.

use std::arch::x86_64::*;

use fearless_simd::{Avx2, Level, Simd, SimdInto, kernel, u64x4};

use super::{LANES, Lanes, Words};

pub(crate) type Wide = u64x4<Avx2>;

pub(crate) fn detect() -> Option<Avx2> {
    Level::new().as_avx2()
}

/// Defines a method that is one instruction. `kernel!` makes it safe, given the proof that lanes carry.
macro_rules! instruction {
    ($name:ident($first:ident, $($rest:ident),+) $body:block) => {
        #[inline(always)]
        fn $name(self, $($rest: Self),+) -> Self {
            kernel!(
                #[inline(always)]
                fn run(_cpu: Avx2, $first: __m256i, $($rest: __m256i),+) -> __m256i { $body }
            );
            run(self.simd, self.into(), $($rest.into()),+).simd_into(self.simd)
        }
    };
}

impl Lanes for Wide {
    type Cpu = Avx2;

    #[inline(always)]
    fn enter<R>(cpu: Avx2, work: impl FnOnce() -> R) -> R {
        cpu.vectorize(work)
    }

    #[inline(always)]
    fn new(cpu: Avx2, words: Words) -> Self {
        words.simd_into(cpu)
    }

    #[inline(always)]
    fn words(self) -> Words {
        self.into()
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        kernel!(
            #[inline(always)]
            fn run(_cpu: Avx2, lanes: __m256i) -> bool {
                _mm256_testz_si256(lanes, lanes) != 0
            }
        );
        run(self.simd, self.into())
    }

    #[inline(always)]
    fn empty_lanes(self) -> usize {
        kernel!(
            #[inline(always)]
            fn run(_cpu: Avx2, lanes: __m256i) -> i32 {
                _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(lanes, _mm256_setzero_si256())))
            }
        );
        run(self.simd, self.into()) as usize
    }

    /// The shuffle moves half words.
    fn order(cpu: Avx2, sources: [usize; LANES]) -> Self {
        Self::new(cpu, sources.map(|lane| 2 * lane as u64).map(|half| half | (half + 1) << 32))
    }

    instruction!(without(lanes, other) { _mm256_andnot_si256(other, lanes) });
    instruction!(raised(lanes, bits) { _mm256_sllv_epi64(lanes, bits) });
    instruction!(lowered(lanes, bits) { _mm256_srlv_epi64(lanes, bits) });
    instruction!(blended(lanes, other, mask) { _mm256_blendv_epi8(lanes, other, mask) });
    instruction!(shuffled(lanes, order) { _mm256_permutevar8x32_epi32(lanes, order) });
}

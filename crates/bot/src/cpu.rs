//! Chooses instructions at run time, so that an ordinary build counts bits and adds vectors quickly.

/// Runs `work` with the best instructions that the processor has. Only what is inlined into it benefits, and
/// the results are the same with any.
#[inline(always)]
pub(crate) fn at_full_speed<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = fearless_simd::Level::new().as_avx2() {
        return fearless_simd::Simd::vectorize(avx2, work);
    }
    work()
}

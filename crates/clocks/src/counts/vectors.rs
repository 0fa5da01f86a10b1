//! Runs plain code on the processor's wider vectors, where it has them.

/// `work` and all that it calls must be `#[inline(always)]`, to be compiled again for those vectors.
#[inline(always)]
pub(super) fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt") {
        #[target_feature(enable = "avx2,popcnt")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: the processor has just been found to have both features.
        return unsafe { with_avx2(work) };
    }
    work()
}

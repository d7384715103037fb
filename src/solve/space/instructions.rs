//! Picks, as the program runs, the code that suits the processor.

/// Whether the processor has the instructions that the fast paths are compiled for.
#[cfg(target_arch = "x86_64")]
pub fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
}

/// Runs `work`, and what is inlined into it, with the newer instructions where the processor has them.
#[inline]
pub fn with_best_instructions<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if has_avx2() {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn newer<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: the processor has each of these features.
        return unsafe { newer(work) };
    }
    work()
}

//! Picks, as the program runs, the code that suits the processor.

/// Instructions that this processor is known to have.
#[derive(Clone, Copy)]
pub struct Instructions {
    #[cfg_attr(
        not(target_arch = "x86_64"),
        expect(dead_code, reason = "only x86-64 has a choice")
    )]
    has_avx2: bool,
}

impl Instructions {
    pub const PORTABLE: Self = Self { has_avx2: false };

    /// And BMI1, BMI2 and POPCNT.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub fn has_avx2(self) -> bool {
        self.has_avx2
    }
}

/// Runs `work`, and what is inlined into it, with the newer instructions where the processor has them.
#[inline]
pub fn with_best_instructions<T>(work: impl FnOnce(Instructions) -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
    {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn newer<T>(work: impl FnOnce(Instructions) -> T) -> T {
            work(Instructions { has_avx2: true })
        }
        // SAFETY: the processor has each of these features.
        return unsafe { newer(work) };
    }
    work(Instructions::PORTABLE)
}

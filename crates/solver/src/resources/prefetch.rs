//! Starts to fetch memory that will soon be read.

/// Into the processor's first cache.
#[inline(always)]
pub fn prefetch<T>(item: *const T) {
    #[cfg(target_arch = "x86_64")]
    hinted::<{ std::arch::x86_64::_MM_HINT_T0 }>(item.cast());
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}

/// Into its second cache, which can wait for more lines at once.
#[inline(always)]
pub fn prefetch_far<T>(item: *const T) {
    #[cfg(target_arch = "x86_64")]
    hinted::<{ std::arch::x86_64::_MM_HINT_T1 }>(item.cast());
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn hinted<const HINT: i32>(address: *const i8) {
    // SAFETY: every x86-64 processor has SSE, and a prefetch of any address changes nothing that a program can see.
    unsafe { std::arch::x86_64::_mm_prefetch::<HINT>(address) }
}

//! Using the instructions of the processor at hand, in a program built for any.
#![allow(unsafe_code)]

/// Runs `work` compiled for AVX2, BMI and POPCNT if the processor has them, and as usual if not.
///
/// Only code that is inlined into `work` gains, so mark the closure and what it calls
/// `#[inline(always)]`. Setting the environment variable `BESTREPLY_PORTABLE` forces the usual path.
///
/// ```
/// let board = 0xf0f0_u64;
/// assert_eq!(bestreply::with_cpu_features(|| board.count_ones()), 8);
/// ```
#[inline(always)]
pub fn with_cpu_features<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if x86::is_modern() {
        // SAFETY: `is_modern` has detected every feature that `run` enables.
        return unsafe { x86::run(work) };
    }
    run_portable(work)
}

/// Whether [`with_cpu_features`] takes its fast path, for code that uses intrinsics itself.
///
/// True means an x86-64 processor with AVX2, BMI1, BMI2, LZCNT and POPCNT.
///
/// ```
/// if bestreply::has_cpu_features() {
///     #[cfg(target_arch = "x86_64")]
///     assert!(is_x86_feature_detected!("avx2"));
/// }
/// ```
#[inline(always)]
pub fn has_cpu_features() -> bool {
    cfg_select! {
        target_arch = "x86_64" => x86::is_modern(),
        _ => false,
    }
}

#[cfg_attr(target_arch = "x86_64", inline(never))]
fn run_portable<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

    const UNKNOWN: u8 = 0;
    const PLAIN: u8 = 1;
    const MODERN: u8 = 2;
    static KIND: AtomicU8 = AtomicU8::new(UNKNOWN);

    #[inline(always)]
    pub(super) fn is_modern() -> bool {
        let kind = KIND.load(Relaxed);
        kind == MODERN || (kind == UNKNOWN && detect())
    }

    #[cold]
    fn detect() -> bool {
        let modern = std::env::var_os("BESTREPLY_PORTABLE").is_none()
            && is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        KIND.store(if modern { MODERN } else { PLAIN }, Relaxed);
        modern
    }

    #[inline(never)]
    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    pub(super) fn run<R>(work: impl FnOnce() -> R) -> R {
        work()
    }
}

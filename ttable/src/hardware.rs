//! Hints to the processor and the kernel. A probe's cost is mostly its cache and TLB misses.
#![allow(unsafe_code)]

/// Starts loading `value` into the cache.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing but the cache.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}

#[cfg(target_os = "linux")]
const HUGE_PAGE: usize = 2 << 20;

/// Asks Linux to back `memory` with huge pages. A refusal only costs speed.
pub fn prefer_huge_pages<T>(memory: &mut [T]) {
    #[cfg(target_os = "linux")]
    if let Some((start, length)) = whole_pages(memory, HUGE_PAGE) {
        // SAFETY: the range lies within `memory`, and this advice leaves its contents alone.
        unsafe { libc::madvise(start, length, libc::MADV_HUGEPAGE) };
    }
    #[cfg(not(target_os = "linux"))]
    let _ = memory;
}

/// Frees `items`, and gives a large one's pages back to Linux. glibc keeps a freed block, yet often
/// cannot fit the next aligned one in it, so a program that makes many tables would keep growing.
pub fn release<T>(mut items: Vec<T>) {
    items.clear();
    #[cfg(target_os = "linux")]
    {
        /// A multiple of every ordinary page size.
        const PAGE: usize = 64 << 10;
        let pages = whole_pages(items.spare_capacity_mut(), PAGE);
        if let Some((start, length)) = pages.filter(|&(_, length)| length >= HUGE_PAGE) {
            // SAFETY: the range lies within the vector's allocation, which holds no values to lose.
            unsafe { libc::madvise(start, length, libc::MADV_DONTNEED) };
        }
    }
}

/// The start and length in bytes of the pages that lie wholly within `memory`.
#[cfg(target_os = "linux")]
fn whole_pages<T>(memory: &mut [T], page: usize) -> Option<(*mut libc::c_void, usize)> {
    let start = memory.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(page);
    let length = size_of_val(memory).saturating_sub(skipped) / page * page;
    (length > 0).then(|| (start.wrapping_add(skipped).cast(), length))
}

/// Whether a large allocation is known not to fit. Linux would grant it all the same, and kill
/// the process once the memory was touched.
pub(crate) fn is_short_of(mib: usize) -> bool {
    const ALWAYS_TRIED_MIB: usize = 256;
    let available_mib = || {
        let info = std::fs::read_to_string("/proc/meminfo").ok()?;
        let line = info.lines().find_map(|line| line.strip_prefix("MemAvailable:"))?;
        Some(line.split_whitespace().next()?.parse::<usize>().ok()? / 1024)
    };
    mib > ALWAYS_TRIED_MIB && available_mib().is_some_and(|available| mib > available)
}

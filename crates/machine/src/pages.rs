//! Zeroed memory that costs nothing until it is touched, on huge pages where the system has them.
//!
//! Table probes land all over the table, so with ordinary pages nearly each would also miss the
//! processor's cache of address translations.

#![allow(unsafe_code)]

use std::alloc::{Layout, alloc_zeroed, handle_alloc_error};
use std::ptr::slice_from_raw_parts_mut;
use std::sync::atomic::AtomicU64;

use crate::memory_limit;

const HUGE_PAGE: usize = 2 << 20;
const CACHE_LINE: usize = 64;
const WORD: usize = size_of::<AtomicU64>();

/// The words of a table that threads share.
pub struct Pages {
    /// Longer than asked for, so that the part in use can be aligned. Asking the allocator for the
    /// alignment would make it write the zeros itself.
    block: Box<[AtomicU64]>,
    start: usize,
    words: usize,
}

impl Pages {
    /// For small sizes, whose failure is as fatal as that of any other allocation.
    pub fn new(words: usize) -> Self {
        Self::try_new(words).unwrap_or_else(|| handle_alloc_error(Layout::new::<AtomicU64>()))
    }

    /// `None` if the machine cannot hold them.
    pub fn try_new(words: usize) -> Option<Self> {
        let bytes = words.checked_mul(WORD).filter(|&bytes| memory_limit::can_hold(bytes))?;
        let alignment = if bytes >= HUGE_PAGE { HUGE_PAGE } else { CACHE_LINE };
        let length = words + alignment / WORD;
        let layout = Layout::array::<AtomicU64>(length).ok()?;
        // SAFETY: the layout has room for the alignment, so its size is not zero.
        let first = unsafe { alloc_zeroed(layout) }.cast::<AtomicU64>();
        if first.is_null() {
            return None;
        }
        // SAFETY: the global allocator gave this block for `length` atomics, and zero is a valid one.
        let block = unsafe { Box::from_raw(slice_from_raw_parts_mut(first, length)) };
        let pages = Self { block, start: first.addr().wrapping_neg() % alignment / WORD, words };
        if alignment == HUGE_PAGE {
            system::prefer_huge_pages(pages.words());
        }
        Some(pages)
    }

    /// They start on a cache line.
    #[inline]
    pub fn words(&self) -> &[AtomicU64] {
        &self.block[self.start..][..self.words]
    }

    /// Makes every word zero again.
    pub fn clear(&mut self) {
        self.block.iter_mut().for_each(|word| *word.get_mut() = 0);
    }
}

#[cfg(target_os = "linux")]
mod system {
    use std::sync::atomic::AtomicU64;

    pub fn prefer_huge_pages(words: &[AtomicU64]) {
        // SAFETY: the range is ours, and this advice changes no contents. A refusal does no harm.
        unsafe {
            libc::madvise(words.as_ptr().cast_mut().cast(), size_of_val(words), libc::MADV_HUGEPAGE)
        };
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    pub fn prefer_huge_pages(_: &[std::sync::atomic::AtomicU64]) {}
}

//! Rust's usual allocator for wasm, set to grow the memory in large steps.

use std::alloc::{GlobalAlloc, Layout};
use std::sync::{Mutex, MutexGuard, PoisonError};

use dlmalloc::Dlmalloc;

/// At each step the browser collects its garbage. The usual 64 KB spends seconds of a large import
/// on that, and one step for a whole file leaves as much garbage as the file has bytes.
const STEP: usize = 16 << 20;

struct Allocator(Mutex<Dlmalloc>);

#[global_allocator]
static ALLOCATOR: Allocator = {
    let mut inner = Dlmalloc::new();
    assert!(inner.set_granularity(STEP));
    Allocator(Mutex::new(inner))
};

impl Allocator {
    fn inner(&self) -> MutexGuard<'_, Dlmalloc> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

// Inlined, these would be repeated at every allocation, and swell the page.
// SAFETY: each of `Dlmalloc`'s methods has the contract of the one that calls it here.
unsafe impl GlobalAlloc for Allocator {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        unsafe { self.inner().malloc(layout.size(), layout.align()) }
    }

    #[inline(never)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { self.inner().free(block, layout.size(), layout.align()) }
    }

    #[inline(never)]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        unsafe { self.inner().realloc(block, layout.size(), layout.align(), size) }
    }
}

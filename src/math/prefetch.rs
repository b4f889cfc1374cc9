//! Cache prefetching. A server's own work leaves the caches cold, so much of a frame is cache misses, and misses that
//! overlap cost as much as one.

const LINE_BYTES: usize = 64;

/// Starts fetching the cache line that a thing begins in, without waiting for it. It does nothing but on x86-64.
#[inline(always)]
pub fn prefetch_one<T>(_thing: &T) {
    #[cfg(target_arch = "x86_64")]
    safe_arch::prefetch_t0(_thing);
}

#[inline(always)]
pub fn prefetch_bytes(bytes: &[u8]) {
    bytes.iter().step_by(LINE_BYTES).for_each(prefetch_one);
}

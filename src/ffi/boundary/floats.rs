//! Hosts change how their threads do arithmetic: a Quake 3 server, like anything built with `-ffast-math`, flushes tiny
//! numbers to zero, and others round differently or trap. The library's results must not depend on that.

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod register {
    use std::arch::asm;

    pub const STANDARD: u32 = 0x1F80;
    /// These only tell what has happened.
    pub const FLAGS: u32 = 0x3F;

    pub fn get() -> u32 {
        let mut bits = 0;
        // SAFETY: it writes four bytes to `bits`.
        unsafe { asm!("stmxcsr [{}]", in(reg) &raw mut bits, options(nostack, preserves_flags)) };
        bits
    }

    /// No Rust code may do arithmetic under anything but [`STANDARD`].
    pub unsafe fn set(bits: u32) {
        // SAFETY: it reads four bytes from `bits`.
        unsafe { asm!("ldmxcsr [{}]", in(reg) &raw const bits, options(nostack)) };
    }
}

#[cfg(target_arch = "aarch64")]
mod register {
    use std::arch::asm;

    pub const STANDARD: u32 = 0;
    pub const FLAGS: u32 = 0;

    pub fn get() -> u32 {
        let bits: u64;
        // SAFETY: it only reads a register.
        unsafe { asm!("mrs {}, fpcr", out(reg) bits, options(nostack, preserves_flags)) };
        bits as u32
    }

    /// No Rust code may do arithmetic under anything but [`STANDARD`].
    pub unsafe fn set(bits: u32) {
        // SAFETY: it only writes a register.
        unsafe { asm!("msr fpcr, {}", in(reg) u64::from(bits), options(nostack)) };
    }
}

/// Runs `work`, which must not unwind, under IEEE's defaults, and then puts the host's settings back. Threads that it
/// starts get the defaults too.
pub fn as_standard<R>(work: impl FnOnce() -> R) -> R {
    /// So that none of its arithmetic is moved across a change of settings.
    #[inline(never)]
    fn apart<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[cfg(any(target_arch = "x86", target_arch = "x86_64", target_arch = "aarch64"))]
    if let Some(hosts) = Some(register::get()).filter(|bits| bits & !register::FLAGS != register::STANDARD) {
        // SAFETY: the defaults are what Rust assumes, and the host's come back only on the way out to it.
        unsafe {
            register::set(register::STANDARD);
            let result = apart(work);
            register::set(hosts);
            return result;
        }
    }
    apart(work)
}

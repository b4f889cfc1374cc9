//! Resets the floating-point control register for the length of a call. A Quake 3 server, like anything built with
//! `-ffast-math`, flushes denormals to zero, and other hosts round differently or trap. The library's results must not
//! depend on that.

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod register {
    use std::arch::asm;

    pub const DEFAULTS: u32 = 0x1F80;
    /// The sticky exception flags, which record what has happened and change no result.
    pub const FLAGS: u32 = 0x3F;

    pub fn get() -> u32 {
        let mut bits = 0;
        // SAFETY: it writes four bytes to `bits`.
        unsafe { asm!("stmxcsr [{}]", in(reg) &raw mut bits, options(nostack, preserves_flags)) };
        bits
    }

    /// No Rust code may do arithmetic under anything but [`DEFAULTS`].
    pub unsafe fn set(bits: u32) {
        // SAFETY: it reads four bytes from `bits`.
        unsafe { asm!("ldmxcsr [{}]", in(reg) &raw const bits, options(nostack)) };
    }
}

#[cfg(target_arch = "aarch64")]
mod register {
    use std::arch::asm;

    pub const DEFAULTS: u32 = 0;
    pub const FLAGS: u32 = 0;

    pub fn get() -> u32 {
        let bits: u64;
        // SAFETY: it only reads a register.
        unsafe { asm!("mrs {}, fpcr", out(reg) bits, options(nostack, preserves_flags)) };
        bits as u32
    }

    /// No Rust code may do arithmetic under anything but [`DEFAULTS`].
    pub unsafe fn set(bits: u32) {
        // SAFETY: it only writes a register.
        unsafe { asm!("msr fpcr, {}", in(reg) u64::from(bits), options(nostack)) };
    }
}

/// Runs `work`, which must not unwind, under IEEE's defaults, and then puts the host's settings back. Threads that it
/// starts get the defaults too.
pub fn with_default_settings<R>(work: impl FnOnce() -> R) -> R {
    /// Not inlined, so that the compiler cannot move arithmetic across a change of settings.
    #[inline(never)]
    fn isolated<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[cfg(any(target_arch = "x86", target_arch = "x86_64", target_arch = "aarch64"))]
    if let Some(host_bits) = Some(register::get()).filter(|bits| bits & !register::FLAGS != register::DEFAULTS) {
        // SAFETY: the defaults are what Rust assumes, and the host's come back only on the way out to it.
        unsafe {
            register::set(register::DEFAULTS);
            let result = isolated(work);
            register::set(host_bits);
            return result;
        }
    }
    isolated(work)
}

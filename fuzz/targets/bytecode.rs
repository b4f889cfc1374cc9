//! The QVM loader and interpreter, through the C interface.

#![allow(unsafe_code)]

use std::ffi::CStr;
use std::ptr;

use ringer::ffi::qvm::*;
use ringer::ffi::status::*;

use super::assembler::assemble;

pub struct Qvm(*mut RingerQvm);

fn message(status: RingerStatus, error: &RingerError) -> String {
    // SAFETY: a message ends in a zero.
    let message = unsafe { CStr::from_ptr(error.message.as_ptr()) }.to_string_lossy().into_owned();
    assert_ne!(status, RINGER_STATUS_POISONED, "{message}");
    message
}

impl Qvm {
    /// For a server with 8 slots.
    pub fn load(bytes: &[u8]) -> Result<Self, String> {
        let settings =
            RingerQvmSettings { size: size_of::<RingerQvmSettings>() as u32, max_clients: 8, call_budget: 100_000 };
        let mut qvm = ptr::null_mut();
        let mut error = RingerError { status: 0, message: [0; _] };
        // SAFETY: each pointer is to a live value of its type.
        match unsafe { ringer_qvm_create(bytes.as_ptr().cast(), bytes.len(), &settings, &mut qvm, &mut error) } {
            RINGER_STATUS_OK => Ok(Self(qvm)),
            status => Err(message(status, &error)),
        }
    }

    fn step(&self, step: impl FnOnce(*mut RingerQvmStop, u32) -> RingerStatus) -> Result<RingerQvmStop, String> {
        let mut stop = RingerQvmStop::default();
        let status = step(&mut stop, size_of::<RingerQvmStop>() as u32);
        if status == RINGER_STATUS_OK {
            return Ok(stop);
        }
        let mut error = RingerError { status: 0, message: [0; _] };
        // SAFETY: the object is live.
        unsafe { ringer_qvm_get_error(self.0, &mut error) };
        Err(message(status, &error))
    }

    /// Runs a call to its end. `server` answers each system call, and may call again.
    pub fn call(&self, [call, a, b, c]: [i32; 4], server: &mut dyn FnMut(i32, &[i64]) -> i32) -> Result<i32, String> {
        // SAFETY: the object is live, and `stop` has `size` bytes.
        let mut stop = self.step(|stop, size| unsafe { ringer_qvm_call(self.0, call, a, b, c, stop, size) })?;
        while stop.returned == 0 {
            let result = server(stop.value, &stop.arguments);
            // SAFETY: as above.
            stop = self.step(|stop, size| unsafe { ringer_qvm_resume(self.0, result, stop, size) })?;
        }
        Ok(stop.value)
    }

    /// Where one of its addresses is in this process.
    pub fn pointer(&self, address: i32) -> i64 {
        let mut text = ptr::null();
        // SAFETY: the object is live.
        assert_eq!(unsafe { ringer_qvm_get_text(self.0, address, &mut text) }, RINGER_STATUS_OK);
        text.expose_provenance() as i64
    }

    /// The string at a pointer that it has passed to the server, which must lie in its memory.
    pub fn text(&self, pointer: i64) -> Vec<u8> {
        assert!((self.pointer(0)..=self.pointer(-1)).contains(&pointer), "{pointer:#x}");
        // SAFETY: the header promises that a string anywhere in its memory ends.
        unsafe { CStr::from_ptr(ptr::with_exposed_provenance(pointer as usize)) }.to_bytes().into()
    }
}

impl Drop for Qvm {
    fn drop(&mut self) {
        // SAFETY: the object is live, and is not used again.
        unsafe { ringer_qvm_destroy(self.0) };
    }
}

pub fn qvm(input: &[u8]) -> bool {
    // Hundreds of megabytes are a mod's right, and would only make the fuzzer wait.
    if input.get(31).is_some_and(|top_of_zeroed_size| (1..16).contains(top_of_zeroed_size)) {
        return false;
    }
    let Some(qvm) = super::accepted(Qvm::load(input)) else { return false };
    let mut answers = 0;
    let mut server = |_, arguments: &[i64]| {
        arguments
            .iter()
            .filter(|argument| i32::try_from(**argument).is_err())
            .take(1)
            .for_each(|pointer| drop(qvm.text(*pointer)));
        answers += 1;
        if answers == 3 { qvm.call([1, 0, 0, 0], &mut |_, _| 0).unwrap_or(0) } else { answers }
    };
    (0..3).all(|call| super::accepted(qvm.call([call, 7, -1, 1 << 20], &mut server)).is_some())
}

pub fn qvm_seeds() -> Vec<Vec<u8>> {
    let game = "ENTER 64;
        CONST 4096; ARG 8; CONST 64; ARG 12; CONST 600; ARG 16; CONST 700000; ARG 20; CONST 500; ARG 24; SYSCALL 15; POP;
        LOCAL 40; CONST 9; STORE4;
        loop: LOCAL 44; ARG 8; CONST 4; ARG 12; LOCAL 40; LOAD4; ARG 16; SYSCALL 102; ARG 8; SYSCALL 0; POP;
        LOCAL 48; CONST 0; BLOCK_COPY 12;
        LOCAL 40; LOCAL 40; LOAD4; CONST 1; SUB; STORE4; LOCAL 40; LOAD4; CONST 0; GTI loop;
        CONST 300; ARG 8; CONST 0; ARG 12; CONST 0; ARG 16; CONST 0; ARG 20; CONST 0; ARG 24; CONST 3; ARG 28; SYSCALL 24; POP;
        LOCAL 76; LOAD4; ARG 8; CONST half; CALL; CONST 5; LOAD1; SEX8; MODI; LEAVE 64;
        half: ENTER 12; LOCAL 8; CONST done; STORE4; LOCAL 8; LOAD4; JUMP;
        done: LOCAL 20; LOAD4; CVIF; CONST 0.5; MULF; CVFI; LEAVE 12";
    [1, 2].map(|version| assemble(version, game, b"\0\0\0\0hello\n\0")).into()
}
